//! Normals from the caller's own uniforms, in place.
//!
//! These run on the fastest backend, and give the same bits on every one.

use fearless_simd::prelude::*;

use crate::backend::{Backend, dispatch};
use crate::compiled::compiled;
use crate::copy::copy_short;
use crate::error::Error;
use crate::math::{Log, Real, Register, Vector, power_of_two};
use crate::sequence::Float;

/// The Box-Muller transform. With r = sqrt(-2 ln u1), each `u1` becomes r cos(2π u2) and each `u2`
/// becomes r sin(2π u2).
///
/// A `u1` of 0 is read as 1, so uniforms on [0, 1) and on (0, 1] are both right.
///
/// ```
/// let (mut u1, mut u2) = ([(-2.0_f64).exp(), 0.0], [0.25, 0.5]);
/// gaussfill::transform::box_muller(&mut u1, &mut u2)?;
/// assert_eq!(u1, [0.0, 0.0]);
/// assert!((u2[0] - 2.0).abs() < 1e-15);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
///
/// If the lengths differ, or a uniform is outside [0, 1]. The slices are then left as they were.
pub fn box_muller<T: Float>(u1: &mut [T], u2: &mut [T]) -> Result<(), Error> {
    type Inner<T> = fn(Backend, &mut [T], &mut [T]) -> Result<(), Error>;
    compiled!(T, Inner<T> = box_muller_on)(Backend::detect(), u1, u2)
}

/// Replaces each uniform by the standard normal's quantile of it.
///
/// One uniform gives one normal, so this is the transform for Sobol points and other quasi-Monte
/// Carlo input.
///
/// ```
/// let mut u = [0.5_f64, 0.975];
/// gaussfill::transform::inverse_cdf(&mut u)?;
/// assert_eq!(u[0], 0.0);
/// assert!((u[1] - 1.959964).abs() < 1e-6);
/// # Ok::<(), gaussfill::Error>(())
/// ```
///
/// # Errors
///
/// If a uniform is not strictly between 0 and 1. The slice is then left as it was.
pub fn inverse_cdf<T: Float>(u: &mut [T]) -> Result<(), Error> {
    compiled!(T, fn(Backend, &mut [T]) -> Result<(), Error> = inverse_cdf_on)(Backend::detect(), u)
}

fn box_muller_on<T: Real>(backend: Backend, u1: &mut [T], u2: &mut [T]) -> Result<(), Error> {
    if u1.len() != u2.len() {
        return Err(Error::UnequalLengths { u1: u1.len(), u2: u2.len() });
    }
    dispatch!(backend, |simd, WIDTHS| {
        let (requirement, valid) = ("from 0 to 1", |u| (0.0..=1.0).contains(&u));
        let first = Error::unless_all("u1", u1, requirement, valid);
        let before = if let Err(Error::Element { index, .. }) = first { index } else { u1.len() };
        Error::unless_all("u2", &u2[..before], requirement, valid).and(first)?;
        apply::<_, T, BoxMuller, { WIDTHS.chained }, 2>(simd, [u1, u2]);
        Ok(())
    })
}

fn inverse_cdf_on<T: Real>(backend: Backend, u: &mut [T]) -> Result<(), Error> {
    dispatch!(backend, |simd, WIDTHS| {
        Error::unless_all("u", u, "strictly between 0 and 1", |u| (u > 0.0) & (u < 1.0))?;
        apply::<_, T, InverseCdf, { WIDTHS.chained }, 1>(simd, [u]);
        Ok(())
    })
}

/// A function from `K` uniforms to as many normals.
trait Transform<const K: usize> {
    fn normals<S: Simd, T: Real, const N: usize>(
        uniforms: [Vector<S, T, N>; K],
    ) -> [Vector<S, T, N>; K];
}

struct BoxMuller;

impl Transform<2> for BoxMuller {
    #[inline(always)]
    fn normals<S: Simd, T: Real, const N: usize>(
        [u1, u2]: [Vector<S, T, N>; 2],
    ) -> [Vector<S, T, N>; 2] {
        let radius = Log::of(u1.gt(0.0).select(u1, 1.0) * power_of_two(64), 64).depth().sqrt();

        // The nearest whole number of quarter turns, whose last two bits pick the quadrant.
        let rounder = Vector::<S, T, N>::ROUNDER;
        let quadrant = u2.exact_mul_add(4.0, rounder);
        let (sin, cos) = u2.exact_mul_add(4.0, u2.like(rounder) - quadrant).scaled_sin_cos();
        let odd = (quadrant << (T::BITS as u32 - 1)).sign_bit();
        let radius = radius ^ ((quadrant >> 1) << (T::BITS as u32 - 1));
        [radius * odd.select(-sin, cos), radius * odd.select(cos, sin)]
    }
}

struct InverseCdf;

impl Transform<1> for InverseCdf {
    #[inline(always)]
    fn normals<S: Simd, T: Real, const N: usize>(
        [u]: [Vector<S, T, N>; 1],
    ) -> [Vector<S, T, N>; 1] {
        [u.lt(0.5).select(u, u - 1.0).normal_quantile()]
    }
}

/// Transforms `slices` of one length: `N` registers at a time, and then one, padded with 1/2.
#[inline(always)]
fn apply<S: Simd, T: Real, F: Transform<K>, const N: usize, const K: usize>(
    simd: S,
    slices: [&mut [T]; K],
) {
    let (len, step) = (slices[0].len(), Vector::<S, T, N>::LEN);
    for start in (0..len - len % step).step_by(step) {
        let mut uniforms = [Vector::<S, T, N>::splat(simd, 0.5); K];
        for k in 0..K {
            uniforms[k] = Vector::load(simd, &slices[k][start..]);
        }
        for (k, normals) in F::normals(uniforms).into_iter().enumerate() {
            normals.store(&mut slices[k][start..]);
        }
    }
    let width = Register::<S, T>::WIDTH;
    for start in (len - len % step..len).step_by(width) {
        let count = width.min(len - start);
        let mut uniforms = [Register::<S, T>::splat(simd, 0.5); K];
        for k in 0..K {
            copy_short(&slices[k][start..][..count], &mut uniforms[k].0[0].as_mut_slice()[..count]);
        }
        for (k, normals) in F::normals(uniforms).into_iter().enumerate() {
            copy_short(&normals.as_slice()[..count], &mut slices[k][start..][..count]);
        }
    }
}
