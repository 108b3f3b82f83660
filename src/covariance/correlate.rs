//! The product of a triangular factor with rows of normals.

use alloc::vec::Vec;

use fearless_simd::Simd;

use super::memory;
use super::triangle::{HEIGHT, Triangle};
use crate::backend::{Backend, dispatch};
use crate::compiled::compiled;
use crate::copy::copy_short;
use crate::error::Error;
use crate::math::{Real, Register, Vector};

/// This many rows are summed side by side, and share each load of the factor.
pub const GROUP: usize = 8;

/// The mean as [`correlate`] takes it: in whole panels, and with no -0, so that the sign of a sum
/// that is 0 cannot show.
pub fn padded_mean<T: Real>(mean: &[T]) -> Result<Vec<T>, Error> {
    let entry = |i: usize| T::nearest(mean.get(i).map_or(0.0, |&entry| entry.into() + 0.0));
    memory::collect((0..mean.len().next_multiple_of(HEIGHT)).map(entry))
}

/// Replaces each of the whole `rows`, z, by `mean` + `factor` z.
pub fn correlate<T: Real>(backend: Backend, mean: &[T], factor: &Triangle<T>, rows: &mut [T]) {
    compiled!(T, fn(Backend, &[T], &Triangle<T>, &mut [T]) = correlate_all)(
        backend, mean, factor, rows,
    );
}

fn correlate_all<T: Real>(backend: Backend, mean: &[T], factor: &Triangle<T>, rows: &mut [T]) {
    dispatch!(backend, |simd| {
        let rest = correlate_by::<_, T, GROUP>(simd, mean, factor, rows);
        let rest = correlate_by::<_, T, { GROUP / 2 }>(simd, mean, factor, rest);
        correlate_by::<_, T, 1>(simd, mean, factor, rest);
    });
}

/// Correlates the first `rows`, `N` at a time, and returns those left over.
#[inline(always)]
fn correlate_by<'a, S: Simd, T: Real, const N: usize>(
    simd: S,
    mean: &[T],
    factor: &Triangle<T>,
    mut rows: &'a mut [T],
) -> &'a mut [T] {
    while rows.len() >= N * factor.dimension() {
        correlate_group::<S, T, N>(simd, mean, factor, rows);
        rows = &mut rows[N * factor.dimension()..];
    }
    rows
}

/// Correlates the first `N` rows. An entry needs the normals up to its own, so the work goes from
/// the last to the first. Each sum goes from the first normal on.
#[inline(always)]
fn correlate_group<S: Simd, T: Real, const N: usize>(
    simd: S,
    mean: &[T],
    factor: &Triangle<T>,
    rows: &mut [T],
) {
    let (d, width) = (factor.dimension(), Register::<S, T>::WIDTH);
    for start in (0..d.div_ceil(width)).rev().map(|register| register * width) {
        let (within, end) = ((start % HEIGHT).min(HEIGHT - width), d.min(start + width));
        let columns = &factor.panel(start / HEIGHT)[..end];
        let normals: [&[T]; N] = core::array::from_fn(|i| &rows[i * d..][..end]);
        let mut sums = Vector::<S, T, N>::splat(simd, 0.0);
        for j in 0..end {
            let column = Register::load(simd, &columns[j].0[within..]);
            let z = Vector::<S, T, N>::from_registers(
                #[inline(always)]
                |i| Register::splat(simd, normals[i][j]),
            );
            sums = z.mul_add(column.repeated::<N>(), sums);
        }
        let mut samples = sums + Register::<S, T>::load(simd, &mean[start..]).repeated::<N>();
        if (N - 1) * d + start + width > rows.len() {
            for i in 0..N {
                let out = &mut rows[i * d..][start..end];
                copy_short(&samples.register(i).as_slice()[..out.len()], out);
            }
            continue;
        }
        if end - start < width {
            // A register reaches into the next row, so it takes along what is there.
            let place = Register::<S, T>::indices(simd);
            let old = Vector::<S, T, N>::from_registers(
                #[inline(always)]
                |i| Register::load(simd, &rows[i * d + start..]),
            );
            samples = place.repeated::<N>().lt((end - start) as f64).select(samples, old);
        }
        for i in 0..N {
            samples.register(i).store(&mut rows[i * d + start..]);
        }
    }
}
