//! The product of a triangular factor with rows of normals.

use alloc::vec::Vec;
use core::ops::Range;

use fearless_simd::Simd;

use super::memory;
use super::segments::HEIGHT;
use super::triangle::Triangle;
use crate::backend::{Backend, dispatch};
use crate::compiled::compiled;
use crate::copy::copy_short;
use crate::error::Error;
use crate::math::{Real, Register, Vector};

/// Rows are summed side by side, and share each load of the factor. A multiple of this many leaves
/// none over on any backend.
pub const GROUP: usize = 24;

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
    dispatch!(backend, |simd, WIDTHS| {
        // Two sums for each row have to fit the registers.
        const ROWS: usize = if WIDTHS.chained >= 8 { 8 } else { 6 };
        let rest = correlate_by::<_, T, ROWS>(simd, mean, factor, rows);
        let rest = correlate_by::<_, T, { ROWS / 2 }>(simd, mean, factor, rest);
        correlate_by::<_, T, 1>(simd, mean, factor, rest);
    });
}

/// Correlates the first `rows`, `N` at a time, and returns those left over.
///
/// An entry needs the normals up to its own, so the work goes from the last register of a row to the
/// first. Registers go in pairs, which share each load of a normal.
#[inline(always)]
fn correlate_by<'a, S: Simd, T: Real, const N: usize>(
    simd: S,
    mean: &[T],
    factor: &Triangle<T>,
    mut rows: &'a mut [T],
) -> &'a mut [T] {
    let (d, width) = (factor.dimension(), Register::<S, T>::WIDTH);
    let zero = Vector::<S, T, N>::splat(simd, 0.0);
    while rows.len() >= N * d {
        let mut end = d;
        while end > 0 {
            let start = (end - 1) / width * width;
            let before = start.saturating_sub(width);
            let [mut left, mut right] = [zero; 2];
            if start > 0 {
                [left, right] = add_products([zero; 2], factor, before, rows, 0..start);
            }
            [right] = add_products([right], factor, start, rows, start..end);
            store(
                right + Register::load(simd, &mean[start..]).repeated::<N>(),
                rows,
                d,
                start..end,
            );
            if start > 0 {
                left = left + Register::load(simd, &mean[before..]).repeated::<N>();
                for i in 0..N {
                    left.register(i).store(&mut rows[i * d + before..]);
                }
            }
            end = before;
        }
        rows = &mut rows[N * d..];
    }
    rows
}

/// Adds the products of these `columns` of the factor, in order, to `R` registers of entries from
/// `start` on, in each of `N` rows.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "each index runs over several arrays")]
fn add_products<S: Simd, T: Real, const N: usize, const R: usize>(
    mut sums: [Vector<S, T, N>; R],
    factor: &Triangle<T>,
    start: usize,
    rows: &[T],
    columns: Range<usize>,
) -> [Vector<S, T, N>; R] {
    let (simd, width, len) = (sums[0].simd(), Register::<S, T>::WIDTH, columns.len());
    let (mut parts, mut normals) = ([(&[][..], 0); R], [rows; N]);
    for (r, part) in parts.iter_mut().enumerate() {
        let first = start + r * width;
        let segments = &factor.panel(first / HEIGHT)[columns.start..][..len];
        *part = (segments, first & (HEIGHT - width));
    }
    for (i, normals) in normals.iter_mut().enumerate() {
        *normals = &rows[i * factor.dimension() + columns.start..][..len];
    }
    for j in 0..len {
        let mut entries = [Register::<S, T>::splat(simd, 0.0); R];
        for r in 0..R {
            entries[r] = Register::load(simd, &parts[r].0[j][parts[r].1..]);
        }
        for i in 0..N {
            let z = Register::splat(simd, normals[i][j]);
            for r in 0..R {
                sums[r].0[i] = z.mul_add(entries[r], sums[r].register(i)).0[0];
            }
        }
    }
    sums
}

/// Writes these `entries` of `N` rows of length `d`. They may fall short of a register.
#[inline(always)]
fn store<S: Simd, T: Real, const N: usize>(
    mut samples: Vector<S, T, N>,
    rows: &mut [T],
    d: usize,
    entries: Range<usize>,
) {
    let (simd, width, start) = (samples.simd(), Register::<S, T>::WIDTH, entries.start);
    if (N - 1) * d + start + width > rows.len() {
        for i in 0..N {
            let out = &mut rows[i * d..][entries.clone()];
            copy_short(&samples.register(i).as_slice()[..out.len()], out);
        }
        return;
    }
    if entries.len() < width {
        // A register reaches into the next row, so it takes along what is there.
        let place = Register::<S, T>::indices(simd);
        let old = Vector::<S, T, N>::from_registers(
            #[inline(always)]
            |i| Register::load(simd, &rows[i * d + start..]),
        );
        samples = place.repeated::<N>().lt(entries.len() as f64).select(samples, old);
    }
    for i in 0..N {
        samples.register(i).store(&mut rows[i * d + start..]);
    }
}
