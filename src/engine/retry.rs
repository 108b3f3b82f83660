//! Gathers the samples that a quick attempt rejected, and tries them again together.

use core::num::NonZero;

use super::attempt::Attempt;
use super::constants::{ConstantProvider, Elements};
use super::formula::Formula;
use super::job::Job;
use super::output::{Mode, Sample};
use super::variates::{Variate, Variates};
use crate::backend::{Backend, dispatch};
use crate::math::{InstructionSet, Vector, Words};
use crate::sequence::{CounterKey, Float};

/// Samples wait until there are this many, so that few vectors run half empty.
pub const MOST_WAITING: usize = 256;

/// With new variates an attempt succeeds more than half the time, so only a fault could take this many.
pub const MOST_ATTEMPTS: u32 = 1000;

/// The rejected samples: the element of each, and its variates.
#[repr(C, align(64))]
pub struct Rejected<T> {
    elements: [u64; MOST_WAITING],
    normals: [T; MOST_WAITING],
    uniforms: [T; MOST_WAITING],
    len: usize,
}

impl<T: Float> Rejected<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { elements: [0; _], normals: [T::default(); _], uniforms: [T::default(); _], len: 0 }
    }

    /// Adds the samples of an `attempt` from `start` on that have their bit set in `rejected`. The
    /// attempt's first sample is of element `first`.
    #[inline(always)]
    pub fn add<F: Formula<Real = T>>(
        &mut self,
        job: &mut Job<F, impl ConstantProvider<F>>,
        attempt: &Attempt<T>,
        first: usize,
        start: usize,
        rejected: u64,
    ) {
        if self.len + rejected.count_ones() as usize > MOST_WAITING {
            self.settle(job);
        }
        let (normals, uniforms, mut len) =
            (&attempt.normals[start..][..64], &attempt.of_words[start..][..64], self.len);
        for i in set_bits(rejected) {
            self.elements[len % MOST_WAITING] = (first + start + i) as u64;
            self.uniforms[len % MOST_WAITING] = uniforms[i];
            if F::VARIATE.uses_normals() {
                self.normals[len % MOST_WAITING] = normals[i];
            }
            len += 1;
        }
        self.len = len;
    }

    /// Finishes all these samples, by the attempts that `draw::one_sample` makes for one.
    #[inline(never)]
    pub fn settle<F: Formula<Real = T>>(&mut self, job: &mut Job<F, impl ConstantProvider<F>>) {
        let (backend, key, origin) = (job.backend, job.key, job.origin);
        let mut samples = [F::Sample::default(); MOST_WAITING];
        for number in 0..MOST_ATTEMPTS {
            if self.len == 0 {
                return;
            }
            if F::VARIATE.needs_renewal(number) {
                self.renew_variates(backend, F::VARIATE, key, origin, number);
            }
            let (len, step, mut kept) = (self.len, job.constants.capacity().min(MOST_WAITING), 0);
            for start in (0..len).step_by(step) {
                let elements = &self.elements[start..len.min(start + step)];
                let (samples, rejected) = (&mut samples[..elements.len()], &mut [0; _]);
                job.constants.select(backend, Elements::Listed(elements));
                let (normals, of_words, offsets) =
                    (&self.normals[start..], &self.uniforms[start..], &self.elements[start..]);
                let attempt = Attempt { normals, of_words, offsets, origin, key, number };
                attempt.run::<F, true>(
                    backend,
                    &job.constants,
                    (samples, Mode::Overwrite),
                    rejected,
                );

                let (out, first, mode) = (&mut *job.out, job.first, job.mode);
                for (&element, sample) in elements.iter().zip(&*samples) {
                    sample.write_to(&mut out[element as usize - first], mode);
                }
                // The next attempt has new variates, so only the elements have to move.
                for (at, &rejected) in
                    (start..).step_by(64).zip(&rejected[..samples.len().div_ceil(64)])
                {
                    for i in set_bits(rejected) {
                        self.elements[kept % MOST_WAITING] = self.elements[(at + i) % MOST_WAITING];
                        kept += 1;
                    }
                }
            }
            self.len = kept;
        }
        unreachable!("a sample was rejected for ever");
    }

    /// Replaces the variates by those of the thorough attempt `number`.
    #[inline(never)]
    fn renew_variates(
        &mut self,
        backend: Backend,
        variate: Variate,
        key: CounterKey,
        origin: u64,
        number: u32,
    ) {
        dispatch!(backend, |isa| self.renew_variates_on(isa, variate, key, origin, number));
    }

    #[inline(always)]
    fn renew_variates_on<I: InstructionSet>(
        &mut self,
        isa: I,
        variate: Variate,
        key: CounterKey,
        origin: u64,
        number: u32,
    ) {
        for at in (0..self.len.min(MOST_WAITING)).step_by(<I::Wide<T>>::LEN) {
            let offsets = Words::load(isa.token(), &self.elements, at);
            let positions = Words::add(offsets, Words::splat(isa.token(), origin));
            let (normal, uniform) =
                (<I::Wide<T>>::load(isa, &self.normals, at), Vector::load(isa, &self.uniforms, at));
            let variates =
                Variates::new(normal, uniform, key, positions, Some(number)).renewed(variate);
            variates.normal.store(&mut self.normals, at);
            variates.uniform.store(&mut self.uniforms, at);
        }
    }
}

/// The indices of the bits that are set in `word`.
#[inline(always)]
fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}
