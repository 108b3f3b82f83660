//! Uniforms from random bits.
//!
//! A float near 1 has far less resolution than one near 0, which would cut one tail of whatever is
//! made from it. So a uniform u on (0, 1) is held as a *signed uniform*, its distance from the nearer
//! end: u itself below 1/2, and u - 1 above. Reading random bits as a signed integer gives just that.

use super::log::Log;
use crate::simd::{Real, Vector, power_of_two};

/// The signed uniform of (`word` + 1/2) / 2^64, for each word. It is never 0.
#[inline(always)]
pub fn signed_uniform<V: Vector>(isa: V::Isa, words: V::Words) -> V {
    signed_uniform_of(V::round_words(isa, words))
}

/// The same, for words that have been read as signed integers and rounded.
#[inline(always)]
pub fn signed_uniform_of<V: Vector>(rounded_words: V) -> V {
    rounded_words.exact_mul_add(power_of_two(-64), power_of_two(-65))
}

/// The plain uniform that `u` stands for. Near 1 it is rounded, and may be 1.
#[inline(always)]
pub fn from_signed_uniform<V: Vector>(u: V) -> V {
    u - u.floor()
}

/// The standard exponential's quantile at the signed uniform `u`.
#[inline(always)]
pub fn standard_exponential<V: Vector>(u: V) -> V {
    Log::of_complement(u).neg_ln()
}

/// Signs the `size` of a symmetric distribution's quantile at the signed uniform `u`. A positive `u`
/// is near 0, where the quantile is negative.
#[inline(always)]
pub fn on_side_of<V: Vector>(size: V, u: V) -> V {
    size ^ ((u & V::SIGN) ^ V::SIGN)
}

/// Spreads random `bits`, read as a signed integer n, evenly and strictly between -`limit` and
/// `limit`. The result is never 0: it stands for n + 1/2.
#[inline(always)]
pub fn uniform_within<V: Vector>(bits: V, limit: f64) -> V {
    let step = step_within::<V::Real>(limit);
    bits.round_signed().mul_add_in_range(step, step / 2.0)
}

/// The size of one step of n in [`uniform_within`]. It is one ULP short, because the largest integers
/// round up.
#[inline(always)]
pub fn step_within<T: Real>(limit: f64) -> f64 {
    T::with_bits(T::rounded(limit).bits() - 1).widened()
        * const { power_of_two(1 - T::BITS as i32) }
}
