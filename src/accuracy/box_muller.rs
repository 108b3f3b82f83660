//! Box-Muller's factors, and the promise of 5 ULP for their product.
//!
//! There are too many pairs to try, even in `f32`. But a product's error in ULP depends only on its
//! factors' relative errors and mantissas. So each factor's least and greatest error are gathered
//! by mantissa, and every two bins are combined as badly as they could be. In `f32` the factors are
//! tried on every input, which makes this a proof. In `f64` they are sampled.

use core::f64::consts::SQRT_2;
use std::vec::Vec;

use rayon::prelude::*;

use super::backends::evaluate;
use super::inputs::{Inputs, around, either_sign, joined};
use super::measure::{Tested, report, worse};
use super::precise::Precise;
use crate::Backend;
use crate::math::{Log, scaled_sin_cos};
use crate::simd::power_of_two;

pub const PROMISE: f64 = 5.0;

/// A radius's uniform is at least 2^-64, in both types.
const OCTAVES: i32 = 65;
const BINS: usize = 512;

/// The errors of one function.
struct Errors<T> {
    /// For each range of exact mantissas, the least and the greatest relative error.
    bins: Vec<[f64; 2]>,
    /// In ULP, with its input.
    worst: (f64, T),
    count: usize,
}

impl<T: Tested> Errors<T> {
    fn none() -> Self {
        Self { bins: std::vec![[0.0; 2]; BINS], worst: (0.0, T::default()), count: 0 }
    }

    fn record(&mut self, input: T, output: T, exact: T::Exact) {
        let (error, exact) = ((output.exact() - exact).to_f64(), exact.to_f64());
        let bin = &mut self.bins[(exact.to_bits() >> (52 - BINS.ilog2())) as usize % BINS];
        *bin = [bin[0].min(error / exact), bin[1].max(error / exact)];
        self.worst = worse(self.worst, (error.abs() / T::ulp(exact), input));
        self.count += 1;
    }

    fn merge(mut self, other: Self) -> Self {
        for (ours, theirs) in self.bins.iter_mut().zip(other.bins) {
            *ours = [ours[0].min(theirs[0]), ours[1].max(theirs[1])];
        }
        Self { worst: worse(self.worst, other.worst), count: self.count + other.count, ..self }
    }

    /// Each bin's range of mantissas, and of errors.
    fn ranges(&self) -> impl Iterator<Item = ([f64; 2], [f64; 2])> {
        let edge = |i: usize| 1.0 + i as f64 / BINS as f64;
        self.bins.iter().enumerate().map(move |(i, &errors)| ([edge(i), edge(i + 1)], errors))
    }

    #[track_caller]
    fn hold(&self, name: &str, bound: f64) {
        report::<T>(name, bound, self.count, self.worst);
    }
}

/// Two functions' errors over all the `parts` of a sweep.
fn sweep<T: Tested, P>(
    parts: impl ParallelIterator<Item = P>,
    record: impl Fn(P, &mut [Errors<T>; 2]) + Send + Sync,
) -> [Errors<T>; 2] {
    let none = || [Errors::none(), Errors::none()];
    let add = |mut errors, part| {
        record(part, &mut errors);
        errors
    };
    parts.fold(none, add).reduce(none, |[a, b], [c, d]| [a.merge(c), b.merge(d)])
}

/// -ln(|v| / c), where c is sqrt 2 as a `T`.
pub fn neg_ln_of_radius<T: Tested>(v: T) -> T::Exact {
    -(T::Exact::of(v.wide().abs()) / T::nearest(SQRT_2).wide()).ln()
}

/// The `scaled_neg_log2`, or *depth*, of a uniform whose logarithm is -1.
fn depth_scale<T: Tested>() -> T::Exact {
    T::Exact::of(power_of_two(T::FRACTION_BITS as i32)) / T::Exact::of(2.0).ln()
}

/// Records the errors of the depth and of its root, the radius.
fn record_radii<T: Tested>(
    v: &[T],
    neg_ln: impl Iterator<Item = T::Exact>,
    [of_depth, of_radius]: &mut [Errors<T>; 2],
) {
    let depths = evaluate!(Backend::detect(), v, |v| Log::of_radius(v).scaled_neg_log2());
    let radii = evaluate!(Backend::detect(), &depths, |depth| depth.sqrt());
    let scale = depth_scale::<T>();
    for (((&v, depth), radius), neg_ln) in v.iter().zip(depths).zip(radii).zip(neg_ln) {
        of_depth.record(v, depth, neg_ln * scale);
        of_radius.record(v, radius, (neg_ln * scale).sqrt());
    }
}

