//! Eight xoshiro256++ generators side by side: eight on every backend, so that the values do not
//! depend on the width of its registers.

use super::key::{Key, Purpose};
use crate::simd::{Backend, InstructionSet, Pair, WIDEST, Words, dispatch};

/// `self.0[i][lane]` is word `i` of that lane's state, except that word 2 is replaced by the *next* word 1.
/// Word 2 could be recovered from that, and [a step](Xoshiro::next) then takes one operation fewer.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes([[u64; 8]; 4]);

impl Lanes {
    pub const BLANK: Self = Self([[0; 8]; 4]);

    /// The lanes at the start of a block. One would be all zero, and stuck, once in 2^253 blocks.
    pub fn new(key: &Key, purpose: Purpose, block: u64) -> Self {
        let bytes: [u8; 256] = key.derive(purpose, 4 * block);
        let mut lanes = Self::BLANK;
        for (word, bytes) in lanes.0.as_flattened_mut().iter_mut().zip(bytes.as_chunks().0) {
            *word = u64::from_le_bytes(*bytes);
        }
        let [s0, s1, s2, _] = lanes.0;
        lanes.0[2] = core::array::from_fn(|lane| s0[lane] ^ s1[lane] ^ s2[lane]);
        lanes
    }

    /// Overwrites `out` with the next whole rows.
    #[inline(always)]
    pub fn fill<I: InstructionSet>(&mut self, isa: I, out: &mut [u64]) {
        self.step(
            isa,
            out.len() / 8,
            #[inline(always)]
            |at, words| words.store(out, at),
        );
    }

    /// Moves on by `rows` steps.
    pub fn discard(&mut self, backend: Backend, rows: usize) {
        dispatch!(backend, with_sse2, |isa| self.step(
            isa,
            rows,
            #[inline(always)]
            |_, _| {}
        ));
    }

    /// Takes `rows` steps, and hands `take` the words, each time with the index of the first. A step
    /// waits on the last, so narrow registers go two at a time through all the rows, if the build is optimized.
    #[inline(always)]
    fn step<I: InstructionSet>(
        &mut self,
        isa: I,
        rows: usize,
        mut take: impl FnMut(usize, I::Words),
    ) {
        if const { I::Words::LEN == 8 || !cfg!(optimized) } {
            self.step_in::<I::Words>(isa.token(), rows, take);
        } else {
            self.step_in::<Pair<I::Words>>(
                isa.token(),
                rows,
                #[inline(always)]
                |at, Pair(first, second)| {
                    take(at, first);
                    take(at + I::Words::LEN, second);
                },
            );
        }
    }

    #[inline(always)]
    fn step_in<W: Words>(&mut self, token: W::Token, rows: usize, mut take: impl FnMut(usize, W)) {
        for lane in (0..8).step_by(W::LEN) {
            let (mut xoshiro, mut row) = (Xoshiro::<W>::load(token, self, lane), 0);
            while row < rows {
                take(8 * row + lane, xoshiro.next());
                row += 1;
            }
            xoshiro.store(self, lane);
        }
    }
}

/// The states of neighbouring lanes, in registers.
#[derive(Clone, Copy)]
pub struct Xoshiro<W>([W; 4]);

impl<W: Words> Xoshiro<W> {
    /// Takes up the lanes from `first` on.
    #[inline(always)]
    pub fn load(token: W::Token, Lanes([s0, s1, s2, s3]): &Lanes, first: usize) -> Self {
        Self([
            W::load(token, s0, first),
            W::load(token, s1, first),
            W::load(token, s2, first),
            W::load(token, s3, first),
        ])
    }

    /// Puts them back.
    #[inline(always)]
    pub fn store(self, lanes: &mut Lanes, first: usize) {
        for (state, words) in self.0.iter().zip(&mut lanes.0) {
            state.store(words, first);
        }
    }

    /// As many steps of all eight lanes as fill an `R`.
    #[inline(always)]
    pub fn next_rows<R: Words<Token = W::Token>>(&mut self, token: W::Token) -> R {
        let mut rows = [0; WIDEST];
        for row in 0..R::LEN / 8 {
            self.next().store(&mut rows, 8 * row);
        }
        R::load(token, &rows, 0)
    }

    /// One word from each lane.
    #[inline(always)]
    pub fn next(&mut self) -> W {
        let [s0, s1, next_s1, s3] = self.0;
        let mixed = s3.xor(s1);
        let next_s0 = s0.xor(mixed);
        self.0 = [next_s0, next_s1, s1.xor(s1.shl(17)).xor(next_s0), mixed.rotate_left(45)];
        s0.add(s3).rotate_left(23).add(s0)
    }
}
