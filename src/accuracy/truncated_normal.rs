//! The truncated normal against its exact quantile at the word's uniform.
//!
//! A sample near 0 may be the small difference of large terms, so its error is stated as a share of
//! the distribution's *spread*, after the half ULP that rounding it to `T` must cost.

use core::ops::Range;
use std::vec::Vec;

use rand::RngExt;

use super::chosen::{exact_distance, uniforms};
use super::distributions::{hold_each, samples_for_one_sample};
use super::in_both_types;
use super::inputs::Inputs;
use super::measure::Tested;
use super::precise::{Big, Precise};
use super::standard_normal::{density, tail};
use crate::TruncatedNormal;

in_both_types!(near_the_mean, far_from_the_mean, narrow);

const INFINITY: f64 = f64::INFINITY;

/// The error of `x`, less half an ULP, as a share of the spread. It is the size of a Newton step.
fn error<T: Tested>([mean, std_dev, low, high]: [f64; 4], word: i64, x: T) -> f64 {
    assert!((low..=high).contains(&x.wide()), "{x:?} is outside [{low}, {high}]");
    // Mirrored so that the interval leans to the right, where small tails are accurate.
    let side = if high - mean < mean - low { -1.0 } else { 1.0 };
    let standard = |x: f64| (Big::of(x) - mean) / (side * std_dev);
    let beyond = |x: f64| match (x - mean) / (side * std_dev) {
        ..-1e4 => Big::of(1.0),
        1e4.. => Big::of(0.0),
        _ => tail(standard(x)),
    };
    let (from_low, from_high) = (beyond(low), beyond(high));
    let nearer = if word < 0 { from_high } else { from_low };
    let target = nearer + (from_high - from_low) * exact_distance::<Big>(word);
    let step = (beyond(x.wide()) - target) / density(standard(x.wide())) * std_dev;

    let distance = (mean.clamp(low, high) - mean).abs() / std_dev;
    let spread = (high - low).min(std_dev / distance.max(1.0));
    // The step itself is only right to first order, which shows where an ULP is a large step.
    let half_ulp = T::ulp(x.wide()) / 2.0;
    (step.to_f64().abs() - half_ulp * (half_ulp / spread).exp()) / spread
}

/// Holds `chosen` intervals to `bound`, in parts per 10^12 of the spread, and also random ones whose
/// `distances` from the mean and `widths` are in these ranges of standard deviations.
#[track_caller]
fn hold<T: Tested>(
    name: &str,
    bound: f64,
    chosen: &[[f64; 4]],
    [distances, widths]: [Range<f64>; 2],
) {
    // The reference is the slow one for both types, so both take as many intervals as `f64`.
    let random = Inputs::<f64>::new(10).run(|rng| {
        let std_dev = rng.random_range(0.5..2.0);
        let width = rng.random_range(widths.start.ln()..widths.end.ln()).exp();
        [-rng.random_range(distances.clone()) * std_dev, std_dev, 0.0, width * std_dev]
    });
    let deep = (0..64).step_by(7).flat_map(|depth| [i64::MAX >> depth, i64::MIN >> depth]);
    let words: Vec<i64> = deep.chain((-32..32).map(|i| i * (i64::MAX / 33))).collect();
    hold_each::<T, _, _>(
        (name, bound),
        (&[chosen, &random].concat(), &words),
        |[mean, std_dev, low, high], words| {
            let normal = TruncatedNormal::new(mean, std_dev, low, high).unwrap();
            samples_for_one_sample(&normal, uniforms::<f64>, words)
        },
        |parameters, word, x| error(parameters, word, x) * 1e12,
    );
}

fn near_the_mean<T: Tested>() {
    let intervals = [
        [0.0, 1.0, -INFINITY, INFINITY],
        [0.0, 1.0, 0.0, INFINITY],
        [3.0, 0.7, -1.0, 3.5],
        [0.0, 1.0, 5.25, 1e6],
        [-7.99, 1.0, 0.0, INFINITY],
        [-7.9, 1.0, 0.0, 0.0157],
        [0.0, 1.0, -0.007, 0.009],
    ];
    hold::<T>("TruncatedNormal near the mean", 0.25, &intervals, [-1.0..8.0, 0.0157..1.0]);
}

fn far_from_the_mean<T: Tested>() {
    let intervals = [
        [-8.0, 1.0, 0.0, INFINITY],
        [-8.0, 1.0, 0.0, 0.1],
        [0.0, 1.0, -INFINITY, -10.0],
        [0.0, 1.0, 38.0, INFINITY],
        [0.0, 1.0, 1000.0, 1001.0],
        [300.0, 0.3, -INFINITY, 0.0],
    ];
    hold::<T>("TruncatedNormal far from the mean", 2.5, &intervals, [8.0..12.0, 0.0157..50.0]);
}

fn narrow<T: Tested>() {
    let intervals = [
        [0.0, 1.0, 1.0, 1.000001],
        [0.0, 1.0, -0.0078, 0.0078],
        [0.0, 1.0, 0.0, 1.9e-5],
        [0.0, 1.0, 0.0, 2e-5],
        [1.0, 1.0, -3e-5, 0.0],
        [-7.0, 1.0, 0.0, 1.2e-4],
        [-3.0, 1.0, 0.0, 1e-9],
    ];
    hold::<T>("TruncatedNormal on narrow intervals", 40.0, &intervals, [0.0..3.0, 1e-5..1e-3]);
}
