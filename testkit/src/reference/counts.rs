//! "Counts" in `docs/sequences.md`.

use std::f64::consts::TAU;

use super::arithmetic::two_to;
use super::attempt::Attempt;
use super::real::{Real, atanh_rest, fma};
use crate::Type::F64;

pub fn poisson(mean: Real, attempt: &Attempt) -> Option<Real> {
    if mean < 32.0 {
        return Some(invert((-mean).exp(), |_| mean, attempt.s));
    }
    let probability = |k, excess| weight(drop(k, mean, excess), k + 1.0) / mean;
    let (whole, most) = (mean.floor(), F64.real(two_to(52) - 1.0));
    reject([whole, mean - whole, mean, F64.real(0.0), most], probability, attempt)
}

pub fn binomial(trials: Real, p: Real, attempt: &Attempt) -> Option<Real> {
    if p > 0.5 {
        return Some(trials - binomial(trials, 1.0 - p, attempt)?);
    }
    let mean = trials * p;
    if mean < 32.0 {
        let of_zero = (-trials * p.max(two_to(-200)).exponential()).exp();
        return Some(invert(of_zero, |k| (trials - k) * (p / (1.0 - p)), attempt.s));
    }
    let probability = |k, excess: Real| {
        let both = drop(k, mean, excess) + drop(trials - k, trials - mean, -excess);
        let size = (k + 1.0) * (trials - k + 1.0) * trials;
        weight(both - stirling(trials), size) / (mean * (trials - mean))
    };
    let whole = mean.floor();
    reject([whole, fma(trials, p, -whole), mean * (1.0 - p), p, trials], probability, attempt)
}

fn invert(of_zero: Real, growth: impl Fn(f64) -> Real, s: Real) -> Real {
    let mut probabilities = vec![of_zero];
    for k in 0..128 {
        probabilities.push(probabilities[k] * (growth(k as f64) * (1.0 / (k + 1) as f64)));
    }
    let (mut count, mut sum) = (0, of_zero);
    if s > 0.0 || s <= -two_to(-20) {
        while sum < s.plain() {
            count += 1;
            sum = sum + probabilities[count];
        }
        return F64.real(count as f64);
    }

    let is_small = |k: usize| probabilities[k] <= probabilities[k - 1] && probabilities[k] < -s;
    let small: Vec<Real> = (1..=128).filter(|&k| is_small(k)).map(|k| probabilities[k]).collect();
    let mut rest = small.iter().fold(F64.real(0.0), |sum, &probability| sum + probability);
    count = 128 - small.len();
    for probability in small {
        count += usize::from(rest >= -s);
        rest = rest - probability;
    }
    F64.real(count as f64)
}

fn reject(
    [whole, rest, variance, p, most]: [Real; 5],
    probability: impl Fn(Real, Real) -> Real,
    attempt: &Attempt,
) -> Option<Real> {
    let b = variance.sqrt() * 2.53 + 1.15;
    let (a, scale) = (b * 0.0248 + (p * 0.01 - 0.0873), b / (b * 0.925 - 3.9));
    let (w, second) = (attempt.s.plain() * scale, attempt.extra(0)[1]);
    let (u, v) = if w < 2.0 * 0.43 {
        (w - 0.43, None)
    } else if w < 1.0 {
        let beside = w - (0.5 + 0.43);
        (0.5 * beside.signum() - beside, Some(second.plain()))
    } else {
        (second, Some(w))
    };
    let margin = (0.5 - u.abs()).max(two_to(-60));
    let steps = ((2.0 * a / margin + b) * u + (rest + 0.5)).floor();
    let (k, square) = (whole + steps, margin * margin);
    let hat = fma(b, 1.125, 1.5) * square / (fma(b, square, a) * b);
    let is_under =
        |v: Real| k >= 0.0 && k <= most && v * hat < probability(k, steps - rest) * scale;
    v.is_none_or(is_under).then_some(k)
}

fn stirling(n: Real) -> Real {
    1.0 / n * ((1.0 / n) * (1.0 / n)).polynomial("STIRLING")
}

fn drop(k: Real, mean: Real, excess: Real) -> Real {
    let (n, excess) = (k + 1.0, excess + 1.0);
    let q = excess / (n + mean);
    fma(2.0 * n, atanh_rest(q, n / mean), excess * q) + stirling(n)
}

fn weight(drop: Real, size: Real) -> Real {
    (-drop.min(500.0)).exp() * (size * (1.0 / TAU)).sqrt()
}
