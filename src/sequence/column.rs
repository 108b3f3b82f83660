//! The random bits of one column of a run of rows, and more of them for the far `f32` tails.
//!
//! The uniform behind an `f32` normal has 31 bits, which would end the tails near 6.6 sigma. When
//! 12 or fewer of them are significant, 32 more come from ChaCha8, with the value's position as the
//! counter. The lanes are not touched, so no other value moves.

use fearless_simd::prelude::*;

use super::Source;
use super::key::Purpose;
use super::lanes::{Lanes, Xoshiro};
use crate::math::{Real, Register, Vector, power_of_two};
use crate::method::{Bits, DEEP, row_len};

/// Only this column's lanes are in registers, which leaves a narrow backend enough for the maths.
#[derive(Clone, Copy)]
pub struct Column<'a, S: Simd> {
    xoshiro: Xoshiro<S, S::u64s>,
    source: &'a Source,
    /// The position of the column's first value.
    position: u64,
}

impl<S: Simd, T: Real> Bits<S, T> for Column<'_, S> {
    #[inline(always)]
    fn next(&mut self) -> Register<S, T> {
        Register::from_words(self.xoshiro.next())
    }

    #[inline(always)]
    fn refine<const N: usize>(
        &self,
        uniforms: Vector<S, T, N>,
        limit: f64,
        row: usize,
        stride: usize,
    ) -> Vector<S, T, N> {
        let (mut uniforms, step) = (uniforms.cast::<f32>(), Register::<S, f32>::step_within(limit));
        for (i, register) in uniforms.0.iter_mut().enumerate() {
            let position = self.position + ((row + i * stride) * row_len::<T>()) as u64;
            refine(self.source, position, step, register.as_mut_slice());
        }
        uniforms.cast()
    }
}

/// Refines those of `uniforms` that are deep. The first is that of the value at `position`.
#[cold]
#[inline(never)]
fn refine(source: &Source, position: u64, step: f64, uniforms: &mut [f32]) {
    let deep = power_of_two(31 - DEEP);
    for (i, uniform) in uniforms.iter_mut().enumerate() {
        // The bits were the integer n, and this is very nearly n + 1/2.
        let steps = f64::from(*uniform) / step;
        if steps.abs() < deep {
            // The cast rounds down, now that what it gets is positive.
            let n = f64::from((steps + deep) as u32) - deep;
            let more = source.key.derive(Purpose::Tail(source.method), position + i as u64);
            let fraction = (f64::from(u32::from_le_bytes(more)) + 0.5) * power_of_two(-32);
            *uniform = (n + fraction) as f32 * step as f32;
        }
    }
}

/// Calls `fill` for each column in turn, with its bits and its start within a row. The first row
/// is at `position`.
#[inline(always)]
pub fn each_column<S: Simd, T: Real>(
    simd: S,
    source: &Source,
    lanes: &mut Lanes,
    position: u64,
    mut fill: impl FnMut(&mut Column<S>, usize),
) {
    for group in 0..8 / S::u64s::LEN {
        let (first_lane, start) = (group * S::u64s::LEN, group * Register::<S, T>::WIDTH);
        let xoshiro = Xoshiro::load(simd, lanes, first_lane);
        let mut column = Column { xoshiro, source, position: position + start as u64 };
        fill(&mut column, start);
        column.xoshiro.store(lanes, first_lane);
    }
}
