//! The library's functions of whole arrays, which give the same bits on every machine.

use gaussfill::transform as library;
use numpy::prelude::*;
use pyo3::prelude::*;

use crate::array;
use crate::error::exception;
use crate::format::{FLOATS, Format, Memory};
use crate::parameter::{as_array, real_array};
use crate::stream;

/// A new array or number: `function` of `x`, in `float32` if `x` is, and else in `float64`.
fn apply<'py>(
    x: &Bound<'py, PyAny>,
    function: fn(Memory<'_>) -> Result<(), gaussfill::Error>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, x) = (x.py(), as_array(x)?);
    let (format, x) = match Format::of("x", &x.dtype(), FLOATS) {
        Ok(format) => (format, x),
        Err(_) => (Format::Double, real_array(&x)?),
    };
    let result = array::copy(&x, format.dtype(py))?;
    // SAFETY: Nothing else knows of this copy.
    let memory = unsafe { format.memory(&result) };
    stream::run(py, memory.len(), || function(memory)).map_err(exception)?;
    if result.ndim() == 0 { result.get_item(()) } else { Ok(result.into_any()) }
}

macro_rules! transforms {
    ($($(#[$doc:meta])* $name:ident: $checked:expr;)*) => {$(
        $(#[$doc])*
        #[pyfunction]
        pub fn $name<'py>(x: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
            apply(x, |memory| match memory {
                Memory::Singles(values) => $checked(library::$name(values)),
                Memory::Doubles(values) => $checked(library::$name(values)),
                _ => unreachable!("the copy holds floats"),
            })
        }
    )*};
}

transforms! {
    /// The exponential of each element.
    exp: Ok;
    /// The natural logarithm of each element.
    ln: Ok;
    /// The probability that a standard normal is below each element.
    normal_cdf: Ok;
    /// The standard normal quantile of each element, which must be in [0, 1]. All are finite.
    inverse_cdf: std::convert::identity;
}
