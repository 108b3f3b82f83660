//! The deepest tails, which no run is long enough to meet, and the other extremes of the bits.

use core::fmt::Debug;
use std::vec::Vec;

use super::backends::agreed;
use super::chosen::{HALFWAY, exponentials, normals, results, samples, uniforms};
use super::in_both_types;
use super::inputs::{Inputs, either_sign};
use super::measure::Tested;
use super::precise::{Big, Precise};
use super::standard_normal::tail;
use crate::engine::Distribution;
use crate::sequence::{Key, Lanes, Recipe, SequenceValue};
use crate::simd::power_of_two;
use crate::{Cauchy, Exponential, LogNormal, Normal, Rayleigh, TruncatedNormal, Uniform, Weibull};
use crate::{Error, Geometric, Gumbel, Laplace, Method};

in_both_types!(
    box_muller_follows_the_tail,
    inverse_cdf_follows_the_tail,
    polar_passes_the_promised_depth,
    normals_are_never_zero_infinite_or_nan,
    each_halving_of_a_tail_moves_the_sample,
    extreme_parameters_never_give_nan,
    uniform_never_gives_high,
);

const METHODS: [Method; 3] = [Method::BoxMuller, Method::Polar, Method::InverseCdf];

/// The signed integers at about ±2^-`depth` of their range, each with the further bits that take an
/// `f32` there, and the exact share of the range that they then stand for.
fn at_depth<T: Tested>(depth: i32) -> ([(i64, u32); 2], f64) {
    let bits = T::BITS as i32;
    let n = i64::MAX >> (64 - bits) >> depth.min(63);
    let more =
        if depth <= bits { HALFWAY } else { HALFWAY >> (depth - bits).min(31) >> (depth / 64) };
    let fraction = T::pick((f64::from(more) + 0.5) * power_of_two(-32), 0.5);
    ([(n, more), (!n, !more)], (n as f64 + fraction) * power_of_two(1 - bits))
}

/// A tail magnifies a normal's relative error by z^2, which is under 100.
#[track_caller]
fn assert_probability<T: Tested>(found: f64, expected: f64) {
    let tolerance = 1000.0 * T::ulp(1.0);
    assert!((found / expected - 1.0).abs() < tolerance, "{found:e} is not {expected:e}");
}

/// The probability of a pair of normals further out than this one.
fn beyond_pair<T: Tested>([x, y]: [T; 2]) -> f64 {
    (-(x.wide().powi(2) + y.wide().powi(2)) / 2.0).exp()
}

fn box_muller_follows_the_tail<T: Tested>() {
    // Along each half of each axis.
    let along_axis = 1 << (T::FRACTION_BITS - 1);
    let angles = [0, 1, -2, -1].map(|quadrant: i64| quadrant << (T::BITS - 2) | along_axis);
    for depth in 1..=64 {
        let (radii, share) = at_depth::<T>(depth);
        for (radius, more) in radii {
            let pairs = normals::<T>(Method::BoxMuller, &angles.map(|a| [radius, a]), more);
            pairs.iter().for_each(|&pair| assert_probability::<T>(beyond_pair(pair), share));
            let reach = (-2.0 * share.ln()).sqrt() * 0.9999;
            let on_axes = [pairs[0][0], pairs[1][1], pairs[2][0], pairs[3][1]].map(T::wide);
            assert_eq!(on_axes.map(|z| (z / reach).trunc()), [1.0, 1.0, -1.0, -1.0]);
        }
    }
}

fn inverse_cdf_follows_the_tail<T: Tested>() {
    for depth in 1..=64 {
        let (integers, share) = at_depth::<T>(depth);
        let [lower, upper] =
            integers.map(|(n, more)| normals::<T>(Method::InverseCdf, &[[n, n]], more)[0][0]);
        let beyond = |z: f64| tail(Big::of(z)).to_f64();
        assert_probability::<T>(beyond(-lower.wide()), share / 2.0);
        assert_probability::<T>(beyond(upper.wide()), share / 2.0);
    }
}

/// A point has twice the bits of one uniform, so `f32` gets there with no refinement.
fn polar_passes_the_promised_depth<T: Tested>() {
    let points = [[3, 0], [!3, 0], [0, 3], [0, !3]];
    let pairs = normals::<T>(Method::Polar, &points, HALFWAY);
    let s = (3.5 * 3.5 + 0.5 * 0.5) * power_of_two(2 - 2 * T::BITS as i32);
    pairs.iter().for_each(|&pair| assert_probability::<T>(beyond_pair(pair), s));
    for z in [pairs[0][0].wide(), -pairs[1][0].wide(), pairs[2][1].wide(), -pairs[3][1].wide()] {
        assert!(tail(z) < power_of_two(-60), "{z}");
    }
}

