//! More bits for the far tails of `f32` normals.
//!
//! The uniform behind an `f32` normal has 31 bits, which would end the tails near 6.6 sigma. One of
//! which 12 or fewer are significant is *deep*, and gets 32 more from elsewhere.

use crate::math::{step_within, uniform_within};
use crate::simd::{Mask, Real, Vector, power_of_two};

/// An integer is deep if it is nearer to 0 than this.
const DEEP: f64 = power_of_two(12);

/// Gives the further bits for an element of a vector.
pub trait MoreBits: Fn(usize) -> u32 + Copy {}

impl<F: Fn(usize) -> u32 + Copy> MoreBits for F {}

/// [`uniform_within`], with `more` bits where they are needed.
#[inline(always)]
pub fn whole_uniform<V: Vector>(bits: V, limit: f64, more: impl MoreBits) -> V {
    let uniform = uniform_within(bits, limit);
    if const { V::Real::SINGLE } && uniform.abs().lt(DEEP * step_within::<f32>(limit)).any() {
        return refined(uniform, limit, &{ more });
    }
    uniform
}

/// A `uniform` from [`uniform_within`] this `limit`, with `more` bits in its deep elements.
#[inline(always)]
pub fn refined<V: Vector>(uniform: V, limit: f64, more: &dyn Fn(usize) -> u32) -> V {
    let mut uniforms = [0.0; 64];
    uniform.store(&mut uniforms, 0);
    refine(&mut uniforms[..V::LEN], step_within::<f32>(limit), more);
    V::load(uniform.isa(), &uniforms, 0)
}

#[cold]
#[inline(never)]
fn refine(uniforms: &mut [f32], step: f64, more: &dyn Fn(usize) -> u32) {
    for (i, uniform) in uniforms.iter_mut().enumerate() {
        // The bits were the integer n, and this is very nearly n + 1/2.
        let steps = f64::from(*uniform) / step;
        if steps.abs() < DEEP {
            // The cast rounds down, now that what it gets is positive.
            let n = f64::from((steps + DEEP) as u32) - DEEP;
            let fraction = (f64::from(more(i)) + 0.5) * power_of_two(-32);
            *uniform = (n + fraction) as f32 * step as f32;
        }
    }
}
