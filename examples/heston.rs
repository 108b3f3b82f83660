//! Prices a year of weekly calls on a share whose variance is random too (Heston 1993).
//!
//! Once the normals are quick, the program's own loop takes most of the time. Three things put that on
//! vectors too: many paths side by side, a loop with no branch under `multiversion`, and `transform::exp`.

mod support;

use std::f64::consts::PI;

use gaussfill::{Generator, transform};
use multiversion::multiversion;
use num_complex::Complex64;
use support::Estimate;

/// The variance starts at its mean, and the share at 1, which is also the strike. There is no interest.
const MEAN_VARIANCE: f64 = 0.04;
const REVERSION: f64 = 2.0;
const VOLATILITY_OF_VARIANCE: f64 = 0.3;
const CORRELATION: f64 = -0.7;
const WEEKS: usize = 52;
const BATCHES: usize = 200;
const BATCH: usize = 256;

const STEP: f64 = 1.0 / WEEKS as f64;

/// A value for each path of a batch.
type Paths = [f64; BATCH];

/// A step of Euler's for the logarithm of the share, and for its variance. A default build for x86-64 has
/// only SSE2, so this is compiled for wider vectors too. Every version gives the same bits.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn advance(logs: &mut Paths, variances: &mut Paths, normals: &[Paths; 2]) {
    let independent = (1.0 - CORRELATION * CORRELATION).sqrt();
    for i in 0..BATCH {
        // `max` takes the place of an `if`.
        let variance = variances[i].max(0.0);
        let std_dev = (variance * STEP).sqrt();
        let shock = CORRELATION * normals[0][i] + independent * normals[1][i];
        logs[i] += std_dev * shock - 0.5 * STEP * variance;
        variances[i] += REVERSION * STEP * (MEAN_VARIANCE - variance)
            + VOLATILITY_OF_VARIANCE * std_dev * normals[0][i];
    }
}

#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn pay(payoffs: &mut Paths, shares: &Paths) {
    payoffs.iter_mut().zip(shares).for_each(|(payoff, share)| *payoff += (share - 1.0).max(0.0));
}

fn price(mut fill_normal: impl FnMut(&mut [f64]), exp: impl Fn(&mut [f64])) -> Estimate {
    let mut normals = [[0.0; BATCH]; 2];
    Estimate::of((0..BATCHES).flat_map(|_| {
        let (mut logs, mut variances) = ([0.0; BATCH], [MEAN_VARIANCE; BATCH]);
        let mut payoffs = [0.0; BATCH];
        for _ in 0..WEEKS {
            fill_normal(normals.as_flattened_mut());
            advance(&mut logs, &mut variances, &normals);
            let mut shares = logs;
            exp(&mut shares);
            pay(&mut payoffs, &shares);
        }
        payoffs
    }))
}

fn ours() -> Estimate {
    let mut rng = Generator::new(1);
    price(|normals| rng.fill_normal(normals), transform::exp)
}

/// The same job on Ziggurat and the `exp` of `std`.
fn twin() -> Estimate {
    let mut rng = peers::Xoshiro::new(1);
    price(
        |normals| peers::Ziggurat::fill_normal(&mut rng, normals),
        |logs| logs.iter_mut().for_each(|x| *x = x.exp()),
    )
}

/// Each call is an integral of the characteristic function of the share's logarithm (Lewis 2001).
fn closed_form() -> f64 {
    let integrand = |years: f64, u: f64| {
        let (square, weight) = (VOLATILITY_OF_VARIANCE.powi(2), u * u + 0.25);
        let b = REVERSION - CORRELATION * VOLATILITY_OF_VARIANCE * Complex64::new(0.5, u);
        let d = (b * b + square * weight).sqrt();
        let (g, decay) = ((b - d) / (b + d), (-d * years).exp());
        let of_mean = REVERSION * ((b - d) * years - 2.0 * ((1.0 - g * decay) / (1.0 - g)).ln());
        let of_start = (b - d) * (1.0 - decay) / (1.0 - g * decay);
        (MEAN_VARIANCE / square * (of_mean + of_start)).exp().re / weight
    };
    let call = |years| {
        let midpoints = (0..3000).map(|i| 0.1 * (f64::from(i) + 0.5));
        1.0 - midpoints.map(|u| 0.1 * integrand(years, u)).sum::<f64>() / PI
    };
    (1..=WEEKS).map(|week| call(week as f64 * STEP)).sum()
}

fn main() {
    println!("exact       {:.5}", closed_form());
    support::race(ours, twin);
}

#[test]
fn the_price_is_hestons() {
    for price in [ours(), twin()] {
        assert!(price.confirms(closed_form()), "{price:?}");
    }
}
