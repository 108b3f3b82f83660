//! The functions of `math`, on random and edge inputs. Box-Muller's own are in `box_muller`.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};
use std::vec::Vec;

use super::backends::evaluate;
use super::inputs::{Inputs, around, either_sign, joined};
use super::measure::{Tested, hold};
use super::precise::Precise;
use super::{in_both_types, standard_normal};
use crate::math::{self, Log};
use crate::simd::power_of_two;

in_both_types!(
    log,
    log_of_complement,
    exp,
    exp_saturates,
    exp_m1,
    normal_quantile,
    min_and_max_give_the_other_on_a_tie
);

fn min_and_max_give_the_other_on_a_tie<T: Tested>() {
    let x = [0.0, -0.0, f64::NAN].map(T::rounded);
    for other in [0.0, -0.0] {
        for found in [evaluate!(&x, |x| x.min(other)), evaluate!(&x, |x| x.max(other))] {
            assert!(found.iter().all(|y| y.bits() == T::rounded(other).bits()), "{found:?}");
        }
    }
}

/// Holds `outputs` within `bound` ULP of the `exact` function of `inputs`.
#[track_caller]
pub fn hold_to<T: Tested>(
    name: &str,
    bound: f64,
    (inputs, outputs): (&[T], &[T]),
    exact: impl Fn(T::Exact) -> T::Exact + Sync,
) {
    hold::<T, _, _>(name, bound, (inputs, outputs), |x, y| y.ulps_from(exact(x.exact())));
}

/// -ln(1 - u), for the uniform with the signed distance `u`.
pub fn standard_exponential<P: Precise>(u: P) -> P {
    if u.to_f64() < 0.0 { -(-u).ln() } else { -(-u).ln_1p() }
}

/// Arguments of the logarithm, from `least` to the greatest float.
pub fn logarithm_arguments<T: Tested>(least: f64) -> Vec<T> {
    let mut inputs = Inputs::<T>::new(2000);
    let runs = [
        inputs.binades(least, T::GREATEST),
        inputs.binades(0.25, 4.0),
        inputs.linear(0.7, 1.42),
        around(&[least, T::LEAST_NORMAL, 0.5, FRAC_1_SQRT_2, 1.0, SQRT_2, 2.0, T::GREATEST]),
    ];
    joined(&runs, |x| x >= least)
}

fn log<T: Tested>() {
    let x = logarithm_arguments::<T>(T::LEAST_NORMAL);
    let y = evaluate!(&x, |x| Log::of(x, 0).neg_ln());
    hold_to("Log::of", 3.5, (&x, &y), |x| -x.ln());
}

fn log_of_complement<T: Tested>() {
    let mut inputs = Inputs::<T>::new(1000);
    // Words come within 2^-65 of an end, and a truncated normal squeezes that by up to 2^-601.
    let least = power_of_two(T::pick(-65, -666));
    let runs = [
        inputs.binades(least, 0.5),
        inputs.binades(power_of_two(-10), 0.5),
        inputs.linear(0.0, 0.5),
        around(&[least, 0.25, 1.0 - FRAC_1_SQRT_2, FRAC_1_SQRT_2 / 2.0, 0.5]),
    ];
    let u = either_sign(&joined(&runs, |u| u <= 0.5));
    let y = evaluate!(&u, |u| Log::of_complement(u).neg_ln());
    hold_to("Log::of_complement", 3.8, (&u, &y), standard_exponential);
}

/// Arguments of the exponential, from where it underflows to 0 to where it overflows.
pub fn exponents<T: Tested>() -> Vec<T> {
    let mut inputs = Inputs::<T>::new(1000);
    let [zero, subnormal, infinite] =
        [T::LEAST.ln() - LN_2, T::LEAST_NORMAL.ln(), T::GREATEST.ln()].map(f64::abs);
    let quick_path = (T::EXPONENT_BIAS - 3) as f64 * LN_2;
    let runs = [
        inputs.linear(0.0, zero + 2.0),
        inputs.linear(0.0, 1.1),
        inputs.linear(quick_path, zero),
        inputs.binades(T::LEAST, 1.0),
        around(&[T::LEAST, LN_2 / 2.0, LN_2, quick_path, subnormal, infinite, zero]),
    ];
    either_sign(&runs.concat())
}

