//! How far from a valid one a covariance may be.
//!
//! Each variable has a *margin*. An entry may move by the product of those of its row and column.

use core::fmt;

use libm::sqrt;

use crate::error::Error;

pub const DEFAULT_TOLERANCE: f64 = 1e-8;
/// The share of a variance that may be put down to arithmetic in `f32`.
pub const SINGLE_SHARE: f64 = 1e-4;

/// How [`MultivariateNormal::with_options`](crate::MultivariateNormal::with_options) treats a
/// covariance.
#[derive(Default)]
#[must_use]
pub struct CovarianceOptions<'a> {
    tolerance: Option<f64>,
    relative_tolerance: Option<f64>,
    pub(super) repair_any: bool,
    pub(super) interrupt: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> CovarianceOptions<'a> {
    /// The options of [`MultivariateNormal::new`](crate::MultivariateNormal::new).
    pub fn new() -> Self {
        Self::default()
    }

    /// How far a matrix may be from a valid one. The default is 1e-8, as in NumPy.
    ///
    /// Making the matrix symmetric, and then positive semidefinite, may each move entry (i, j) by
    /// `w[i] * w[j]`, where `w[i] = sqrt(share * variance[i] + slack)`. `share` is the tolerance.
    /// `slack` is too, but at most 1% of the largest variance. It is for a variance near 0 that is
    /// what a subtraction left of far larger numbers, as in a posterior. If those numbers were far
    /// above 1, the tolerance may have to be raised. `slack` does not grow with the largest variance,
    /// or a large variable would hide an impossible block of small ones.
    ///
    /// If only rounding spoils the correlations, even the smallest variance is kept to within 1e-4
    /// of itself, or `share` if that is more. What the samples' type cannot show is always taken.
    ///
    /// Unless a tolerance is given, an `f32` matrix is allowed more: `share` is 1e-4, and `slack`
    /// is at least 1e-5 of the largest variance, or 2e-6 if that is less.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Some(tolerance), ..self }
    }

    /// As [`tolerance`](Self::tolerance), but sets only `share`. So 1e-4 takes a matrix that has
    /// been through `f32`, and still refuses one whose small variances are impossible.
    pub fn relative_tolerance(self, share: f64) -> Self {
        Self { relative_tolerance: Some(share), ..self }
    }

    /// Whether to sample a valid matrix near the given one, however far off that is, and not refuse
    /// it. The matrix is averaged with its transpose, and loses its negative eigenvalues.
    pub fn repair_any(self, repair_any: bool) -> Self {
        Self { repair_any, ..self }
    }

    /// Calls `stop` after every few milliseconds of work, and so never for a small matrix. Once it
    /// returns `true`, the work ends with [`Error::Interrupted`].
    pub fn interrupt(self, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { interrupt: Some(stop), ..self }
    }

    /// Whether an `f32` matrix may be further off than the tolerance.
    pub(super) fn is_lenient(&self) -> bool {
        self.repair_any || self.tolerance.or(self.relative_tolerance).is_none()
    }

    /// That for a matrix with these `variances`. With `single` it takes in the rounding of `f32`.
    pub(super) fn tolerance_for(
        &self,
        variances: impl ExactSizeIterator<Item = f64>,
        single: bool,
    ) -> Result<Tolerance, Error> {
        let checked = |name, value: f64| match value {
            0.0.. => Ok(value),
            _ => Err(Error::Parameter { name, value, requirement: "at least 0" }),
        };
        let tolerance = checked("tolerance", self.tolerance.unwrap_or(DEFAULT_TOLERANCE))?;
        let share = checked("relative tolerance", self.relative_tolerance.unwrap_or(tolerance))?;
        // Nothing finer than the arithmetic can be told apart. The top keeps scaled entries in range.
        let mut share = share.clamp(rounding_share(false, variances.len()), 1e30);
        let largest = variances.fold(0.0, f64::max);
        let mut slack = tolerance.min(largest / 100.0);
        if single {
            (share, slack) = (share.max(SINGLE_SHARE), slack.max((1e-5 * largest).min(2e-6)));
        }
        Ok(Tolerance { share, slack })
    }
}

impl fmt::Debug for CovarianceOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CovarianceOptions")
            .field("tolerance", &self.tolerance)
            .field("relative_tolerance", &self.relative_tolerance)
            .field("repair_any", &self.repair_any)
            .finish_non_exhaustive()
    }
}

/// The rule that [`CovarianceOptions::tolerance`] states.
#[derive(Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub share: f64,
    pub slack: f64,
}

impl Tolerance {
    pub const ANY: Self = Self { share: 0.0, slack: f64::INFINITY };

    pub fn margin(self, variance: f64) -> f64 {
        sqrt(self.share * variance.max(0.0) + self.slack)
    }
}

/// The share of a variance that is lost in the elimination, and in rounding to `f32` if `single`.
pub fn rounding_share(single: bool, dimension: usize) -> f64 {
    let epsilon = if single { f32::EPSILON.into() } else { f64::EPSILON };
    4.0 * (epsilon + dimension as f64 * f64::EPSILON)
}
