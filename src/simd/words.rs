//! Vectors of 64-bit words, on which random bits are made.

use fearless_simd::prelude::*;

use super::pair::{Pair, PairHalf, on_both, pair, with_simd};
use super::part::padded;

/// One `u64` or more, side by side. Sums wrap.
pub(crate) trait Words: PairHalf {
    /// What vouches for the instructions that these use.
    type Token: Copy;

    const LEN: usize;

    fn splat(token: Self::Token, word: u64) -> Self;
    /// The words of `values` from `at` on.
    fn load(token: Self::Token, values: &[u64], at: usize) -> Self;
    fn store(self, values: &mut [u64], at: usize);

    fn add(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn shl(self, count: u32) -> Self;
    fn shr(self, count: u32) -> Self;
    fn rotate_left(self, count: u32) -> Self;
    /// The low half of each word.
    fn low(self) -> Self;
    /// The whole product of each word's low half and `factor`.
    fn low_times(self, factor: u32) -> Self;

    /// [`load`](Self::load), where `values` may end early. Their last then stands in for the rest.
    #[inline(always)]
    fn load_part(token: Self::Token, values: &[u64], at: usize) -> Self {
        Self::load(token, padded(values, at, Self::LEN, &mut None), 0)
    }
}

impl Words for u64 {
    type Token = ();

    const LEN: usize = 1;

    #[inline(always)]
    fn splat((): (), word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn load((): (), values: &[u64], at: usize) -> u64 {
        values[at]
    }

    #[inline(always)]
    fn store(self, values: &mut [u64], at: usize) {
        values[at] = self;
    }

    #[inline(always)]
    fn add(self, other: u64) -> u64 {
        self.wrapping_add(other)
    }

    #[inline(always)]
    fn xor(self, other: u64) -> u64 {
        self ^ other
    }

    #[inline(always)]
    fn shl(self, count: u32) -> u64 {
        self << count
    }

    #[inline(always)]
    fn shr(self, count: u32) -> u64 {
        self >> count
    }

    #[inline(always)]
    #[allow(clippy::manual_rotate, reason = "unoptimized, the method of `u64` is a call")]
    fn rotate_left(self, count: u32) -> u64 {
        self << count | self >> (64 - count)
    }

    #[inline(always)]
    fn low(self) -> u64 {
        self & 0xffff_ffff
    }

    #[inline(always)]
    fn low_times(self, factor: u32) -> u64 {
        self.low() * factor as u64
    }
}

/// One SIMD register of words.
#[derive(Clone, Copy)]
pub(crate) struct SimdWords<S: Simd>(pub S::u64s);

impl<S: Simd> PairHalf for SimdWords<S> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        with_simd(self.0.token(), step)
    }
}

impl<S: Simd> Words for SimdWords<S> {
    type Token = S;

    const LEN: usize = S::u64s::LEN;

    #[inline(always)]
    fn splat(simd: S, word: u64) -> Self {
        Self(SimdBase::splat(simd, word))
    }

    #[inline(always)]
    fn load(simd: S, values: &[u64], at: usize) -> Self {
        Self(SimdBase::from_slice(simd, &values[at..at + Self::LEN]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u64], at: usize) {
        self.0.store_slice(&mut values[at..at + Self::LEN]);
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    #[inline(always)]
    fn shl(self, count: u32) -> Self {
        Self(self.0 << count)
    }

    #[inline(always)]
    fn shr(self, count: u32) -> Self {
        Self(self.0 >> count)
    }

    #[inline(always)]
    fn rotate_left(self, count: u32) -> Self {
        Self((self.0 << count) | (self.0 >> (64 - count)))
    }

    #[inline(always)]
    fn low(self) -> Self {
        Self(self.0 & 0xffff_ffff)
    }

    #[inline(always)]
    fn low_times(self, factor: u32) -> Self {
        Self(self.low().0 * u64::from(factor))
    }
}

impl<W: Words> Words for Pair<W> {
    type Token = W::Token;

    const LEN: usize = 2 * W::LEN;

    #[inline(always)]
    fn splat(token: W::Token, word: u64) -> Self {
        Self(W::splat(token, word), W::splat(token, word))
    }

    #[inline(always)]
    fn load(token: W::Token, values: &[u64], at: usize) -> Self {
        let values = &values[at..][..Self::LEN];
        Self(W::load(token, values, 0), W::load(token, values, W::LEN))
    }

    #[inline(always)]
    fn store(self, values: &mut [u64], at: usize) {
        self.0.store(values, at);
        self.1.store(values, at + W::LEN);
    }

    on_both!(add(other), xor(other), low());
    on_both!(shl(; count: u32), shr(; count: u32), rotate_left(; count: u32));
    on_both!(low_times(; factor: u32));
}
