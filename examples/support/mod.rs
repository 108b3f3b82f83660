//! What several examples need.

#![allow(dead_code, reason = "each example uses a part")]

use std::time::Instant;

use statrs::distribution::{ContinuousCDF, Normal};

/// The standard normal's distribution function.
pub fn phi(x: f64) -> f64 {
    Normal::standard().cdf(x)
}

/// The seconds that `job` takes at its best of five runs, and what it returns.
pub fn timed<R>(mut job: impl FnMut() -> R) -> (f64, R) {
    let run = |_| {
        let start = Instant::now();
        let result = job();
        (start.elapsed().as_secs_f64(), result)
    };
    (0..5).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap()
}

/// A running Monte Carlo mean.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Estimate {
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Self {
        samples
            .into_iter()
            .map(|x| Self { count: 1.0, sum: x, squares: x * x })
            .fold(Self::default(), Self::merge)
    }

    pub fn merge(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
        }
    }

    pub fn mean(self) -> f64 {
        self.sum / self.count
    }

    pub fn standard_error(self) -> f64 {
        ((self.squares / self.count - self.mean().powi(2)) / self.count).sqrt()
    }

    /// Whether `truth` is within four standard errors, and those are a small share of it.
    pub fn confirms(self, truth: f64) -> bool {
        (self.mean() - truth).abs() < 4.0 * self.standard_error()
            && self.standard_error() < 0.01 * truth
    }
}
