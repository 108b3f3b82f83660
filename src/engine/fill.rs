//! Fills a slice with the samples of a formula.

use super::array::{Array, splat_each};
use super::attempt::{Attempts, Places, Scratch, input_columns};
use super::constants::{CHUNK, ConstantSource, Elements, SetUpByChunk, SetUpOnLoad, Shared};
use super::few::{FEW, write_few};
use super::formula::{Formula, InputArray, Kind};
use super::input::{Inputs, QUICK};
use super::output::{Mode, Output, Sample};
use super::parameters::Parameters;
use super::retry::Queue;
use crate::method::receiver::Receiver;
use crate::sequence::{HasNormals, Sequences};
use crate::simd::{Aligned, Lazy, Vector, dispatch};

/// Writes the next samples to `out`, all with the same `constants`.
#[inline(never)]
pub fn fill_shared<F: Formula>(
    sequences: &mut Sequences,
    constants: &F::Constants<F::Real>,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let places = Places::next(sequences);
    fill::<F>(sequences, &mut Shared(*constants), places, &write_next_inputs::<F>, out, mode);
}

/// Writes samples to `out`, which holds the elements of the `parameters` from `start` on.
#[inline(never)]
pub fn fill_per_element<F: Formula>(
    sequences: &mut Sequences,
    (parameters, start): (&Parameters<F>, usize),
    places: Places,
    write_inputs: &WriteInputs<F>,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let on_load = &mut SetUpOnLoad { parameters, start, run_start: 0 };
    if const { matches!(F::KIND, Kind::Cheap) } {
        fill(sequences, on_load, places, write_inputs, out, mode);
    } else if out.len() <= FEW {
        let mut inputs = InputArray::<F, _>::from_fn(|_| [F::Real::default(); FEW]);
        for (input, column) in inputs.as_mut().iter_mut().enumerate() {
            write_inputs(sequences, input, 0, &mut column[..out.len()]);
        }
        let few = (places, Elements::Run { first: 0, len: out.len() });
        write_few(sequences, on_load, few, inputs.as_ref(), out, mode);
    } else {
        let Aligned(groups) = &mut Aligned([Array::from_fn(|_| [F::Real::default(); _]); _]);
        let constants = &mut SetUpByChunk { parameters, start, groups };
        fill(sequences, constants, places, write_inputs, out, mode);
    }
}

/// `write_inputs(sequences, input, first, column)` overwrites `column` with input number `input` of the
/// elements from `first` on.
pub type WriteInputs<'a, F> =
    dyn Fn(&mut Sequences, usize, usize, &mut [<F as Formula>::Real]) + 'a;

pub fn write_next_inputs<F: Formula>(
    sequences: &mut Sequences,
    input: usize,
    _first: usize,
    column: &mut [F::Real],
) {
    let (recipe, normals, words) = F::Real::cursors(sequences);
    match F::Inputs::WORD {
        Some(word_as) if input > 0 || !F::Inputs::NORMAL => words.fill_as(recipe, word_as, column),
        _ => normals.fill(recipe, column),
    }
}

/// Writes samples to `out` chunk by chunk. Each chunk gets its inputs, and then a quick attempt. The
/// elements that this leaves wait in a queue for exact ones.
#[inline(never)]
fn fill<F: Formula>(
    sequences: &mut Sequences,
    constants: &mut impl ConstantSource<F>,
    places: Places,
    write_inputs: &WriteInputs<F>,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let backend = sequences.recipe.backend;
    let attempts =
        &mut Attempts::<F, _> { sequences, constants, places, scratch: &mut Scratch::new() };
    let (inputs, mut queue) = (&mut input_columns::<F>(), Lazy::new());
    for first in (0..out.len()).step_by(CHUNK) {
        let len = CHUNK.min(out.len() - first);
        let chunk = &mut out[first..first + len];
        for (input, column) in inputs.0.as_mut().iter_mut().enumerate() {
            write_inputs(attempts.sequences, input, first, &mut column[..len]);
        }
        let unfinished =
            if let Some(with_work) = attempts.constants.sparse_elements(backend, first, len) {
                chunk.iter_mut().for_each(|place| F::Sample::default().write_to(place, mode));
                with_work
            } else {
                attempts.run::<QUICK>(
                    places.first_attempt,
                    Elements::Run { first, len },
                    inputs,
                    chunk,
                    mode,
                )
            };
        if const { matches!(F::KIND, Kind::Rejecting) } && unfinished != [0; _] {
            let queue = queue.get_or_clear(Queue::<F>::new);
            if !queue.has_room_for(unfinished) {
                queue.finish(attempts, out, mode);
            }
            queue.add(first, unfinished, inputs);
        }
    }
    if const { matches!(F::KIND, Kind::Rejecting) }
        && let Some(queue) = queue.get()
    {
        queue.finish(attempts, out, mode);
    }
}

/// Writes the next samples of a cheap formula to `out`. A second pass over their inputs would cost more
/// than the formula does, so the kernel that makes those runs it.
#[inline(never)]
pub fn fill_in_one_pass<F: Formula>(
    sequences: &mut Sequences,
    constants: &F::Constants<F::Real>,
    out: &mut [F::Sample],
    mode: Mode,
) {
    dispatch!(sequences.recipe.backend, |isa| {
        let ((recipe, normals, words), len) = (F::Real::cursors(sequences), out.len());
        let writer = &mut Writer::<F> { constants: *constants, out, mode };
        if const { F::Inputs::NORMAL } {
            normals.stream_normals(isa, recipe, len, writer);
        } else if let Some(word_as) = F::Inputs::WORD {
            words.stream_words(isa, recipe, word_as, len, writer);
        }
    });
}

/// Turns inputs into samples, and writes those.
struct Writer<'a, F: Formula> {
    constants: F::Constants<F::Real>,
    out: &'a mut [F::Sample],
    mode: Mode,
}

impl<F: Formula> Writer<'_, F> {
    #[inline(always)]
    fn samples<V: Vector<Real = F::Real>>(&self, input: V) -> V {
        let inputs = Array::from_fn(
            #[inline(always)]
            |_| input,
        );
        F::sample(
            splat_each(input.isa(), self.constants.as_ref()),
            F::Inputs::from_array(inputs),
            &mut (),
        )
    }
}

impl<F: Formula> Receiver<F::Real> for Writer<'_, F> {
    #[inline(always)]
    fn receive<V: Vector<Real = F::Real>>(&mut self, index: usize, inputs: V) {
        F::Sample::write_vector(self.samples(inputs), self.out, index, self.mode);
    }

    #[inline(always)]
    fn receive_part<V: Vector<Real = F::Real>>(&mut self, index: usize, end: usize, inputs: V) {
        F::Sample::write_part(self.samples(inputs), &mut self.out[..end], index, self.mode);
    }
}
