//! Counts and ids.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

use crate::error::RangeError;
use crate::interpreter::call;

/// `operator.index`.
#[inline]
pub fn index<'py>(integer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if integer.is_instance_of::<PyInt>() {
        Ok(integer.clone())
    } else {
        call(integer.py(), "index", (integer,))
    }
}

/// The `integer` that was given as `name`, which must be from 0 to 2**64 - 1.
#[pyfunction]
pub fn unsigned(name: &str, integer: &Bound<'_, PyAny>) -> PyResult<u64> {
    index(integer)?.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(integer.py()) {
            return RangeError::new_err(format!("{name} must be from 0 to 2**64 - 1"));
        }
        error
    })
}
