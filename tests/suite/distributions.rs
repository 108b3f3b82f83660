//! What the distributions of one variable promise, other than their shape.

use std::fmt::Debug;

use gaussfill::{
    Cauchy, Error, Exponential, Generator, Gumbel, Laplace, LogNormal, Normal, Rayleigh, Sampler,
    TruncatedNormal, Uniform, Weibull,
};
use testkit::{METHODS, Number, assert_refused, bits, in_both_types};

in_both_types!(
    bad_parameters_are_named_with_their_values,
    bad_bounds_are_named_with_their_values,
    no_spread_gives_the_constant,
    normal_is_exactly_the_rust_expression,
    log_normal_is_the_exponential_of_the_same_normals,
    add_noise_adds_the_rounded_sample,
    uniform_gives_every_float_but_high,
);

const INFINITY: f64 = f64::INFINITY;
/// Several batches and a ragged end.
const LEN: usize = 3001;

/// The first samples, which a fill and single draws must agree on.
fn samples<T: Number>(rng: &Generator, distribution: &impl Sampler<T>) -> Vec<T> {
    let (mut filled, mut drawing) = (vec![T::default(); LEN], rng.clone());
    rng.clone().fill_from(distribution, &mut filled);
    let drawn: Vec<T> = (0..LEN).map(|_| drawing.draw(distribution)).collect();
    assert!(bits(&filled) == bits(&drawn), "draws differ from a fill");
    filled
}

fn standard_normals<T: Number>(rng: &Generator) -> Vec<T> {
    let mut normals = vec![T::default(); LEN];
    rng.clone().fill_normal(&mut normals);
    normals
}

#[track_caller]
fn assert_named<T: Number, D: Debug>(name: &str, bad: &[f64], new: impl Fn(T) -> Result<D, Error>) {
    for value in bad.iter().copied().map(T::nearest) {
        assert!(matches!(new(value), Err(Error::Parameter { .. })), "{name} = {value:?}");
        assert_refused(new(value), &format!("{name} is {value:?}, but must be "));
    }
}

fn bad_parameters_are_named_with_their_values<T: Number>() {
    let one = T::nearest(1.0);
    let locations = [f64::NAN, INFINITY, -INFINITY];
    let scales = [f64::NAN, INFINITY, -INFINITY, -0.5, -T::LEAST];
    let divisors = [f64::NAN, -INFINITY, -0.5, 0.0, -0.0, T::LEAST];

    assert_named("mean", &locations, |x| Normal::new(x, one));
    assert_named("std_dev", &scales, |x| Normal::new(one, x));
    assert_named("mu", &locations, |x| LogNormal::new(x, one));
    assert_named("sigma", &scales, |x| LogNormal::new(one, x));
    assert_named("median", &locations, |x| Cauchy::new(x, one));
    assert_named("scale", &scales, |x| Cauchy::new(one, x));
    assert_named("location", &locations, |x| Laplace::new(x, one));
    assert_named("scale", &scales, |x| Laplace::new(one, x));
    assert_named("location", &locations, |x| Gumbel::new(x, one));
    assert_named("scale", &scales, |x| Gumbel::new(one, x));
    assert_named("low", &locations, |x| Uniform::new(x, one));
    assert_named("high", &locations, |x| Uniform::new(one, x));
    assert_named("rate", &divisors, Exponential::<T>::new);
    assert_named("mean", &scales, Exponential::<T>::from_mean);
    assert_named("scale", &scales, Rayleigh::<T>::new);
    assert_named("scale", &scales, |x| Weibull::new(x, one));
    assert_named("shape", &[&divisors[..], &[INFINITY]].concat(), |x| Weibull::new(one, x));
    assert_named("mean", &locations, |x| TruncatedNormal::new(x, one, one, one));
    assert_named("std_dev", &scales, |x| TruncatedNormal::new(one, x, one, one));
    assert_named("low", &[f64::NAN, INFINITY], |x| TruncatedNormal::new(one, one, x, x));
    assert_named("high", &[f64::NAN, -INFINITY], |x| TruncatedNormal::new(one, one, one, x));
}

fn bad_bounds_are_named_with_their_values<T: Number>() {
    let [one, two, least, greatest] = [1.0, 2.0, -T::GREATEST, T::GREATEST].map(T::nearest);
    let crossed = "low is 2.0 and high is 1.0, but low must not exceed high";
    assert_refused(Uniform::new(two, one), crossed);
    assert_refused(TruncatedNormal::new(one, one, two, one), crossed);

    let bounds = format!("low is {least:?} and high is {greatest:?}");
    let overflowing = format!("{bounds}, but high - low must not overflow");
    assert_refused(Uniform::new(least, greatest), &overflowing);
    assert!(Uniform::new(least / two, greatest / two).is_ok());
}

