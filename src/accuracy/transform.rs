//! The public functions of slices.

use std::vec::Vec;

use super::backends::agreed;
use super::functions::{
    QUANTILE_BOUND, exponents, hold_to, logarithm_arguments, quantile_distances, quantile_error,
};
use super::in_both_types;
use super::inputs::{Inputs, around, either_sign, joined};
use super::measure::{Tested, hold};
use super::methods::pair_error;
use super::precise::Precise;
use super::standard_normal::tail;
use crate::simd::power_of_two;
use crate::transform::{self, Exp, Function, Ln, NormalCdf};

in_both_types!(box_muller, inverse_cdf, exp, ln, normal_cdf, special_values);

fn box_muller<T: Tested>() {
    let mut inputs = Inputs::<T>::new(1000);
    let near_one = inputs.binades(T::ulp(0.5), 0.5).iter().map(|&x| T::nearest(1.0) - x).collect();
    let runs = [
        inputs.linear(0.0, 1.0),
        inputs.linear(0.7, 1.0),
        inputs.binades(T::LEAST, 1.0),
        near_one,
        around(&[T::LEAST, T::LEAST_NORMAL, 0.5, 1.0]),
    ];
    let radii = joined(&runs, |u| 0.0 < u && u <= 1.0);
    // Below this, the scaled sine is subnormal.
    let least = power_of_two(T::pick(-117, -998));
    let runs = [
        inputs.linear(0.0, 1.0),
        inputs.linear(0.0, 0.125),
        inputs.binades(least, 1.0),
        around(&[0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1.0]),
    ];
    let pairs = inputs.paired(&radii, &joined(&runs, |u| u <= 1.0));

    let (mut u1, mut u2): (Vec<T>, Vec<T>) = pairs.iter().map(|&[u1, u2]| (u1, u2)).unzip();
    transform::box_muller(&mut u1, &mut u2).unwrap();
    let outputs: Vec<[T; 2]> = u1.into_iter().zip(u2).map(Into::into).collect();
    hold::<T, _, _>("transform::box_muller", 4.0, (&pairs, &outputs), |[u1, u2], pair| {
        // Whole quarter turns are taken out first, because pi is not exact even here.
        let quarters = (4.0 * u2.wide()).round();
        let angle = T::Exact::pi() * (2.0 * u2.wide() - quarters / 2.0);
        let radius = (u1.exact().ln() * -2.0).sqrt();
        let near_axis = [radius * angle.cos(), radius * angle.sin()];
        pair_error(pair, (0..quarters as u8).fold(near_axis, |[x, y], _| [-y, x]))
    });
}

fn inverse_cdf<T: Tested>() {
    let (lower, one) = (quantile_distances::<T>(200), T::nearest(1.0));
    let upper = lower.iter().map(|&distance| one - distance).collect();
    let u = joined(&[lower, upper], |u| u < 1.0);
    let mut z = u.clone();
    transform::inverse_cdf(&mut z).unwrap();
    hold::<T, _, _>("transform::inverse_cdf", QUANTILE_BOUND, (&u, &z), |u, z| {
        quantile_error(if u.wide() < 0.5 { u } else { u - one }, z)
    });
}

/// The function's values, which are the same on every backend.
fn values<T: Tested, F: Function>(x: &[T]) -> Vec<T> {
    agreed(|backend| {
        let mut values = x.to_vec();
        transform::apply_on::<T, F>(backend, &mut values);
        values
    })
}

fn exp<T: Tested>() {
    let x = exponents::<T>();
    hold_to("transform::exp", 0.95, (&x, &values::<T, Exp>(&x)), Precise::exp);
}

fn ln<T: Tested>() {
    let x = logarithm_arguments::<T>(T::LEAST);
    hold_to("transform::ln", 1.0, (&x, &values::<T, Ln>(&x)), Precise::ln);
}

fn normal_cdf<T: Tested>() {
    let mut inputs = Inputs::<T>::new(500);
    let x = either_sign(
        &[
            inputs.linear(0.0, 3.0),
            inputs.linear(0.0, T::pick(15.0, 41.0)),
            inputs.binades(1e-20, 1.0),
        ]
        .concat(),
    );
    hold_to("transform::normal_cdf", 7.0, (&x, &values::<T, NormalCdf>(&x)), |x| tail(-x));
}

fn special_values<T: Tested>() {
    const INFINITY: f64 = f64::INFINITY;
    const NAN: f64 = f64::NAN;
    #[track_caller]
    fn assert_values<T: Tested, F: Function>(expected: [f64; 6]) {
        let x = [0.0, -0.0, INFINITY, -INFINITY, NAN, -T::GREATEST].map(T::nearest);
        let bits = |values: &[T]| values.iter().map(|value| value.bits()).collect::<Vec<_>>();
        assert_eq!(bits(&values::<T, F>(&x)), bits(&expected.map(T::nearest)));
    }
    assert_values::<T, Exp>([1.0, 1.0, INFINITY, 0.0, NAN, 0.0]);
    assert_values::<T, Ln>([-INFINITY, -INFINITY, INFINITY, NAN, NAN, NAN]);
    assert_values::<T, NormalCdf>([0.5, 0.5, 1.0, 0.0, NAN, 0.0]);
}
