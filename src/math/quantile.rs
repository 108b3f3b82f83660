//! The inverse of the standard normal's distribution function.
//!
//! At the uniform u, it is a smooth function of w = -ln(4 u (1 - u)): see
//! `coefficients/quantile.sollya`. Each step takes u as a signed distance, which may be subnormal.

use fearless_simd::Simd;

use super::polynomial::table::{QUANTILE_MIDDLE, QUANTILE_TAIL};
use super::{Log, Real, Vector, power_of_two};

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// The standard normal's quantile.
    ///
    /// Within 4.5 ULP. Worst found: 4.10 at 0.16536938 (`f32`), 4.14 at 7.509625808386641e-5
    /// (`f64`).
    #[inline(always)]
    pub fn normal_quantile(self) -> Self {
        self.quantile_given(self.quantile_log().neg_ln())
    }

    /// The logarithm whose `neg_ln` is w.
    #[inline(always)]
    pub fn quantile_log(self) -> Log<S, T, N> {
        let (distance, scale) = (self.abs(), 4.0 * power_of_two(64));
        Log::of(distance * distance.exact_mul_add(-scale, scale), 64)
    }

    /// The standard normal's quantile, from w.
    #[inline(always)]
    pub fn quantile_given(self, w: Self) -> Self {
        let mut size = self.abs().exact_mul_add(-2.0, 1.0) * (w - 3.0).polynomial(QUANTILE_MIDDLE);
        // One uniform in 6,000 is this far out, so most registers are spared.
        if w.gt(8.0).any() {
            for i in 0..N {
                size.0[i] = far_size(w.register(i), size.register(i)).0[0];
            }
        }
        size.on_side_of(self)
    }
}

/// The quantile's size where w is over 8, and `size` elsewhere.
#[inline(always)]
fn far_size<S: Simd, T: Real>(w: Vector<S, T, 1>, size: Vector<S, T, 1>) -> Vector<S, T, 1> {
    let far = w.gt(8.0);
    if !far.any() {
        return size;
    }
    let w = w.max(8.0);
    far.select(w.sqrt() * (-Log::of(w, 6).neg_ln()).polynomial(QUANTILE_TAIL), size)
}
