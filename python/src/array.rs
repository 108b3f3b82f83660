//! NumPy's arrays, where rust-numpy has no call, or one that panics where NumPy raises an exception.

use std::ffi::c_int;
use std::ptr::{dangling_mut, null_mut, slice_from_raw_parts_mut};

use numpy::npyffi::{self, NpyTypes, PY_ARRAY_API, npy_intp};
use numpy::prelude::*;
use numpy::{PyArrayDescr, PyUntypedArray};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::integer::small_integer;
use crate::interpreter::call;

pub type Array<'py> = Bound<'py, PyUntypedArray>;
pub type Dtype<'py> = Bound<'py, PyArrayDescr>;

/// NumPy's limit.
pub const MOST_DIMENSIONS: usize = 64;

/// The shape that `size` stands for, by the rules of `numpy.empty`.
pub fn shape_of(size: &Bound<'_, PyAny>) -> PyResult<Vec<usize>> {
    let length = |length: &Bound<'_, PyAny>| usize::try_from(small_integer(length)?).ok();
    let plain = match size.cast_exact::<PyTuple>() {
        Ok(lengths) if lengths.len() > MOST_DIMENSIONS => None,
        Ok(lengths) => lengths.iter().map(|each| length(&each)).collect(),
        Err(_) => length(size).map(|length| vec![length]),
    };
    plain.map_or_else(|| call(size.py(), "shape_of", (size,))?.extract(), Ok)
}

/// The one call that makes an array. If `start` is null, NumPy allocates its memory.
///
/// # Safety
///
/// Any other `start` is of writable memory that holds every element, and any `strides` have one for each axis.
unsafe fn new<'py>(
    start: *mut u8,
    dtype: Dtype<'py>,
    shape: &[usize],
    strides: Option<&[isize]>,
) -> PyResult<Array<'py>> {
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
            strides.map_or(null_mut(), |strides| strides.as_ptr().cast_mut()),
            start.cast(),
            // Where NumPy allocates, any flag asks for Fortran's order.
            if start.is_null() { 0 } else { npyffi::NPY_ARRAY_WRITEABLE },
            null_mut(),
        );
        Ok(Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked())
    }
}

/// `numpy.empty`. NumPy's allocator does not zero the memory, and asks for huge pages.
pub fn empty<'py>(dtype: Dtype<'py>, shape: &[usize]) -> PyResult<Array<'py>> {
    // SAFETY: NumPy allocates, and works out the strides.
    unsafe { new(null_mut(), dtype, shape, None) }
}

/// A writable array in memory that `owner` keeps. With no `strides` it is C-contiguous.
///
/// # Safety
///
/// Every element may be written for as long as `owner` lives, and there is a stride for each axis.
pub unsafe fn over<'py>(
    owner: &Bound<'py, PyAny>,
    start: *mut u8,
    dtype: Dtype<'py>,
    shape: &[usize],
    strides: Option<&[isize]>,
) -> PyResult<Array<'py>> {
    let py = owner.py();
    // Given null, as an empty tensor has, NumPy would allocate.
    let start = if start.is_null() { dangling_mut() } else { start };
    // SAFETY: The caller vouches for the memory. NumPy takes over the reference to the owner.
    unsafe {
        let array = new(start, dtype, shape, strides)?;
        match PY_ARRAY_API.PyArray_SetBaseObject(py, array.as_array_ptr(), owner.clone().into_ptr())
        {
            0 => Ok(array),
            _ => Err(PyErr::fetch(py)),
        }
    }
}

/// `numpy.asanyarray`.
pub fn from_any<'py>(object: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    match object.cast() {
        Ok(array) => Ok(array.clone()),
        Err(_) => Ok(call(object.py(), "from_any", (object,))?.cast_into()?),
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
    // NumPy calls an empty array aligned, wherever it lies.
    slice_from_raw_parts_mut(
        if len == 0 { dangling_mut() } else { start(array).cast_mut().cast() },
        len,
    )
}

/// The address of the first element.
pub fn start(array: &Array<'_>) -> *const u8 {
    // SAFETY: The pointer is to a live array.
    unsafe { (*array.as_array_ptr()).fields.data.cast() }
}

/// `target[...] = source`.
pub fn assign(target: &Array<'_>, source: &Array<'_>) -> PyResult<()> {
    call(target.py(), "set_item", (target, target.py().Ellipsis(), source)).map(drop)
}

pub fn is_writeable(array: &Array<'_>) -> bool {
    // SAFETY: The pointer is to a live array.
    let flags = unsafe { (*array.as_array_ptr()).fields.flags };
    flags & npyffi::NPY_ARRAY_WRITEABLE != 0
}
