//! What several examples need.

#![allow(dead_code, reason = "each example uses a part")]

use std::fmt;
use std::time::{Duration, Instant};

use gaussfill::Backend;
use statrs::distribution::{ContinuousCDF, Normal};

/// The standard normal's distribution function.
pub fn phi(x: f64) -> f64 {
    Normal::standard().cdf(x)
}

/// The mean of max(e^x - strike, 0) for a normal x: Black's formula.
pub fn call(mean: f64, variance: f64, strike: f64) -> f64 {
    let d = (mean - strike.ln()) / variance.sqrt();
    (mean + variance / 2.0).exp() * phi(d + variance.sqrt()) - strike * phi(d)
}

/// A dot product, in several sums side by side so that the compiler can use vectors.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|i| sums[i] + a[i] * b[i]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// Runs a job and its twin in turn for two seconds. Prints their answers, and then a table of their
/// best times in milliseconds.
pub fn race<A: fmt::Debug>(mut job: impl FnMut() -> A, mut twin: impl FnMut() -> A) {
    println!("gaussfill   {:.5?}\nrand_distr  {:.5?}", job(), twin());
    let (start, mut ours, mut theirs) = (Instant::now(), f64::INFINITY, f64::INFINITY);
    while start.elapsed() < Duration::from_secs(2) {
        ours = ours.min(1e3 * seconds(&mut job));
        theirs = theirs.min(1e3 * seconds(&mut twin));
    }
    println!("\n| jobs | gaussfill | `rand_distr` |\n|---|---|---|");
    let (name, backend) = (env!("CARGO_CRATE_NAME"), Backend::detect());
    println!("| `{name}` {backend} | {ours:.2} | {theirs:.2} ({:.2}×) |", theirs / ours);
}

pub fn seconds<R>(job: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    std::hint::black_box(job());
    start.elapsed().as_secs_f64()
}

/// A running Monte Carlo mean.
#[derive(Clone, Copy, Default, PartialEq)]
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

impl fmt::Debug for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.5} ± {:.5}", self.mean(), self.standard_error())
    }
}
