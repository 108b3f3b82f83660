//! Gathers the samples that a quick attempt rejected, and tries them again together.

use core::num::NonZero;

use super::attempt::Attempt;
use super::constants::{ConstantProvider, Elements};
use super::formula::Formula;
use super::job::Job;
use super::output::{Mode, Sample};
use super::variates::{Variate, Variates};
use crate::sequence::{CounterKey, Float};
use crate::simd::{Backend, InstructionSet, Vector, Words, dispatch};

/// With new variates an attempt succeeds more than half the time, so only a fault could take this many.
pub const MOST_ATTEMPTS: u32 = 1000;

/// Room for `N` rejected samples, which is a multiple of 64.
#[repr(C, align(64))]
pub struct RetrySpace<F: Formula, const N: usize> {
    elements: [u64; N],
    normals: [F::Real; N],
    uniforms: [F::Real; N],
    samples: [F::Sample; N],
}

impl<F: Formula, const N: usize> RetrySpace<F, N> {
    #[inline(always)]
    pub fn new() -> Self {
        let (variates, samples) = ([F::Real::default(); N], [F::Sample::default(); N]);
        Self { elements: [0; N], normals: variates, uniforms: variates, samples }
    }

    #[inline(always)]
    pub fn queue(&mut self) -> Rejected<'_, F> {
        let Self { elements, normals, uniforms, samples } = self;
        Rejected { elements, normals, uniforms, samples, len: 0 }
    }
}

/// The rejected samples: the element of each, and its variates. They wait until there is no room for more,
/// so that few vectors run half empty.
pub struct Rejected<'a, F: Formula> {
    elements: &'a mut [u64],
    normals: &'a mut [F::Real],
    uniforms: &'a mut [F::Real],
    /// What an attempt made of them.
    samples: &'a mut [F::Sample],
    len: usize,
}

impl<T: Float, F: Formula<Real = T>> Rejected<'_, F> {
    /// Adds the samples of an `attempt` from `start` on that have their bit set in `rejected`. The
    /// attempt's first sample is of element `first`.
    #[inline(always)]
    pub fn add(
        &mut self,
        job: &mut Job<F, impl ConstantProvider<F>>,
        attempt: &Attempt<T>,
        first: usize,
        start: usize,
        rejected: u64,
    ) {
        let count = rejected.count_ones() as usize;
        if self.len + count > self.elements.len() {
            self.settle(job);
        }
        let (normals, uniforms) =
            (&attempt.normals[start..][..64], &attempt.of_words[start..][..64]);
        let room = self.len..self.len + count;
        let places = self.elements[room.clone()]
            .iter_mut()
            .zip(&mut self.normals[room.clone()])
            .zip(&mut self.uniforms[room]);
        for (((element, normal), uniform), i) in places.zip(set_bits(rejected)) {
            (*element, *uniform) = ((first + start + i) as u64, uniforms[i]);
            if F::VARIATE.uses_normals() {
                *normal = normals[i];
            }
        }
        self.len += count;
    }

    /// Finishes all these samples, by the attempts that `draw::one_sample` makes for one.
    #[inline(never)]
    pub fn settle(&mut self, job: &mut Job<F, impl ConstantProvider<F>>) {
        let (backend, key, origin) = (job.backend, job.key, job.origin);
        for number in 0..MOST_ATTEMPTS {
            if self.len == 0 {
                return;
            }
            if F::VARIATE.needs_renewal(number) {
                let (len, variates) = (self.len, [&mut *self.normals, self.uniforms]);
                let renewal = Renewal { variate: F::VARIATE, key, origin, number };
                renewal.run(backend, self.elements, len, variates);
            }
            let (len, step, mut kept) = (self.len, job.constants.capacity().min(self.len), 0);
            for start in (0..len).step_by(step) {
                let elements = &self.elements[start..len.min(start + step)];
                let (samples, rejected) = (&mut self.samples[..elements.len()], &mut [0; _]);
                let constants = job.constants.select(backend, Elements::Listed(elements));
                let (normals, of_words, offsets) =
                    (&self.normals[start..], &self.uniforms[start..], &self.elements[start..]);
                let attempt = Attempt { normals, of_words, offsets, origin, key, number };
                attempt.run::<F, true>(backend, constants, (samples, Mode::Overwrite), rejected);

                let (out, first, mode) = (&mut *job.out, job.first, job.mode);
                for (&element, sample) in elements.iter().zip(&*samples) {
                    sample.write_to(&mut out[element as usize - first], mode);
                }
                // The next attempt has new variates, so only the elements have to move.
                for (at, &rejected) in
                    (start..).step_by(64).zip(&rejected[..samples.len().div_ceil(64)])
                {
                    for i in set_bits(rejected) {
                        self.elements[kept] = self.elements[at + i];
                        kept += 1;
                    }
                }
            }
            self.len = kept;
        }
        unreachable!("a sample was rejected for ever");
    }
}

/// Makes the variates of the thorough attempt `number`. One copy of it serves every formula.
#[derive(Clone, Copy)]
struct Renewal {
    variate: Variate,
    key: CounterKey,
    origin: u64,
    number: u32,
}

impl Renewal {
    /// Replaces the normals and the uniforms of the first `len` of the `elements`.
    #[inline(never)]
    fn run<T: Float>(
        self,
        backend: Backend,
        elements: &[u64],
        len: usize,
        variates: [&mut [T]; 2],
    ) {
        dispatch!(backend, |isa| self.run_on(isa, elements, len, variates));
    }

    #[inline(always)]
    fn run_on<I: InstructionSet, T: Float>(
        self,
        isa: I,
        elements: &[u64],
        len: usize,
        [normals, uniforms]: [&mut [T]; 2],
    ) {
        let Self { variate, key, origin, number } = self;
        for at in (0..len).step_by(<I::Wide<T>>::LEN) {
            let offsets = Words::load(isa.token(), elements, at);
            let positions = Words::add(offsets, Words::splat(isa.token(), origin));
            let (normal, uniform) =
                (<I::Wide<T>>::load(isa, normals, at), Vector::load(isa, uniforms, at));
            let variates =
                Variates::new(normal, uniform, key, positions, Some(number)).renewed(variate);
            variates.normal.store(normals, at);
            variates.uniform.store(uniforms, at);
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
