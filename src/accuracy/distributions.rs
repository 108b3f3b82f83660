//! Each distribution against its exact quantile at the word's uniform, on words that reach both ends.

use core::fmt::Debug;
use std::vec::Vec;

use rand::RngExt;
use rand_core::Rng;

use super::chosen::{exact_distance, exponentials, results, samples, uniforms};
use super::functions::standard_exponential;
use super::in_both_types;
use super::inputs::Inputs;
use super::measure::{Tested, hold};
use super::precise::Precise;
use crate::engine::Distribution;
use crate::simd::power_of_two;
use crate::{
    Cauchy, Exponential, Generator, Geometric, Gumbel, Laplace, LogNormal, Rayleigh, Sampler,
    Uniform, Weibull,
};

in_both_types!(exponential, rayleigh, weibull, cauchy, laplace, gumbel, uniform, log_normal);

/// A distribution's sample of each word, whose variate `variates_of` gives.
pub fn samples_for_one_sample<T: Tested, W: Tested>(
    distribution: &(impl Distribution<Sample = T, Real = W> + Sampler<T>),
    variates_of: fn(&[i64]) -> Vec<W>,
    words: &[i64],
) -> Vec<T> {
    // First, that a generator makes the same of its own words.
    let (mut rng, mut filled) = (Generator::new(1), [T::default(); 300]);
    rng.clone().fill_from(distribution, &mut filled);
    let own_words = filled.map(|_| rng.next_u64() as i64);
    assert!(
        samples(distribution, &variates_of(&own_words)) == filled,
        "a fill is not this formula"
    );

    samples(distribution, &variates_of(words))
}

/// Holds the `error` of the samples of `inputs` to the `bound`, for each set of `parameters`.
#[track_caller]
pub fn hold_each<T: Tested, I: Copy + Debug + Send + Sync, const K: usize>(
    (name, bound): (&str, f64),
    (parameters, inputs): (&[[f64; K]], &[I]),
    sample: impl Fn([T; K], &[I]) -> Vec<T>,
    error: impl Fn([f64; K], I, T) -> f64 + Sync,
) {
    let (mut cases, mut outputs) = (Vec::new(), Vec::new());
    for parameters in parameters.iter().map(|parameters| parameters.map(T::nearest)) {
        cases.extend(inputs.iter().map(|&input| (parameters, input)));
        outputs.extend(sample(parameters, inputs));
    }
    hold::<T, _, _>(name, bound, (&cases, &outputs), |(parameters, input), sample| {
        error(parameters.map(T::wide), input, sample)
    });
}

fn words<T: Tested>() -> Vec<i64> {
    Inputs::<T>::new(200).integers(64)
}

fn exact_exponential<T: Tested>(word: i64) -> T::Exact {
    standard_exponential(exact_distance(word))
}

fn exponential<T: Tested>() {
    hold_each::<T, _, _>(
        ("Exponential", 7.0),
        (&[[1.0], [0.7], [1.9e-20], [1.001e30]], &words::<T>()),
        |[rate], words| {
            samples_for_one_sample(&Exponential::new(rate).unwrap(), exponentials, words)
        },
        |[rate], word, x| x.ulps_from(exact_exponential::<T>(word) / rate),
    );
}

fn rayleigh<T: Tested>() {
    hold_each::<T, _, _>(
        ("Rayleigh", 3.5),
        (&[[1.0], [0.7], [1.9e-35], [1.3e30]], &words::<T>()),
        |[scale], words| {
            samples_for_one_sample(&Rayleigh::new(scale).unwrap(), exponentials, words)
        },
        |[scale], word, x| x.ulps_from((exact_exponential::<T>(word) * 2.0).sqrt() * scale),
    );
}

/// A power magnifies the errors of its base by 1 / shape, and of its logarithm by that logarithm.
fn weibull<T: Tested>() {
    let parameters = [[1.0, 1.0], [1000.0, 1.5], [0.3, 50.0], [1.0, 0.3], [1e-35, 0.03]];
    hold_each::<T, _, _>(
        ("Weibull, over 1 + 1 / shape + |ln(x / scale)|", 3.0),
        (&parameters, &words::<T>()),
        |[scale, shape], words| {
            samples_for_one_sample(&Weibull::new(scale, shape).unwrap(), exponentials, words)
        },
        |[scale, shape], word, x| {
            let exponent = exact_exponential::<T>(word).ln() / shape;
            x.ulps_from(exponent.exp() * scale) / (1.0 + 1.0 / shape + exponent.to_f64().abs())
        },
    );
}

const LOCATIONS_AND_SCALES: [[f64; 2]; 4] = [[0.0, 1.0], [0.0, 1.9e-10], [-3.9, 0.7], [1e6, 3.0]];

