//! Turns words into signed uniforms or standard exponentials. Whole batches are turned as the lanes make
//! them: the lanes mostly wait on themselves, which leaves time for that.

use super::cursor::Cursor;
use super::key::Source;
use super::lanes::{Lanes, Xoshiro};
use super::receiver::Receiver;
use crate::backend::dispatch;
use crate::copy::padded;
use crate::math::{InstructionSet, Log, Real, Vector, Words, signed_uniform, standard_exponential};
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
            if let Some((lanes, count)) = words.lend_lanes(source, len - done) {
                self.stream(isa, lanes, count, &mut &mut out[done..]);
                done += count;
                continue;
            }
            let (buffered, width) = (words.peek(source), <I::Wide<T>>::LEN);
            let count = buffered.len().min(len - done);
            for at in (0..count).step_by(width) {
                let words = Words::load(isa.token(), padded(buffered, at, width, &mut None), 0);
                self.of::<I::Wide<T>>(words).store(out, done + at);
            }
            words.skip(count as u64);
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
        if const { <I::Wide<T>>::LEN < 8 } {
            let mut row = [0; 8];
            for first in (0..len).step_by(8) {
                lanes.fill(isa, &mut row);
                for at in (0..8).step_by(<I::Wide<T>>::LEN) {
                    let words = Words::load(isa.token(), &row, at);
                    receiver.receive(first + at, self.of::<I::Wide<T>>(words));
                }
            }
        } else if self == Self::Uniform {
            let mut rows = Rows::new(isa, lanes);
            for first in (0..len).step_by(<I::Wide<T>>::LEN) {
                receiver.receive(first, rows.next::<I::Wide<T>>());
            }
            rows.finish(lanes);
        } else {
            exponentials::<I::Wide<T>>(isa, lanes, len, receiver);
        }
    }
}

/// A pipeline like Box-Muller's, of four stages.
#[inline(always)]
fn exponentials<V: Vector>(
    isa: V::Isa,
    lanes: &mut Lanes,
    len: usize,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (mut rows, count) = (Rows::new(isa, lanes), len / V::LEN);
    let blank = V::splat(isa, V::Real::rounded(0.25));
    let (mut uniform, mut log, mut exponential) = (blank, Log { q: blank, octaves: blank }, blank);
    for pass in 0..count + 3 {
        if stage_is_active(3, pass, count) {
            receiver.receive((pass - 3) * V::LEN, exponential);
        }
        if stage_is_active(2, pass, count) {
            exponential = log.neg_ln();
        }
        if stage_is_active(1, pass, count) {
            log = Log::of_complement(uniform);
        }
        if stage_is_active(0, pass, count) {
            uniform = rows.next();
        }
    }
    rows.finish(lanes);
}

/// All eight lanes, in as many registers as that takes.
struct Rows<I: InstructionSet> {
    /// Only as many as hold eight lanes are used.
    parts: [Xoshiro<I::Words>; 4],
}

impl<I: InstructionSet> Rows<I> {
    const PARTS: usize = if I::Words::LEN > 1 { 8 / I::Words::LEN } else { 0 };

    #[inline(always)]
    fn new(isa: I, lanes: &Lanes) -> Self {
        let mut parts = [Xoshiro::load(isa.token(), lanes, 0); 4];
        for (i, part) in parts[..Self::PARTS].iter_mut().enumerate() {
            *part = Xoshiro::load(isa.token(), lanes, i * I::Words::LEN);
        }
        Self { parts }
    }

    /// The signed uniforms of the next rows.
    #[inline(always)]
    fn next<V: Vector<Isa = I>>(&mut self) -> V {
        signed_uniform(Words::from_registers(
            0,
            #[inline(always)]
            |at| self.parts[at % 8 / I::Words::LEN].next(),
        ))
    }

    #[inline(always)]
    fn finish(self, lanes: &mut Lanes) {
        for (i, part) in self.parts[..Self::PARTS].iter().enumerate() {
            part.store(lanes, i * I::Words::LEN);
        }
    }
}
