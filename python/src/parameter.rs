//! A distribution's parameter, from whatever form Python gave it in.

use numpy::prelude::*;
use numpy::{PyUntypedArray, dtype};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple, PyType};

use crate::array::{self, Array, MOST_DIMENSIONS};
use crate::error::RangeError;
use crate::signature::Argument;

/// Every form is read as `f64` first, so that all round alike to `f32`.
#[derive(Clone, IntoPyObject)]
pub enum Parameter<'py> {
    Scalar(f64),
    /// Of one dimension or more, aligned and C-contiguous.
    Array(Array<'py>),
}

impl<'py> Parameter<'py> {
    #[inline(always)]
    pub fn new(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if let Ok(number) = object.cast_exact::<PyFloat>() {
            return Ok(Self::Scalar(number.value()));
        }
        Self::converted(object).map_err(|error| {
            if error.is_instance_of::<PyOverflowError>(object.py()) {
                return RangeError::new_err("a parameter is too large for a float");
            }
            error
        })
    }

    #[inline]
    pub fn or(argument: Argument<'_, 'py>, default: f64) -> PyResult<Self> {
        argument.map_or(Ok(Self::Scalar(default)), Self::new)
    }

    #[inline(never)]
    fn converted(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if is_number(object)? {
            return object.extract().map(Self::Scalar);
        }
        if let Some(array) = from_flat_list(object)? {
            return Ok(Self::Array(array));
        }
        let array = as_array(object)?;
        if array.ndim() > 0 {
            return real_array(&array).map(Self::Array);
        }
        // A cast would make NaN of `None`.
        if array.dtype().kind() == b'O' {
            return object.extract().map(Self::Scalar);
        }
        Ok(Self::Scalar(Self::Array(real_array(&array)?).values()[0]))
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Scalar(_) => &[],
            Self::Array(array) => array.shape(),
        }
    }

    /// The values, in logical order.
    #[inline]
    pub fn values(&self) -> &[f64] {
        match self {
            Self::Scalar(value) => std::slice::from_ref(value),
            // SAFETY: `Output::write` never writes to memory that a parameter covers. As with
            // NumPy's own functions, it is for the caller to keep other threads from doing so.
            Self::Array(array) => unsafe { &*array::memory(array, 1) },
        }
    }
}

/// Whether `object` is one of Python's or NumPy's floats or integers.
fn is_number(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    static FLOATING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static INTEGER: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (object.py(), object.get_type());
    Ok(object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyFloat>()
        || !object.is_instance_of::<PyUntypedArray>()
            && (kind.is_subclass(INTEGER.import(py, "numpy", "integer")?)?
                || kind.is_subclass(FLOATING.import(py, "numpy", "floating")?)?))
}

/// The array of a list that holds only Python's numbers. NumPy would take longer than the samples.
fn from_flat_list<'py>(object: &Bound<'py, PyAny>) -> PyResult<Option<Array<'py>>> {
    let Ok(list) = object.cast_exact::<PyList>() else { return Ok(None) };
    let array = array::empty(dtype::<f64>(object.py()), &[list.len()])?;
    // SAFETY: Nothing else knows of this array.
    for (i, value) in unsafe { &mut *array::memory::<f64>(&array, 1) }.iter_mut().enumerate() {
        let item = list.get_item(i)?;
        if !item.is_exact_instance_of::<PyFloat>() && !item.is_exact_instance_of::<PyInt>() {
            return Ok(None);
        }
        *value = item.extract()?;
    }
    Ok(Some(array))
}

/// `object` as the methods read it: a float or a `float64` array, with NaN for what is masked.
#[pyfunction]
pub fn parameter<'py>(object: &Bound<'py, PyAny>) -> PyResult<Parameter<'py>> {
    Parameter::new(object)
}

/// `array` in contiguous `float64`, unless the cast would parse strings or drop imaginary parts.
pub fn real_array<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    let found = array.dtype();
    match found.kind() {
        b'b' | b'i' | b'u' | b'f' | b'O' => array::contiguous(array, dtype::<f64>(array.py())),
        _ => Err(PyTypeError::new_err(format!("a parameter must be real, but has dtype {found}"))),
    }
}

/// `numpy.asarray`, but a masked element is NaN, and not whatever lies under the mask.
#[pyfunction]
pub fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    array::from_any(unmasked(object, MOST_DIMENSIONS)?.as_ref().unwrap_or(object))
}

/// A copy of `object` with NaN for its masked elements, if it has masks within `depth` lists.
fn unmasked<'py>(object: &Bound<'py, PyAny>, depth: usize) -> PyResult<Option<Bound<'py, PyAny>>> {
    static MASKED: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = object.py();
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let Some(depth) = depth.checked_sub(1) else {
            return Err(PyValueError::new_err("a parameter has too many dimensions"));
        };
        let mut copy = None;
        for (i, item) in object.try_iter()?.enumerate() {
            if let Some(item) = unmasked(&item?, depth)? {
                let list = copy.map_or_else(|| py.get_type::<PyList>().call1((object,)), Ok)?;
                list.set_item(i, item)?;
                copy = Some(list);
            }
        }
        return Ok(copy);
    }
    if object.is_exact_instance_of::<PyUntypedArray>()
        || !object.is_instance_of::<PyUntypedArray>()
        || !object.is_instance(MASKED.import(py, "numpy.ma", "MaskedArray")?)?
    {
        return Ok(None);
    }
    let (mask, data) = (object.getattr("mask")?, object.getattr("data")?);
    py.import("numpy")?.call_method1("where", (mask, f64::NAN, data)).map(Some)
}
