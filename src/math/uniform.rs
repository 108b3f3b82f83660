//! Uniforms from random bits.
//!
//! A float near 1 has far less resolution than one near 0, which would cut one tail of whatever is
//! made from it. So a uniform u is held as its *signed distance* from the nearer end of (0, 1):
//! u itself below 1/2, and u - 1 above. Reading random bits as a signed integer gives just that.

use fearless_simd::prelude::*;

use super::real::power_of_two;
use super::{Real, Vector};

const WORD_STEP: f64 = power_of_two(-64);

/// The signed distance of the uniform (`word` + 1/2) / 2^64. It is never 0.
#[inline(always)]
pub fn word_distance<T: Real>(word: u64) -> T {
    (T::nearest(word as i64 as f64) + T::nearest(0.5)) * T::nearest(WORD_STEP)
}

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// [`word_distance`] of the first `LEN` of `words`.
    #[inline(always)]
    pub fn word_distances(simd: S, words: &[u64]) -> Self {
        let (words, width) = (&words[..Self::LEN], S::u64s::LEN);
        let rounded = Self::from_registers(
            #[inline(always)]
            |i| {
                Vector([T::narrow_from::<S>(
                    #[inline(always)]
                    |half| {
                        let words = &words[i * Self::WIDTH + half * width..][..width];
                        S::u64s::from_slice(simd, words).bitcast::<S::i64s>().to_float()
                    },
                )])
            },
        );
        rounded.exact_mul_add(WORD_STEP, WORD_STEP / 2.0)
    }

    /// Signs the size of a symmetric distribution's quantile at the uniform `u`. A positive distance
    /// is from 0, where the quantile is negative.
    #[inline(always)]
    pub fn on_side_of(self, u: Self) -> Self {
        self ^ (!u & Self::SIGN)
    }

    /// Spreads random bits, read as a signed integer n, evenly and strictly between -`limit` and
    /// `limit`. The result is never 0: it stands for n + 1/2.
    #[inline(always)]
    pub fn uniform_within(self, limit: f64) -> Self {
        let step = Self::step_within(limit);
        self.round_signed().tame_mul_add(step, step / 2.0)
    }

    /// The size of one step of n in [`uniform_within`](Self::uniform_within). It is one ULP short,
    /// because the largest integers round up.
    #[inline(always)]
    pub fn step_within(limit: f64) -> f64 {
        T::nearest(limit).below().into() * power_of_two(1 - T::BITS as i32)
    }
}