/// The error of a sample that is a `standard` one, scaled and moved. Near the location the uniform's own
/// rounding is a share of the scale, however small the sample.
fn error_about<T: Tested>([location, scale]: [f64; 2], standard: T::Exact, x: T) -> f64 {
    let exact = standard * scale + location;
    x.error_in(T::ulp(exact.to_f64().abs().max(location.abs()).max(scale)), exact)
}

fn cauchy<T: Tested>() {
    hold_each::<T, _, _>(
        ("Cauchy, in ULP of max(|x|, |median|, scale)", 7.0),
        (&LOCATIONS_AND_SCALES, &words::<T>()),
        |[median, scale], words| {
            samples_for_one_sample(&Cauchy::new(median, scale).unwrap(), uniforms, words)
        },
        |parameters, word, x| {
            let angle = T::Exact::pi() * exact_distance::<T::Exact>(word);
            error_about(parameters, -angle.cos() / angle.sin(), x)
        },
    );
}

fn laplace<T: Tested>() {
    hold_each::<T, _, _>(
        ("Laplace, in ULP of max(|x|, |location|, scale)", 7.0),
        (&LOCATIONS_AND_SCALES, &words::<T>()),
        |[location, scale], words| {
            samples_for_one_sample(&Laplace::new(location, scale).unwrap(), uniforms, words)
        },
        |parameters, word, x| {
            let side = if word < 0 { -1.0 } else { 1.0 };
            error_about(
                parameters,
                (exact_distance::<T::Exact>(word) * (2.0 * side)).ln() * side,
                x,
            )
        },
    );
}

/// It falls as its word rises.
fn gumbel<T: Tested>() {
    hold_each::<T, _, _>(
        ("Gumbel, in ULP of max(|x|, |location|, scale)", 7.0),
        (&LOCATIONS_AND_SCALES, &words::<T>()),
        |[location, scale], words| {
            samples_for_one_sample(&Gumbel::new(location, scale).unwrap(), exponentials, words)
        },
        |parameters, word, x| error_about(parameters, -exact_exponential::<T>(word).ln(), x),
    );
}

/// The error is how far the exact exponential is from any number whose whole part is the count. Only a word
/// near the end of a count's own can show one, so most of these are.
#[test]
fn geometric() {
    let (mut cases, mut counts) = (Vec::new(), Vec::new());
    for p in [0.999, 0.5, 0.29, 0.01, 1.3e-7, 2e-14_f64] {
        let ends = Inputs::<f64>::new(400).run(|rng| {
            let count = (rng.random_range(0.0..4.0_f64) * rng.random_range(0.0..10.0) / p).ceil();
            let log = count * (-p).ln_1p() * (1.0 + rng.random_range(-4.0..4.0) * f64::EPSILON);
            let distance = if log.exp() < 0.5 { -log.exp() } else { -log.exp_m1() };
            (distance * power_of_two(64)) as i64
        });
        let words = [words::<f64>(), ends].concat();
        counts.extend(results(&Geometric::new(p).unwrap(), &exponentials::<f64>(&words)));
        cases.extend(words.into_iter().map(|word| (p, word)));
    }
    hold::<f64, _, _>(
        "Geometric, before it is rounded down",
        10.0,
        (&cases, &counts),
        |(p, word), count| {
            let exact = exact_exponential::<f64>(word) / standard_exponential(p.exact());
            let beyond = (exact - count).to_f64();
            (-beyond).max((exact - (count + 1.0)).to_f64()).max(0.0) / f64::ulp(exact.to_f64())
        },
    );
}

fn uniform<T: Tested>() {
    let parameters =
        [[0.0, 1.0], [0.0, 360.0], [-0.99, 0.0], [-1.9, 1.97], [0.1, 0.7], [-1e30, 7.0]];
    hold_each::<T, _, _>(
        ("Uniform, in ULP of max(|x|, |nearer bound|)", 2.5),
        (&parameters, &words::<T>()),
        |[low, high], words| {
            samples_for_one_sample(&Uniform::new(low, high).unwrap(), uniforms, words)
        },
        |[low, high], word, x| {
            let nearer = if word < 0 { high } else { low };
            let exact = (T::Exact::of(high) - low) * exact_distance::<T::Exact>(word) + nearer;
            x.error_in(T::ulp(exact.to_f64().abs().max(nearer.abs())), exact)
        },
    );
}

/// Against the exact function of its standard normal. The exponent is rounded once.
fn log_normal<T: Tested>() {
    hold_each::<T, _, _>(
        ("LogNormal, over 1 + |ln x|", 1.0),
        (&[[0.0, 1.0], [0.05, 0.2], [-30.0, 7.0]], &Inputs::<T>::new(1000).linear(-9.5, 9.5)),
        |[mu, sigma], z| samples(&LogNormal::new(mu, sigma).unwrap(), z),
        |[mu, sigma], z, x| {
            let exponent = z.exact() * sigma + mu;
            x.ulps_from(exponent.exp()) / (1.0 + exponent.to_f64().abs())
        },
    );
}
