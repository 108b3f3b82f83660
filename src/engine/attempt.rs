//! One attempt at a chunk of samples, in wide vectors.

use super::array::Array;
use super::constants::{CHUNK, ChunkBits, ConstantSource, Elements, mark};
use super::formula::{Formula, InputArray, Kind};
use super::input::{Attempt, Inputs, renewed};
use super::output::{Mode, Sample};
use crate::sequence::Sequences;
use crate::sequence::extra::{Extra, Form, Slot};
use crate::simd::{Aligned, InstructionSet, Lazy, Mask, Real, Vector, WIDEST, dispatch};

/// The inputs of a chunk, with a column for each.
pub type InputColumns<F> = Aligned<InputArray<F, [<F as Formula>::Real; CHUNK]>>;

#[inline(always)]
pub fn input_columns<F: Formula>() -> InputColumns<F> {
    Aligned(Array::from_fn(|_| [F::Real::default(); CHUNK]))
}

/// Where a fill's samples are among the words, and so which counter bits give their extra numbers.
#[derive(Clone, Copy)]
pub struct Places {
    /// The word of element `i` is at position `origin + stride * i`.
    pub origin: u64,
    pub stride: u64,
    pub first_attempt: u32,
}

impl Places {
    /// Those of the next samples of the `sequences`.
    #[inline(always)]
    pub fn next(sequences: &Sequences) -> Self {
        Self { origin: sequences.words.position(), stride: 1, first_attempt: 0 }
    }

    /// Writes the positions of the `elements` to the start of `out`.
    #[inline(always)]
    pub fn write_positions(self, elements: Elements, out: &mut [u64]) {
        let position = |element| self.origin.wrapping_add(self.stride.wrapping_mul(element as u64));
        match elements {
            Elements::Run { first, len } => {
                let mut next = position(first);
                for place in &mut out[..len] {
                    (*place, next) = (next, next.wrapping_add(self.stride));
                }
            }
            Elements::Listed(list) => {
                out.iter_mut().zip(list).for_each(|(place, &element)| *place = position(element))
            }
        }
    }
}

/// All that the attempts of one fill share.
pub struct Attempts<'a, F: Formula, C> {
    pub sequences: &'a mut Sequences,
    pub constants: &'a mut C,
    pub places: Places,
    pub scratch: &'a mut Scratch<F::Real>,
}

/// A column for the positions, and three for each slot of extra numbers. Only those that are used are
/// ever written.
pub struct Scratch<T> {
    positions: Lazy<[u64; CHUNK]>,
    slots: [[Lazy<[T; CHUNK]>; 3]; 3],
}

impl<T> Scratch<T> {
    #[inline(always)]
    pub fn new() -> Self {
        let slot = || [Lazy::new(), Lazy::new(), Lazy::new()];
        Self { positions: Lazy::new(), slots: [slot(), slot(), slot()] }
    }
}

impl<F: Formula, C: ConstantSource<F>> Attempts<'_, F, C> {
    /// Makes attempt `number` at the `elements`, and writes their samples to `out`. One that is rejected is
    /// 0, and has its bit set in the result.
    #[inline(never)]
    pub fn run<const IS_EXACT: bool>(
        &mut self,
        number: u32,
        elements: Elements,
        inputs: &mut InputColumns<F>,
        out: &mut [F::Sample],
        mode: Mode,
    ) -> ChunkBits {
        let Self { sequences, constants, places, scratch } = self;
        let (backend, places, len) = (sequences.recipe.backend, *places, out.len());
        // The last vector reads past the end, and has to find valid inputs there, which 0 is not.
        for column in inputs.0.as_mut() {
            column[len..len.next_multiple_of(WIDEST)].fill(F::Real::rounded(0.25));
        }
        constants.prepare(backend, elements);
        let constants = &**constants;
        let extras = &mut Extras { sequences, scratch, places, number, elements, holds: [None; 3] };
        dispatch!(backend, |isa| run_on::<_, F, IS_EXACT>(
            isa, constants, inputs, extras, out, mode
        ))
    }
}

