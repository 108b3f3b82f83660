//! "The truncated normal" in `docs/sequences.md`.

use std::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI, LN_2};

use super::arithmetic::two_to;
use super::real::Real;
use crate::Type::F64;

fn hazard_excess(z: Real) -> Real {
    let y = 5.0 / (z + 5.0);
    y * (y - 0.5).polynomial("HAZARD_EXCESS")
}

/// For `z` up to 40, in either type.
pub fn tail(z: Real) -> Real {
    (z * z * -0.5).exp() * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2 / 2.0) / (z + hazard_excess(z))
}

fn excess(z: f64) -> f64 {
    hazard_excess(F64.real(z)).value
}

fn squeeze(s: f64, below: f64, inside: f64, above: f64) -> f64 {
    let (u, rest) = if s < 0.0 { (1.0 + s, -s) } else { (s, 1.0 - s) };
    let (from_0, from_1) = (u.mul_add(inside, below), rest.mul_add(inside, above));
    if from_0 < from_1 { from_0 } else { -from_1 }
}

fn drop(a: f64, x: f64) -> f64 {
    let (hazard, bend) = (a + excess(a), x * excess(a));
    if bend < two_to(-16) {
        return x * hazard * (bend * 0.5 + 1.0);
    }
    x.mul_add(x * 0.5 + a, F64.neg_ln(hazard / (x + a + excess(x + a))))
}

fn step(e: f64, z: f64) -> f64 {
    let flat = e / (z + excess(z));
    flat / ((flat * excess(z) * 0.5 + 0.25).sqrt() + 0.5)
}

pub fn sample([mean, std_dev, low, high]: [f64; 4], s: f64) -> f64 {
    let tail = |z: f64| tail(F64.real(z.min(40.0))).value;
    let standard = |x: f64, y: f64| {
        let overflows = x.is_finite() && y.is_finite() && (x - y).is_infinite();
        if overflows { (x / 2.0 - y / 2.0) / std_dev * 2.0 } else { (x - y) / std_dev }
    };
    let (a, b, mut width) = (standard(low, mean), standard(high, mean), standard(high, low));
    let clamp = |x: f64| {
        if x >= high || low == high {
            high
        } else if x <= low {
            low
        } else {
            x
        }
    };
    if std_dev == 0.0 || low == high || a.max(-b) == f64::INFINITY {
        return clamp(F64.quantile(s).mul_add(0.0, mean));
    }
    let (mut a, b, near, mut unit, s) =
        if b < -a { (-b, -a, high, -std_dev, -s) } else { (a, b, low, std_dev, s) };
    let narrowest = two_to(-600);
    if width < narrowest {
        (a, width, unit) =
            (a * (width / narrowest), narrowest, ((high - low) / narrowest).copysign(unit));
    }
    let x = if a < 8.0 && width > 1.0 / 64.0 {
        let (below, from_a) =
            if a < 0.0 { (tail(-a), 1.0 - tail(-a)) } else { (1.0 - tail(a), tail(a)) };
        F64.quantile(squeeze(s, below, from_a - tail(b), tail(b))).mul_add(unit, mean)
    } else {
        let g = if width > 40.0 { f64::INFINITY } else { drop(a, width) };
        let inside = if g < LN_2 / 2.0 { g * F64.polynomial("EXP", -g) } else { 1.0 - F64.exp(-g) };
        let e = F64.exponential(squeeze(s, 0.0, inside, F64.exp(-g)));
        let first = step(e, a);
        (first + step(e - drop(a, first), first + a)).mul_add(unit, near)
    };
    clamp(x)
}
