//! The inverse of the standard normal's distribution function.

use fearless_simd::Simd;

use super::polynomial::table::{QUANTILE_MIDDLE, QUANTILE_TAIL};
use super::real::power_of_two;
use super::{Real, Vector};

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// The standard normal's quantile at the uniform with this signed distance, which may be
    /// subnormal. `coefficients/quantile.sollya` defines the two polynomials.
    #[inline(always)]
    pub fn normal_quantile(self) -> Self {
        let distance = self.abs();
        // w = -ln(4 u (1 - u)), by way of a scale that makes subnormals normal.
        let w = (distance * power_of_two(66) * (self.like(1.0) - distance)).neg_ln_scaled(64);
        let mut size = distance.exact_mul_add(-2.0, 1.0) * (w - 3.0).polynomial(QUANTILE_MIDDLE);
        // One uniform in 6,000 is this far out.
        let far = w.gt(8.0);
        if far.any() {
            let w = w.max(8.0);
            size = far.select(w.sqrt() * (-w.neg_ln_scaled(6)).polynomial(QUANTILE_TAIL), size);
        }
        size ^ (!self & Self::SIGN)
    }
}
