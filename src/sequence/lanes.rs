//! Eight xoshiro256++ generators side by side: eight on every backend, so that the values do not
//! depend on the width of its registers.

use core::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::key::{Key, Purpose};
use crate::backend::{Backend, dispatch};

/// `self.0[i][lane]` is word `i` of that lane's state.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes([[u64; 8]; 4]);

/// Neighbouring lanes, in the vector type `W`.
#[derive(Clone, Copy)]
pub struct Xoshiro<S, W>([W; 4], PhantomData<S>);

/// All eight lanes, in as many registers as that takes.
pub type AllLanes<S> = Xoshiro<S, u64x8<S>>;

impl Lanes {
    pub const BLANK: Self = Self([[0; 8]; 4]);

    /// The lanes at the start of a block. One would be all zero, and stuck, once in 2^253 blocks.
    pub fn new(key: &Key, purpose: Purpose, block: u64) -> Self {
        let bytes: [u8; 256] = key.derive(purpose, 4 * block);
        let mut lanes = Self::BLANK;
        for (word, bytes) in lanes.0.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        lanes
    }

    /// Fills `out` with whole rows of words, each as `convert` has it.
    pub fn fill<W>(&mut self, backend: Backend, out: &mut [W], convert: impl Fn(u64) -> W) {
        dispatch!(backend, |simd| {
            let mut lanes = AllLanes::load(simd, self, 0);
            for row in out.as_chunks_mut::<8>().0 {
                for (out, word) in row.iter_mut().zip(lanes.next().to_array()) {
                    *out = convert(word);
                }
            }
            lanes.store(self, 0);
        })
    }

    /// Moves on by `rows` steps.
    pub fn discard(&mut self, backend: Backend, rows: usize) {
        dispatch!(backend, |simd| {
            let mut lanes = AllLanes::load(simd, self, 0);
            for _ in 0..rows {
                lanes.next();
            }
            lanes.store(self, 0);
        })
    }
}

impl<S: Simd, W: SimdInt<S, Element = u64>> Xoshiro<S, W> {
    /// Takes up the lanes from `first` on.
    #[inline(always)]
    pub fn load(simd: S, lanes: &Lanes, first: usize) -> Self {
        let mut state = [W::splat(simd, 0); 4];
        for (vector, words) in state.iter_mut().zip(&lanes.0) {
            *vector = W::from_slice(simd, &words[first..first + W::LEN]);
        }
        Self(state, PhantomData)
    }

    /// Puts them back.
    #[inline(always)]
    pub fn store(self, lanes: &mut Lanes, first: usize) {
        for (vector, words) in self.0.iter().zip(&mut lanes.0) {
            vector.store_slice(&mut words[first..first + W::LEN]);
        }
    }

    /// One word from each lane.
    #[inline(always)]
    pub fn next(&mut self) -> W {
        let [s0, s1, s2, s3] = self.0;
        let mixed = s3 ^ s1;
        self.0 = [s0 ^ mixed, xor3(s1, s2, s0), xor3(s2, s0, s1 << 17), rotate_left(mixed, 45)];
        rotate_left(s0 + s3, 23) + s0
    }
}

#[inline(always)]
fn rotate_left<S: Simd, W: SimdInt<S, Element = u64>>(words: W, count: u32) -> W {
    (words << count) | (words >> (64 - count))
}

/// `a ^ b ^ c`. AVX-512 does that in one instruction, which LLVM forgoes to share an `a ^ b`.
#[inline(always)]
fn xor3<S: Simd, W: SimdInt<S, Element = u64>>(a: W, b: W, c: W) -> W {
    #[cfg(target_arch = "x86_64")]
    if let fearless_simd::Level::Avx512(avx512) = a.token().level() {
        use core::arch::x86_64::_mm512_ternarylogic_epi64;
        use fearless_simd::{kernel, x86::Avx512};

        kernel!(
            #[inline(always)]
            fn fused(avx512: Avx512, a: &[u64], b: &[u64], c: &[u64]) -> u64x8<Avx512> {
                let load = |words| u64x8::from_slice(avx512, words).into();
                _mm512_ternarylogic_epi64::<0x96>(load(a), load(b), load(c)).simd_into(avx512)
            }
        );
        let result = fused(avx512, a.as_slice(), b.as_slice(), c.as_slice());
        return W::from_slice(a.token(), result.as_slice());
    }
    a ^ b ^ c
}
