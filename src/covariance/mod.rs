//! From a covariance to a lower triangular factor of it, and from that to samples.
//!
//! All is factored in `f64`, by correctly rounded operations in a fixed order. The steps in
//! [`factor`] are those of `docs/sequences.md`.

mod cholesky;
mod eigen;
mod product;
mod progress;
mod storage;
mod tolerance;

use alloc::vec::Vec;

pub use product::{GROUP, correlate, padded_mean};
pub use progress::Progress;
pub use storage::Triangle;
pub use tolerance::CovarianceOptions;
use tolerance::{SINGLE_SHARE, Tolerance};

use crate::error::Error;
use crate::memory::collect;
use crate::simd::Real;

/// A lower triangular L, with no negative diagonal entry, such that L Lᵀ is the row-major matrix of
/// these `entries` to within the tolerance.
pub fn factor<C: Real + Into<f64>>(
    entries: &[C],
    d: usize,
    single_samples: bool,
    mut options: CovarianceOptions<'_>,
) -> Result<Triangle<f64>, Error> {
    let progress = &mut Progress::new(options.interrupt.take());
    let variances = || (0..d).map(|i| entries[i * d + i].into());
    // A tolerance that was given may allow an `f32` matrix less than is expected of its type.
    let expected = options.tolerance_for(variances(), C::SINGLE)?;
    let allowed =
        if options.is_lenient() { expected } else { options.tolerance_for(variances(), false)? };
    let limit = if options.repair_any { Tolerance::ANY } else { allowed };
    let margins = &collect(variances().map(|variance| limit.margin(variance)))?;

    // For `f32` samples an `f64` matrix is narrowed to `f32`, unless a variance would underflow.
    let fits = |variance: f64| variance <= 0.0 || (variance as f32).is_normal();
    let narrow = single_samples && !C::SINGLE && variances().all(fits);
    let single = single_samples && C::SINGLE;
    let given = |progress: &mut Progress<'_>| symmetric(entries, false, margins, progress);
    let narrowed = |progress: &mut Progress<'_>| symmetric(entries, narrow, margins, progress);
    let repaired = |unit: &dyn Fn(f64) -> f64, progress: &mut Progress<'_>| {
        eigen::repair(given(progress)?, unit, margins, progress)
    };

    // The given order comes first, because its factor moves smoothly with the matrix.
    if let Some(factor) = cholesky::in_order(narrowed(progress)?, single || narrow, progress)? {
        return Ok(factor);
    }

    // Narrowing must neither excuse a matrix nor spoil it, so it is the given one that is judged.
    let mut columns = match cholesky::largest_first(&given, single, allowed, progress)? {
        Some(columns) => columns,
        None => match repaired(&|variance| expected.margin(variance), progress) {
            // The units of the stricter tolerance may find a repair that keeps within it.
            Err(Error::Indefinite { .. }) if allowed != expected => {
                repaired(&|variance| allowed.margin(variance), progress)?
            }
            outcome => outcome?,
        },
    };
    if narrow {
        let allowed = options.tolerance_for(variances().map(|v| (v as f32).into()), true)?;
        columns = cholesky::largest_first(&narrowed, true, allowed, progress)?.unwrap_or(columns);
    }

    // Those steps may give up small variances as mere rounding. They are not that if the matrix is
    // valid but for a share of each variance. Then it is repaired with each on its own scale.
    let relative = Tolerance { share: expected.share.max(SINGLE_SHARE), slack: 0.0 };
    let found = |i: usize| columns.chunks(d).map(|column| column[i] * column[i]).sum::<f64>();
    if variances().enumerate().any(|(i, v)| (found(i) - v).abs() > relative.share * v) {
        let mut grown = given(progress)?;
        (0..d).for_each(|i| *grown.at_mut(i, i) *= 1.0 + relative.share);
        if cholesky::in_order(grown, false, progress)?.is_some() {
            drop(columns);
            columns = repaired(&|v| relative.margin(v).min(limit.margin(v)), progress)?;
        }
    }
    triangulate(columns, d, progress)
}

/// The average of the row-major matrix and its transpose, which may move no entry beyond the
/// `margins`. With `narrow`, the entries are rounded to `f32` first.
fn symmetric<C: Real + Into<f64>>(
    entries: &[C],
    narrow: bool,
    margins: &[f64],
    progress: &mut Progress<'_>,
) -> Result<Triangle<f64>, Error> {
    let (d, mut fault) = (margins.len(), None);
    let read = |entry: f64| if narrow { f64::from(entry as f32) } else { entry };
    let matrix = Triangle::from_fn(d, progress, |row, column| {
        let (value, mirror) = (entries[row * d + column].into(), entries[column * d + row].into());
        // The difference of two infinities is not 0 either.
        if value - mirror == 0.0 {
            return read(value);
        }
        let shift: f64 = value / 2.0 - mirror / 2.0;
        if !shift.is_finite() || shift.abs() > margins[row] * margins[column] {
            fault.get_or_insert(Error::Asymmetric { row, column, value, mirror });
        }
        read(value).midpoint(read(mirror))
    })?;
    let Some(fault) = fault else { return Ok(matrix) };
    Error::unless_all("covariance", entries, "finite", f64::is_finite).and(Err(fault))
}

/// Rotates pairs of `columns`, of length `d`, until column `i` starts at row `i`, with an entry that
/// is not negative. That keeps the product with the transpose.
fn triangulate(
    mut columns: Vec<f64>,
    d: usize,
    progress: &mut Progress<'_>,
) -> Result<Triangle<f64>, Error> {
    /// This many columns stay in cache while each later one passes them.
    const BLOCK: usize = 16;
    let rank = columns.len() / d;
    for start in (0..rank).step_by(BLOCK) {
        for later in start + 1..rank {
            let (earlier, rest) = columns.split_at_mut(later * d);
            for i in start..later.min(start + BLOCK) {
                let (kept, other) = (&mut earlier[i * d..][i..d], &mut rest[i..d]);
                if other[0] != 0.0 {
                    eigen::Rotation::onto_first_axis(kept[0], other[0]).apply(kept, other);
                }
            }
            progress.advance(2 * BLOCK * (d - start))?;
        }
    }
    Triangle::from_fn(d, progress, |i, j| match columns.get(j * d..(j + 1) * d) {
        Some(column) if column[j] < 0.0 => -column[i],
        Some(column) => column[i],
        None => 0.0,
    })
}
