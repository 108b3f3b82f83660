//! Where samples go: `size=`, `dtype=` and `out=`.

use std::ops::Range;

use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use crate::array::{self, Array};
use crate::broadcast::check_fit;
use crate::error::tuple;
use crate::format::{Format, Memory};
use crate::interpreter::call;
use crate::parameter::Parameter;
use crate::signature::{Argument, given};
use crate::tensor;
use crate::transposed::Transposed;

/// The result that a call asks for.
pub struct Output<'py> {
    pub py: Python<'py>,
    pub format: Format,
    /// `None` asks for one number, unless the parameters have a shape.
    pub shape: Option<Vec<usize>>,
    /// The caller's object, and a writable view of it, which has that format.
    out: Option<(Bound<'py, PyAny>, Array<'py>)>,
}

impl<'py> Output<'py> {
    #[inline(always)]
    pub fn new(
        py: Python<'py>,
        [size, dtype, out]: [Argument<'_, 'py>; 3],
        formats: &[Format],
    ) -> PyResult<Self> {
        let format = given(dtype).map(|dtype| Format::requested(dtype, formats)).transpose()?;
        let shape = given(size).map(array::shape_of).transpose()?;
        match given(out) {
            None => Ok(Self { py, format: format.unwrap_or(formats[0]), shape, out: None }),
            Some(out) => Self::in_place("out", out, formats)?.agreeing_with(format, shape),
        }
    }

    /// The array that was given as `name`, in its own format.
    pub fn in_place(name: &str, object: &Bound<'py, PyAny>, formats: &[Format]) -> PyResult<Self> {
        let (array, is_bfloat16) = match object.cast::<PyUntypedArray>() {
            Ok(array) => (array.clone(), false),
            Err(_) => view(name, object)?,
        };
        let format = match is_bfloat16 {
            false => Format::of(name, &array.dtype(), formats)?,
            true if formats.contains(&Format::BrainHalf) => Format::BrainHalf,
            true => return Err(Format::refusal(name, "bfloat16", formats)),
        };
        let mut axes = array.shape().iter().zip(array.strides());
        let fault = if !array::is_writeable(&array) {
            "is read-only"
        } else if axes.any(|(&len, &stride)| len > 1 && stride == 0) && !array.is_empty() {
            "is broadcast, so its elements share memory"
        } else {
            let shape = Some(array.shape().to_vec());
            return Ok(Self { py: object.py(), format, shape, out: Some((object.clone(), array)) });
        };
        Err(PyValueError::new_err(format!("{name} {fault}")))
    }

    fn agreeing_with(self, format: Option<Format>, size: Option<Vec<usize>>) -> PyResult<Self> {
        if let Some(format) = format.filter(|&format| format != self.format) {
            let message = format!("out has dtype {}, but dtype= asks for {format}", self.format);
            return Err(PyTypeError::new_err(message));
        }
        if let (Some(size), Some(found)) = (&size, &self.shape)
            && size != found
        {
            let message = format!("out has shape {}, but size is {}", tuple(found), tuple(size));
            return Err(PyValueError::new_err(message));
        }
        Ok(self)
    }

    /// If the caller's array is transposed, says how, and has `write` give its memory as it lies.
    pub fn untranspose(&mut self) -> PyResult<Option<Transposed>> {
        let Some((_, out)) = &mut self.out else { return Ok(None) };
        let Some(layout) = Transposed::of(out) else { return Ok(None) };
        let start = array::start(out).cast_mut();
        // SAFETY: The array is writable, and covers this memory with no gaps.
        *out = unsafe { array::over(out, start, out.dtype(), &[out.len()], None) }?;
        Ok(Some(layout))
    }

    /// Has the result take the parameters' `common` shape, or else checks that they fit its own.
    pub fn fit(&mut self, common: Vec<usize>) -> PyResult<()> {
        match &self.shape {
            Some(shape) => check_fit(&common, shape)?,
            None => self.shape = Some(common),
        }
        Ok(())
    }

    pub fn is_callers(&self) -> bool {
        self.out.is_some()
    }

    /// Has `fill` write the result, and returns it: the caller's object, whose values `fill` finds
    /// there, or else a new array or number. `fill` may read `parameters`.
    #[inline]
    pub fn write(
        &self,
        parameters: &[Parameter<'_>],
        fill: impl FnOnce(Memory<'_>) -> PyResult<()>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.write_apart_from(parameters.iter().map(Parameter::extent), fill)
    }

    /// As [`write`](Self::write), for a `fill` that reads from these `extents` of addresses.
    #[inline]
    pub fn write_apart_from(
        &self,
        extents: impl Iterator<Item = Range<usize>>,
        fill: impl FnOnce(Memory<'_>) -> PyResult<()>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let dtype = self.format.dtype(self.py);
        let target = match &self.out {
            None => array::empty(dtype, self.shape.as_deref().unwrap_or_default())?,
            Some((_, out)) => apart_from(array::contiguous(out, dtype)?, extents)?,
        };
        // SAFETY: No parameter covers this memory. As with NumPy's own functions, it is for the
        // caller to keep other threads from `out`.
        fill(unsafe { self.format.memory(&target) })?;
        match &self.out {
            Some((object, out)) => {
                if !out.is(&target) {
                    array::assign(out, &target)?;
                }
                if !object.is_instance_of::<PyUntypedArray>() {
                    call(self.py, "mark_changed", (object,))?;
                }
                Ok(object.clone())
            }
            None if self.shape.is_none() => call(self.py, "item", (target,)),
            None => Ok(target.into_any()),
        }
    }
}

/// An array in the memory of `object`, and whether that holds `bfloat16`.
fn view<'py>(name: &str, object: &Bound<'py, PyAny>) -> PyResult<(Array<'py>, bool)> {
    let view = call(object.py(), "view", (name, object))?;
    match view.cast::<PyCapsule>() {
        Ok(capsule) => tensor::view(name, capsule),
        Err(_) => Ok((view.cast_into()?, false)),
    }
}

/// The contiguous `target`, or a copy of it if it overlaps one of `others`.
fn apart_from<'py>(
    target: Array<'py>,
    mut others: impl Iterator<Item = Range<usize>>,
) -> PyResult<Array<'py>> {
    let bytes = array::memory::<u8>(&target, target.dtype().itemsize());
    let (start, end) = (bytes.addr(), bytes.addr() + bytes.len());
    if others.any(|other| other.start < end && start < other.end) {
        return array::copy(&target, target.dtype());
    }
    Ok(target)
}
