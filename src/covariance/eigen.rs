//! The eigenvalues and eigenvectors of a symmetric matrix.
//!
//! Householder's reflections make it tridiagonal, and QR steps with Wilkinson's shift make that
//! diagonal.

use alloc::vec::Vec;

use super::memory::{self, Columns};
use super::progress::Progress;
use super::vectors::{Rotation, dot, hypot, sqrt, subtract_multiple};
use crate::error::Error;

/// Replaces each column by an eigenvector of length 1, and returns their eigenvalues. Only the lower
/// half is read. The largest entry must be of moderate size, as squares are not guarded.
pub fn decompose(columns: &mut Columns, progress: &mut Progress<'_>) -> Result<Vec<f64>, Error> {
    let mut below = tridiagonalize(columns, progress)?;
    let mut diagonal = memory::collect(columns.iter().enumerate().map(|(i, column)| column[i]))?;
    multiply_reflections(columns, progress)?;

    let largest =
        diagonal.iter().chain(&below).fold(0.0, |largest, entry| entry.abs().max(largest));
    let matters = |entry: &f64| entry.abs() > f64::EPSILON * largest;
    // Each step works on the last block that has not come apart.
    while let Some(last) = below.iter().rposition(matters) {
        below.truncate(last + 1);
        let first = below.iter().rposition(|entry| !matters(entry)).map_or(0, |gap| gap + 1);
        let block = first..last + 2;
        qr_step(&mut diagonal[block.clone()], &mut below[first..], &mut columns[block], progress)?;
    }
    Ok(diagonal)
}

/// Returns the entries just below the diagonal. Below it, each column is left holding the v of its
/// reflection I - v vᵀ.
fn tridiagonalize(columns: &mut Columns, progress: &mut Progress<'_>) -> Result<Vec<f64>, Error> {
    let mut below = memory::with_capacity(columns.len())?;
    let mut buffer = memory::filled(0.0, columns.len())?;
    for next in 1..columns.len() {
        let (done, rest) = columns.split_at_mut(next);
        let v = &mut done[next - 1][next..];
        let length = sqrt(dot(v, v)).copysign(v[0]);
        // A column this short is far below rounding, and its squares may have underflowed.
        if length.abs() < 1e-100 {
            v.fill(0.0);
            below.push(0.0);
            continue;
        }
        below.push(-length);
        v[0] += length;
        let norm = sqrt(length * v[0]);
        v.iter_mut().for_each(|entry| *entry /= norm);

        // With p = A v and w = p - (p · v / 2) v, the reflected matrix is A - v wᵀ - w vᵀ.
        let w = &mut buffer[next..];
        w.fill(0.0);
        for (j, column) in rest.iter().enumerate() {
            let column = &column[next + j..];
            w[j] += dot(column, &v[j..]);
            subtract_multiple(&mut w[j + 1..], -v[j], &column[1..]);
        }
        let along = dot(w, v) / 2.0;
        subtract_multiple(w, along, v);
        for (j, column) in rest.iter_mut().enumerate() {
            subtract_multiple(&mut column[next + j..], w[j], &v[j..]);
            subtract_multiple(&mut column[next + j..], v[j], &w[j..]);
            progress.advance(4 * (v.len() - j))?;
        }
    }
    Ok(below)
}

/// Replaces the reflections by their product, working from the last, which is the smallest.
fn multiply_reflections(columns: &mut Columns, progress: &mut Progress<'_>) -> Result<(), Error> {
    for next in (1..=columns.len()).rev() {
        let (earlier, rest) = columns.split_at_mut(next);
        let own = &mut earlier[next - 1];
        let v = &own[next..];
        for column in rest.iter_mut().map(|column| &mut column[next..]) {
            let along = dot(column, v);
            subtract_multiple(column, along, v);
            progress.advance(2 * v.len())?;
        }
        own.fill(0.0);
        own[next - 1] = 1.0;
    }
    Ok(())
}

/// Rotates a tridiagonal block so that its last entry `below` the diagonal shrinks, and its
/// `vectors` with it. Each rotation makes a bulge outside the three diagonals, which the next removes.
fn qr_step(
    diagonal: &mut [f64],
    below: &mut [f64],
    vectors: &mut [Vec<f64>],
    progress: &mut Progress<'_>,
) -> Result<(), Error> {
    let last = below.len() - 1;
    let half_gap = (diagonal[last] - diagonal[last + 1]) / 2.0;
    let reach = half_gap + hypot(half_gap, below[last]).copysign(half_gap);
    let shift = diagonal[last + 1] - below[last] * below[last] / reach;

    let (mut kept, mut bulge) = (diagonal[0] - shift, below[0]);
    for i in 0..=last {
        let (rotation @ Rotation { cos, sin }, length) = Rotation::onto_first_axis(kept, bulge);
        if i > 0 {
            below[i - 1] = length;
        }
        let turn = sin * (diagonal[i + 1] - diagonal[i]) + 2.0 * cos * below[i];
        diagonal[i] += sin * turn;
        diagonal[i + 1] -= sin * turn;
        below[i] = cos * turn - below[i];
        if i < last {
            (kept, bulge) = (below[i], sin * below[i + 1]);
            below[i + 1] *= cos;
        }
        let (left, right) = vectors.split_at_mut(i + 1);
        rotation.apply(&mut left[i], &mut right[0]);
        progress.advance(2 * right[0].len())?;
    }
    Ok(())
}
