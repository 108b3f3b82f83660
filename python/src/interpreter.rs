//! The one way from Rust to code that may give up the GIL: any Python code, and NumPy's copies.
//!
//! Before 3.14, Python ends a daemon thread that asks for the GIL back during exit, by unwinding its
//! stack. Rust's frames would then abort the process. So such a thread stops here for good, as it
//! does in later Pythons and in `Python::detach`. `clippy.toml` forbids PyO3's own calls.

use std::hint::black_box;
use std::mem::{forget, transmute};
use std::thread;

use pyo3::exceptions::PyImportError;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use pyo3::{BoundObject, IntoPyObject};

static ARGUMENTS: PyOnceLock<Py<PyModule>> = PyOnceLock::new();

/// Imports what [`call`] needs, and refuses to run without the GIL, which guards every lock here.
pub fn prepare(py: Python<'_>) -> PyResult<()> {
    let module = py.import("gaussfill._arguments")?;
    ARGUMENTS.get_or_init(py, || module.unbind());
    if let Some(is_enabled) = py.import("sys")?.getattr_opt("_is_gil_enabled")?
        && !call_or_stop(&is_enabled, &PyTuple::empty(py))?.is_truthy()?
    {
        let message = "gaussfill needs the GIL: run Python without PYTHON_GIL=0 or -X gil=0";
        return Err(PyImportError::new_err(message));
    }
    Ok(())
}

/// Calls the function `name` of `gaussfill._arguments`.
pub fn call<'py>(
    py: Python<'py>,
    name: &str,
    arguments: impl IntoPyObject<'py, Target = PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    let module = ARGUMENTS.get(py).expect("`prepare` came first").bind(py);
    let arguments = arguments.into_pyobject(py).map_err(Into::into)?.into_bound();
    call_or_stop(&module.getattr(name)?, &arguments)
}

fn call_or_stop<'py>(
    function: &Bound<'py, PyAny>,
    arguments: &Bound<'py, PyTuple>,
) -> PyResult<Bound<'py, PyAny>> {
    type Declared = unsafe extern "C" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;
    type Unwinding = unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject) -> *mut PyObject;

    // PyO3 declares that it never unwinds. If the optimizer saw that, it would remove `stop`.
    let declared: Declared = black_box(ffi::PyObject_CallObject);
    // SAFETY: The two conventions differ only in whether a call may unwind. Both objects are live,
    // and the result is a new reference, or null with an exception set.
    unsafe {
        let stop = StopThread;
        let result =
            transmute::<Declared, Unwinding>(declared)(function.as_ptr(), arguments.as_ptr());
        forget(stop);
        Bound::from_owned_ptr_or_err(function.py(), result)
    }
}

/// Dropping it never returns.
struct StopThread;

impl Drop for StopThread {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}
