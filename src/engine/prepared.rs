//! A distribution with one number for each parameter, checked and set up once.

use core::fmt;

use super::check::Check;
use super::constants::{Columns, Elements, PerElement};
use super::formula::{Array, Formula, assert_runnable, splat_each};
use super::variates::Variate;
use crate::error::Error;
use crate::simd::{Backend, InstructionSet, Real, Scalar, Scalars, Vector, dispatch};

/// `P` parameters, and the `K` constants that come of them.
#[derive(Clone, Copy)]
pub(crate) struct Prepared<T, const P: usize, const K: usize> {
    pub parameters: [T; P],
    pub constants: [T; K],
}

impl<T: Real, const P: usize, const K: usize> Prepared<T, P, K> {
    #[inline(always)]
    pub fn new<F>(parameters: [T; P]) -> Result<Self, Error>
    where
        F: Formula<Real = T, Constants<T> = [T; K]>,
    {
        check_numbers::<F>(&parameters)?;
        Ok(Self { parameters, constants: set_up_numbers::<F>(&parameters) })
    }
}

/// The first requirement that one set of `parameters` does not meet.
#[inline(always)]
pub(super) fn check_numbers<F: Formula>(parameters: &[F::Real]) -> Result<(), Error> {
    const { assert_runnable::<F>() };
    #[cold]
    #[inline(never)]
    fn explain<F: Formula>(parameters: F::Parameters<Scalar<F::Real>>) -> Error {
        let mut check = Check::new(Scalars, true);
        F::check(parameters, &mut check);
        check.error.expect("the check has failed once")
    }
    let mut check = Check::new(Scalars, false);
    F::check::<Scalar<F::Real>>(splat_each(Scalars, parameters), &mut check);
    if check.passed { Ok(()) } else { Err(explain::<F>(splat_each(Scalars, parameters))) }
}

/// The constants of one set of valid `parameters`.
#[inline(always)]
pub(super) fn set_up_numbers<F: Formula>(parameters: &[F::Real]) -> F::Constants<F::Real> {
    if const { F::FUSED_SET_UP } {
        set_up_on_backend::<F>(parameters)
    } else if const { F::INLINE && matches!(F::VARIATE, Variate::Uniform) } {
        // Unless the bounds come from memory, x86 picks one by a branch on the uniform's sign, which is
        // mispredicted half the time.
        core::hint::black_box(set_up::<F, _>(Scalars, parameters))
    } else {
        set_up::<F, _>(Scalars, parameters)
    }
}

#[inline(never)]
fn set_up_on_backend<F: Formula>(parameters: &[F::Real]) -> F::Constants<F::Real> {
    dispatch!(Backend::detect(), |isa| set_up::<F, _>(isa, parameters))
}

#[inline(always)]
fn set_up<F: Formula, I: InstructionSet>(isa: I, parameters: &[F::Real]) -> F::Constants<F::Real> {
    let constants = F::set_up::<I::Register<F::Real>>(splat_each(isa, parameters));
    Array::from_fn(
        #[inline(always)]
        |i| constants.as_ref()[i].first(),
    )
}

/// Compares the constants, so two that are equal give the same samples.
impl<T: PartialEq, const P: usize, const K: usize> PartialEq for Prepared<T, P, K> {
    fn eq(&self, other: &Self) -> bool {
        self.constants == other.constants
    }
}

impl<T: fmt::Debug, const P: usize, const K: usize> fmt::Debug for Prepared<T, P, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parameters.fmt(f)
    }
}

/// A public distribution: a [`Formula`] that holds its own [`Prepared`] parameters.
pub(crate) trait Fixed: Formula + Copy + Send + Sync {
    fn parameters(&self) -> &[Self::Real];
    fn constants(&self) -> &Self::Constants<Self::Real>;
}

/// A distribution for each element.
impl<D: Fixed> PerElement<D> for &[D] {
    #[inline(never)]
    fn write_constants(&self, _: Backend, elements: Elements, columns: &mut Columns<D::Real>) {
        for row in 0..elements.len().next_multiple_of(64) {
            let constants = self[elements.get(row)].constants().as_ref();
            for (k, &constant) in constants.iter().enumerate() {
                columns.all[k * columns.height + row] = constant;
            }
        }
    }
}
