//! One sample of a formula, in scalar code.

use super::array::{Array, splat_each};
use super::constants::set_up_one;
use super::formula::{Formula, InputArray, Kind};
use super::input::{Attempt, EXACT, Inputs, QUICK, attempt_until_accepted, renewed};
use super::output::Sample;
use super::parameters::Parameters;
use crate::math::signed_uniform;
use crate::sequence::extra::Extra;
use crate::sequence::{HasNormals, Sequences, WordAs};
use crate::simd::{InstructionSet, Scalar, Scalars, Vector, dispatch};

/// The next sample. A cheap formula runs in the caller's own code, and any other has the backend's
/// multiply-add.
#[inline(always)]
pub fn draw<F: Formula>(sequences: &mut Sequences, constants: &F::Constants<F::Real>) -> F::Sample {
    F::Sample::of(if const { matches!(F::KIND, Kind::Cheap) } {
        draw_on::<F, _>(Scalars, sequences, constants)
    } else {
        dispatch!(sequences.recipe.backend, for_one, |isa| draw_on::<F, _>(
            isa, sequences, constants
        ))
    })
}

/// The same, with the `parameters` of one `element`.
#[inline(always)]
pub fn set_up_and_draw<F: Formula>(
    sequences: &mut Sequences,
    parameters: &Parameters<F>,
    element: usize,
) -> F::Sample {
    if const { matches!(F::KIND, Kind::Cheap) } {
        return draw::<F>(
            sequences,
            &set_up_one::<F, _>(Scalars, parameters.element(element).as_ref()),
        );
    }
    F::Sample::of(dispatch!(sequences.recipe.backend, for_one, |isa| {
        draw_on::<F, _>(
            isa,
            sequences,
            &set_up_one::<F, _>(isa, parameters.element(element).as_ref()),
        )
    }))
}

#[inline(always)]
fn draw_on<F: Formula, I: InstructionSet>(
    isa: I,
    sequences: &mut Sequences,
    constants: &F::Constants<F::Real>,
) -> F::Real {
    let (position, inputs) = (sequences.words.position(), take_inputs::<F>(sequences));
    let quick = OneAttempt::<I, QUICK> { isa, sequences, position, number: 0 };
    let sample = quick.run::<F>(constants, inputs);
    if const { matches!(F::KIND, Kind::Rejecting) } && is_rejected(sample) {
        return draw_until_accepted::<F>(sequences, constants, inputs, position, 0);
    }
    sample
}

#[inline(always)]
fn take_inputs<F: Formula>(sequences: &mut Sequences) -> InputArray<F, F::Real> {
    let (recipe, normals, words) = F::Real::cursors(sequences);
    let normal =
        if const { F::Inputs::NORMAL } { normals.next(recipe) } else { F::Real::default() };
    let from_word = if const { matches!(F::Inputs::WORD, Some(WordAs::Uniform)) } {
        signed_uniform::<Scalar<F::Real>>(Scalars, words.next(recipe)).0
    } else if const { matches!(F::Inputs::WORD, Some(WordAs::Exponential)) } {
        sequences.next_exponential()
    } else {
        normal
    };
    Array::from_fn(|i| if F::Inputs::NORMAL && i == 0 { normal } else { from_word })
}

/// The sample whose word is at `position`, by exact attempts from number `first_attempt` on.
#[inline(never)]
pub fn draw_until_accepted<F: Formula>(
    sequences: &mut Sequences,
    constants: &F::Constants<F::Real>,
    inputs: InputArray<F, F::Real>,
    position: u64,
    first_attempt: u32,
) -> F::Real {
    let mut sample = F::Real::default();
    attempt_until_accepted(first_attempt, |number| {
        let sequences = &mut *sequences;
        sample = dispatch!(sequences.recipe.backend, for_one, |isa| {
            OneAttempt::<_, EXACT> { isa, sequences, position, number }.run::<F>(constants, inputs)
        });
        !is_rejected(sample)
    });
    sample
}

#[inline(always)]
fn is_rejected(sample: impl Into<f64>) -> bool {
    sample.into().is_nan()
}

/// An attempt at the sample whose word is at `position`.
struct OneAttempt<'a, I, const IS_EXACT: bool> {
    isa: I,
    sequences: &'a mut Sequences,
    position: u64,
    number: u32,
}

impl<I: InstructionSet, const IS_EXACT: bool> OneAttempt<'_, I, IS_EXACT> {
    #[inline(always)]
    fn run<F: Formula>(
        mut self,
        constants: &F::Constants<F::Real>,
        first_inputs: InputArray<F, F::Real>,
    ) -> F::Real {
        let inputs = if IS_EXACT && self.number > 0 {
            renewed::<F::Inputs, I::Register<F::Real>>(&mut self)
        } else {
            splat_each(self.isa, first_inputs.as_ref())
        };
        F::sample(
            splat_each(self.isa, constants.as_ref()),
            F::Inputs::from_array(inputs),
            &mut self,
        )
        .first()
    }
}

impl<V: Vector, const IS_EXACT: bool> Attempt<V> for OneAttempt<'_, V::Isa, IS_EXACT> {
    const EXACT: bool = IS_EXACT;

    #[inline(always)]
    fn extra<const N: usize>(&mut self, extra: Extra<N>) -> [V; N] {
        self.sequences.extra(self.isa, extra, self.position, self.number)
    }
}
