//! Prices a call on the average of a share's prices over a year, from Sobol points.
//!
//! A Brownian bridge builds each path from its end inwards. That gives the first coordinates of a point,
//! which are the most evenly spread, the largest moves.

mod support;

use gaussfill::{Error, transform};
use sobol::Sobol;
use sobol::params::JoeKuoD6;

const SPOT: f64 = 100.0;
const STRIKE: f64 = 100.0;
const RATE: f64 = 0.03;
const VOLATILITY: f64 = 0.25;
/// A power of two, for the bridge's sake.
const DATES: usize = 64;
const PATHS: usize = 1 << 15;
const BATCH: usize = 32;

const DRIFT: f64 = RATE - VOLATILITY * VOLATILITY / 2.0;

/// A row for each coordinate or date, and a column for each path.
type Batch = [[f64; BATCH]; DATES];

/// Takes a batch of points, each moved to the middle of its cell so that no coordinate is 0.
fn next_points(points: &mut Sobol<u32>, uniforms: &mut Batch) {
    for (path, point) in points.take(BATCH).enumerate() {
        for (row, x) in uniforms.iter_mut().zip(point) {
            row[path] = f64::from(x) / 2.0_f64.powi(32) + 0.5 / PATHS as f64;
        }
    }
}

/// The logarithm of each price over the first.
fn bridge(normals: &Batch, logs: &mut Batch) {
    logs[DATES - 1] = normals[0].map(|z| DRIFT + VOLATILITY * z);
    for (index, normals) in normals.iter().enumerate().skip(1) {
        // Normal 1 halves the year, normals 2 and 3 halve its halves, and so on.
        let parts = 1 << index.ilog2();
        let half = DATES / parts / 2;
        let middle = (2 * (index - parts) + 1) * half - 1;
        let std_dev = VOLATILITY * (0.25 / parts as f64).sqrt();
        let before = if middle < half { &[0.0; BATCH] } else { &logs[middle - half] };
        let after = &logs[middle + half];
        logs[middle] = std::array::from_fn(|i| 0.5 * (before[i] + after[i]) + std_dev * normals[i]);
    }
}

/// Each path's mean over the dates.
fn means(batch: &Batch) -> [f64; BATCH] {
    let mut sums = [0.0; BATCH];
    batch.iter().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, x)| *sum += x));
    sums.map(|sum| sum / DATES as f64)
}

/// What paths add to the price, given their average prices over the first.
fn worth(averages: [f64; BATCH], strike: f64) -> f64 {
    let payoffs: f64 = averages.iter().map(|average| (SPOT * average - strike).max(0.0)).sum();
    (-RATE).exp() * payoffs / PATHS as f64
}

/// The prices of calls on the arithmetic and on the geometric average.
fn price(mut points: Sobol<u32>, strike: f64) -> Result<[f64; 2], Error> {
    let (mut normals, mut paths) = ([[0.0; BATCH]; DATES], [[0.0; BATCH]; DATES]);
    let (mut arithmetic, mut geometric) = (0.0, 0.0);
    for _ in 0..PATHS / BATCH {
        next_points(&mut points, &mut normals);
        transform::inverse_cdf(normals.as_flattened_mut())?;
        bridge(&normals, &mut paths);

        let mut averages = means(&paths);
        transform::exp(&mut averages);
        geometric += worth(averages, strike);

        transform::exp(paths.as_flattened_mut());
        arithmetic += worth(means(&paths), strike);
    }
    Ok([arithmetic, geometric])
}

/// The geometric average is log-normal.
fn geometric_closed_form() -> f64 {
    let n = DATES as f64;
    let variance = VOLATILITY * VOLATILITY * (n + 1.0) * (2.0 * n + 1.0) / (6.0 * n * n);
    (-RATE).exp() * support::call(SPOT.ln() + DRIFT * (n + 1.0) / (2.0 * n), variance, STRIKE)
}

fn main() {
    let parameters = JoeKuoD6::minimal();
    let points = || Sobol::new(DATES, &parameters);
    println!("exact       [unknown, {:.5}]", geometric_closed_form());
    support::race(|| price(points(), STRIKE).unwrap(), || twin::price(points(), STRIKE));
}

/// As many random paths would be off by about 0.8% in the call, and by 0.08% in the average.
#[test]
fn the_geometric_call_and_the_arithmetic_average_have_their_closed_forms() {
    let points = || Sobol::new(DATES, &JoeKuoD6::minimal());
    let discounted = |date| SPOT * (RATE * (date as f64 / DATES as f64 - 1.0)).exp();
    let average = (1..=DATES).map(discounted).sum::<f64>() / DATES as f64;
    for price in [|points, strike| price(points, strike).unwrap(), twin::price] {
        let ([_, geometric], [arithmetic, _]) = (price(points(), STRIKE), price(points(), 0.0));
        assert!((geometric / geometric_closed_form() - 1.0).abs() < 5e-4, "{geometric}");
        assert!((arithmetic / average - 1.0).abs() < 5e-5, "{arithmetic}");
    }
}

/// The same job on a scalar inverse CDF, and the `exp` of `std`.
mod twin {
    use super::*;

    pub fn price(mut points: Sobol<u32>, strike: f64) -> [f64; 2] {
        let (mut normals, mut paths) = ([[0.0; BATCH]; DATES], [[0.0; BATCH]; DATES]);
        (0..PATHS / BATCH).fold([0.0; 2], |[arithmetic, geometric], _| {
            next_points(&mut points, &mut normals);
            normals
                .as_flattened_mut()
                .iter_mut()
                .for_each(|u| *u = distrs::Normal::ppf(*u, 0.0, 1.0));
            bridge(&normals, &mut paths);
            let geometric = geometric + worth(means(&paths).map(f64::exp), strike);
            paths.as_flattened_mut().iter_mut().for_each(|x| *x = x.exp());
            [arithmetic + worth(means(&paths), strike), geometric]
        })
    }
}
