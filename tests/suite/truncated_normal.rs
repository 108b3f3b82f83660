//! The truncated normal on the intervals that defeat the usual formulas.
//!
//! A sample is the quantile of its word's uniform, so each one is checked, with no statistics: the
//! density is integrated numerically up to it, and that must give the uniform back.

use gaussfill::rand_core::Rng;
use gaussfill::{Generator, TruncatedNormal};
use rand::RngExt;
use testkit::{Number, in_both_types};

use crate::chance;

in_both_types!(
    the_usual_hard_intervals,
    far_from_a_mean_that_is_not_zero,
    straddling_the_mean,
    with_a_standard_width_that_underflows,
    near_the_greatest_float,
    either_side_of_each_seam,
    on_any_interval,
    too_far_for_any_offset_gives_the_near_bound,
);

const INFINITY: f64 = f64::INFINITY;
/// In probability. It is far above the errors of both the library and the integration.
const TOLERANCE: f64 = 1e-9;

/// The density in units that keep it tame: exp(-slope t - curve t² / 2) at `mode + unit * t`.
struct Density {
    mode: f64,
    unit: f64,
    slope: f64,
    curve: f64,
}

/// (x - y) / unit, also where the difference overflows.
fn steps(x: f64, y: f64, unit: f64) -> f64 {
    if (x - y).is_finite() { (x - y) / unit } else { x / unit - y / unit }
}

impl Density {
    fn new([mean, std_dev, low, high]: [f64; 4]) -> Self {
        let mode = mean.clamp(low, high);
        let distance = steps(mode, mean, std_dev);
        let unit = (high - low).min(std_dev / distance.abs().max(1.0));
        Self { mode, unit, slope: distance * (unit / std_dev), curve: (unit / std_dev).powi(2) }
    }

    /// The integral from the mode to `x`, by Gauss's three-point rule on short panels.
    fn integral(&self, x: f64) -> f64 {
        let end = steps(x, self.mode, self.unit).clamp(-40.0, 40.0);
        let panels = (end.abs() * 16.0).ceil().max(1.0);
        let (width, node) = (end / panels, 0.15_f64.sqrt());
        let at = |t: f64| (-t * (self.slope + self.curve * t / 2.0)).exp();
        let panel = |i: u32| {
            let [left, middle, right] =
                [-node, 0.0, node].map(|x| (f64::from(i) + 0.5 + x) * width);
            (5.0 * at(left) + 8.0 * at(middle) + 5.0 * at(right)) / 18.0
        };
        (0..panels as u32).map(panel).sum::<f64>() * width
    }
}

/// Checks `count` samples. Each may be off by its own rounding and by [`TOLERANCE`], so they cannot
/// collapse onto fewer floats than the exact ones would.
fn check_samples<T: Number>(parameters: [f64; 4], count: usize) {
    let [mean, std_dev, low, high] = parameters.map(T::nearest);
    let (mut rng, mut samples) = (Generator::new(6), vec![T::default(); count]);
    rng.clone().fill_from(&TruncatedNormal::new(mean, std_dev, low, high).unwrap(), &mut samples);

    let parameters @ [.., low, high] = [mean, std_dev, low, high].map(T::wide);
    let density = Density::new(parameters);
    let [start, end] = [low, high].map(|bound| density.integral(bound));
    let below = |x: f64| (density.integral(x.clamp(low, high)) - start) / (end - start);
    for x in samples.into_iter().map(T::wide) {
        let u = rng.next_u64() as f64 / 2.0_f64.powi(64);
        assert!(x.is_finite() && (low..=high).contains(&x), "{parameters:?} gave {x:?}");
        let rounding = (x.abs() * T::EPSILON).max(T::LEAST);
        let allowed = below(x - rounding) - TOLERANCE..below(x + rounding) + TOLERANCE;
        assert!(allowed.contains(&u), "{parameters:?} gave {x:?}, at {allowed:?} and not {u}");
    }
}

/// Checks each mean, standard deviation, low and high, and their mirror image.
fn check<T: Number>(intervals: &[[f64; 4]]) {
    for &[mean, std_dev, low, high] in intervals {
        check_samples::<T>([mean, std_dev, low, high], 1500);
        check_samples::<T>([-mean, std_dev, -high, -low], 1500);
    }
}

fn the_usual_hard_intervals<T: Number>() {
    let bounds =
        [[5.25, 1e6], [38.0, INFINITY], [-INFINITY, -10.0], [1000.0, 1001.0], [1.0, 1.000001]];
    check::<T>(&bounds.map(|[low, high]| [0.0, 1.0, low, high]));
}

