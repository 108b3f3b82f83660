//! Turns words into signed uniforms or standard exponentials. Whole batches are turned as the lanes make
//! them: the lanes mostly wait on themselves, which leaves time for that.

use core::ops::Range;

use super::lanes::{Lanes, Xoshiro};
use crate::math::{Log, signed_uniform, standard_exponential};
use crate::method::pipeline::stage_is_active;
use crate::method::receiver::Receiver;
use crate::simd::{InstructionSet, Pair, Real, Vector, Words};

/// What a word is turned into.
#[derive(Clone, Copy, PartialEq)]
pub enum WordAs {
    Uniform,
    Exponential,
}

impl WordAs {
    #[inline(always)]
    pub fn of<V: Vector>(self, isa: V::Isa, words: V::Words) -> V {
        match self {
            Self::Uniform => signed_uniform(isa, words),
            Self::Exponential => standard_exponential(signed_uniform(isa, words)),
        }
    }

    /// Hands `receiver` those of the next whole batches of the `lanes`, which it knows by the `indices`.
    #[inline(always)]
    pub(super) fn of_batches<I: InstructionSet, T: Real>(
        self,
        isa: I,
        lanes: &mut Lanes,
        indices: Range<usize>,
        receiver: &mut impl Receiver<T>,
    ) {
        if const { I::Words::LEN == 8 } {
            self.of_rows::<I::Wide<T>, I::Words>(isa, lanes, indices, receiver);
        } else if const { I::Words::LEN == 4 } {
            self.of_rows::<I::Wide<T>, Pair<I::Words>>(isa, lanes, indices, receiver);
        } else if const { I::Words::LEN == 2 } {
            self.of_rows::<I::Wide<T>, Pair<Pair<I::Words>>>(isa, lanes, indices, receiver);
        } else {
            let mut row = [0; 8];
            for first in indices.step_by(8) {
                lanes.fill(isa, &mut row);
                for at in (0..8).step_by(<I::Wide<T>>::LEN) {
                    let words = Words::load(isa.token(), &row, at);
                    receiver.receive(first + at, self.of::<I::Wide<T>>(isa, words));
                }
            }
        }
    }

    /// The same in vectors of whole rows, with all eight lanes in a `Row`.
    #[inline(always)]
    fn of_rows<V: Vector, Row: Words<Token = <V::Isa as InstructionSet>::Token>>(
        self,
        isa: V::Isa,
        lanes: &mut Lanes,
        indices: Range<usize>,
        receiver: &mut impl Receiver<V::Real>,
    ) {
        let mut xoshiro = Xoshiro::<Row>::load(isa.token(), lanes, 0);
        if self == Self::Exponential {
            exponentials::<V>(
                isa,
                #[inline(always)]
                || xoshiro.next_rows(isa.token()),
                indices,
                receiver,
            );
        } else {
            for first in indices.step_by(V::LEN) {
                receiver.receive(first, signed_uniform::<V>(isa, xoshiro.next_rows(isa.token())));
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
    indices: Range<usize>,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (blank, count) = (V::splat(isa, V::Real::rounded(0.25)), indices.len() / V::LEN);
    let (mut uniform, mut log, mut exponential) = (blank, Log { q: blank, octaves: blank }, blank);
    let mut words = Words::splat(isa.token(), 0);
    for pass in 0..count + 4 {
        if stage_is_active(4, pass, count) {
            receiver.receive(indices.start + (pass - 4) * V::LEN, exponential);
        }
        if stage_is_active(3, pass, count) {
            exponential = log.neg_ln();
        }
        if stage_is_active(2, pass, count) {
            log = Log::of_complement(uniform);
        }
        if stage_is_active(1, pass, count) {
            uniform = signed_uniform(isa, words);
        }
        if stage_is_active(0, pass, count) {
            words = next_words();
        }
    }
}
