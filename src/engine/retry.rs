//! Gathers the elements that still need a sample, and makes exact attempts at them together.

use core::num::NonZero;

use super::array::Array;
use super::attempt::{Attempts, InputColumns, input_columns};
use super::constants::{CHUNK, ChunkBits, ConstantSource, Elements};
use super::draw::draw_until_accepted;
use super::formula::Formula;
use super::input::{EXACT, attempt_until_accepted};
use super::output::{Mode, Output, Sample};
use crate::simd::{Scalar, Scalars};

/// Up to this many elements are quicker finished one by one than in a vector that is mostly empty.
const FEW: usize = 4;

/// Those elements, and their inputs. They wait until there is no room for more, so that few vectors run
/// half empty.
pub struct Queue<F: Formula> {
    inputs: InputColumns<F>,
    elements: [usize; CHUNK],
    len: usize,
}

impl<F: Formula> Queue<F> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { inputs: input_columns::<F>(), elements: [0; _], len: 0 }
    }

    pub fn has_room_for(&self, chosen: ChunkBits) -> bool {
        self.len + chosen.iter().map(|bits| bits.count_ones() as usize).sum::<usize>() <= CHUNK
    }

    /// Adds the `chosen` elements of the chunk that starts at element `first`, and has these `inputs`.
    #[inline]
    pub fn add(&mut self, first: usize, chosen: ChunkBits, inputs: &InputColumns<F>) {
        let mut len = self.len;
        for_each_set_bit(chosen, |index| {
            self.elements[len] = first + index;
            for (to, from) in self.inputs.0.as_mut().iter_mut().zip(inputs.0.as_ref()) {
                to[len] = from[index];
            }
            len += 1;
        });
        self.len = len;
    }

    /// Writes the samples of all the elements to their places in `out`.
    #[inline(never)]
    pub fn finish(
        &mut self,
        attempts: &mut Attempts<F, impl ConstantSource<F>>,
        out: &mut [F::Sample],
        mode: Mode,
    ) {
        let mut samples = None;
        attempt_until_accepted(attempts.places.first_attempt, |number| {
            if self.len <= FEW {
                self.finish_one_by_one(attempts, number, out, mode);
                return true;
            }
            let samples = samples.get_or_insert([F::Sample::default(); CHUNK]);
            let (elements, samples) = (&self.elements[..self.len], &mut samples[..self.len]);
            let rejected = attempts.run::<EXACT>(
                number,
                Elements::Listed(elements),
                &mut self.inputs,
                samples,
                Mode::Overwrite,
            );
            for (&element, sample) in elements.iter().zip(samples) {
                sample.write_to(&mut out[element], mode);
            }
            // The next attempt has new inputs, so only the elements have to move.
            self.len = 0;
            for_each_set_bit(rejected, |index| {
                self.elements[self.len] = self.elements[index];
                self.len += 1;
            });
            self.len == 0
        });
    }

    fn finish_one_by_one(
        &mut self,
        attempts: &mut Attempts<F, impl ConstantSource<F>>,
        first_attempt: u32,
        out: &mut [F::Sample],
        mode: Mode,
    ) {
        let elements = &self.elements[..core::mem::take(&mut self.len)];
        attempts.constants.prepare(attempts.sequences.recipe.backend, Elements::Listed(elements));
        for (index, &element) in elements.iter().enumerate() {
            let constants = attempts.constants.load::<Scalar<F::Real>>(Scalars, index);
            let constants = Array::from_fn(|k| constants.as_ref()[k].0);
            let (inputs, position) = (
                Array::from_fn(|i| self.inputs.0.as_ref()[i][index]),
                attempts.places.position(element),
            );
            let sample = draw_until_accepted::<F>(
                attempts.sequences,
                &constants,
                inputs,
                position,
                first_attempt,
            );
            F::Sample::of(sample).write_to(&mut out[element], mode);
        }
    }
}

#[inline(always)]
fn for_each_set_bit(bits: ChunkBits, mut visit: impl FnMut(usize)) {
    for (first, mut word) in (0..).step_by(64).zip(bits) {
        while let Some(left) = NonZero::new(word) {
            visit(first + left.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}
