//! A formula's parameters, checked: one number each, or slices.

use core::ops::Range;

use super::array::{Array, splat_each};
use super::check::Check;
use super::formula::Formula;
use super::output::Sample;
use crate::error::Error;
use crate::method::layout::batch_len;
use crate::simd::{Backend, InstructionSet, Mask, Real, Scalar, Scalars, Vector, Words, dispatch};

/// A parameter of a distribution's `each`: one number for all elements, or a slice with one for each.
///
/// Pass the number, or a reference to the slice, array or `Vec`, and it is converted to this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter<'a, T> {
    /// The same for every element.
    Number(T),
    /// As long as the output.
    Slice(&'a [T]),
}

impl<T> From<T> for Parameter<'_, T> {
    fn from(number: T) -> Self {
        Self::Number(number)
    }
}

macro_rules! from_slices {
    ($([$($generics:tt)*] $slice:ty),*) => {$(
        impl<'a, T, $($generics)*> From<$slice> for Parameter<'a, T> {
            fn from(slice: $slice) -> Self {
                Self::Slice(slice)
            }
        }
    )*};
}

from_slices!([] &'a [T], [] &'a mut [T], [const N: usize] &'a [T; N], [const N: usize] &'a mut [T; N]);
#[cfg(feature = "alloc")]
from_slices!([] &'a alloc::vec::Vec<T>, [] &'a mut alloc::vec::Vec<T>);

impl<T: Copy> Parameter<'_, T> {
    #[inline(always)]
    pub(crate) fn len(self) -> Option<usize> {
        if let Self::Slice(slice) = self { Some(slice.len()) } else { None }
    }

    #[inline(always)]
    pub(crate) fn get(self, element: usize) -> T {
        match self {
            Self::Number(number) => number,
            Self::Slice(slice) => slice[element],
        }
    }

    /// The values of up to a batch of `elements`. A number is repeated in `spare`, so that one plain loop
    /// serves both kinds.
    #[inline(always)]
    pub(crate) fn values<'b>(
        &'b self,
        elements: Range<usize>,
        spare: &'b mut Option<[T; batch_len::<u64>()]>,
    ) -> &'b [T] {
        match *self {
            Self::Number(number) => &spare.get_or_insert_with(|| [number; _])[..elements.len()],
            Self::Slice(slice) => &slice[elements],
        }
    }
}

/// The length of those parameters that are slices, if there are any.
#[inline]
pub fn common_length(
    lengths: impl IntoIterator<Item = Option<usize>>,
) -> Result<Option<usize>, Error> {
    let mut lengths = lengths.into_iter().flatten();
    let Some(first) = lengths.next() else { return Ok(None) };
    match lengths.find(|&other| other != first) {
        Some(other) => Err(Error::ParameterLengths { first, other }),
        None => Ok(Some(first)),
    }
}

/// A [`Parameter`] of either kind that a formula may have: real, of the type `T`, or whole.
#[derive(Clone, Copy)]
pub(crate) enum AnyParameter<'a, T> {
    Number(f64),
    Reals(&'a [T]),
    Counts(&'a [u64]),
}

impl<'a, T: Real> From<Parameter<'a, T>> for AnyParameter<'a, T> {
    #[inline]
    fn from(parameter: Parameter<'a, T>) -> Self {
        match parameter {
            Parameter::Number(number) => Self::Number(number.widened()),
            Parameter::Slice(slice) => Self::Reals(slice),
        }
    }
}

impl<'a> From<Parameter<'a, u64>> for AnyParameter<'a, f64> {
    #[inline]
    fn from(parameter: Parameter<'a, u64>) -> Self {
        match parameter {
            Parameter::Number(number) => Self::Number(number as f64),
            Parameter::Slice(slice) => Self::Counts(slice),
        }
    }
}

impl<T: Real> AnyParameter<'_, T> {
    pub fn len(&self) -> Option<usize> {
        match self {
            Self::Number(_) => None,
            Self::Reals(slice) => Some(slice.len()),
            Self::Counts(slice) => Some(slice.len()),
        }
    }

    #[inline(always)]
    pub fn get(&self, element: usize) -> f64 {
        match *self {
            Self::Number(number) => number,
            Self::Reals(slice) => slice[element].widened(),
            Self::Counts(slice) => slice[element] as f64,
        }
    }

    #[inline(always)]
    fn load<V: Vector>(&self, isa: V::Isa, first: usize) -> V {
        match *self {
            Self::Number(number) => V::splat(isa, V::Real::rounded(number)),
            Self::Reals(slice) => V::load_part(isa, slice, first),
            // A count from 2^63 up is read as negative, and refused like any other that is too large.
            Self::Counts(slice) => V::round_words(isa, Words::load_part(isa.token(), slice, first)),
        }
    }
}

