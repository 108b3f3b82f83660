//! "Transforms" in `docs/sequences.md`, but for NaN.

use super::arithmetic::two_to;
use super::real::{Real, fma};
use super::truncated::tail;
use crate::Type;

pub fn apply(name: &str, t: Type, values: &[f64]) -> Vec<f64> {
    let function = match name {
        "transform_box_muller" => {
            let pairs = values.iter().zip(&values[values.len() / 2..]);
            let (cosines, sines): (Vec<_>, Vec<_>) =
                pairs.map(|(&u1, &u2)| box_muller(t, u1, u2)).unzip();
            return [cosines, sines].concat();
        }
        "transform_inverse_cdf" => inverse_cdf,
        "transform_exp" => Real::exp,
        "transform_ln" => ln,
        "transform_normal_cdf" => normal_cdf,
        _ => panic!("the reference has no {name}"),
    };
    values.iter().map(|&x| function(t.real(x)).value).collect()
}

fn box_muller(t: Type, u1: f64, u2: f64) -> (f64, f64) {
    let (radius, n) = (t.round(t.depth(u1).sqrt()), (4.0 * u2).round_ties_even());
    let (sin, cos) = t.sin_cos(4.0 * u2 - n);
    let (x, y) = [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][n as usize % 4];
    (t.round(radius * x), t.round(radius * y))
}

fn inverse_cdf(u: Real) -> Real {
    let half_step = u.t.real(two_to(-2 - u.t.fraction_bits()));
    match u.value {
        0.0 => half_step,
        1.0 => -half_step,
        ..0.5 => u,
        _ => u - 1.0,
    }
    .quantile()
}

fn ln(x: Real) -> Real {
    let t = x.t;
    if x == 0.0 {
        return t.real(f64::NEG_INFINITY);
    }
    let (f, k) = Type::normalize(x.value, t.sqrt_2() / 2.0);
    let (rise, k, &[high, low]) = (t.real(f) - 1.0, t.real(k), t.table("LN_2_PARTS")) else {
        panic!("ln 2 has two parts")
    };
    let (q, half) = (rise / (rise + 2.0), rise * rise * 0.5);
    let small = fma(q, fma(2.0 * (q * q), (q * q).polynomial("ATANH"), half), fma(k, -low, -half));
    let leading = fma(k, -high, rise);
    leading + (small + (rise - fma(k, high, leading)))
}

fn normal_cdf(x: Real) -> Real {
    let z = x.abs().min(40.0);
    let beyond = fma(tail(z), fma(z, z, -(z * z)) * -0.5, tail(z));
    match x.value {
        0.0 => x.t.real(0.5),
        ..0.0 => beyond,
        _ => 1.0 - beyond,
    }
}