fn exp<T: Tested>() {
    let x = exponents::<T>();
    hold_to("exp", 0.95, (&x, &evaluate!(&x, |x| math::exp(x))), Precise::exp);
}

fn exp_m1<T: Tested>() {
    let x = exponents::<T>();
    hold_to(
        "exp_m1",
        T::pick(3.1, 3.5),
        (&x, &evaluate!(&x, |x| math::exp_m1(x))),
        Precise::exp_m1,
    );
}

fn exp_saturates<T: Tested>() {
    let mut sizes = Inputs::<T>::new(1000).binades(1.0 - T::LEAST.ln(), T::GREATEST);
    sizes.push(T::nearest(f64::INFINITY));
    let x = either_sign(&sizes);
    let (exp, exp_m1) = (evaluate!(&x, |x| math::exp(x)), evaluate!(&x, |x| math::exp_m1(x)));
    for ((x, exp), exp_m1) in x.iter().zip(exp).zip(exp_m1) {
        let limit = if x.wide() > 0.0 { f64::INFINITY } else { 0.0 };
        assert_eq!((exp.wide(), exp_m1.wide()), (limit, limit - 1.0), "at {x:?}");
    }
}

/// Distances from an end of (0, 1) that try every part of the quantile.
pub fn quantile_distances<T: Tested>(len: usize) -> Vec<T> {
    let mut inputs = Inputs::<T>::new(len);
    // Where w = -ln(4 u (1 - u)) is 8.
    let seam = (1.0 - (1.0 - (-8.0_f64).exp()).sqrt()) / 2.0;
    let near_half = inputs.binades(T::ulp(0.25), 0.25);
    let runs = [
        inputs.linear(0.0, 0.5),
        inputs.binades(T::LEAST, 0.5),
        inputs.binades(T::LEAST, T::LEAST_NORMAL),
        inputs.binades(seam / 100.0, 0.5),
        inputs.binades(seam / 2.0, seam * 2.0),
        near_half.into_iter().map(|gap| T::nearest(0.5) - gap).collect(),
        around(&[T::LEAST, T::LEAST_NORMAL, seam, 0.25, 0.5]),
    ];
    joined(&runs, |u| 0.0 < u && u <= 0.5)
}

/// The error in ULP of `z` as the quantile at the signed distance `u`.
pub fn quantile_error<T: Tested>(u: T, z: T) -> f64 {
    z.ulps_from(standard_normal::quantile(u.exact(), z.wide()))
}

/// The bound of the quantile, and of the method and the transform that are nothing more.
pub const QUANTILE_BOUND: f64 = 4.5;

fn normal_quantile<T: Tested>() {
    let u = quantile_distances::<T>(1000);
    let z = evaluate!(&either_sign(&u), |u| math::normal_quantile(u));
    let lower: Vec<T> = z.iter().copied().step_by(2).collect();
    assert!(z == either_sign(&lower), "the quantile is odd");
    hold::<T, _, _>("normal_quantile", QUANTILE_BOUND, (&u, &lower), quantile_error);
}

#[test]
fn hazard_excess() {
    let mut inputs = Inputs::<f64>::new(1000);
    let runs = [
        inputs.linear(-1.0 / 32.0, 1.0),
        inputs.linear(1.0, 50.0),
        inputs.binades(8.0, 1e20),
        inputs.binades(f64::LEAST, f64::MAX),
        either_sign(&[0.0, 1.0 / 32.0]),
        around(&[5.0, f64::MAX]),
    ];
    let z = runs.concat();
    let excess = evaluate!(&z, |z| math::hazard_excess(z));
    hold_to("hazard_excess", 4.5, (&z, &excess), standard_normal::hazard_excess);
}
