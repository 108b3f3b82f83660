//! The product of a triangular factor with rows of normals.

use alloc::vec::Vec;
use core::ops::Range;

use super::storage::{HEIGHT, Triangle, start_of};
use crate::error::Error;
use crate::memory::collect;
use crate::simd::{Backend, InstructionSet, Mask, Real, Vector, copy_short, dispatch};

/// Rows are summed side by side, and share each load of the factor. A multiple of this many leaves
/// none over on any backend.
pub const GROUP: usize = 24;

/// The mean as [`correlate`] takes it: in whole panels, and with no -0, so that the sign of a sum
/// that is 0 cannot show.
pub fn padded_mean<T: Real>(mean: &[T]) -> Result<Vec<T>, Error> {
    let entry = |i: usize| T::rounded(mean.get(i).map_or(0.0, |&entry| entry.widened() + 0.0));
    collect((0..mean.len().next_multiple_of(HEIGHT)).map(entry))
}

/// Replaces each of the whole `rows`, z, by `mean` + `factor` z.
#[inline(never)]
pub fn correlate<T: Real>(backend: Backend, mean: &[T], factor: &Triangle<T>, rows: &mut [T]) {
    dispatch!(backend, |isa| correlate_on(isa, mean, factor, rows));
}

#[inline(always)]
fn correlate_on<I: InstructionSet, T: Real>(
    isa: I,
    mean: &[T],
    factor: &Triangle<T>,
    mut rows: &mut [T],
) {
    // Two sums for each row have to fit the registers.
    if const { I::MANY_REGISTERS } {
        rows = correlate_by::<I::Register<T>, 8>(isa, mean, factor, rows);
        rows = correlate_by::<I::Register<T>, 4>(isa, mean, factor, rows);
    } else if const { I::FUSED } {
        rows = correlate_by::<I::Register<T>, 6>(isa, mean, factor, rows);
        rows = correlate_by::<I::Register<T>, 3>(isa, mean, factor, rows);
    }
    correlate_by::<I::Register<T>, 1>(isa, mean, factor, rows);
}

/// Correlates the first `rows`, `N` at a time, and returns those left over.
///
/// An entry needs the normals up to its own, so the work goes from the last register of a row to the
/// first. Registers go in pairs, which share each load of a normal.
#[inline(always)]
fn correlate_by<'a, V: Vector, const N: usize>(
    isa: V::Isa,
    mean: &[V::Real],
    factor: &Triangle<V::Real>,
    mut rows: &'a mut [V::Real],
) -> &'a mut [V::Real] {
    let (d, zero) = (factor.dimension(), [V::splat(isa, V::Real::default()); N]);
    while rows.len() >= N * d {
        let mut end = d;
        while end > 0 {
            let start = (end - 1) / V::LEN * V::LEN;
            let before = start.saturating_sub(V::LEN);
            let [mut left, mut right] = [zero; 2];
            if start > 0 {
                [left, right] = add_products([zero; 2], factor, before, rows, 0..start);
            }
            [right] = add_products([right], factor, start, rows, start..end);
            store(right, V::load(isa, mean, start), rows, d, start..end);
            if start > 0 {
                let mean = V::load(isa, mean, before);
                for (i, sum) in left.into_iter().enumerate() {
                    (sum + mean).store(rows, i * d + before);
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
fn add_products<V: Vector, const N: usize, const R: usize>(
    mut sums: [[V; N]; R],
    factor: &Triangle<V::Real>,
    start: usize,
    rows: &[V::Real],
    columns: Range<usize>,
) -> [[V; N]; R] {
    let (isa, width, len) = (sums[0][0].isa(), V::LEN, columns.len());
    let (mut parts, mut normals) = ([(&[][..], 0); R], [rows; N]);
    for (r, part) in parts.iter_mut().enumerate() {
        let first = start + r * width;
        let segments = &factor.segments()[start_of(first / HEIGHT) + columns.start..][..len];
        *part = (segments, first & (HEIGHT - width));
    }
    for (i, normals) in normals.iter_mut().enumerate() {
        *normals = &rows[i * factor.dimension() + columns.start..][..len];
    }
    for j in 0..len {
        let mut entries = [sums[0][0]; R];
        for r in 0..R {
            entries[r] = V::load(isa, &parts[r].0[j], parts[r].1);
        }
        for i in 0..N {
            let z = V::splat(isa, normals[i][j]);
            for r in 0..R {
                sums[r][i] = z.mul_add(entries[r], sums[r][i]);
            }
        }
    }
    sums
}

/// Writes `sums` plus `mean` to these `entries` of `N` rows of length `d`. They may fall short of a register.
#[inline(always)]
fn store<V: Vector, const N: usize>(
    mut sums: [V; N],
    mean: V,
    rows: &mut [V::Real],
    d: usize,
    entries: Range<usize>,
) {
    let (isa, start) = (mean.isa(), entries.start);
    for sum in &mut sums {
        *sum = *sum + mean;
    }
    if (N - 1) * d + start + V::LEN > rows.len() {
        for (i, sum) in sums.into_iter().enumerate() {
            let mut elements = [V::Real::default(); HEIGHT];
            sum.store(&mut elements, 0);
            copy_short(&elements[..entries.len()], &mut rows[i * d..][entries.clone()]);
        }
        return;
    }
    if entries.len() < V::LEN {
        // A register reaches into the next row, so it takes along what is there.
        let indices: [V::Real; 16] = core::array::from_fn(|i| V::Real::rounded(i as f64));
        let inside = V::load(isa, &indices, 0).lt(entries.len() as f64);
        for (i, sum) in sums.iter_mut().enumerate() {
            *sum = inside.select(*sum, V::load(isa, rows, i * d + start));
        }
    }
    for (i, sum) in sums.into_iter().enumerate() {
        sum.store(rows, i * d + start);
    }
}
