//! The one loop that runs a formula over many samples.

use super::constants::Constants;
use super::formula::Formula;
use super::output::{Mode, Sample};
use super::variates::Variates;
use crate::backend::{Backend, dispatch};
use crate::math::{InstructionSet, Mask, Vector, Words};
use crate::sequence::{CounterKey, Float};

/// The most samples in one attempt.
pub const MOST_SAMPLES: usize = 1024;

/// A bit for each sample of an attempt.
pub type SampleBits = [u64; MOST_SAMPLES / 64];

/// The random numbers for one attempt at some samples. Each slice goes on to a multiple of 64.
pub struct Attempt<'a, T> {
    pub normals: &'a [T],
    pub of_words: &'a [T],
    /// A sample's position among the words is `origin` plus its entry here.
    pub offsets: &'a [u64],
    pub origin: u64,
    pub key: CounterKey,
    /// `None` is the quick attempt, and the thorough ones count from 0.
    pub number: Option<u32>,
}

impl<T: Float> Attempt<'_, T> {
    /// Writes the samples to `out`. One that is rejected is 0, and gets its bit set in `rejected`.
    #[inline(never)]
    pub fn run<F: Formula<Real = T>>(
        &self,
        backend: Backend,
        constants: &impl Constants<F>,
        (out, mode): (&mut [F::Sample], Mode),
        rejected: &mut SampleBits,
    ) {
        dispatch!(backend, |isa| self.run_on(isa, constants, out, mode, rejected));
    }

    #[inline(always)]
    fn run_on<I: InstructionSet, F: Formula<Real = T>>(
        &self,
        isa: I,
        constants: &impl Constants<F>,
        out: &mut [F::Sample],
        mode: Mode,
        rejected: &mut SampleBits,
    ) {
        let Self { normals, of_words, offsets, origin, key, number } = *self;
        let (token, mut at) = (isa.token(), 0);
        while at < out.len() {
            let mut positions = Words::splat(token, origin);
            if const { F::EXTRA_BITS } {
                positions = Words::add(positions, Words::load(token, offsets, at));
            }
            let of_word = <I::Wide<T>>::load(
                isa,
                if F::VARIATE.uses_words() { of_words } else { normals },
                at,
            );
            let normal = if F::REJECTS { Vector::load(isa, normals, at) } else { of_word };
            let number = if F::REJECTS { number } else { None };
            let mut samples = F::sample(
                constants.at(isa, at),
                Variates::new(normal, of_word, key, positions, number),
            );
            if const { F::REJECTS } {
                // Adding -0 changes nothing, not even the sign of a 0.
                let accepted = samples.eq(samples);
                samples = accepted.select(samples, -0.0);
                rejected[at / 64] |= (!accepted).bits() << (at % 64);
            }
            F::Sample::write_what_fits(samples, out, at, mode);
            at += <I::Wide<T>>::LEN;
        }
    }
}

/// Visits the indices below `len` of the bits that are set.
#[inline(always)]
pub fn for_each_set(bits: &SampleBits, len: usize, mut visit: impl FnMut(usize)) {
    for (first, &word) in (0..len).step_by(64).zip(bits) {
        let mut word = word & u64::MAX >> (first + 64).saturating_sub(len);
        while word != 0 {
            visit(first + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