/// Next to a bound of 0 floats are dense, and `mean + std_dev * z` would reach few of them.
fn far_from_a_mean_that_is_not_zero<T: Number>() {
    check::<T>(&[
        [-1000.0, 1.0, 0.0, INFINITY],
        [-1000.0, 1.0, 0.0, 1e-3],
        [-1e20, 3.0, 0.0, 1.0],
        [-1.0, 1e-15, 0.0, INFINITY],
        [-7.5, 1.0, 0.0, INFINITY],
        [-T::GREATEST, T::GREATEST.sqrt(), 0.0, 2.0],
        [-T::GREATEST, 2.0, 0.0, INFINITY],
    ]);
}

fn straddling_the_mean<T: Number>() {
    check::<T>(&[
        [0.0, 1.0, -INFINITY, INFINITY],
        [0.0, 1.0, 0.0, INFINITY],
        [0.0, 1.0, -1.0, 1.0],
        [5.0, 0.1, 4.99, 50.0],
        [0.0, 1.0, -1e-3, 2e-3],
        [0.0, 1.0, -1e-20, 1e-20],
        [0.0, T::LEAST_NORMAL, -1e9, 1e9],
    ]);
}

fn with_a_standard_width_that_underflows<T: Number>() {
    let huge = T::pick(1e38, 1e300);
    check::<T>(&[
        [0.0, huge, 0.0, 1.0],
        [0.0, huge, -1.0 / huge, 1.0 / huge],
        [-huge, huge, 0.0, 1.0 / huge],
        [-huge, 1.0, 0.0, 1.0 / huge],
        [-huge, huge.sqrt(), 0.0, 1.0],
        [0.0, 1.0, 0.0, 1000.0 * T::LEAST],
        [1.0, T::GREATEST, -T::LEAST, T::LEAST],
    ]);
}

fn near_the_greatest_float<T: Number>() {
    let shares = [
        [0.0, 1.0, -1.0, 1.0],
        [-1.0, 1.0, -1.0, 1.0],
        [-1.0, 0.5, 0.5, 1.0],
        [-1.0, 0.01, 0.9, 1.0],
        [-1.0, 1.0, 0.999, 1.0],
        [1.0, 1e-3, -1.0, 1.0],
        [-1.0, 0.1, 0.5, INFINITY],
    ];
    check::<T>(&shares.map(|shares| shares.map(|share| share * T::GREATEST)));
}

/// The method changes at 8 standard deviations from the mean, and at widths of 1/64 and of 40.
fn either_side_of_each_seam<T: Number>() {
    for nudge in [1.0 - T::EPSILON, 1.0, 1.0 + T::EPSILON] {
        let (far, narrow, endless) = (8.0 * nudge, nudge / 64.0, 40.0 * nudge);
        check::<T>(&[
            [-far, 1.0, 0.0, INFINITY],
            [-far, 1.0, 0.0, narrow],
            [-7.99, 1.0, 0.0, narrow],
            [0.0, 1.0, 0.0, narrow],
            [0.0, 1.0, -narrow / 2.0, narrow / 2.0],
            [0.0, 1.0, -endless, endless],
            [-9.0, 1.0, 0.0, endless],
        ]);
    }
}

fn on_any_interval<T: Number>() {
    let rng = &mut chance();
    for _ in 0..2000 {
        // The distance from the mean to the bound at 0, and the width, are in standard deviations.
        let [std_dev, distance, width] = [(); 3].map(|()| {
            let decades = [2.0, 6.0, T::pick(12.0, 100.0)][rng.random_range(0..3)];
            10.0_f64.powf(rng.random_range(-decades..decades))
        });
        let [side, direction] = [(); 2].map(|()| if rng.random() { 1.0 } else { -1.0 });
        let other = direction * width * std_dev;
        check_samples::<T>(
            [side * distance * std_dev, std_dev, other.min(0.0), other.max(0.0)],
            16,
        );
    }
}

fn too_far_for_any_offset_gives_the_near_bound<T: Number>() {
    for side in [-1.0, 1.0] {
        let [mean, std_dev, low, high] = [side * T::GREATEST, T::LEAST, -1.0, 1.0].map(T::nearest);
        let normal = TruncatedNormal::new(mean, std_dev, low, high).unwrap();
        assert_eq!(Generator::new(7).draw(&normal), T::nearest(side));
    }
}
