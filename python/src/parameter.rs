//! A distribution's parameter, from whatever form Python gave it in.

use std::ops::Range;

use numpy::prelude::*;
use numpy::{PyUntypedArray, dtype};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple, PyType};

use crate::array::{self, Array, MOST_DIMENSIONS};
use crate::elements::Elements;
use crate::error::{RangeError, text};
use crate::integer::is_integer;
use crate::interpreter::call;
use crate::reader::Reader;
use crate::signature::Argument;

/// Every form is read as `f64` first, so that all round alike to `f32`.
#[derive(Clone)]
pub enum Parameter<'py> {
    Scalar(f64),
    Array(Elements<'py>),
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

    /// A number of trials. As in NumPy, a number loses its fraction, and an array's elements do not.
    pub fn count(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        Ok(match Self::new(object)? {
            Self::Scalar(count @ 0.0..) if !object.is_instance_of::<PyUntypedArray>() => {
                Self::Scalar(count.trunc())
            }
            other => other,
        })
    }

    #[inline(never)]
    fn converted(object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if is_number(object)? {
            return object.extract().map(Self::Scalar);
        }
        let array = from_flat_list(object)?.map_or_else(|| as_array(object), Ok)?;
        // A cast would make NaN of `None`.
        if array.ndim() == 0 && array.dtype().kind() == b'O' {
            return call(object.py(), "to_float", (object,))?.extract().map(Self::Scalar);
        }
        let elements = match Elements::new(&array) {
            Some(elements) => elements,
            None => Elements::new(&real_array(&array)?).expect("they are doubles"),
        };
        Ok(match (array.ndim() == 0).then(|| elements.only()).flatten() {
            Some(value) => Self::Scalar(value),
            None => Self::Array(elements),
        })
    }

    #[inline]
    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Scalar(_) => &[],
            Self::Array(elements) => elements.array.shape(),
        }
    }

    /// The value, if there is only one.
    #[inline]
    pub fn only(&self) -> Option<f64> {
        match self {
            Self::Scalar(value) => Some(*value),
            Self::Array(elements) => elements.only(),
        }
    }

    /// The addresses that the values are read from.
    pub fn extent(&self) -> Range<usize> {
        match self {
            Self::Scalar(_) => 0..0,
            Self::Array(elements) => elements.extent(),
        }
    }

    /// The values, broadcast to `shape`, which they must fit.
    #[inline]
    pub fn reader(&self, shape: &[usize]) -> Reader<'_> {
        match self {
            Self::Scalar(value) => Reader::Number(*value),
            Self::Array(elements) => Reader::of_array(elements, shape),
        }
    }
}

/// Whether `object` is one of Python's or NumPy's floats or integers.
fn is_number(object: &Bound<'_, PyAny>) -> PyResult<bool> {
    static FLOATING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, kind) = (object.py(), object.get_type());
    Ok(object.is_instance_of::<PyInt>()
        || object.is_instance_of::<PyFloat>()
        || !object.is_instance_of::<PyUntypedArray>()
            && (is_integer(object)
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

/// `array` in contiguous `float64`, unless the cast would parse strings or drop imaginary parts.
pub fn real_array<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    let found = array.dtype();
    match found.kind() {
        b'b' | b'i' | b'u' | b'f' | b'O' => array::contiguous(array, dtype::<f64>(array.py())),
        _ => Err(PyTypeError::new_err(format!(
            "a parameter must be real, but has dtype {}",
            text(&found)?
        ))),
    }
}

/// `numpy.asarray`, but a masked element is NaN, and not whatever lies under the mask.
#[pyfunction]
pub fn as_array<'py>(object: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    array::from_any(unmasked(object, MOST_DIMENSIONS)?.as_ref().unwrap_or(object))
}

/// A copy of `object` with NaN for its masked elements, if it has masks within `depth` lists.
pub fn unmasked<'py>(
    object: &Bound<'py, PyAny>,
    depth: usize,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let py = object.py();
    if object.is_instance_of::<PyList>() || object.is_instance_of::<PyTuple>() {
        let Some(depth) = depth.checked_sub(1) else {
            return Err(PyValueError::new_err("a parameter has too many dimensions"));
        };
        let mut copy = None;
        for (i, item) in object.try_iter()?.enumerate() {
            if let Some(item) = unmasked(&item?, depth)? {
                let list = copy.map_or_else(|| call(py, "to_list", (object,)), Ok)?;
                list.set_item(i, item)?;
                copy = Some(list);
            }
        }
        return Ok(copy);
    }
    if object.is_exact_instance_of::<PyUntypedArray>() || !object.is_instance_of::<PyUntypedArray>()
    {
        return Ok(None);
    }
    Ok(Some(call(py, "unmasked", (object,))?).filter(|array| !array.is(object)))
}
