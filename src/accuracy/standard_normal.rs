//! The standard normal's tail from textbook expansions, which share nothing with the library's fits.

use super::precise::{Big, Precise};
use crate::simd::power_of_two;

/// The series serves up to here, and the continued fraction from here on.
const SEAM: f64 = 5.0;

pub fn density<P: Precise>(z: P) -> P {
    (z * z * -0.5).exp() / (P::pi() * 2.0).sqrt()
}

/// The probability of exceeding `z`.
pub fn tail<P: Precise>(z: P) -> P {
    match z.to_f64() {
        ..0.0 => -tail(-z) + 1.0,
        ..SEAM => -density(z) * series(z) + 0.5,
        _ => density(z) / (z + continued_fraction(z)),
    }
}

/// The density over the tail, less `z`.
pub fn hazard_excess<P: Precise>(z: P) -> P {
    if z.to_f64() < SEAM { density(z) / tail(z) - z } else { continued_fraction(z) }
}

/// The quantile at the signed distance `u`, by one Newton step from a `guess` of it. A guess that is
/// good to a few ULP gives twice the digits, and a poor one moves far enough to be seen as poor.
pub fn quantile<P: Precise>(u: P, guess: f64) -> P {
    if u.to_f64() > 0.0 {
        return -quantile(-u, -guess);
    }
    let z = P::of(guess);
    if guess < SEAM {
        // In this order nothing cancels near 1/2.
        z + ((u + 0.5) / density(z) - series(z))
    } else {
        z + (tail(z) + u) / density(z)
    }
}

/// z + z^3 / 3 + z^5 / (3 * 5) + ..., the probability from 0 to z over the density at z.
fn series<P: Precise>(z: P) -> P {
    let (square, mut term, mut sum, mut odd) = (z * z, z, z, 1.0);
    while term.to_f64().abs() > sum.to_f64().abs() * power_of_two(-P::DIGITS) {
        odd += 2.0;
        term = term * square / odd;
        sum = sum + term;
    }
    sum
}

/// Laplace's 1 / (z + 2 / (z + 3 / (z + ...))). After n terms its error is about exp(-2 z sqrt n).
fn continued_fraction<P: Precise>(z: P) -> P {
    let terms = (0.4 * f64::from(P::DIGITS) / z.to_f64()).powi(2) as u32 + P::DIGITS as u32 / 4;
    (1..=terms).rev().fold(P::of(0.0), |rest, k| P::of(k) / (z + rest))
}

#[test]
fn the_two_expansions_agree() {
    for z in [SEAM, 5.5, 6.0].map(Big::of) {
        let whole = density(z) * (series(z) + Big::of(1.0) / (z + continued_fraction(z)));
        assert!((whole - 0.5).to_f64().abs() < 1e-35);
    }
}
