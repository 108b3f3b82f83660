//! The one loop that runs a formula over many samples.

use super::constants::LoopConstants;
use super::formula::Formula;
use super::output::{Mode, Sample};
use super::variates::{Variate, Variates};
use crate::sequence::{CounterKey, Float};
use crate::simd::{Backend, InstructionSet, Mask, Pair, Vector, Words, dispatch};

/// The most samples in one attempt.
pub const MOST_SAMPLES: usize = 1024;

/// A bit for each sample of an attempt.
pub type SampleBits = [u64; MOST_SAMPLES / 64];

/// The random numbers for one attempt at some samples. Each slice goes on to a multiple of 64. A
/// formula with one variate finds it in both `normals` and `of_words`.
#[derive(Clone, Copy)]
pub struct Attempt<'a, T> {
    pub normals: &'a [T],
    pub of_words: &'a [T],
    /// A sample's position among the words is `origin` plus its entry here.
    pub offsets: &'a [u64],
    pub origin: u64,
    pub key: CounterKey,
    /// The quick attempt and the first thorough one are both number 0.
    pub number: u32,
}

impl<T: Float> Attempt<'_, T> {
    /// Writes the samples to `out`. One that is rejected is 0, and gets its bit set in `rejected`.
    #[inline(never)]
    pub fn run<F: Formula<Real = T>, const THOROUGH: bool>(
        &self,
        backend: Backend,
        constants: impl LoopConstants<F>,
        (out, mode): (&mut [F::Sample], Mode),
        rejected: &mut SampleBits,
    ) {
        dispatch!(backend, |isa| self
            .run_on::<_, F, _, THOROUGH>(isa, constants, out, mode, rejected));
    }

    #[inline(always)]
    fn run_on<
        I: InstructionSet,
        F: Formula<Real = T>,
        C: LoopConstants<F>,
        const THOROUGH: bool,
    >(
        &self,
        isa: I,
        constants: C,
        out: &mut [F::Sample],
        mode: Mode,
        rejected: &mut SampleBits,
    ) {
        let (this, mut at) = (*self, 0);
        if const { I::MANY_REGISTERS && C::SHARED && !F::EXTRA_BITS && !F::INLINE } {
            // Such a formula is one long chain with little to keep, so twice as many fit side by side.
            while at + 2 * <I::Wide<T>>::LEN <= out.len() {
                let samples: Pair<I::Wide<T>> = this.samples(isa, constants, at, false);
                F::Sample::write_vector(samples, out, at, mode);
                at += 2 * <I::Wide<T>>::LEN;
            }
        }
        while at < out.len() {
            let mut samples: I::Wide<T> = this.samples(isa, constants, at, THOROUGH);
            if const { F::REJECTS } {
                // Adding -0 changes nothing, not even the sign of a 0.
                let accepted = samples.eq(samples);
                samples = accepted.select(samples, -0.0);
                let in_use = u64::MAX >> (at + 64).saturating_sub(out.len());
                rejected[at / 64] |= ((!accepted).bits() & in_use) << (at % 64);
            }
            F::Sample::write_what_fits(samples, out, at, mode);
            at += <I::Wide<T>>::LEN;
        }
    }

    #[inline(always)]
    fn samples<V: Vector<Real = T>, F: Formula<Real = T>>(
        self,
        isa: V::Isa,
        constants: impl LoopConstants<F>,
        at: usize,
        thorough: bool,
    ) -> V {
        let mut positions = V::Words::splat(isa.token(), self.origin);
        if const { F::EXTRA_BITS } {
            positions = positions.add(Words::load(isa.token(), self.offsets, at));
        }
        let of_word = V::load(isa, self.of_words, at);
        let takes_two = const { F::REJECTS || matches!(F::VARIATE, Variate::NormalAndUniform) };
        let normal = if takes_two { V::load(isa, self.normals, at) } else { of_word };
        let attempt = thorough.then_some(self.number);
        F::sample(
            constants.at(isa, at),
            Variates::new(normal, of_word, self.key, positions, attempt),
        )
    }
}
