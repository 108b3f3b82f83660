//! A NumPy view of one of PyTorch's tensors, from its DLPack capsule.
//!
//! `numpy.from_dlpack` refuses `bfloat16`, and takes longer than thousands of normals.
//! `Tensor.numpy` is quick, but stops the tensor from ever being resized.

use std::slice;

use half::f16;
use numpy::{Complex32, Complex64, dtype};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::array::{self, Array, Dtype};

/// DLPack's `DLTensor`, which is the start of what a capsule holds.
#[repr(C)]
struct Tensor {
    data: *mut u8,
    device_type: i32,
    device_id: i32,
    ndim: i32,
    code: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    /// In elements. PyTorch always gives them.
    strides: *const i64,
    byte_offset: u64,
}

const CPU: i32 = 1;

// DLPack's codes of the kinds of number.
const INT: u8 = 0;
const UINT: u8 = 1;
const FLOAT: u8 = 2;
const BFLOAT: u8 = 4;
const COMPLEX: u8 = 5;
const BOOL: u8 = 6;

/// A writable view of the tensor that was given as `name`, and whether it holds `bfloat16`. NumPy
/// has no such dtype, so that view is of `uint16`.
pub fn view<'py>(name: &str, capsule: &Bound<'py, PyCapsule>) -> PyResult<(Array<'py>, bool)> {
    // SAFETY: A capsule of this name holds a tensor, for as long as it lives.
    let tensor = unsafe { capsule.pointer_checked(Some(c"dltensor"))?.cast::<Tensor>().as_ref() };
    let Some(dtype) = tensor.dtype(capsule.py()) else {
        return Err(PyTypeError::new_err(format!("{name} has a dtype that cannot be filled")));
    };
    let bytes = isize::from(tensor.bits / 8);
    let axes = |numbers| match tensor.ndim {
        0 => &[],
        // SAFETY: Both lists have a number for each axis.
        ndim => unsafe { slice::from_raw_parts::<i64>(numbers, ndim as usize) },
    };
    let shape: Vec<_> = axes(tensor.shape).iter().map(|&len| len as usize).collect();
    if tensor.device_type != CPU || tensor.data.is_null() && !shape.contains(&0) {
        let message = format!("{name} cannot be filled: its values are not in the CPU's memory");
        return Err(PyValueError::new_err(message));
    }
    let strides: Vec<_> =
        axes(tensor.strides).iter().map(|&step| (step as isize).wrapping_mul(bytes)).collect();
    let start = tensor.data.wrapping_add(tensor.byte_offset as usize);
    // SAFETY: That is the tensor's memory, which the capsule keeps.
    let array = unsafe { array::over(capsule, start, dtype, &shape, Some(&strides)) }?;
    Ok((array, tensor.code == BFLOAT))
}

impl Tensor {
    fn dtype<'py>(&self, py: Python<'py>) -> Option<Dtype<'py>> {
        let dtype = match (self.code, self.bits) {
            (INT, 8) => dtype::<i8>(py),
            (INT, 16) => dtype::<i16>(py),
            (INT, 32) => dtype::<i32>(py),
            (INT, 64) => dtype::<i64>(py),
            (UINT, 8) => dtype::<u8>(py),
            (UINT | BFLOAT, 16) => dtype::<u16>(py),
            (UINT, 32) => dtype::<u32>(py),
            (UINT, 64) => dtype::<u64>(py),
            (FLOAT, 16) => dtype::<f16>(py),
            (FLOAT, 32) => dtype::<f32>(py),
            (FLOAT, 64) => dtype::<f64>(py),
            (COMPLEX, 64) => dtype::<Complex32>(py),
            (COMPLEX, 128) => dtype::<Complex64>(py),
            (BOOL, 8) => dtype::<bool>(py),
            _ => return None,
        };
        (self.lanes == 1).then_some(dtype)
    }
}
