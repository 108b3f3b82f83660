//! The gamma, its kin and Student's t, against the exact function of an attempt's random numbers.

use std::vec::Vec;

use rand::RngExt;

use super::functions::standard_exponential;
use super::in_both_types;
use super::inputs::Inputs;
use super::measure::{Tested, hold};
use super::precise::Precise;
use crate::engine::input::Inputs as _;
use crate::engine::{self, Array, Distribution, splat_each};
use crate::math::{self, signed_uniform};
use crate::sequence::WordAs;
use crate::sequence::extra::{AttemptBits, Extra, Slot};
use crate::simd::{Scalar, Scalars};
use crate::{Beta, Gamma, NoncentralChiSquared, StudentT};

in_both_types!(gamma, gamma_acceptance, beta, noncentral_chi_squared, student_t);

/// An attempt's normal, its word, and its position.
type Attempt<T> = (T, u64, u64);

/// The random numbers of an exact attempt.
#[derive(Clone, Copy)]
struct Variates<T> {
    normal: Scalar<T>,
    uniform: Scalar<T>,
    position: u64,
}

impl<T: Tested> Variates<T> {
    fn new((normal, word, position): Attempt<T>) -> Self {
        Self { normal: Scalar::new(normal), uniform: signed_uniform(Scalars, word), position }
    }

    fn words(self, slot: Slot) -> [u64; 2] {
        AttemptBits { key: &Default::default(), attempt: 0 }.words((), slot, self.position)
    }

    fn extra_uniforms(self, slot: Slot) -> [Scalar<T>; 2] {
        self.words(slot).map(|word| signed_uniform(Scalars, word))
    }

    fn sample<D: Distribution<Real = T>>(mut self, distribution: &D) -> T {
        let from_word = match D::Inputs::WORD {
            Some(WordAs::Exponential) => math::standard_exponential(self.uniform),
            _ => self.uniform,
        };
        let inputs =
            Array::from_fn(|i| if D::Inputs::NORMAL && i == 0 { self.normal } else { from_word });
        D::sample(
            splat_each(Scalars, distribution.constants().as_ref()),
            D::Inputs::from_array(inputs),
            &mut self,
        )
        .0
    }
}

impl<T: Tested> engine::Attempt<Scalar<T>> for Variates<T> {
    const EXACT: bool = true;

    fn extra<const N: usize>(&mut self, Extra(slot, shape): Extra<N>) -> [Scalar<T>; N] {
        let [first, second] = self.words(slot);
        let numbers = shape.for_one_sample(Scalars, first, second);
        core::array::from_fn(|i| numbers[i])
    }
}

/// Normals out to 9, and words that reach both ends.
fn attempts<T: Tested>() -> Vec<Attempt<T>> {
    Inputs::<T>::new(150).run(|rng| {
        let normal = rng.random_range(-3.0..3.0) * rng.random_range(0.0..3.0);
        let word = rng.random::<i64>() >> (rng.random_range(0..64) * rng.random_range(0..2));
        (T::nearest(normal), word as u64, rng.random())
    })
}

/// Holds the `error` of every accepted sample of each distribution that `new` makes.
#[track_caller]
fn hold_samples<T: Tested, D: Distribution<Real = T>, const P: usize>(
    (name, bound): (&str, f64),
    parameters: &[[f64; P]],
    new: impl Fn([T; P]) -> D,
    error: impl Fn([f64; P], Variates<T>, T) -> f64 + Sync,
) {
    let (mut cases, mut samples) = (Vec::new(), Vec::new());
    for parameters in parameters.iter().map(|parameters| parameters.map(T::nearest)) {
        let distribution = new(parameters);
        for inputs in attempts::<T>() {
            let sample = Variates::new(inputs).sample(&distribution);
            if !sample.wide().is_nan() {
                cases.push((parameters, inputs));
                samples.push(sample);
            }
        }
    }
    assert!(cases.len() > 50 * parameters.len(), "too few attempts were accepted");
    hold::<T, _, _>(name, bound, (&cases, &samples), |(parameters, inputs), sample| {
        error(parameters.map(T::wide), Variates::new(inputs), sample)
    });
}

/// d and t of Marsaglia and Tsang's method.
fn d_and_t<T: Tested>(shape: f64, normal: T) -> (T::Exact, T::Exact) {
    let d = T::Exact::of(shape) + f64::from(shape < 1.0) - T::Exact::of(1.0) / 3.0;
    (d, normal.exact() / (d.sqrt() * 3.0))
}

/// A standard gamma's logarithm, and how much its formula magnifies roundings.
fn log_gamma<T: Tested>(shape: f64, normal: T, for_power: Scalar<T>) -> (T::Exact, f64) {
    let (d, t) = d_and_t(shape, normal);
    let exponent = standard_exponential(for_power.0.exact()) / shape * f64::from(shape < 1.0);
    let log = d.ln() + t.ln_1p() * 3.0 - exponent;
    (log, 1.0 + (t / (t + 1.0)).to_f64().abs() + exponent.to_f64())
}

