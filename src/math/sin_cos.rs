//! Sine and cosine within an eighth of a turn. Symmetry gives the rest of the circle.

use fearless_simd::Simd;

use super::polynomial::table::{COS, SIN};
use super::{Real, Vector};

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// The sine and cosine of x quarter turns, for |x| up to 1/2.
    ///
    /// Both are scaled by sqrt(2 ln 2 / 2^`FRACTION_BITS`), which is what the square root of a
    /// logarithm's [`depth`](super::Log::depth) lacks of sqrt(-2 ln u).
    ///
    /// Within 1.45 ULP. Worst sine: 1.42 at -0.02301991 (`f32`, of every Box-Muller angle), 1.09 at
    /// 8.11406194361422e-6 (`f64`). Worst cosine: 1.10 at -0.35704672, 1.32 at 0.48676121007019324.
    #[inline(always)]
    pub fn scaled_sin_cos(self) -> (Self, Self) {
        let square = self * self;
        (self * square.polynomial(SIN), square.polynomial(COS))
    }
}
