//! "The gamma and its kin" in `docs/sequences.md`.

use super::arithmetic::two_to;
use super::attempt::Attempt;
use super::real::{Real, atanh_rest, fma};
use crate::Type;

/// A gamma whose shape is this one, raised by 1 if it is under 1.
fn propose(shape: Real, z: Real, s: Real) -> Option<Real> {
    let d = shape + if shape < 1.0 { 2.0 / 3.0 } else { -1.0 / 3.0 };
    let t = z * (1.0 / 3.0 / d.sqrt());
    if t <= -1.0 {
        return None;
    }
    let base = (t + 1.0).max(two_to(-1 - t.t.fraction_bits()));
    let q = t / (base + 1.0);
    let lack = fma(t * t, fma(t, 1.0 / 3.0, q * -0.5), atanh_rest(q, base) * -2.0);
    let squeezed = s.plain() * base.min(1.0) * 12.0 > (z * t) * (z * t);
    let x = if t > -0.25 { fma(fma(t + 3.0, t, 3.0) * t, d, d) } else { base * base * base * d };
    (squeezed || s.exponential() > lack * 3.0 * d).then_some(x)
}

/// Half the logarithm of the factor that makes up for raising the shape.
fn half_log(shape: Real, s: Real) -> Real {
    let least = if s.t == Type::F32 { 1e-30 } else { 1e-300 };
    if shape < 1.0 { s.exponential() * (-0.5 / shape.max(least)) } else { s.t.real(0.0) }
}

pub fn gamma(shape: Real, scale: Real, attempt: &Attempt) -> Option<Real> {
    let root = half_log(shape, attempt.extra(1)[0]).exp();
    Some((propose(shape, attempt.z, attempt.s)? * root) * (scale * root))
}

pub fn chi_squared(df: Real, attempt: &Attempt) -> Option<Real> {
    gamma(df * 0.5, df.t.real(2.0), attempt)
}

pub fn noncentral(df: Real, noncentrality: Real, attempt: &Attempt) -> Option<Real> {
    let [for_radius, angle] = attempt.extra(2);
    let (radius, (sin, cos)) = ((for_radius.exponential() * 2.0).sqrt(), angle.sin_cos_pi());
    let square = |x: Real| x * x;
    if df > 1.0 {
        return Some(
            chi_squared(df - 1.0, attempt)? + square(fma(radius, sin, noncentrality.sqrt())),
        );
    }
    let (central, left) =
        (chi_squared(df, attempt)?, noncentrality - attempt.extra(1)[1].exponential() * 2.0);
    Some(if left > 0.0 {
        central + (square(fma(radius, sin, left.sqrt())) + square(radius * cos))
    } else {
        central
    })
}

pub fn beta(a: Real, b: Real, attempt: &Attempt) -> Option<Real> {
    let ([for_a, for_b], [s, for_normal]) = (attempt.extra(1), attempt.extra(2));
    let x = propose(a, attempt.z, attempt.s)? * 0.5;
    let y = propose(b, for_normal.quantile(), s)? * 0.5;
    let log = (half_log(a, for_a) - half_log(b, for_b)) * 2.0;
    let (x, y) = if log < 0.0 { (x * log.exp(), y) } else { (x, y * (-log).exp()) };
    Some(if x < y { x / (x + y) } else { 1.0 - y / (x + y) })
}
