//! Gathers the samples that a first, quick attempt rejected, and tries them again together.

use super::constants::Constants;
use super::formula::Formula;
use super::job::Job;
use super::output::Sample;
use super::variates::Variates;
use crate::backend::{Backend, dispatch};
use crate::math::{InstructionSet, Mask, Real, Vector, Words};

const CAPACITY: usize = 256;

/// No attempt is rejected even half the time, so only a fault could take this many.
pub const MOST_ATTEMPTS: u32 = 1000;

/// The rejected samples: where each belongs, and what it took from the sequences.
#[repr(C, align(64))]
pub struct Rejected<T> {
    elements: [usize; CAPACITY],
    normals: [T; CAPACITY],
    uniforms: [T; CAPACITY],
    len: usize,
}

impl<T: Real> Rejected<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            elements: [0; _],
            normals: [T::default(); _],
            uniforms: [T::rounded(0.25); _],
            len: 0,
        }
    }

    /// Whether 64 more would fit. Samples wait until then, so that few vectors run half empty.
    #[inline(always)]
    pub fn has_room(&self) -> bool {
        self.len + 64 <= CAPACITY
    }

    /// Adds element `first + i`, with its uniform and any normal, for each bit `i` of `rejected`.
    #[inline(always)]
    pub fn add(&mut self, mut rejected: u64, first: usize, normals: Option<&[T]>, uniforms: &[T]) {
        let (mut len, normals, uniforms) =
            (self.len, normals.map(|all| &all[..64]), &uniforms[..64]);
        while rejected != 0 {
            let i = rejected.trailing_zeros() as usize;
            self.elements[len % CAPACITY] = first + i;
            self.uniforms[len % CAPACITY] = uniforms[i];
            if let Some(normals) = normals {
                self.normals[len % CAPACITY] = normals[i];
            }
            len += 1;
            rejected &= rejected - 1;
        }
        self.len = len;
    }

    /// Finishes all these samples.
    #[inline(never)]
    pub fn settle<F: Formula<Real = T>, C: Constants<F>>(
        &mut self,
        backend: Backend,
        job: &mut Job<F, C>,
    ) {
        for attempt in 0..MOST_ATTEMPTS {
            if self.len == 0 {
                return;
            }
            let (rejected, job) = (&mut *self, &mut *job);
            dispatch!(backend, |isa| rejected.attempt(isa, job, attempt));
        }
        unreachable!("a sample was rejected for ever");
    }

    /// Writes the samples that `attempt` accepts, and keeps the others.
    #[inline(always)]
    fn attempt<I: InstructionSet, F: Formula<Real = T>, C: Constants<F>>(
        &mut self,
        isa: I,
        job: &mut Job<F, C>,
        attempt: u32,
    ) {
        let (len, width) = (self.len, <I::Wide<T>>::LEN);
        // Unused places in the last vector repeat a sample, so that they have valid parameters.
        let repeated = self.elements[0];
        self.elements[len..len.next_multiple_of(width)].fill(repeated);
        let (mut results, mut rejected) = ([T::default(); CAPACITY], [0_u64; CAPACITY / 64]);
        for at in (0..len).step_by(width) {
            let samples: I::Wide<T> = self.samples(isa, job, attempt, at);
            let accepted = samples.eq(samples);
            rejected[at / 64] |= (!accepted).bits() << (at % 64);
            accepted.select(samples, -0.0).store(&mut results, at);
        }

        // A rejected sample writes -0, which adds nothing and is overwritten later.
        for (element, &result) in self.elements[..len].iter().zip(&results) {
            F::Sample::of(result).write_to(&mut job.out[element - job.first], job.mode);
        }
        // Only attempt 0 reads the normals and the uniforms, so they need not move.
        self.len = 0;
        for (at, mut rejected) in (0..len).step_by(64).zip(rejected) {
            rejected &= u64::MAX >> (at + 64).saturating_sub(len);
            while rejected != 0 {
                self.elements[self.len] = self.elements[at + rejected.trailing_zeros() as usize];
                self.len += 1;
                rejected &= rejected - 1;
            }
        }
    }

    #[inline(always)]
    fn samples<V: Vector<Real = T>, F: Formula<Real = T>, C: Constants<F>>(
        &self,
        isa: V::Isa,
        job: &Job<F, C>,
        attempt: u32,
        at: usize,
    ) -> V {
        let (token, elements) = (isa.token(), &self.elements[at..at + V::LEN]);
        let mut positions = [0; 64];
        for (position, &element) in positions.iter_mut().zip(elements) {
            *position = job.origin.wrapping_add(element as u64);
        }
        let (normal, uniform) = (V::load(isa, &self.normals, at), V::load(isa, &self.uniforms, at));
        let variates = Variates::new(normal, uniform, job.key, Words::load(token, &positions, 0));
        F::sample(job.constants.listed(isa, elements), variates.thorough(F::VARIATE, attempt))
    }
}