/// The real kernel's first `f32` batch from `position`, on lanes that are stuck at 0. Every uniform
/// is then in the innermost step, and ChaCha8 alone decides how deep it goes.
fn refined_batch(method: Method, position: u64) -> Vec<f32> {
    agreed(|backend| {
        let (recipe, mut batch) = (Recipe { key: Key([0; 32]), method, backend }, [0.0; 256]);
        f32::generate_batches(&recipe, &mut { Lanes::BLANK }, position, &mut batch);
        batch.to_vec()
    })
}

/// How far into the innermost step each uniform of a `refined_batch` is, from 0 to 1.
fn refinements(method: Method, position: u64) -> Vec<f64> {
    let batch = refined_batch(method, position);
    if method == Method::InverseCdf {
        return batch.iter().map(|z| tail(-z.wide()) * power_of_two(32)).collect();
    }
    let pairs = batch.chunks(32).flat_map(|tile| (0..16).map(|i| [tile[i], tile[16 + i]]));
    pairs.map(|pair| beyond_pair(pair) * power_of_two(31)).collect()
}

#[test]
fn refinement_fills_the_innermost_step_evenly() {
    for method in [Method::BoxMuller, Method::InverseCdf] {
        let mut found: Vec<f64> = (0..128).flat_map(|i| refinements(method, 256 * i)).collect();
        found.sort_by(f64::total_cmp);
        let count = found.len() as f64;
        let gaps = (0..).zip(&found).map(|(rank, share)| (share - f64::from(rank) / count).abs());
        // Kolmogorov's statistic passes 2.7 once in a million.
        assert!(gaps.fold(0.0, f64::max) * count.sqrt() < 2.7, "{method:?}");
    }
}

#[test]
fn refinement_reaches_its_last_bit() {
    // The first positions at which the zero key's 32 further bits are all 0, found by search.
    for (method, position) in
        [(Method::BoxMuller, 2_123_757_103), (Method::InverseCdf, 4_980_641_827)]
    {
        let index = position % 256;
        // A tile's second row holds angles, which are not refined.
        let uniform =
            if method == Method::BoxMuller { index / 32 * 16 + index % 32 } else { index };
        let share = refinements(method, position - index)[uniform as usize];
        assert_probability::<f32>(share, power_of_two(-33));
    }
}

fn normals_are_never_zero_infinite_or_nan<T: Tested>() {
    let edges = Inputs::<T>::new(0).integers(T::BITS as usize);
    let pairs: Vec<_> = edges.iter().flat_map(|&a| edges.iter().map(move |&b| [a, b])).collect();
    for (method, more) in METHODS.into_iter().flat_map(|method| [(method, 0), (method, !0)]) {
        for z in normals::<T>(method, &pairs, more).as_flattened() {
            assert!(
                z.wide().abs() >= T::LEAST_NORMAL && z.wide().abs() < 14.0,
                "{method:?}: {z:?}"
            );
        }
    }
}

/// That these samples are also right is for `distributions` and `truncated_normal` to show.
fn each_halving_of_a_tail_moves_the_sample<T: Tested>() {
    // The uniform rises from 2^-65 by doublings, and then closes on 1 by halvings.
    let rising = (1..64).rev().map(|depth| i64::MAX >> depth);
    let words: Vec<i64> = rising.clone().chain(rising.rev().map(|word| !word)).collect();
    let (u, e) = (uniforms::<T>(&words), exponentials::<T>(&words));
    let [zero, one, two, low, high] =
        [0.0, 1.0, 2.0, -f64::INFINITY, f64::INFINITY].map(T::nearest);
    let truncated = |mean, low| {
        let normal = TruncatedNormal::new(T::nearest(mean), one, low, high).unwrap();
        samples(&normal, &uniforms::<f64>(&words))
    };
    // Its lower end is the count 0.
    let geometric = results(&Geometric::new(0.3).unwrap(), &exponentials::<f64>(&words[63..]));
    for (name, samples) in [
        ("Exponential", samples(&Exponential::new(two).unwrap(), &e)),
        ("Rayleigh", samples(&Rayleigh::new(two).unwrap(), &e)),
        ("Weibull", samples(&Weibull::new(one, two).unwrap(), &e)),
        ("Cauchy", samples(&Cauchy::new(one, two).unwrap(), &u)),
        ("Laplace", samples(&Laplace::new(one, two).unwrap(), &u)),
        ("Gumbel", samples(&Gumbel::new(one, two).unwrap(), &e).into_iter().rev().collect()),
        ("Geometric", geometric.into_iter().map(T::nearest).collect()),
        ("TruncatedNormal, whole", truncated(0.0, low)),
        ("TruncatedNormal, far", truncated(-1000.0, zero)),
        // A bound near the mean is approached only as closely as the stated error allows.
        ("TruncatedNormal, half", truncated(0.0, zero).split_off(63)),
    ] {
        let finite = samples.iter().all(|sample| sample.wide().is_finite());
        assert!(finite && samples.is_sorted_by(|a, b| a < b), "{name}: {samples:?}");
    }
}

