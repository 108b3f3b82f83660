//! The exponential function, as 2^n * e^r with |r| at most ln(2) / 2.

use core::f64::consts::{LN_2, LOG2_E};

use super::polynomial::polynomial;
use super::polynomial::table::{EXP, LN_2_PARTS};
use crate::simd::{Mask, Real, Vector, out_of_line, power_of_two};

/// e^x, for any x but NaN. It overflows to infinity and underflows gradually.
///
/// Within 0.95 ULP. Worst found: 0.90 at 26.715275 (`f32`), 0.85 at -198.52935986439144 (`f64`).
#[inline(always)]
pub fn exp<V: Vector>(x: V) -> V {
    exp_up_to(x, x.abs())
}

/// [`exp`], for |x| up to `bound`. A bound that stays the same through a loop spares a look at each x.
#[inline(always)]
pub fn exp_up_to<V: Vector>(x: V, bound: V) -> V {
    if !bound.gt(normal_range::<V::Real>()).any() {
        return scaled_exp(x, x.constant(-0.0));
    }
    out_of_line(
        x.isa(),
        #[inline(always)]
        move || extreme_exp(x),
    )
}

/// e^x, where that may be too large or too small for a normal float.
#[inline(always)]
fn extreme_exp<V: Vector>(x: V) -> V {
    // Move the result towards 1 by a power of two, which the last product puts back.
    let shift = (V::Real::EXPONENT_BIAS / 2) as i32;
    let limit = 1.4 * normal_range::<V::Real>();
    let x = x.min(limit).max(-limit);
    let negative = x.sign_bit();
    let near_one = scaled_exp(x, negative.select(f64::from(shift), f64::from(-shift)));
    near_one * negative.select(power_of_two(-shift), power_of_two(shift))
}

/// Up to this |x|, e^x is a normal float with room to spare.
const fn normal_range<T: Real>() -> f64 {
    (T::EXPONENT_BIAS - 3) as f64 * LN_2
}

/// e^x - 1, for any x but NaN.
///
/// Within 3.5 ULP. Worst found: 2.99 at 0.38598964 (`f32`), 3.35 at 0.36240051150421854 (`f64`).
#[inline(always)]
pub fn exp_m1<V: Vector>(x: V) -> V {
    let near_zero = x.abs().lt(LN_2 / 2.0);
    let small = near_zero.select(x, 0.25);
    near_zero.select(small * polynomial(small, EXP), exp(x) - 1.0)
}

/// e^x * 2^`shift`, for a normal result.
#[inline(always)]
fn scaled_exp<V: Vector>(x: V, shift: V) -> V {
    let ln_2 = LN_2_PARTS.of::<V::Real>();
    let rounded = x.mul_add(LOG2_E, V::ROUNDER);
    let n = rounded - V::ROUNDER;
    let r = n.mul_add(-ln_2[1], n.mul_add(-ln_2[0], x));
    r.mul_add(polynomial(r, EXP), 1.0).add_bits((rounded + shift) << V::Real::FRACTION_BITS)
}
