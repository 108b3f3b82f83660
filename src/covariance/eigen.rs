//! The valid matrix nearest to an indefinite one: it has the same eigenvectors, and 0 for each
//! negative eigenvalue.
//!
//! Householder's reflections make the matrix tridiagonal, and QR steps with Wilkinson's shift make
//! that diagonal. Both work on `columns`: a slice that holds columns of length `d`, one after
//! another. Nothing is fused or reordered, so the compiler's vectors give the same bits everywhere.

use alloc::vec::Vec;

use libm::sqrt;

use super::progress::Progress;
use super::storage::Triangle;
use crate::error::Error;
use crate::memory::{collect, with_capacity};
use crate::simd::{Backend, dispatch};

/// The columns of a factor of the repaired `matrix`, which is refused if that moves it beyond the
/// `margins`. A variable is measured in the `unit` for its variance, so that a large one cannot
/// hide an error in a small one.
pub fn repair(
    matrix: Triangle<f64>,
    unit: &dyn Fn(f64) -> f64,
    margins: &[f64],
    progress: &mut Progress<'_>,
) -> Result<Vec<f64>, Error> {
    let d = matrix.dimension();
    let (mut units, mut columns) = (with_capacity(d)?, with_capacity(d * d)?);
    for i in 0..d {
        // The variance that each covariance needs is used, so that no scaled entry is huge.
        let needed = (0..d).filter_map(|j| {
            let size = matrix.at(i, j).abs();
            (size > 0.0).then(|| size * (size / matrix.at(j, j).max(size)))
        });
        // A row of zeros stays as it is. A unit must neither underflow nor overflow.
        units.push(needed.reduce(f64::max).map_or(0.0, |needed| unit(needed).clamp(1e-162, 1e155)));
        progress.advance_by_copies(d)?;
    }
    for j in 0..d {
        columns.extend((0..d).map(|i| match matrix.at(i, j) {
            0.0 => 0.0,
            entry => entry / units[i] / units[j],
        }));
        progress.advance_by_copies(d)?;
    }
    drop(matrix);

    let values = decompose(&mut columns, d, progress)?;
    check_change(&values, &columns, &units, margins)?;
    // An eigenvalue no larger than the rounding of the largest is not known to be positive.
    let least = f64::EPSILON * values.iter().fold(0.0, |largest, value| value.max(largest));
    let mut len = 0;
    for (j, &value) in values.iter().enumerate().filter(|(_, value)| **value > least) {
        let root = sqrt(value);
        (0..d).for_each(|i| columns[len + i] = columns[j * d + i] * root * units[i]);
        len += d;
        progress.advance(d)?;
    }
    columns.truncate(len);
    Ok(columns)
}

/// What the repair adds is positive semidefinite, so it is within the `limit` if its diagonal is.
fn check_change(
    values: &[f64],
    vectors: &[f64],
    units: &[f64],
    limit: &[f64],
) -> Result<(), Error> {
    let d = values.len();
    let negative = || values.iter().zip(vectors.chunks_exact(d)).filter(|(value, _)| **value < 0.0);
    let mut added = collect((0..d).map(|_| 0.0))?;
    for (value, vector) in negative() {
        added.iter_mut().zip(vector).for_each(|(added, entry)| *added -= value * entry * entry);
    }
    let shift = |i: usize| sqrt(added[i]) * units[i];
    let beyond = (0..d).filter(|&i| shift(i) > limit[i]);
    let Some(worst) = beyond.max_by(|&i, &j| added[i].total_cmp(&added[j])) else { return Ok(()) };
    let (change, allowed) = (shift(worst) * shift(worst), limit[worst] * limit[worst]);

    // The entry to blame is the covariance of that variable which changes most, if any changes much.
    added.fill(0.0);
    negative().for_each(|(value, vector)| subtract(&mut added, value * vector[worst], vector));
    added[worst] /= 100.0;
    let other = (0..d).max_by(|&i, &j| added[i].abs().total_cmp(&added[j].abs())).unwrap_or(worst);
    Err(Error::Indefinite { row: worst.min(other), column: worst.max(other), change, allowed })
}

