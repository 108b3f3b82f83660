//! Turns words into signed uniforms or standard exponentials. Whole batches are turned as the lanes make
//! them: the lanes mostly wait on themselves, which leaves time for that.

use super::cursor::{Cursor, Run};
use super::key::Source;
use super::lanes::Lanes;
use super::receiver::Receiver;
use crate::backend::dispatch;
use crate::copy::padded;
use crate::math::{
    InstructionSet, Log, Pair, Real, Split, Vector, Words, signed_uniform, standard_exponential,
};
use crate::method::pipeline::stage_is_active;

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
        source: &Source,
        len: usize,
        out: &mut [T],
    ) {
        dispatch!(source.backend, |isa| self.fill_on(isa, words, source, len, out));
    }

    #[inline(always)]
    fn fill_on<I: InstructionSet, T: Real>(
        self,
        isa: I,
        words: &mut Cursor<u64>,
        source: &Source,
        len: usize,
        out: &mut [T],
    ) {
        let mut done = 0;
        while done < len {
            let (rest, width) = (&mut out[done..], <I::Wide<T>>::LEN);
            done += match words.take(source, len - done) {
                Run::Batches { lanes, len, .. } => {
                    self.stream(isa, lanes, len, &mut { rest });
                    len
                }
                Run::Buffered { values, len } => {
                    for at in (0..len).step_by(width) {
                        let words =
                            Words::load(isa.token(), padded(values, at, width, &mut None), 0);
                        self.of::<I::Wide<T>>(words).store(rest, at);
                    }
                    len
                }
            };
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
        // A copy of the lanes can stay in registers.
        let mut local = *lanes;
        if const { I::MANY_REGISTERS } {
            self.stream_in::<Pair<I::Register<T>>>(isa, &mut local, len, receiver);
        } else {
            self.stream_in::<I::Wide<T>>(isa, &mut local, len, receiver);
        }
        *lanes = local;
    }

    #[inline(always)]
    fn stream_in<V: Vector>(
        self,
        isa: V::Isa,
        lanes: &mut Lanes,
        len: usize,
        receiver: &mut impl Receiver<V::Real>,
    ) {
        if self == Self::Exponential && V::LEN >= 8 {
            return exponentials::<V>(isa, lanes, len, receiver);
        }
        let rows = &mut [0; 64][..V::LEN.max(8)];
        for first in (0..len).step_by(rows.len()) {
            lanes.fill(isa, rows);
            for at in (0..rows.len()).step_by(V::LEN) {
                receiver.receive(first + at, self.of::<V>(Words::load(isa.token(), rows, at)));
            }
        }
    }
}

/// A pipeline like Box-Muller's, for vectors of whole rows.
#[inline(always)]
fn exponentials<V: Vector>(
    isa: V::Isa,
    lanes: &mut Lanes,
    len: usize,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (rows, count) = (&mut [0; 64][..V::LEN], len / V::LEN);
    let blank = V::splat(isa, V::Real::rounded(0.25));
    let (mut uniform, mut exponential) = (blank, blank);
    let (mut split, mut log) =
        (Split { fall: blank, shift: blank }, Log { q: blank, octaves: blank });
    for pass in 0..count + 5 {
        if stage_is_active(5, pass, count) {
            receiver.receive((pass - 5) * V::LEN, exponential);
        }
        if stage_is_active(4, pass, count) {
            exponential = log.neg_ln();
        }
        if stage_is_active(3, pass, count) {
            log = split.log();
        }
        if stage_is_active(2, pass, count) {
            split = Split::of_complement(uniform);
        }
        if stage_is_active(1, pass, count) {
            uniform = signed_uniform(Words::load(isa.token(), rows, 0));
        }
        if stage_is_active(0, pass, count) {
            lanes.fill(isa, rows);
        }
    }
}
