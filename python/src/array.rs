//! The calls into NumPy's C API that rust-numpy does not wrap, or wraps with a panic where NumPy
//! raises an exception.

use std::ffi::c_int;
use std::ptr::{dangling_mut, null_mut, slice_from_raw_parts_mut};

use numpy::npyffi::{self, NpyTypes, PY_ARRAY_API, npy_intp};
use numpy::prelude::*;
use numpy::{PyArrayDescr, PyUntypedArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyInt;

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Dtype<'py> = Bound<'py, PyArrayDescr>;

/// NumPy's limit.
pub const MOST_DIMENSIONS: usize = 64;

/// The shape that `size` stands for, by the rules of `numpy.empty`.
pub fn shape_of(size: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    if size.is_exact_instance_of::<PyInt>()
        && let Ok(length @ 0..) = size.extract::<isize>()
    {
        return Ok(vec![length as usize]);
    }
    let (py, mut lengths) = (size.py(), [0; MOST_DIMENSIONS]);
    // SAFETY: NumPy writes no more lengths than it is told there is room for.
    let count = unsafe {
        let room = MOST_DIMENSIONS as c_int;
        PY_ARRAY_API.PyArray_IntpFromSequence(py, size.as_ptr(), lengths.as_mut_ptr(), room)
    };
    let count = usize::try_from(count).map_err(|_| PyErr::fetch(py))?;
    let refuse = |fault: &str| PyValueError::new_err(format!("size has {fault}"));
    let lengths = lengths.get(..count).ok_or_else(|| refuse("too many dimensions"))?;
    if lengths.iter().any(|&length| length < 0) {
        return Err(refuse("a negative dimension"));
    }
    Ok(lengths.iter().map(|&length| length as usize).collect())
}

/// `numpy.empty`. NumPy's allocator does not zero the memory, and asks for huge pages.
pub fn empty<'py>(dtype: Dtype<'py>, shape: &[usize]) -> PyResult<Array<'py>> {
    let py = dtype.py();
    // SAFETY: `npy_intp` has the layout of `usize`, and NumPy only reads and checks the lengths. It
    // takes over the dtype, and returns a new array of it, or null with an exception set.
    unsafe {
        let array = PY_ARRAY_API.PyArray_NewFromDescr(
            py,
            npyffi::get_type_object(py, NpyTypes::PyArray_Type),
            dtype.into_dtype_ptr(),
            shape.len() as c_int,
            shape.as_ptr().cast::<npy_intp>().cast_mut(),
            null_mut(),
            null_mut(),
            0,
            null_mut(),
        );
        Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
    }
}

/// `numpy.asanyarray`.
pub fn from_any<'py>(object: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let py = object.py();
    // SAFETY: NumPy returns a new reference to an array, or null with an exception set.
    unsafe {
        let array =
            PY_ARRAY_API.PyArray_FromAny(py, object.as_ptr(), null_mut(), 0, 0, 0, null_mut());
        Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
    }
}

/// `array` itself if its memory is a slice of `dtype` in logical order, or else such a copy of it.
pub fn contiguous<'py>(array: &Array<'py>, dtype: Dtype<'py>) -> PyResult<Array<'py>> {
    if array.is_c_contiguous() && array.is_aligned() && array.dtype().is_equiv_to(&dtype) {
        return Ok(array.clone());
    }
    copy(array, dtype)
}

/// A C-contiguous copy of `array`, cast to `dtype`.
pub fn copy<'py>(array: &Array<'py>, dtype: Dtype<'py>) -> PyResult<Array<'py>> {
    let copy = empty(dtype, array.shape())?;
    assign(&copy, array)?;
    Ok(copy)
}

/// The memory of a contiguous and aligned array, each of whose elements is `parts` of type `T`.
pub fn memory<T>(array: &Array<'_>, parts: usize) -> *mut [T] {
    let len = array.len() * parts;
    // SAFETY: The pointer is to a live array.
    let data = unsafe { (*array.as_array_ptr()).fields.data };
    // NumPy calls an empty array aligned, wherever it lies.
    slice_from_raw_parts_mut(if len == 0 { dangling_mut() } else { data.cast() }, len)
}

/// `target[...] = source`.
pub fn assign(target: &Array<'_>, source: &Array<'_>) -> PyResult<()> {
    let py = target.py();
    // SAFETY: Both are live arrays, and NumPy checks all else.
    let status =
        unsafe { PY_ARRAY_API.PyArray_CopyInto(py, target.as_array_ptr(), source.as_array_ptr()) };
    if status < 0 { Err(PyErr::fetch(py)) } else { Ok(()) }
}

pub fn is_writeable(array: &Array<'_>) -> bool {
    // SAFETY: The pointer is to a live array.
    let flags = unsafe { (*array.as_array_ptr()).fields.flags };
    flags & npyffi::NPY_ARRAY_WRITEABLE != 0
}
