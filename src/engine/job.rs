//! One fill, and how a vector of variates becomes its samples.

use super::constants::Constants;
use super::formula::Formula;
use super::output::{Mode, Sample};
use super::variates::Variates;
use crate::math::Vector;
use crate::sequence::{CounterKey, Receiver};

/// What one fill is to do, and with what.
pub(super) struct Job<'a, F: Formula, C> {
    pub constants: &'a C,
    pub key: CounterKey,
    /// The position that the word of element 0 has, or would have had.
    pub origin: u64,
    /// The element that `out` starts at.
    pub first: usize,
    pub out: &'a mut [F::Sample],
    pub mode: Mode,
}

/// Turns the variates of a part of a job into its samples, as a kernel makes them.
pub(super) struct Fused<'a, F: Formula, C> {
    pub constants: C,
    pub first: usize,
    pub out: &'a mut [F::Sample],
    pub mode: Mode,
}

impl<F: Formula, C: Constants<F>> Fused<'_, F, C> {
    /// Writes the first `len` samples, from `variates(index, count)`.
    #[inline(always)]
    pub fn receive_part<V: Vector<Real = F::Real>>(
        &mut self,
        len: usize,
        variates: impl Fn(usize, usize) -> V,
    ) {
        for index in (0..len).step_by(V::LEN) {
            let samples = self.samples(index, variates(index, V::LEN));
            F::Sample::write_what_fits(samples, &mut self.out[..len], index, self.mode);
        }
    }

    #[inline(always)]
    fn samples<V: Vector<Real = F::Real>>(&self, index: usize, variates: V) -> V {
        F::sample(
            self.constants.starting_at(variates.isa(), self.first + index),
            Variates::only(variates),
        )
    }
}

impl<F: Formula, C: Constants<F>> Receiver<F::Real> for Fused<'_, F, C> {
    #[inline(always)]
    fn receive<V: Vector<Real = F::Real>>(&mut self, index: usize, variates: V) {
        F::Sample::write_vector(self.samples(index, variates), self.out, index, self.mode);
    }
}