/// Every choice of `K` extreme parameters.
fn extremes<T: Tested, const K: usize>() -> impl Iterator<Item = [T; K]> {
    let sizes = [0.0, T::LEAST, T::LEAST_NORMAL, 1e-9, 1.0, 30.0, T::GREATEST, f64::INFINITY];
    let values = either_sign(&sizes.map(T::nearest));
    let base = values.len();
    (0..base.pow(K as u32))
        .map(move |choice| core::array::from_fn(|k| values[choice / base.pow(k as u32) % base]))
}

/// Checks the samples of every distribution that `new` makes of extreme parameters.
#[track_caller]
fn assert_extremes<
    T: Tested,
    W: Tested,
    D: Distribution<Sample = T, Real = W> + Debug,
    const K: usize,
>(
    new: impl Fn([T; K]) -> Result<D, Error>,
    variates: &[W],
    right: impl Fn([T; K], T) -> bool,
) {
    let valid: Vec<_> = extremes().filter_map(|p| Some((p, new(p).ok()?))).collect();
    assert!(!valid.is_empty());
    for (parameters, distribution) in valid {
        for sample in samples(&distribution, variates) {
            assert!(right(parameters, sample), "{parameters:?} gave {sample:?}: {distribution:?}");
        }
    }
}

const EXTREME_WORDS: [i64; 8] = [0, 1 << 40, 1 << 62, i64::MAX, i64::MIN, -1 << 62, -1 << 40, -1];

fn extreme_parameters_never_give_nan<T: Tested>() {
    let (u, e) = (uniforms::<T>(&EXTREME_WORDS), exponentials::<T>(&EXTREME_WORDS));
    let z = either_sign(&[1e-25, 1.0, 14.0].map(T::nearest));
    let (number, not_negative) = (|x: T| !x.wide().is_nan(), |x: T| x.wide() >= 0.0);
    assert_extremes(|[mean, std_dev]| Normal::new(mean, std_dev), &z, |_, x| number(x));
    assert_extremes(|[mu, sigma]| LogNormal::new(mu, sigma), &z, |_, x| not_negative(x));
    assert_extremes(|[median, scale]| Cauchy::new(median, scale), &u, |_, x| number(x));
    assert_extremes(|[location, scale]| Laplace::new(location, scale), &u, |_, x| number(x));
    assert_extremes(|[location, scale]| Gumbel::new(location, scale), &e, |_, x| number(x));
    assert_extremes(|[rate]| Exponential::new(rate), &e, |_, x| not_negative(x));
    assert_extremes(|[mean]| Exponential::from_mean(mean), &e, |_, x| not_negative(x));
    assert_extremes(|[scale]| Rayleigh::new(scale), &e, |_, x| not_negative(x));
    assert_extremes(|[scale, shape]| Weibull::new(scale, shape), &e, |_, x| not_negative(x));
    assert_extremes(
        |[mean, std_dev, low, high]| TruncatedNormal::new(mean, std_dev, low, high),
        &uniforms::<f64>(&EXTREME_WORDS),
        |[.., low, high]: [T; 4], x| low <= x && x <= high,
    );
}

fn uniform_never_gives_high<T: Tested>() {
    let u = uniforms::<T>(&Inputs::<T>::new(0).integers(64));
    let inside = |[low, high]: [T; 2], x| low <= x && (x < high || x == low);
    assert_extremes(|[low, high]| Uniform::new(low, high), &u, inside);
    assert_extremes(|[x]: [T; 1]| Uniform::new(x.below(), x), &u, |[high], x| x == high.below());
}
