//! A few samples of a formula, one register at a time. None waits in a queue: a register gets exact attempts
//! until each of its elements has a sample.

use super::array::Array;
use super::attempt::Places;
use super::constants::{ConstantSource, Elements};
use super::formula::{Formula, InputArray, Kind, REJECTED};
use super::input::{Attempt, EXACT, Inputs, attempt_until_accepted, renewed};
use super::output::{Mode, Sample};
use crate::sequence::Sequences;
use crate::sequence::extra::Extra;
use crate::simd::{
    InstructionSet, Mask, Real, Vector, WIDEST_REGISTER, Words, dispatch, out_of_line,
};

/// Up to this many samples are few.
pub const FEW: usize = 24;

/// Writes the samples of a few `elements` to `out`. Their inputs are at the start of the `columns`.
#[inline(always)]
pub fn write_few<F: Formula>(
    sequences: &mut Sequences,
    constants: &mut impl ConstantSource<F>,
    (places, elements): (Places, Elements),
    columns: &[impl AsRef<[F::Real]>],
    out: &mut [F::Sample],
    mode: Mode,
) {
    constants.prepare(sequences.recipe.backend, elements);
    dispatch!(sequences.recipe.backend, |isa| {
        let number = places.first_attempt;
        let attempt = RegisterAttempt { isa, sequences, places, elements, at: 0, number };
        write_registers(attempt, constants, columns, out, mode)
    });
}

#[inline(always)]
fn write_registers<F: Formula, I: InstructionSet>(
    mut attempt: RegisterAttempt<I>,
    constants: &impl ConstantSource<F>,
    columns: &[impl AsRef<[F::Real]>],
    out: &mut [F::Sample],
    mode: Mode,
) {
    let isa = attempt.isa;
    for at in (0..out.len()).step_by(<I::Register<F::Real>>::LEN) {
        attempt.at = at;
        let inputs = Array::from_fn(
            #[inline(always)]
            |i| Vector::load_part(isa, &columns[i].as_ref()[..out.len()], at),
        );
        let samples: I::Register<F::Real> =
            until_accepted::<F, _>(&mut attempt, constants.load(isa, at), inputs);
        F::Sample::write_part(samples, out, at, mode);
    }
}

#[inline(always)]
fn until_accepted<F: Formula, V: Vector<Real = F::Real>>(
    attempt: &mut RegisterAttempt<V::Isa>,
    constants: F::Constants<V>,
    first_inputs: InputArray<F, V>,
) -> V {
    if const { !matches!(F::KIND, Kind::Rejecting) } {
        return F::sample(constants, F::Inputs::from_array(first_inputs), attempt);
    }
    let mut samples = V::splat(attempt.isa, V::Real::rounded(REJECTED));
    let wanted = V::LEN.min(attempt.elements.len() - attempt.at);
    attempt_until_accepted(
        attempt.places.first_attempt,
        #[inline(always)]
        |number| {
            attempt.number = number;
            // In line, a division might be moved out of this loop and ahead of its guard, and trap.
            let new = out_of_line(
                attempt.isa,
                #[inline(always)]
                || {
                    let inputs =
                        if number > 0 { renewed::<F::Inputs, V>(attempt) } else { first_inputs };
                    F::sample(constants, F::Inputs::from_array(inputs), attempt)
                },
            );
            // Only a rejected sample, which is NaN, differs from itself.
            samples = samples.eq(samples).select(samples, new);
            samples.eq(samples).bits().trailing_ones() as usize >= wanted
        },
    );
    samples
}

/// An attempt at the register that starts `at` one of a few `elements`.
struct RegisterAttempt<'a, I> {
    isa: I,
    sequences: &'a mut Sequences,
    places: Places,
    elements: Elements<'a>,
    at: usize,
    number: u32,
}

impl<V: Vector> Attempt<V> for RegisterAttempt<'_, V::Isa> {
    const EXACT: bool = EXACT;

    #[inline(always)]
    fn extra<const N: usize>(&mut self, Extra(slot, form): Extra<N>) -> [V; N] {
        let (isa, mut positions) = (self.isa, [0; FEW.next_multiple_of(WIDEST_REGISTER)]);
        self.places.write_positions(self.elements, &mut positions);
        let positions = Words::load(isa.token(), &positions, self.at);
        let words = self.sequences.attempt_bits(self.number).words(isa.token(), slot, positions);
        let numbers = form.of([V::round_words(isa, words[0]), V::round_words(isa, words[1])]);
        *numbers.first_chunk().expect("a form has at most three numbers")
    }
}
