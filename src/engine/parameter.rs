//! A parameter that is one number, or a slice of them.

use crate::copy::padded;
use crate::simd::{InstructionSet, Real, Vector, Words};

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

impl<'a, T> From<&'a [T]> for Parameter<'a, T> {
    fn from(slice: &'a [T]) -> Self {
        Self::Slice(slice)
    }
}

impl<'a, T, const N: usize> From<&'a [T; N]> for Parameter<'a, T> {
    fn from(array: &'a [T; N]) -> Self {
        Self::Slice(array)
    }
}

#[cfg(feature = "alloc")]
impl<'a, T> From<&'a alloc::vec::Vec<T>> for Parameter<'a, T> {
    fn from(vector: &'a alloc::vec::Vec<T>) -> Self {
        Self::Slice(vector)
    }
}

/// A [`Parameter`] of either kind that a distribution may have: real, of the type `T`, or whole.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyParameter<'a, T> {
    Number(f64),
    Reals(&'a [T]),
    Counts(&'a [u64]),
}

impl<'a, T: Real> AnyParameter<'a, T> {
    #[inline]
    pub fn real(parameter: impl Into<Parameter<'a, T>>) -> Self {
        match parameter.into() {
            Parameter::Number(number) => Self::Number(number.widened()),
            Parameter::Slice(slice) => Self::Reals(slice),
        }
    }

    #[inline]
    pub fn count(parameter: impl Into<Parameter<'a, u64>>) -> Self {
        match parameter.into() {
            Parameter::Number(number) => Self::Number(number as f64),
            Parameter::Slice(slice) => Self::Counts(slice),
        }
    }

    pub fn len(&self) -> Option<usize> {
        match self {
            Self::Number(_) => None,
            Self::Reals(slice) => Some(slice.len()),
            Self::Counts(slice) => Some(slice.len()),
        }
    }

    #[inline(always)]
    pub fn element(&self, index: usize) -> f64 {
        match *self {
            Self::Number(number) => number,
            Self::Reals(slice) => slice[index].widened(),
            Self::Counts(slice) => slice[index] as f64,
        }
    }

    #[inline(always)]
    pub fn starting_at<V: Vector>(&self, isa: V::Isa, first: usize) -> V {
        match *self {
            Self::Number(number) => V::splat(isa, V::Real::rounded(number)),
            Self::Reals(slice) => V::load(isa, padded(slice, first, V::LEN, &mut None), 0),
            Self::Counts(slice) => {
                let spare = &mut None;
                let counts = padded(slice, first, V::LEN, spare);
                // A count from 2^63 up is read as negative, and refused like any other that is too large.
                V::round_words(Words::load(isa.token(), counts, 0))
            }
        }
    }
}
