//! Counts and ids.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use crate::error::RangeError;

/// The `integer` that was given as `name`, which must be from 0 to 2**64 - 1.
#[pyfunction]
pub fn unsigned(name: &str, integer: &Bound<'_, PyAny>) -> PyResult<u64> {
    integer.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(integer.py()) {
            return RangeError::new_err(format!("{name} must be from 0 to 2**64 - 1"));
        }
        error
    })
}
