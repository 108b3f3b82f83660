//! Gives the Python class `Generator` its native methods.
//!
//! PyO3 cannot subclass NumPy's class, and a Python method that called into Rust would cost more
//! than the sample. So the class is Python's, and these become its methods in the way that a C
//! type's do, which the interpreter calls with no step between.

use std::ffi::CString;
use std::panic::catch_unwind;
use std::ptr::null_mut;

use pyo3::panic::PanicException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyTuple, PyType};
use pyo3::{ffi, intern};

use crate::methods::{METHODS, Method};
use crate::signature::{Arguments, Signature};
use crate::stream::Stream;

static SIGNATURES: PyOnceLock<Vec<Signature>> = PyOnceLock::new();

/// Adds every method of the table to `owner`, whose instances have an attribute `_stream`.
#[pyfunction]
pub fn install(owner: &Bound<'_, PyType>) -> PyResult<()> {
    let py = owner.py();
    let signature = |method: &Method| Signature::new(method.name, &method.signature());
    SIGNATURES.get_or_init(py, || METHODS.iter().map(signature).collect());
    for (method, entry) in METHODS.iter().zip(ENTRIES) {
        let (name, signature) = (method.name, method.signature());
        let doc = format!("{name}($self, {signature})\n--\n\n{}", method.doc);
        // Python wants a definition to last for ever.
        let definition = Box::leak(Box::new(ffi::PyMethodDef {
            ml_name: CString::new(name)?.into_raw(),
            ml_meth: ffi::PyMethodDefPointer { PyCFunctionFastWithKeywords: entry },
            ml_flags: ffi::METH_FASTCALL | ffi::METH_KEYWORDS,
            ml_doc: CString::new(doc)?.into_raw(),
        }));
        // SAFETY: The definition is whole, and the result is a new reference or null.
        let descriptor = unsafe {
            Bound::from_owned_ptr_or_err(
                py,
                ffi::PyDescr_NewMethod(owner.as_type_ptr(), definition),
            )
        }?;
        owner.setattr(name, descriptor)?;
    }
    Ok(())
}

/// The stream of a `gaussfill.Generator`.
#[inline]
pub fn stream_of<'py>(generator: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Stream>> {
    Ok(generator.getattr(intern!(generator.py(), "_stream"))?.cast_into()?)
}

/// The C function of method number `I`. It needs one of its own, as it is told nothing else.
///
/// # Safety
///
/// Python calls it, with the GIL, by the convention that `ml_flags` names.
unsafe extern "C" fn entry<const I: usize>(
    generator: *mut ffi::PyObject,
    values: *const *mut ffi::PyObject,
    unnamed: ffi::Py_ssize_t,
    keywords: *mut ffi::PyObject,
) -> *mut ffi::PyObject {
    // SAFETY: See above. `Python::attach` would take about as long as a sample.
    let outcome = catch_unwind(|| unsafe {
        call(Python::assume_attached(), I, generator, values, unnamed as usize, keywords)
    });
    match outcome {
        Ok(Ok(result)) => result,
        Ok(Err(error)) => raise(error),
        Err(_) => raise(PanicException::new_err("gaussfill has a bug, whose message is on stderr")),
    }
}

#[cold]
fn raise(error: PyErr) -> *mut ffi::PyObject {
    // PyO3 frees the errors that were dropped on the way only when it is told of the GIL.
    Python::attach(|py| error.restore(py));
    null_mut()
}

macro_rules! entries {
    ($($i:literal)*) => { [$(entry::<$i>),*] };
}

const ENTRIES: [ffi::PyCFunctionFastWithKeywords; METHODS.len()] = entries![0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27
 28 29 30 31 32 33 34 35 36];

/// # Safety
///
/// `values` holds `unnamed` arguments, and then one for each name in `keywords`, which is a tuple
/// or null. They and `generator` outlive the call.
unsafe fn call(
    py: Python<'_>,
    index: usize,
    generator: *mut ffi::PyObject,
    values: *const *mut ffi::PyObject,
    unnamed: usize,
    keywords: *mut ffi::PyObject,
) -> PyResult<*mut ffi::PyObject> {
    // SAFETY: See above. A `Bound` has the layout of a pointer, and these are only borrowed.
    let (generator, keywords, values) = unsafe {
        let keywords =
            Borrowed::from_ptr_or_opt(py, keywords).map(|k| k.cast_unchecked::<PyTuple>());
        let values = match unnamed + keywords.map_or(0, |keywords| keywords.len()) {
            0 => &[],
            count => std::slice::from_raw_parts(values.cast::<Bound<PyAny>>(), count),
        };
        (Borrowed::from_ptr(py, generator), keywords, values)
    };
    let signature = &SIGNATURES.get(py).expect("`install` came first")[index];
    let mut arguments = Arguments::default();
    signature.bind(values.split_at(unnamed), keywords.as_deref(), &mut arguments)?;
    METHODS[index].call(&stream_of(&generator)?, &arguments).map(Bound::into_ptr)
}