/// The type of the real parameters of `F`.
pub type ParameterReal<F> = <<F as Formula>::Sample as Sample>::Parameter;

/// The valid parameters of `F` for some elements.
#[derive(Clone, Copy)]
pub(crate) struct Parameters<'a, F: Formula> {
    /// Those after the formula's own are numbers that nothing reads.
    pub given: [AnyParameter<'a, ParameterReal<F>>; 4],
    /// The length of the slices, unless there are none.
    pub len: Option<usize>,
}

impl<'a, F: Formula> Parameters<'a, F> {
    #[inline(always)]
    pub fn new(
        parameters: F::Parameters<AnyParameter<'a, ParameterReal<F>>>,
    ) -> Result<Self, Error> {
        let len = common_length(parameters.as_ref().iter().map(AnyParameter::len))?;
        let this = Self { len, ..Self::known_valid(parameters.as_ref()) };
        match len {
            // So few are quicker checked one by one than in a padded vector.
            Some(len @ 1..=8) if this.are_valid(len) => {}
            // Passing a copy lets the compiler keep the original in registers.
            Some(len) => Self::known_valid(parameters.as_ref()).check(len)?,
            None => check_numbers::<F>(this.element(0))?,
        }
        Ok(this)
    }

    #[inline(always)]
    pub fn known_valid(parameters: &[AnyParameter<'a, ParameterReal<F>>]) -> Self {
        let given =
            core::array::from_fn(|i| *parameters.get(i).unwrap_or(&AnyParameter::Number(0.0)));
        Self { given, len: None }
    }

    /// Those of one element.
    #[inline(always)]
    pub fn element(&self, index: usize) -> F::Parameters<F::Real> {
        Array::from_fn(
            #[inline(always)]
            |i| F::Real::rounded(self.given[i].get(index)),
        )
    }

    /// Those of the elements from `first` on.
    #[inline(always)]
    pub fn load<V: Vector>(&self, isa: V::Isa, first: usize) -> F::Parameters<V> {
        Array::from_fn(
            #[inline(always)]
            |i| self.given[i].load(isa, first),
        )
    }

    #[inline(always)]
    fn are_valid(&self, len: usize) -> bool {
        let mut valid = true;
        for element in 0..len {
            valid &= passes::<F>(self.element(element));
        }
        valid
    }

    /// Names the first bad element, if there is one.
    #[inline(never)]
    fn check(&self, len: usize) -> Result<(), Error> {
        let passed = dispatch!(Backend::detect(), |isa| self.count_passed(isa, len));
        if passed < len || len == 0 {
            self.check_plain_numbers()?;
        }
        (passed..len)
            .try_for_each(|i| check_numbers::<F>(self.element(i)).map_err(|error| error.at(i)))
    }

    /// The number of elements before the first vector that holds a bad one.
    #[inline(always)]
    fn count_passed<I: InstructionSet>(&self, isa: I, len: usize) -> usize {
        for first in (0..len).step_by(<I::Wide<F::Real>>::LEN) {
            let mut check = Check::<I::Wide<F::Real>>::new(isa, false);
            // Overlapping the last vector is quicker than padding it.
            let at = first.min(len.saturating_sub(<I::Wide<F::Real>>::LEN));
            F::check(self.load(isa, at), &mut check);
            if !check.passed.all() {
                return first;
            }
        }
        len
    }

    /// Refuses a bad number beside the slices, which is no element's fault.
    #[cold]
    fn check_plain_numbers(&self) -> Result<(), Error> {
        // 1 stands in for the slices. It is valid as any parameter, though two bounds may then cross.
        let number =
            |i: usize| if let AnyParameter::Number(number) = self.given[i] { number } else { 1.0 };
        match check_numbers::<F>(Array::from_fn(|i| F::Real::rounded(number(i)))) {
            Err(Error::Bounds { .. }) => Ok(()),
            verdict => verdict,
        }
    }
}

/// The first requirement that one set of `parameters` does not meet.
#[inline(always)]
pub fn check_numbers<F: Formula>(parameters: F::Parameters<F::Real>) -> Result<(), Error> {
    #[cold]
    #[inline(never)]
    fn explain<F: Formula>(parameters: F::Parameters<Scalar<F::Real>>) -> Error {
        let mut check = Check::new(Scalars, true);
        F::check(parameters, &mut check);
        check.error.expect("the check has failed once")
    }
    // Passing a copy lets the compiler keep the original in registers.
    if passes::<F>(parameters) {
        Ok(())
    } else {
        Err(explain::<F>(splat_each(Scalars, parameters.as_ref())))
    }
}

#[inline(always)]
fn passes<F: Formula>(parameters: F::Parameters<F::Real>) -> bool {
    let mut check = Check::new(Scalars, false);
    F::check::<Scalar<F::Real>>(splat_each(Scalars, parameters.as_ref()), &mut check);
    check.passed.0
}