/// The errors of the scaled sine and cosine.
fn sweep_angles<T: Tested>(quarter_turns: &[T]) -> [Errors<T>; 2] {
    let scale = (T::Exact::of(2.0) / depth_scale::<T>()).sqrt();
    sweep(quarter_turns.par_chunks(1024), |x, [of_sin, of_cos]| {
        let sines = evaluate!(Backend::detect(), x, |x| scaled_sin_cos(x).0);
        let cosines = evaluate!(Backend::detect(), x, |x| scaled_sin_cos(x).1);
        for ((&x, sin), cos) in x.iter().zip(sines).zip(cosines) {
            let angle = T::Exact::pi() * (x.wide() / 2.0);
            of_sin.record(x, sin, angle.sin() * scale);
            of_cos.record(x, cos, angle.cos() * scale);
        }
    })
}

/// The most ULP by which the rounded product of two floats could be off, if their exact values
/// have mantissas in these ranges and their relative errors are in these.
fn product_error<T: Tested>([(a, a_error), (b, b_error)]: [([f64; 2], [f64; 2]); 2]) -> f64 {
    let [under, over] = [0, 1].map(|end| a_error[end] + b_error[end] + a_error[end] * b_error[end]);
    let (least, greatest) = (a[0] * b[0], a[1] * b[1]);
    let mantissa = if least >= 2.0 { greatest / 2.0 } else { greatest.min(2.0) };
    // An error that carries the product up to a power of two is then rounded in twice the ULP.
    let rounding = if mantissa * (1.0 + over) >= 2.0 { 1.0 } else { 0.5 };
    let ulps = mantissa / T::ulp(1.0);
    (over * ulps + rounding).max(0.5 - under * ulps)
}

/// Holds the depth, the sine and the cosine to their `bounds`, and every product to the promise.
#[track_caller]
fn conclude<T: Tested>([depth, radius]: [Errors<T>; 2], angles: &[T], bounds: [f64; 3]) {
    let [sin, cos] = sweep_angles(angles);
    depth.hold("Log::of_radius, depth", bounds[0]);
    sin.hold("scaled sine", bounds[1]);
    cos.hold("scaled cosine", bounds[2]);

    let (count, either) = (radius.count.saturating_mul(sin.count), sin.merge(cos));
    let pairs =
        radius.ranges().flat_map(|radius| either.ranges().map(move |other| [radius, other]));
    let errors = pairs.map(|pair| (product_error::<T>(pair), pair.map(|(range, _)| range[0])));
    report::<T>("Box-Muller, by mantissas", PROMISE, count, errors.reduce(worse).unwrap());
}

#[test]
fn every_f32_pair_keeps_the_promise() {
    const RUN: u32 = 4096;
    // The octave just below sqrt 2. The others have the same mantissas, which saves logarithms.
    let top = (SQRT_2 as f32 / 2.0).to_bits();
    let radii = sweep((0..(1 << 23) / RUN).into_par_iter(), |run, errors| {
        let mut v: Vec<f32> = (0..RUN).map(|i| f32::from_bits(top + run * RUN + i)).collect();
        let neg_ln: Vec<f64> = v.iter().map(|&v| neg_ln_of_radius(v)).collect();
        for octave in 0..OCTAVES {
            let more = f64::from(octave) * core::f64::consts::LN_2;
            record_radii(&v, neg_ln.iter().map(|neg_ln| neg_ln + more), errors);
            // The sign is masked off, so each octave tries one.
            v.iter_mut().for_each(|v| *v *= -0.5);
        }
    });
    let odd_fractions = (1..1 << 23).step_by(2);
    let angles: Vec<f32> = odd_fractions.map(|odd| odd as f32 * f32::EPSILON - 0.5).collect();
    conclude(radii, &angles, [2.75, 1.45, 1.15]);
}

#[test]
fn sampled_f64_pairs_keep_the_promise() {
    let (mut inputs, least) = (Inputs::<f64>::new(4000), power_of_two(-OCTAVES));
    let near_top = inputs.binades(f64::EPSILON, 0.5).iter().map(|gap| SQRT_2 - gap).collect();
    let runs = [
        inputs.binades(least, 1.0),
        inputs.linear(-SQRT_2, SQRT_2),
        inputs.linear(1.0, SQRT_2),
        near_top,
        around(&[least, 0.5, SQRT_2 / 2.0, 1.0, SQRT_2.below()]),
    ];
    let v = joined(&runs, |v| v.abs() < SQRT_2);
    let radii = sweep(v.par_chunks(1024), |v, errors| {
        record_radii(v, v.iter().map(|&v| neg_ln_of_radius(v)), errors);
    });
    let runs = [
        inputs.linear(-0.5, 0.5),
        inputs.binades(least, 0.5),
        either_sign(&around(&[f64::EPSILON, 0.25, 0.5])),
    ];
    conclude(radii, &joined(&runs, |x| x.abs() <= 0.5), [2.8, 1.2, 1.4]);
}