#[track_caller]
fn assert_constant<T: Number>(distribution: Result<impl Sampler<T>, Error>, constant: T) {
    for sample in samples(&Generator::new(1), &distribution.unwrap()) {
        assert_eq!(sample, constant);
    }
}

fn no_spread_gives_the_constant<T: Number>() {
    let [zero, one, infinity] = [0.0, 1.0, INFINITY].map(T::nearest);
    for x in [0.0, -0.1, T::LEAST, T::GREATEST].map(T::nearest) {
        assert_constant(Normal::new(x, zero), x);
        assert_constant(Cauchy::new(x, zero), x);
        assert_constant(Laplace::new(x, zero), x);
        assert_constant(Gumbel::new(x, zero), x);
        assert_constant(Uniform::new(x, x), x);
        assert_constant(TruncatedNormal::new(one, one, x, x), x);
        assert_constant(TruncatedNormal::new(x, zero, zero - infinity, infinity), x);
    }
    assert_constant(LogNormal::new(zero, zero), one);
    assert_constant(Exponential::from_mean(zero), zero);
    assert_constant(Exponential::new(infinity), zero);
    assert_constant(Rayleigh::new(zero), zero);
    // With so small a shape, the power that the scale multiplies would overflow.
    assert_constant(Weibull::new(zero, T::nearest(1e-30)), zero);
    // The point nearest to the mean.
    assert_constant(TruncatedNormal::new(zero, zero, one, infinity), one);
    assert_constant(TruncatedNormal::new(one, zero, zero - infinity, zero), zero);
}

fn normal_is_exactly_the_rust_expression<T: Number>() {
    let parameters =
        [[0.1, 0.7], [-1e6, 3.0], [-0.0, 0.0], [0.0, 9.0 * T::LEAST], [1.0, T::GREATEST]];
    for rng in METHODS.map(|method| Generator::new(2).with_method(method)) {
        for [mean, std_dev] in parameters.map(|pair| pair.map(T::nearest)) {
            let expected: Vec<T> =
                standard_normals::<T>(&rng).iter().map(|&z| mean + std_dev * z).collect();
            let found = samples(&rng, &Normal::new(mean, std_dev).unwrap());
            assert!(bits(&found) == bits(&expected), "{mean:?} + {std_dev:?} z by {rng:?}");
        }
    }
}

fn log_normal_is_the_exponential_of_the_same_normals<T: Number>() {
    for rng in METHODS.map(|method| Generator::new(3).with_method(method)) {
        let found = samples(&rng, &LogNormal::new(T::nearest(0.5), T::nearest(0.25)).unwrap());
        for (x, z) in found.into_iter().zip(standard_normals::<T>(&rng)) {
            let ratio = x.wide() / (0.5 + 0.25 * z.wide()).exp();
            assert!((ratio - 1.0).abs() < 4.0 * T::EPSILON, "{x:?} from {z:?} by {rng:?}");
        }
    }
}

#[track_caller]
fn assert_adds<T: Number>(distribution: Result<impl Sampler<T>, Error>) {
    let distribution = distribution.unwrap();
    for mut rng in METHODS.map(|method| Generator::new(4).with_method(method)) {
        let mut signal: Vec<T> = (0..LEN).map(|i| T::nearest((i as f64).sin())).collect();
        let noise = samples(&rng, &distribution);
        let expected: Vec<T> = signal.iter().zip(noise).map(|(&x, noise)| x + noise).collect();
        let (short, long) = signal.split_at_mut(21);
        rng.add_noise(&distribution, short);
        rng.add_noise(&distribution, long);
        assert!(bits(&signal) == bits(&expected), "{rng:?}");
    }
}

fn add_noise_adds_the_rounded_sample<T: Number>() {
    let [a, b] = [0.3, 0.7].map(T::nearest);
    assert_adds(Normal::new(a, b));
    assert_adds(LogNormal::new(a, b));
    assert_adds(TruncatedNormal::new(a, b, a, b));
    assert_adds(Uniform::new(a, b));
    assert_adds(Exponential::new(a));
    assert_adds(Rayleigh::new(a));
    assert_adds(Weibull::new(a, b));
    assert_adds(Cauchy::new(a, b));
}

/// On an interval of a few floats, rounding would often land on `high`.
fn uniform_gives_every_float_but_high<T: Number>() {
    for (low, gap) in [(1.0, T::EPSILON), (-1.5, T::EPSILON), (0.0, T::LEAST)] {
        for count in 1..6 {
            let float = |i: u8| T::nearest(low + f64::from(i) * gap);
            let uniform = Uniform::new(float(0), float(count)).unwrap();
            let mut found = samples(&Generator::new(5), &uniform);
            found.sort_by(|a, b| a.wide().total_cmp(&b.wide()));
            found.dedup();
            assert_eq!(found, (0..count).map(float).collect::<Vec<_>>());
        }
    }
}
