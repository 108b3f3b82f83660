//! The valid matrix nearest to one that is indefinite.
//!
//! Distance is measured in units of what the tolerance allows each entry, so that a large variable
//! cannot hide an error in a small one. The nearest has the same eigenvectors, and 0 for each
//! negative eigenvalue.

use alloc::vec::Vec;

use super::eigen::decompose;
use super::margins::{Margins, Tolerance};
use super::matrix::Matrix;
use super::memory::{self, Columns};
use super::progress::Progress;
use super::triangle::Triangle;
use super::vectors::{sqrt, subtract_multiple};
use crate::error::Error;

/// The columns of a factor of the repaired matrix, which may differ from the given one by the `limit`.
pub fn repair(
    matrix: Matrix<'_>,
    tolerance: Tolerance,
    limit: Option<&Margins>,
    progress: &mut Progress<'_>,
) -> Result<Columns, Error> {
    let (dimension, symmetric) = (matrix.dimension, matrix.symmetrized(None, progress)?);
    let units = units(&symmetric, tolerance, progress)?;
    let mut columns = memory::with_capacity(dimension)?;
    for j in 0..dimension {
        let scaled = |i: usize| match symmetric.symmetric_entry(i, j) {
            0.0 => 0.0,
            entry => entry / units[i] / units[j],
        };
        columns.push(memory::collect((0..dimension).map(scaled))?);
        progress.advance_by_copies(dimension)?;
    }
    drop(symmetric);

    let values = decompose(&mut columns, progress)?;
    if let Some(limit) = limit {
        check_change(&values, &columns, &units, limit, progress)?;
    }
    // An eigenvalue no larger than the rounding of the largest is not known to be positive.
    let least = f64::EPSILON * values.iter().fold(0.0, |largest, value| value.max(largest));
    for (column, &value) in columns.iter_mut().zip(&values) {
        if value > least {
            let root = sqrt(value);
            column.iter_mut().zip(&units).for_each(|(entry, unit)| *entry = *entry * root * unit);
        } else {
            column.clear();
        }
        progress.advance(dimension)?;
    }
    columns.retain(|column| !column.is_empty());
    Ok(columns)
}

/// Each variable's margin, were its variance large enough for each of its covariances. So no scaled
/// entry is huge, however wrong the matrix. A row of zeros has the unit 0, and stays as it is.
fn units(
    matrix: &Triangle<f64>,
    tolerance: Tolerance,
    progress: &mut Progress<'_>,
) -> Result<Vec<f64>, Error> {
    let mut units = memory::with_capacity(matrix.dimension())?;
    for i in 0..matrix.dimension() {
        let needed = (0..matrix.dimension()).filter_map(|j| {
            let size = matrix.symmetric_entry(i, j).abs();
            (size > 0.0).then(|| size * (size / matrix.symmetric_entry(j, j).max(size)))
        });
        // A margin that underflowed or overflowed would be no unit.
        let margin = |variance| tolerance.margin(variance).clamp(1e-162, 1e155);
        units.push(needed.reduce(f64::max).map_or(0.0, margin));
        progress.advance_by_copies(matrix.dimension())?;
    }
    Ok(units)
}

/// What the repair adds is positive semidefinite, so it is within the limit if its diagonal is.
fn check_change(
    values: &[f64],
    vectors: &Columns,
    units: &[f64],
    limit: &Margins,
    progress: &mut Progress<'_>,
) -> Result<(), Error> {
    let negative = || values.iter().zip(vectors).filter(|(value, _)| **value < 0.0);
    let mut added = memory::filled(0.0, values.len())?;
    for (value, vector) in negative() {
        added.iter_mut().zip(vector).for_each(|(added, entry)| *added -= value * entry * entry);
        progress.advance(values.len())?;
    }
    let shift = |i: usize| sqrt(added[i]) * units[i];
    let beyond = (0..values.len()).filter(|&i| shift(i) > limit.0[i]);
    let Some(worst) = beyond.max_by(|&i, &j| added[i].total_cmp(&added[j])) else { return Ok(()) };
    let (change, allowed) = (shift(worst) * shift(worst), limit.at(worst, worst));

    // The entry to blame is the covariance of that variable which changes most, if any changes much.
    added.fill(0.0);
    negative()
        .for_each(|(value, vector)| subtract_multiple(&mut added, value * vector[worst], vector));
    added[worst] /= 100.0;
    let partner = (0..values.len()).max_by(|&i, &j| added[i].abs().total_cmp(&added[j].abs()));
    let partner = partner.unwrap_or(worst);
    Err(Error::Indefinite { row: worst.min(partner), column: worst.max(partner), change, allowed })
}
