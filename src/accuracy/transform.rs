//! The transforms of the caller's own uniforms.

use std::vec::Vec;

use super::functions::{QUANTILE_BOUND, quantile_distances, quantile_error};
use super::in_both_types;
use super::inputs::{Inputs, around, joined};
use super::measure::{Tested, hold};
use super::methods::pair_error;
use super::precise::Precise;
use crate::math::power_of_two;
use crate::transform;

in_both_types!(box_muller, inverse_cdf);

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