/// Replaces each column by an eigenvector of length 1, and returns their eigenvalues. Only the lower
/// half is read. The largest entry must be of moderate size, as squares are not guarded.
fn decompose(
    columns: &mut [f64],
    d: usize,
    progress: &mut Progress<'_>,
) -> Result<Vec<f64>, Error> {
    let mut below = tridiagonalize(columns, d, progress)?;
    let mut diagonal = collect((0..d).map(|i| columns[i * d + i]))?;

    // The reflections are replaced by their product, working from the last, which is the smallest.
    for next in (1..=d).rev() {
        let (own, rest) = columns[(next - 1) * d..].split_at_mut(d);
        for column in rest.chunks_exact_mut(d).map(|column| &mut column[next..]) {
            subtract(column, dot(column, &own[next..]), &own[next..]);
            progress.advance(2 * column.len())?;
        }
        own.fill(0.0);
        own[next - 1] = 1.0;
    }

    let largest = diagonal.iter().chain(&below).fold(0.0, |largest, x| x.abs().max(largest));
    let matters = |entry: &f64| entry.abs() > f64::EPSILON * largest;
    // Each step works on the last block that has not come apart.
    while let Some(last) = below.iter().rposition(matters) {
        below.truncate(last + 1);
        let first = below.iter().rposition(|entry| !matters(entry)).map_or(0, |gap| gap + 1);
        qr_step(&mut diagonal[first..], &mut below[first..], &mut columns[first * d..], d);
        progress.advance(2 * d * (below.len() - first))?;
    }
    Ok(diagonal)
}

/// Returns the entries just below the diagonal. Below it, each column is left holding the v of its
/// reflection I - v vᵀ.
fn tridiagonalize(
    columns: &mut [f64],
    d: usize,
    progress: &mut Progress<'_>,
) -> Result<Vec<f64>, Error> {
    let (mut below, mut buffer) = (with_capacity(d)?, collect((0..d).map(|_| 0.0))?);
    for next in 1..d {
        let (v, rest) = columns[(next - 1) * d + next..].split_at_mut(d - next);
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
        for (j, column) in rest.chunks_exact(d).enumerate() {
            w[j] += dot(&column[next + j..], &v[j..]);
            subtract(&mut w[j + 1..], -v[j], &column[next + j + 1..]);
        }
        subtract(w, dot(w, v) / 2.0, v);
        for (j, column) in rest.chunks_exact_mut(d).enumerate() {
            subtract(&mut column[next + j..], w[j], &v[j..]);
            subtract(&mut column[next + j..], v[j], &w[j..]);
            progress.advance(4 * (v.len() - j))?;
        }
    }
    Ok(below)
}

/// Rotates a tridiagonal block so that its last entry `below` the diagonal shrinks, and its
/// `columns` with it. Each rotation makes a bulge outside the three diagonals, which the next removes.
fn qr_step(diagonal: &mut [f64], below: &mut [f64], columns: &mut [f64], d: usize) {
    let last = below.len() - 1;
    let half_gap = (diagonal[last] - diagonal[last + 1]) / 2.0;
    let radius = Rotation::onto_first_axis(half_gap, below[last]).length.copysign(half_gap);
    let shift = diagonal[last + 1] - below[last] * below[last] / (half_gap + radius);

    let (mut kept, mut bulge) = (diagonal[0] - shift, below[0]);
    for i in 0..=last {
        let rotation @ Rotation { cos, sin, length } = Rotation::onto_first_axis(kept, bulge);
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
        let (left, right) = columns[i * d..][..2 * d].split_at_mut(d);
        rotation.apply(left, right);
    }
}

/// The rotation of the plane that takes some point to (`length`, 0).
#[derive(Clone, Copy)]
pub struct Rotation {
    cos: f64,
    sin: f64,
    length: f64,
}

impl Rotation {
    /// That for the point (x, y), with no overflow or underflow on the way.
    pub fn onto_first_axis(x: f64, y: f64) -> Self {
        let size = x.abs().max(y.abs());
        if size == 0.0 {
            return Self { cos: 1.0, sin: 0.0, length: 0.0 };
        }
        let (x, y) = (x / size, y / size);
        let length = sqrt(x * x + y * y);
        Self { cos: x / length, sin: y / length, length: length * size }
    }

    /// Rotates each point `(xs[i], ys[i])`.
    pub fn apply(self, xs: &mut [f64], ys: &mut [f64]) {
        let Self { cos, sin, .. } = self;
        dispatch!(Backend::detect(), |isa| {
            for (x, y) in xs.iter_mut().zip(ys) {
                (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
            }
        });
    }
}

/// Subtracts `factor` times `other` from `target`.
fn subtract(target: &mut [f64], factor: f64, other: &[f64]) {
    dispatch!(Backend::detect(), |isa| {
        for (entry, other) in target.iter_mut().zip(other) {
            *entry -= factor * other;
        }
    });
}

/// Term `i` goes to partial sum `i % 16`, and those are added from the first on.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = dispatch!(Backend::detect(), |isa| {
        let mut sums = [0.0; 16];
        for (a, b) in a.iter().zip(b) {
            for i in 0..16 {
                sums[i] += a[i] * b[i];
            }
        }
        sums
    });
    for (sum, (a, b)) in sums.iter_mut().zip(a_rest.iter().zip(b_rest)) {
        *sum += a * b;
    }
    sums.iter().sum()
}
