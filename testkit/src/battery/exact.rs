//! The CDFs of the gamma's kin and of the counts, over the whole range of their parameters.
//!
//! `statrs` serves the middle. Where it underflows or takes too long, a limiting form takes over, whose
//! error is far below what any run of the battery could see.

use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::beta::{beta_reg, ln_beta};
use statrs::function::gamma::{gamma_lr, ln_gamma};

/// Below this, the first term of a series is all of it.
const SMALL: f64 = 1e-12;
/// A parameter is infinite for our purposes from here up.
const LARGE: f64 = 1e6;

fn normal(z: f64) -> f64 {
    Normal::standard().cdf(z)
}

pub fn gamma(shape: f64, x: f64) -> f64 {
    match x {
        ..=0.0 => 0.0,
        // Wilson and Hilferty's cube root.
        _ if shape >= LARGE => {
            normal(3.0 * shape.sqrt() * ((x / shape).cbrt() - 1.0 + 1.0 / (9.0 * shape)))
        }
        ..SMALL => (shape * x.ln() - ln_gamma(shape + 1.0)).exp(),
        LARGE.. => 1.0,
        _ => gamma_lr(shape, x),
    }
}

/// A mixture of chi-squared laws, with Poisson weights. The noncentrality is at most 500, or is large.
pub fn noncentral_chi_squared(df: f64, noncentrality: f64, x: f64) -> f64 {
    if x <= 0.0 || noncentrality >= LARGE {
        return normal(x.max(0.0).sqrt() - (noncentrality + df - 1.0).sqrt());
    }
    let (shape, mean, x) = (df / 2.0, noncentrality / 2.0, x / 2.0);
    let (mut weight, mut cdf, mut sum) = ((-mean).exp(), gamma(shape, x), 0.0);
    // What the CDF loses when the shape grows by 1.
    let mut loss = (shape * x.ln() - x - ln_gamma(shape + 1.0)).exp();
    for k in 1..(mean + 10.0 * mean.sqrt() + 20.0) as u32 {
        sum += weight * cdf.max(0.0);
        cdf -= loss;
        loss *= x / (shape + f64::from(k));
        weight *= mean / f64::from(k);
    }
    sum.min(1.0)
}

/// `a` is not large unless `b` is.
pub fn beta(a: f64, b: f64, x: f64) -> f64 {
    let mean = a / (a + b);
    match x {
        ..=0.0 => 0.0,
        1.0.. => 1.0,
        _ if a >= LARGE => normal((x - mean) / (mean * (1.0 - mean) / (a + b)).sqrt()),
        _ if b >= LARGE => gamma(a, b * x),
        ..SMALL => first_term(a, b, x.ln()),
        _ => beta_reg(a, b, x),
    }
}

/// The beta's CDF at a small x.
fn first_term(a: f64, b: f64, ln_x: f64) -> f64 {
    (a * ln_x - ln_beta(a, b)).exp() / a
}

pub fn student_t(df: f64, x: f64) -> f64 {
    let ratio = x * x / df;
    let beyond = match ratio {
        _ if df >= LARGE => return normal(x),
        ..1e-3 => 1.0 - beta(0.5, df / 2.0, ratio / (1.0 + ratio)),
        ..1e12 => beta(df / 2.0, 0.5, 1.0 / (1.0 + ratio)),
        _ => first_term(df / 2.0, 0.5, df.ln() - 2.0 * x.abs().ln()),
    };
    if x < 0.0 { beyond / 2.0 } else { 1.0 - beyond / 2.0 }
}

/// The probabilities of the counts from 0 up, as far as any matters. With `p` of 0 the count is Poisson,
/// and if that is positive, binomial. Below 0 it is a negative binomial whose chance of success is 1 / (1 - p).
pub fn count_probabilities(mean: f64, p: f64) -> Vec<f64> {
    let ratio = |k: usize| ((mean - k as f64 * p) / (1.0 - p) / (k + 1) as f64).max(0.0);
    let spread = (1.0 - p).max(1.0);
    let (mode, len) =
        (mean as usize, (mean + 20.0 * (mean * spread).sqrt() + 50.0 * spread) as usize);
    let mut weights = vec![1.0; len];
    (mode + 1..len).for_each(|k| weights[k] = weights[k - 1] * ratio(k - 1));
    (0..mode).rev().for_each(|k| weights[k] = weights[k + 1] / ratio(k));
    let total: f64 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}

/// The CDF of that count, halfway between whole numbers. `p` may be 1.
pub fn count(mean: f64, p: f64) -> Box<dyn Fn(f64) -> f64 + Send> {
    let deviation = (mean * (1.0 - p)).sqrt();
    if deviation == 0.0 {
        return Box::new(move |x| f64::from(x > mean));
    }
    if mean > LARGE {
        // Cornish and Fisher's correction for the skew.
        return Box::new(move |x| {
            let z = ((x - mean) / deviation).clamp(-40.0, 40.0);
            normal(z - (1.0 - 2.0 * p) / deviation * (z * z - 1.0) / 6.0)
        });
    }
    Box::new(table(count_probabilities(mean, p)))
}

/// The CDF of the integers from 0, whose probabilities are in proportion to these weights.
pub fn table(weights: Vec<f64>) -> impl Fn(f64) -> f64 + Send {
    let mut sums = weights;
    (1..sums.len()).for_each(|k| sums[k] += sums[k - 1]);
    let total = sums[sums.len() - 1];
    move |x| if x < 0.0 { 0.0 } else { sums.get(x as usize).map_or(1.0, |sum| sum / total) }
}
