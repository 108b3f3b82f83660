//! The two types that samples come in.

use std::fmt;

use numpy::npyffi::NPY_TYPES;
use numpy::{Element, PyArrayDescr, PyArrayDescrMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// `f32` or `f64`.
pub trait Real: gaussfill::Float + Element {
    const PRECISION: Precision;

    fn rounded(value: f64) -> Self;
}

impl Real for f32 {
    const PRECISION: Precision = Precision::Single;

    fn rounded(value: f64) -> Self {
        value as Self
    }
}

impl Real for f64 {
    const PRECISION: Precision = Precision::Double;

    fn rounded(value: f64) -> Self {
        value
    }
}

/// A [`Real`] that is chosen at run time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Precision {
    Single,
    Double,
}

impl Precision {
    /// That of a `dtype=` argument.
    pub fn requested(dtype: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        match dtype {
            None => Ok(Self::Double),
            Some(dtype) => Self::of("the result", &PyArrayDescr::new(dtype.py(), dtype)?),
        }
    }

    /// That of `dtype`, which belongs to what is called `name`.
    pub fn of(name: &str, dtype: &Bound<'_, PyArrayDescr>) -> PyResult<Self> {
        const SINGLE: i32 = NPY_TYPES::NPY_FLOAT as i32;
        const DOUBLE: i32 = NPY_TYPES::NPY_DOUBLE as i32;
        let requirement = match (dtype.num(), dtype.is_native_byteorder()) {
            (SINGLE, Some(true)) => return Ok(Self::Single),
            (DOUBLE, Some(true)) => return Ok(Self::Double),
            (SINGLE | DOUBLE, _) => "in this machine's byte order",
            _ => "float32 or float64",
        };
        Err(PyTypeError::new_err(format!("{name} has dtype {dtype}, but must be {requirement}")))
    }
}

impl fmt::Display for Precision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Single => "float32",
            Self::Double => "float64",
        })
    }
}

/// Evaluates `body` with `T` as the [`Real`] that `precision` names.
macro_rules! with_real {
    ($precision:expr, $t:ident => $body:expr) => {
        match $precision {
            $crate::real::Precision::Single => {
                type $t = f32;
                $body
            }
            $crate::real::Precision::Double => {
                type $t = f64;
                $body
            }
        }
    };
}
pub(crate) use with_real;
