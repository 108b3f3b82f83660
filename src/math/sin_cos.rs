//! Sine and cosine within an eighth of a turn. Symmetry gives the rest of the circle.

use fearless_simd::Simd;

use super::polynomial::table::{COS, SIN};
use super::{Real, Vector};

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// The sine and cosine of x quarter turns, for |x| up to 1/2.
    ///
    /// Both are scaled by sqrt(2 ln 2 / 2^`FRACTION_BITS`), which is what the square root of a
    /// logarithm's [`depth`](super::Log::depth) lacks of sqrt(-2 ln u).
    #[inline(always)]
    pub fn scaled_sin_cos(self) -> (Self, Self) {
        let square = self * self;
        (self * square.polynomial(SIN), square.polynomial(COS))
    }
}
