//! The exponential function, as 2^n * e^r with |r| at most ln(2) / 2.

use core::f64::consts::{LN_2, LOG2_E};

use fearless_simd::Simd;

use super::polynomial::table::{EXP, LN_2_PARTS};
use super::real::power_of_two;
use super::{Real, Vector};

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// Adding this rounds a small number to an integer, and leaves that in the last bits.
    pub const ROUNDER: f64 = 1.5 * power_of_two(T::FRACTION_BITS as i32);

    /// e^x, for any x but NaN. It overflows to infinity and underflows gradually.
    ///
    /// Within 0.95 ULP. Worst found: 0.90 at 26.715275 (`f32`), 0.85 at -198.52935986439144
    /// (`f64`).
    #[inline(always)]
    pub fn exp(self) -> Self {
        self.exp_up_to(f64::INFINITY)
    }

    /// [`exp`](Self::exp), for |x| up to `bound`. A small bound spares a look at each x.
    #[inline(always)]
    pub fn exp_up_to(self, bound: f64) -> Self {
        let normal_range = (T::EXPONENT_BIAS - 3) as f64 * LN_2;
        if bound < normal_range || !self.abs().gt(normal_range).any() {
            return self.normal_exp(self.like(-0.0));
        }
        // Move the result towards 1 by a power of two, which the last product puts back.
        let shift = (T::EXPONENT_BIAS / 2) as i32;
        let x = self.min(1.4 * normal_range).max(-1.4 * normal_range);
        let negative = x.sign_bit();
        let near_one = x.normal_exp(negative.select(f64::from(shift), f64::from(-shift)));
        near_one * negative.select(power_of_two(-shift), power_of_two(shift))
    }

    /// e^x - 1, for any x but NaN.
    ///
    /// Within 3.5 ULP. Worst found: 2.99 at 0.38598964 (`f32`), 3.35 at 0.36240051150421854
    /// (`f64`).
    #[inline(always)]
    pub fn exp_m1(self) -> Self {
        self.abs().lt(LN_2 / 2.0).select(self * self.polynomial(EXP), self.exp() - 1.0)
    }

    /// e^x * 2^`shift`, for a normal result.
    #[inline(always)]
    fn normal_exp(self, shift: Self) -> Self {
        let ln_2 = LN_2_PARTS.of::<T>();
        let rounded = self.mul_add(LOG2_E, Self::ROUNDER);
        let n = rounded - Self::ROUNDER;
        let r = n.mul_add(-ln_2[1], n.mul_add(-ln_2[0], self));
        r.mul_add(r.polynomial(EXP), 1.0).add_bits((rounded + shift) << T::FRACTION_BITS)
    }
}
