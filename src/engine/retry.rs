//! Gathers the elements that still need a sample, and makes exact attempts at them together.

use core::num::NonZero;

use super::attempt::{Attempts, InputColumns, Places, input_columns};
use super::constants::{CHUNK, ChunkBits, ConstantSource, Elements};
use super::few::{FEW, write_few};
use super::formula::Formula;
use super::input::{EXACT, attempt_until_accepted};
use super::output::{Mode, Output};

/// Up to this many elements are quicker finished in registers than in wide vectors that are mostly empty.
const LAST_FEW: usize = FEW / 3;

/// The elements that still need a sample, and their inputs. They wait until there is no room for more,
/// so that few vectors run half empty.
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
        let mut samples = [F::Sample::default(); CHUNK];
        attempt_until_accepted(attempts.places.first_attempt, |number| {
            let (list, samples) = (&self.elements[..self.len], &mut samples[..self.len]);
            let (elements, mut rejected) = (Elements::Listed(list), [0; _]);
            if self.len <= LAST_FEW {
                let Attempts { sequences, constants, places, .. } = attempts;
                let few = (Places { first_attempt: number, ..*places }, elements);
                let columns = self.inputs.0.as_ref();
                write_few(sequences, *constants, few, columns, samples, Mode::Overwrite);
            } else {
                let inputs = &mut self.inputs;
                rejected =
                    attempts.run::<EXACT>(number, elements, inputs, samples, Mode::Overwrite);
            }
            for (&element, sample) in list.iter().zip(samples) {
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
