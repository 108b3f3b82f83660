//! Each method's whole kernel, from bits to normals, against the exact transform of its uniforms.

use core::f64::consts::SQRT_2;
use std::vec::Vec;

use super::box_muller::{PROMISE, neg_ln_of_radius};
use super::chosen::{HALFWAY, normals, uniforms_within};
use super::functions::{QUANTILE_BOUND, quantile_error};
use super::in_both_types;
use super::inputs::Inputs;
use super::measure::{Tested, hold};
use super::precise::Precise;
use crate::Method;
use crate::simd::power_of_two;

in_both_types!(box_muller, polar, inverse_cdf);

fn integer_pairs<T: Tested>(len: usize) -> Vec<[i64; 2]> {
    let mut inputs = Inputs::<T>::new(len);
    let integers = inputs.integers(T::BITS as usize);
    inputs.paired(&integers, &integers)
}

/// The greater error of a pair, in ULP.
pub fn pair_error<T: Tested>(pair: [T; 2], exact: [T::Exact; 2]) -> f64 {
    pair[0].ulps_from(exact[0]).max(pair[1].ulps_from(exact[1]))
}

fn box_muller<T: Tested>() {
    let pairs = integer_pairs::<T>(1000);
    let v = uniforms_within::<T>(SQRT_2, pairs.iter().map(|pair| pair[0]));
    let inputs: Vec<(T, i64)> = v.into_iter().zip(pairs.iter().map(|pair| pair[1])).collect();
    let outputs = normals::<T>(Method::BoxMuller, &pairs, HALFWAY);
    hold::<T, _, _>("Box-Muller", PROMISE, (&inputs, &outputs), |(v, angle), pair| {
        let (negate, swap) = (angle < 0, angle >> (T::BITS - 2) & 1 == 1);
        let fraction = (angle & ((1 << T::FRACTION_BITS) - 1) | 1) as f64 * T::ulp(1.0);
        let angle = T::Exact::pi() * ((fraction - 0.5) / 2.0);
        let radius = (neg_ln_of_radius(v) * 2.0).sqrt() * if negate { -1.0 } else { 1.0 };
        let (cos, sin) = (radius * angle.cos(), radius * angle.sin());
        pair_error(pair, if swap { [sin, cos] } else { [cos, sin] })
    });
}

fn polar<T: Tested>() {
    let point = |pair: [i64; 2]| {
        let step = T::nearest(power_of_two(1 - T::BITS as i32));
        pair.map(|n| (T::nearest(n as f64) + T::nearest(0.5)) * step)
    };
    let rounded_norm = |[x, y]: [T; 2]| x * x + y * y;
    let mut pairs = integer_pairs::<T>(1000);
    pairs.retain(|&pair| rounded_norm(point(pair)).wide() < 1.0);
    let points: Vec<[T; 2]> = pairs.iter().copied().map(point).collect();
    let cases = (&points[..], &normals::<T>(Method::Polar, &pairs, HALFWAY)[..]);
    let scaled = |point: [T; 2], s: T::Exact| {
        let factor = (s.ln() * -2.0 / s).sqrt();
        point.map(|coordinate| coordinate.exact() * factor)
    };

    hold::<T, _, _>("polar, given s", 3.5, cases, |point, pair| {
        pair_error(pair, scaled(point, rounded_norm(point).exact()))
    });
    // Near the rim ln s is small, and the rounding of s is a large share of it.
    hold::<T, _, _>("polar, over 1 + 1 / r^2", 3.0, cases, |[x, y], pair| {
        let s = x.exact() * x.wide() + y.exact() * y.wide();
        let squared_radius = -2.0 * s.ln().to_f64();
        pair_error(pair, scaled([x, y], s)) / (1.0 + 1.0 / squared_radius)
    });
}

fn inverse_cdf<T: Tested>() {
    let pairs = integer_pairs::<T>(250);
    let u = uniforms_within::<T>(0.5, pairs.iter().flatten().copied());
    let z = normals::<T>(Method::InverseCdf, &pairs, HALFWAY);
    hold::<T, _, _>("inverse CDF", QUANTILE_BOUND, (&u, z.as_flattened()), quantile_error);
}
