//! Counts and ids.

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyType};

use crate::error::RangeError;
use crate::interpreter::call;

/// Whether `object` is one of Python's or NumPy's integers, which are read with no Python code.
#[inline]
pub fn is_integer(object: &Bound<'_, PyAny>) -> bool {
    static NUMPYS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    object.is_exact_instance_of::<PyInt>()
        || NUMPYS
            .import(object.py(), "numpy", "integer")
            .and_then(|kind| object.get_type().is_subclass(kind))
            .unwrap_or(false)
}

/// `integer`, in a form that is read with no Python code.
#[inline]
pub fn index<'py>(integer: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if is_integer(integer) { Ok(integer.clone()) } else { call(integer.py(), "index", (integer,)) }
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

/// The value of `object`, if it [`is_integer`] and an `isize` holds it.
#[inline]
pub fn small_integer(object: &Bound<'_, PyAny>) -> Option<isize> {
    is_integer(object).then_some(object)?.extract().ok()
}
