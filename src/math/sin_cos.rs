//! Sine and cosine within an eighth of a turn. Symmetry gives the rest of the circle.

use super::polynomial::polynomial;
use super::polynomial::table::{COS, SIN};
use crate::simd::{Mask, Vector};

/// The sine and cosine of x quarter turns, for |x| up to 1/2.
///
/// Both are scaled by sqrt(2 ln 2 / 2^`FRACTION_BITS`), which is what the square root of a
/// logarithm's `scaled_neg_log2` lacks of sqrt(-2 ln u).
///
/// Within 1.45 ULP. Worst sine: 1.42 at -0.02301991 (`f32`, of every Box-Muller angle), 1.09 at
/// 8.11406194361422e-6 (`f64`). Worst cosine: 1.10 at -0.35704672, 1.32 at 0.48676121007019324.
#[inline(always)]
pub fn scaled_sin_cos<V: Vector>(x: V) -> (V, V) {
    let square = x * x;
    (x * polynomial(square, SIN), polynomial(square, COS))
}

/// The sine and cosine of π |x|, for |x| up to 1/2, at the scale of [`scaled_sin_cos`].
#[inline(always)]
pub fn scaled_sin_cos_pi<V: Vector>(x: V) -> (V, V) {
    let from_zero = x.abs() * 2.0;
    let from_upright = x.constant(1.0) - from_zero;
    let (sin, cos) = scaled_sin_cos(from_zero.min(from_upright));
    let near_zero = from_zero.lt(from_upright);
    (near_zero.select(sin, cos), near_zero.select(cos, sin))
}

/// The sine and cosine of π x, for |x| up to 1/2.
#[inline(always)]
pub fn sin_cos_pi<V: Vector>(x: V) -> (V, V) {
    // The scale is the scaled cosine of 0.
    let (unscale, (sin, cos)) = (1.0 / COS.of::<V::Real>()[0], scaled_sin_cos_pi(x));
    ((sin * unscale) ^ (x & V::SIGN), cos * unscale)
}
