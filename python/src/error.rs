//! Errors in Python's terms.

use gaussfill::Error;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use crate::interpreter::call;

pyo3::import_exception!(gaussfill._errors, ByteOrderError);
pyo3::import_exception!(gaussfill._errors, RangeError);

/// The exception for one of the library's errors.
pub fn exception(error: Error) -> PyErr {
    match error {
        Error::OutOfMemory { .. } => PyMemoryError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

/// `MemoryError`. It allocates nothing, as Rust would abort if that failed too.
pub fn no_memory(py: Python<'_>) -> PyErr {
    // SAFETY: This thread has the GIL.
    unsafe { pyo3::ffi::PyErr_NoMemory() };
    PyErr::fetch(py)
}

/// `str(object)`, which for a dtype runs Python code.
pub fn text(object: &Bound<'_, PyAny>) -> PyResult<String> {
    call(object.py(), "text", (object,))?.extract()
}

/// A shape or an index, as Python prints it.
pub fn tuple(numbers: &[usize]) -> String {
    let texts: Vec<_> = numbers.iter().map(usize::to_string).collect();
    format!("({}{})", texts.join(", "), if texts.len() == 1 { "," } else { "" })
}
