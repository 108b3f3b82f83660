//! A distribution's parameter, from whatever form Python gave it in.

use numpy::prelude::*;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt};

use crate::array::{self, Array};

/// Every form is read as `f64` first, so that all round alike to `f32`.
pub enum Parameter<'py> {
    Scalar(f64),
    /// Of one dimension or more, aligned and C-contiguous.
    Array(Array<'py, f64>),
}

impl Parameter<'_> {
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Scalar(_) => &[],
            Self::Array(array) => array.shape(),
        }
    }

    /// The values, in logical order.
    pub fn values(&self) -> &[f64] {
        match self {
            Self::Scalar(value) => std::slice::from_ref(value),
            // SAFETY: `Output::write` never writes to memory that a parameter covers. As with
            // NumPy's own functions, it is for the caller to keep other threads from doing so.
            Self::Array(array) => unsafe { array.as_slice() }.expect("it was made contiguous"),
        }
    }
}

impl<'py> FromPyObject<'_, 'py> for Parameter<'py> {
    type Error = PyErr;

    #[inline]
    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let parameter = if object.is_instance_of::<PyFloat>() || object.is_instance_of::<PyInt>() {
            object.extract().map(Self::Scalar)
        } else {
            by_way_of_numpy(&object)
        };
        parameter.map_err(|error| {
            if error.is_instance_of::<PyOverflowError>(object.py()) {
                return PyValueError::new_err("a parameter is too large for a float");
            }
            error
        })
    }
}

fn by_way_of_numpy<'py>(object: &Bound<'py, PyAny>) -> PyResult<Parameter<'py>> {
    let array = array::from_any(object)?;
    let dtype = array.dtype();
    // A cast would parse strings, drop imaginary parts, and make NaN of `None`.
    match dtype.kind() {
        b'O' if array.ndim() == 0 => object.extract().map(Parameter::Scalar),
        b'b' | b'i' | b'u' | b'f' | b'O' => {
            let parameter = Parameter::Array(array::as_slice_of(&array)?);
            Ok(if array.ndim() == 0 { Parameter::Scalar(parameter.values()[0]) } else { parameter })
        }
        _ => Err(PyTypeError::new_err(format!("a parameter must be real, but has dtype {dtype}"))),
    }
}
