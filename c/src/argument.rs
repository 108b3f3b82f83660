//! A distribution's parameters, from the types and arrays that C gives them in.

use std::borrow::Cow;

use gaussfill::{Error, Parameter};

use crate::memory::{Array, collect};
use crate::status::{Failure, fail};

/// A type in which C gives a parameter of the type `P`.
pub trait Argument<P: Copy>: Copy {
    fn number(self, name: &'static str) -> Result<P, Error>;
    fn array<'a>(name: &'static str, values: Cow<'a, [Self]>) -> Result<Cow<'a, [P]>, Error>;
}

impl<P: Copy> Argument<P> for P {
    #[inline(always)]
    fn number(self, _: &'static str) -> Result<P, Error> {
        Ok(self)
    }

    fn array<'a>(_: &'static str, values: Cow<'a, [P]>) -> Result<Cow<'a, [P]>, Error> {
        Ok(values)
    }
}

const NOT_NEGATIVE: &str = "0 or more";

macro_rules! trials {
    ($($type:ty),*) => {$(
        impl Argument<u64> for $type {
            #[inline(always)]
            fn number(self, name: &'static str) -> Result<u64, Error> {
                u64::try_from(i64::from(self))
                    .map_err(|_| Error::Parameter { name, value: self as f64, requirement: NOT_NEGATIVE })
            }

            fn array<'a>(name: &'static str, values: Cow<'a, [Self]>) -> Result<Cow<'a, [u64]>, Error> {
                if let Some(index) = values.iter().position(|&value| i64::from(value) < 0) {
                    let value = values[index] as f64;
                    return Err(Error::Element { name, index, value, requirement: NOT_NEGATIVE });
                }
                collect(values.iter().map(|&value| value as u64)).map(Cow::Owned)
            }
        }
    )*};
}

trials!(i32, u32, i64);

/// The values of the parameter `name`: one, or one for each of the `samples` in `out`.
///
/// # Safety
///
/// Nothing but `out` is written while the result is in use.
pub unsafe fn values<'a, P: Copy, A: Argument<P> + 'a, T>(
    name: &'static str,
    (start, len): (*const A, usize),
    samples: usize,
    out: Array<T>,
) -> Result<Cow<'a, [P]>, Failure> {
    let values = Array::new(name, start, len)?;
    if len != 1 && len != samples {
        fail!(
            BAD_LENGTH,
            "{name} has {len} elements, but must have 1, or {samples}: one for each sample"
        );
    }
    Ok(A::array(name, unsafe { values.read_before(out) }?)?)
}

pub fn parameter<P: Copy>(values: &[P]) -> Parameter<'_, P> {
    match *values {
        [number] => Parameter::Number(number),
        _ => Parameter::Slice(values),
    }
}

/// The parameter `name`, which has rows of `row_len`: one for all of the `samples`, or one for each.
pub fn rows_for<W: Copy>(
    name: &str,
    (start, len): (*const W, usize),
    row_len: usize,
    samples: usize,
) -> Result<Array<W>, Failure> {
    let values = Array::new(name, start, len)?;
    if len != row_len && Some(len) != row_len.checked_mul(samples) {
        fail!(
            BAD_LENGTH,
            "{name} has {len} elements, but must have {row_len}, or {row_len} for each of {samples} samples"
        );
    }
    Ok(values)
}

/// The output `rows`, and the number of samples that it holds.
pub fn whole_rows<T: Copy>(
    rows: *mut T,
    n: usize,
    dimension: usize,
) -> Result<(Array<T>, usize), Failure> {
    let rows = Array::new("rows", rows, n)?;
    if !n.is_multiple_of(dimension) {
        fail!(
            BAD_LENGTH,
            "rows has {n} elements, which is not a multiple of the dimension {dimension}"
        );
    }
    Ok((rows, n.checked_div(dimension).unwrap_or(0)))
}
