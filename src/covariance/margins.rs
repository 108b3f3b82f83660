//! How much of an entry may be put down to rounding.

use alloc::vec::Vec;

use super::matrix::Matrix;
use super::memory;
use super::vectors::sqrt;
use crate::error::Error;

/// One margin for each variable. That of an entry is the product of those of its row and column.
pub struct Margins(pub Vec<f64>);

impl Margins {
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> f64 {
        self.0[row] * self.0[column]
    }

    /// What rounding to the samples' type, and in the elimination, can leave in an entry.
    pub fn negligible(matrix: Matrix<'_>, single: bool) -> Result<Self, Error> {
        let epsilon = if single { f32::EPSILON.into() } else { f64::EPSILON };
        Self::relative(matrix, rounding_share(epsilon, matrix.dimension), 0.0)
    }

    /// A `share` of each variance, which counts as at least `floor` times the largest.
    pub fn relative(matrix: Matrix<'_>, share: f64, floor: f64) -> Result<Self, Error> {
        let (root, least) = (sqrt(share), floor * largest_variance(matrix));
        memory::collect(matrix.variances().map(|variance| root * sqrt(variance.max(least))))
            .map(Self)
    }
}

/// The rule that [`CovarianceOptions::tolerance`](super::CovarianceOptions::tolerance) states.
#[derive(Clone, Copy)]
pub struct Tolerance {
    share: f64,
    slack: f64,
}

impl Tolerance {
    pub fn new(matrix: Matrix<'_>, tolerance: f64) -> Self {
        let largest = largest_variance(matrix);
        // Nothing finer than the arithmetic can be told apart. The top keeps scaled entries in range.
        let mut share = tolerance.clamp(rounding_share(f64::EPSILON, matrix.dimension), 1e30);
        let mut slack = tolerance.min(largest / 100.0);
        if matrix.is_single() {
            share = share.max(1e-4);
            slack = slack.max((1e-5 * largest).min(2e-6));
        }
        Self { share, slack }
    }

    pub fn margin(self, variance: f64) -> f64 {
        sqrt(self.share * variance + self.slack)
    }

    pub fn margins(self, matrix: Matrix<'_>) -> Result<Margins, Error> {
        memory::collect(matrix.variances().map(|variance| self.margin(variance))).map(Margins)
    }
}

fn rounding_share(epsilon: f64, dimension: usize) -> f64 {
    4.0 * (epsilon + dimension as f64 * f64::EPSILON)
}

fn largest_variance(matrix: Matrix<'_>) -> f64 {
    matrix.variances().fold(0.0, f64::max)
}