#[inline(always)]
fn run_on<I: InstructionSet, F: Formula, const IS_EXACT: bool>(
    isa: I,
    constants: &impl ConstantSource<F>,
    Aligned(inputs): &InputColumns<F>,
    extras: &mut Extras<F::Real>,
    out: &mut [F::Sample],
    mode: Mode,
) -> ChunkBits {
    let (mut rejected, rejects) = ([0; _], const { matches!(F::KIND, Kind::Rejecting) });
    let needs_new_inputs = rejects && extras.number > 0;
    for at in (0..out.len().min(CHUNK)).step_by(<I::Wide<F::Real>>::LEN) {
        let attempt = &mut VectorAttempt::<I, F::Real, IS_EXACT> { isa, extras, at };
        let inputs = if needs_new_inputs {
            renewed::<F::Inputs, _>(attempt)
        } else {
            Array::from_fn(
                #[inline(always)]
                |i| Vector::load(isa, &inputs.as_ref()[i], at),
            )
        };
        let mut samples: I::Wide<F::Real> =
            F::sample(constants.load(isa, at), F::Inputs::from_array(inputs), attempt);
        if rejects {
            // Adding -0 changes nothing, not even the sign of a 0.
            let accepted = samples.eq(samples);
            samples = accepted.select(samples, -0.0);
            mark(&mut rejected, at, out.len(), (!accepted).bits());
        }
        F::Sample::write_part(samples, out, at, mode);
    }
    rejected
}

/// The extra numbers of one attempt at a chunk. When a vector first asks for some, they are made for the
/// whole chunk, in short loops that all formulas share.
struct Extras<'a, T> {
    sequences: &'a mut Sequences,
    scratch: &'a mut Scratch<T>,
    places: Places,
    number: u32,
    elements: Elements<'a>,
    /// What has been made for each slot.
    holds: [Option<Form>; 3],
}

impl<T: Real> Extras<'_, T> {
    #[cold]
    #[inline(never)]
    fn make(&mut self, slot: Slot, form: Form, count: usize) {
        let positions = self.scratch.positions.get_or_clear(|| [0; _]);
        self.places.write_positions(self.elements, positions);

        let mut columns: [&mut [T]; 3] = Default::default();
        let columns = &mut columns[..count.max(2)];
        for (column, room) in columns.iter_mut().zip(&mut self.scratch.slots[slot as usize]) {
            *column = room.get_or_clear(|| [T::default(); _]);
        }
        let (backend, bits) =
            (self.sequences.recipe.backend, self.sequences.attempt_bits(self.number));
        bits.write_words(backend, slot, positions, self.elements.len(), columns);
        form.apply::<T, T>(backend, self.elements.len(), &mut columns[..count]);
        self.holds[slot as usize] = Some(form);
    }
}

/// An attempt at the vector that starts `at` some element of a chunk.
struct VectorAttempt<'a, 'b, I, T, const IS_EXACT: bool> {
    isa: I,
    extras: &'a mut Extras<'b, T>,
    at: usize,
}

impl<V: Vector, const IS_EXACT: bool> Attempt<V>
    for VectorAttempt<'_, '_, V::Isa, V::Real, IS_EXACT>
{
    const EXACT: bool = IS_EXACT;

    #[inline(always)]
    fn extra<const N: usize>(&mut self, Extra(slot, form): Extra<N>) -> [V; N] {
        if self.extras.holds[slot as usize] != Some(form) {
            self.extras.make(slot, form, N);
        }
        let mut numbers = [V::splat(self.isa, V::Real::default()); N];
        for (number, column) in
            numbers.iter_mut().zip(&mut self.extras.scratch.slots[slot as usize])
        {
            *number = V::load(self.isa, column.get().expect("it has been made"), self.at);
        }
        numbers
    }
}
