//! From a covariance to a lower triangular factor of it, and from that to samples.
//!
//! Cholesky's elimination in the given order comes first, because its factor moves smoothly with
//! the matrix. Where rounding in a singular matrix defeats that, the elimination is run again with
//! the largest pivots first. What defeats that too is repaired through its eigenvalues, or refused.
//! All is done in `f64`, by correctly rounded operations in a fixed order.

mod cholesky;
mod correlate;
mod eigen;
mod margins;
mod matrix;
mod memory;
mod options;
mod pending;
mod pivoted;
mod progress;
mod repair;
mod segments;
mod triangle;
mod triangulate;
mod vectors;

pub use correlate::{GROUP, correlate, padded_mean};
use margins::{Margins, Tolerance};
use matrix::{Entries, Matrix};
pub use options::CovarianceOptions;
use pivoted::largest_first;
use progress::Progress;
pub use triangle::Triangle;

use crate::error::Error;
use crate::simd::Real;

/// A lower triangular L, with no negative diagonal entry, such that L Lᵀ is the row-major
/// `covariance` to within the tolerance.
pub fn factor<C: Real>(
    covariance: &[C],
    dimension: usize,
    single_samples: bool,
    options: CovarianceOptions<'_>,
) -> Result<Triangle<f64>, Error> {
    let entries = C::by_type(covariance, Entries::Single, Entries::Double);
    factor_matrix(Matrix { entries, dimension }, single_samples, options)
}

fn factor_matrix(
    given: Matrix<'_>,
    single_samples: bool,
    options: CovarianceOptions<'_>,
) -> Result<Triangle<f64>, Error> {
    let CovarianceOptions { tolerance, repair_any, interrupt } = options;
    if tolerance < 0.0 || tolerance.is_nan() {
        let requirement = "at least 0";
        return Err(Error::Parameter { name: "tolerance", value: tolerance, requirement });
    }
    let progress = &mut Progress::new(interrupt);
    let rule = Tolerance::new(given, tolerance);
    let allowed = rule.margins(given)?;
    let limit = (!repair_any).then_some(&allowed);

    // The eliminations work at the precision of the samples.
    let matrix = if single_samples { given.narrowed() } else { given };
    let single = single_samples && matrix.is_single();
    let (symmetric, negligible) =
        (matrix.symmetrized(limit, progress)?, Margins::negligible(matrix, single)?);
    if let Some(factor) = cholesky::in_order(symmetric, &negligible, progress)? {
        return Ok(factor);
    }

    // Narrowing must neither excuse a matrix nor spoil it, so it is the given one that is judged.
    let mut columns = match largest_first(given, single && given.is_single(), &allowed, progress)? {
        Some(columns) => columns,
        None => repair::repair(given, rule, limit, progress)?,
    };
    if single && !given.is_single() {
        let allowed = Tolerance::new(matrix, tolerance).margins(matrix)?;
        columns = largest_first(matrix, single, &allowed, progress)?.unwrap_or(columns);
    }
    triangulate::triangulate(columns, given.dimension, progress)
}
