use core::fmt;

/// How [`MultivariateNormal::with_options`](crate::MultivariateNormal::with_options) treats a
/// covariance.
#[must_use]
pub struct CovarianceOptions<'a> {
    pub(super) tolerance: f64,
    pub(super) repair_any: bool,
    pub(super) interrupt: Option<&'a mut dyn FnMut() -> bool>,
}

impl<'a> CovarianceOptions<'a> {
    /// The options of [`MultivariateNormal::new`](crate::MultivariateNormal::new).
    pub fn new() -> Self {
        Self { tolerance: 1e-8, repair_any: false, interrupt: None }
    }

    /// How far a matrix may be from a valid one. The default is 1e-8, as in NumPy.
    ///
    /// Making the matrix symmetric, and then positive semidefinite, may each move entry (i, j) by
    /// `w[i] * w[j]`, where `w[i] = sqrt(share * variance[i] + slack)`:
    ///
    /// - `share` is the tolerance. For an `f32` matrix it is at least 1e-4.
    /// - `slack` is the tolerance too, but at most 1% of the largest variance. For an `f32` matrix
    ///   it is at least 1e-5 of the largest variance, or 2e-6 if that is less.
    ///
    /// The slack is for a variance near 0 that is what a subtraction left of far larger numbers, as
    /// in a posterior. If those numbers were far above 1, the tolerance may have to be raised.
    pub fn tolerance(self, tolerance: f64) -> Self {
        Self { tolerance, ..self }
    }

    /// Whether to sample a valid matrix near the given one, however far off that is, and not refuse
    /// it. The matrix is averaged with its transpose, and loses its negative eigenvalues.
    pub fn repair_any(self, repair_any: bool) -> Self {
        Self { repair_any, ..self }
    }

    /// Calls `stop` after every few milliseconds of work, and so never for a small matrix. Once it
    /// returns `true`, the work ends with [`Error::Interrupted`](crate::Error::Interrupted).
    pub fn interrupt(self, stop: &'a mut dyn FnMut() -> bool) -> Self {
        Self { interrupt: Some(stop), ..self }
    }
}

impl Default for CovarianceOptions<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for CovarianceOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CovarianceOptions")
            .field("tolerance", &self.tolerance)
            .field("repair_any", &self.repair_any)
            .finish_non_exhaustive()
    }
}