fn gamma<T: Tested>() {
    let parameters =
        [[0.001, 1e30], [0.3, 1.0], [0.99, 7.0], [1.0, 1.0], [2.5, 1e-9], [1e4, 1.0], [1e12, 0.3]];
    hold_samples::<T, _, _>(
        ("Gamma, over its magnification", 8.0),
        &parameters,
        |[shape, scale]| Gamma::new(shape, scale).unwrap(),
        |[shape, scale], variates, x| {
            let (log, magnification) =
                log_gamma(shape, variates.normal.0, variates.extra_uniforms(Slot::First)[0]);
            x.ulps_from(log.exp() * scale) / magnification
        },
    );
}

/// An exponential just over the exact drop has to be accepted, and one just under it rejected.
fn gamma_acceptance<T: Tested>() {
    let margin = T::pick(1e-3, 1e-11);
    for shape in [1.0, 1.7, 30.0, 1000.0] {
        let gamma = Gamma::new(T::nearest(shape), T::nearest(1.0)).unwrap();
        for (normal, ..) in attempts::<T>() {
            let (d, t) = d_and_t(T::nearest(shape).wide(), normal);
            if t.to_f64() < -0.9 || normal.wide().abs() < 1.0 {
                continue;
            }
            let drop = (((t / 3.0 - 0.5) * t + 1.0) * t - t.ln_1p()) * d * 3.0;
            let accepted = |share: f64| {
                let beyond = (-drop * share).exp().to_f64();
                let uniform =
                    if beyond < 0.5 { -beyond } else { -(-drop * share).exp_m1().to_f64() };
                let uniform = Scalar::new(T::nearest(uniform));
                let variates = Variates { normal: Scalar::new(normal), uniform, position: 0 };
                !variates.sample(&gamma).wide().is_nan()
            };
            assert!(
                accepted(1.0 + margin) && !accepted(1.0 - margin),
                "shape {shape}, normal {normal}"
            );
        }
    }
}

fn beta<T: Tested>() {
    hold_samples::<T, _, _>(
        ("Beta, over the sum of its gammas' magnifications", 8.0),
        &[[2.0, 5.0], [0.5, 0.5], [0.01, 3.0], [40.0, 0.2], [1e12, 1e12], [1.0, 1e9]],
        |[a, b]| Beta::new(a, b).unwrap(),
        |[a, b], variates, x| {
            let ([for_a, for_b], [_, for_normal]) =
                (variates.extra_uniforms(Slot::First), variates.extra_uniforms(Slot::Second));
            let first = log_gamma(a, variates.normal.0, for_a);
            let second = log_gamma(b, math::normal_quantile(for_normal).0, for_b);
            let exact = T::Exact::of(1.0) / ((second.0 - first.0).exp() + 1.0);
            x.ulps_from(exact) / (first.1 + second.1)
        },
    );
}

/// The shifted normal may cancel, so the unit is that of the terms' sizes together.
fn noncentral_chi_squared<T: Tested>() {
    hold_samples::<T, _, _>(
        ("NoncentralChiSquared, over its magnification", 8.0),
        &[[4.0, 5.0], [1.5, 0.0], [1.0, 2.0], [0.3, 30.0], [100.0, 1e9]],
        |[df, noncentrality]| NoncentralChiSquared::new(df, noncentrality).unwrap(),
        |[df, noncentrality], variates, x| {
            let ([for_power, for_event], [for_radius, for_angle]) =
                (variates.extra_uniforms(Slot::First), variates.extra_uniforms(Slot::Second));
            let (log, mut magnification) =
                log_gamma(if df > 1.0 { df - 1.0 } else { df } / 2.0, variates.normal.0, for_power);
            let square = standard_exponential(for_radius.0.exact()) * 2.0;
            let normal = square.sqrt() * (T::Exact::pi() * for_angle.0.wide()).sin();
            let left = -standard_exponential(for_event.0.exact()) * 2.0 + noncentrality;
            let rest = if df > 1.0 {
                let shifted = normal + T::Exact::of(noncentrality).sqrt();
                shifted * shifted
            } else if left.to_f64() > 0.0 {
                magnification += (noncentrality / left.to_f64()).sqrt();
                left + normal * left.sqrt() * 2.0 + square
            } else {
                T::Exact::of(0.0)
            };
            let exact = log.exp() * 2.0 + rest;
            x.error_in(T::ulp(exact.to_f64() + noncentrality), exact) / magnification
        },
    );
}

fn student_t<T: Tested>() {
    hold_samples::<T, _, _>(
        ("StudentT, over 1 + e / df", 6.0),
        &[[0.01], [0.5], [1.0], [4.0], [1000.0], [1e15]],
        |[df]| StudentT::new(df).unwrap(),
        |[df], variates, x| {
            let y = math::standard_exponential(variates.uniform).0.exact() / df;
            let sin = (T::Exact::pi() * variates.extra_uniforms(Slot::First)[0].0.wide()).sin();
            x.ulps_from(y.exp() * (-(y * -2.0).exp_m1() * df).sqrt() * sin) / (1.0 + y.to_f64())
        },
    );
}
