//! The multinomial and the Dirichlet of `docs/sequences.md`. Each makes one row, of an attempt for each entry.

use super::arithmetic::two_to;
use super::attempt::Attempt;
use super::counts::binomial;
use super::gamma::gamma;
use crate::Type::{self, F64};

pub fn multinomial(trials: f64, weights: &[f64], attempts: &[Attempt]) -> Vec<f64> {
    let scale = if weights.iter().any(|&weight| weight >= two_to(960)) { two_to(-64) } else { 1.0 };
    let weights: Vec<f64> = weights.iter().map(|weight| weight * scale).collect();
    let mut left = trials;
    let entry = |(i, first): (usize, &Attempt)| {
        let (weight, rest) = (weights[i], weights[i + 1..].iter().rfold(0.0, |sum, x| sum + x));
        let successes = |p: f64| {
            first.until_accepted(|attempt| binomial(F64.real(left), F64.real(p), attempt)).value
        };
        let count = if weight == 0.0 {
            0.0
        } else if weight <= rest {
            successes(weight / (weight + rest))
        } else {
            left - successes(rest / (weight + rest))
        };
        left -= count;
        count
    };
    attempts.iter().enumerate().map(entry).collect()
}

pub fn dirichlet(t: Type, alphas: &[f64], attempts: &[Attempt]) -> Vec<f64> {
    let parts = |(&alpha, first): (&f64, &Attempt)| {
        let alpha = t.real(alpha);
        let (shape, log) = if alpha < 1.0 {
            (alpha + 1.0, -first.extra(1)[0].exponential() / alpha.abs())
        } else {
            (alpha, t.real(0.0))
        };
        (first.until_accepted(|attempt| gamma(shape, t.real(1.0), attempt)), log)
    };
    let parts: Vec<_> = alphas.iter().zip(attempts).map(parts).collect();
    let greatest = parts.iter().map(|(_, log)| log.value).fold(f64::NEG_INFINITY, f64::max);
    let y: Vec<f64> = parts.iter().map(|&(g, log)| ((log - greatest).exp() * g).value).collect();
    let sum: f64 = y.iter().sum();
    y.iter().map(|y| t.round(y / sum)).collect()
}
