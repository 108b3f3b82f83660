//! Turns words into signed uniforms or standard exponentials. Whole batches are turned as the lanes make
//! them: the lanes mostly wait on themselves, which leaves time for that.

use super::cursor::{Cursor, NextValues};
use super::key::Recipe;
use super::lanes::{Lanes, Xoshiro};
use crate::copy::padded;
use crate::math::{Log, signed_uniform, standard_exponential};
use crate::method::pipeline::stage_is_active;
use crate::method::receiver::Receiver;
use crate::simd::{InstructionSet, Pair, Real, Vector, Words, dispatch};

/// What a word is turned into.
#[derive(Clone, Copy, PartialEq)]
pub enum WordAs {
    Uniform,
    Exponential,
}

impl WordAs {
    #[inline(always)]
    pub fn of<V: Vector>(self, words: V::Words) -> V {
        match self {
            Self::Uniform => signed_uniform(words),
            Self::Exponential => standard_exponential(signed_uniform(words)),
        }
    }

    /// Overwrites the first `len` of `out` with those of the next words. It may also write others after
    /// them, so `out` has room for 64 more.
    #[inline(never)]
    pub fn fill<T: Real>(
        self,
        words: &mut Cursor<u64>,
        recipe: &Recipe,
        len: usize,
        out: &mut [T],
    ) {
        dispatch!(recipe.backend, |isa| self.fill_on(isa, words, recipe, len, out));
    }

    #[inline(always)]
    fn fill_on<I: InstructionSet, T: Real>(
        self,
        isa: I,
        words: &mut Cursor<u64>,
        recipe: &Recipe,
        len: usize,
        out: &mut [T],
    ) {
        let mut done = 0;
        while done < len {
            let (rest, width) = (&mut out[done..], <I::Wide<T>>::LEN);
            let (count, next) = words.take(recipe, len - done);
            match next {
                NextValues::Batches { lanes, .. } => self.stream(isa, lanes, count, &mut { rest }),
                NextValues::Buffered(values) => {
                    for at in (0..count).step_by(width) {
                        let words =
                            Words::load(isa.token(), padded(values, at, width, &mut None), 0);
                        self.of::<I::Wide<T>>(words).store(rest, at);
                    }
                }
            }
            done += count;
        }
    }

    /// Hands `receiver` those of the next `len` words of the `lanes`, which are whole batches.
    #[inline(always)]
    pub fn stream<I: InstructionSet, T: Real>(
        self,
        isa: I,
        lanes: &mut Lanes,
        len: usize,
        receiver: &mut impl Receiver<T>,
    ) {
        if const { I::Words::LEN == 8 } {
            self.stream_in::<I::Wide<T>, I::Words>(isa, lanes, len, receiver);
        } else if const { I::Words::LEN == 4 } {
            self.stream_in::<I::Wide<T>, Pair<I::Words>>(isa, lanes, len, receiver);
        } else if const { I::Words::LEN == 2 } {
            self.stream_in::<I::Wide<T>, Pair<Pair<I::Words>>>(isa, lanes, len, receiver);
        } else {
            let mut row = [0; 8];
            for first in (0..len).step_by(8) {
                lanes.fill(isa, &mut row);
                for at in (0..8).step_by(<I::Wide<T>>::LEN) {
                    let words = Words::load(isa.token(), &row, at);
                    receiver.receive(first + at, self.of::<I::Wide<T>>(words));
                }
            }
        }
    }

    /// The same in vectors of whole rows, with all eight lanes in a `Row`.
    #[inline(always)]
    fn stream_in<V: Vector, Row: Words<Token = <V::Isa as InstructionSet>::Token>>(
        self,
        isa: V::Isa,
        lanes: &mut Lanes,
        len: usize,
        receiver: &mut impl Receiver<V::Real>,
    ) {
        let mut xoshiro = Xoshiro::<Row>::load(isa.token(), lanes, 0);
        if self == Self::Exponential {
            exponentials::<V>(
                isa,
                #[inline(always)]
                || xoshiro.next_rows(isa.token()),
                len,
                receiver,
            );
        } else {
            for first in (0..len).step_by(V::LEN) {
                receiver.receive(first, signed_uniform::<V>(xoshiro.next_rows(isa.token())));
            }
        }
        xoshiro.store(lanes, 0);
    }
}

/// A pipeline like Box-Muller's, of five stages.
#[inline(always)]
fn exponentials<V: Vector>(
    isa: V::Isa,
    mut next_words: impl FnMut() -> V::Words,
    len: usize,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (blank, count) = (V::splat(isa, V::Real::rounded(0.25)), len / V::LEN);
    let (mut uniform, mut log, mut exponential) = (blank, Log { q: blank, octaves: blank }, blank);
    let mut words = Words::splat(isa.token(), 0);
    for pass in 0..count + 4 {
        if stage_is_active(4, pass, count) {
            receiver.receive((pass - 4) * V::LEN, exponential);
        }
        if stage_is_active(3, pass, count) {
            exponential = log.neg_ln();
        }
        if stage_is_active(2, pass, count) {
            log = Log::of_complement(uniform);
        }
        if stage_is_active(1, pass, count) {
            uniform = signed_uniform(words);
        }
        if stage_is_active(0, pass, count) {
            words = next_words();
        }
    }
}
