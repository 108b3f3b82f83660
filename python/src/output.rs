//! Where samples go: `size=`, `dtype=` and `out=`.

use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::array::{self, Array, Untyped};
use crate::error::{tuple, wrong_type};
use crate::parameter::Parameter;
use crate::real::{Precision, Real};

/// An argument that may be `None`.
pub type Optional<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

/// The result that a call asks for.
pub struct Output<'py> {
    py: Python<'py>,
    pub precision: Precision,
    /// `None` leaves it to the parameters.
    pub shape: Option<Vec<usize>>,
    /// The caller's array, which has that precision and shape, and can be written.
    out: Option<Untyped<'py>>,
}

impl<'py> Output<'py> {
    #[inline]
    pub fn new(
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
    ) -> PyResult<Self> {
        let precision = Precision::requested(dtype)?;
        let shape = size.map(array::shape_of).transpose()?;
        let Some(out) = out else { return Ok(Self { py, precision, shape, out: None }) };

        let output = Self::in_place("out", out)?;
        if output.precision != precision {
            let found = output.precision;
            let message = format!("out has dtype {found}, but dtype= asks for {precision}");
            return Err(PyTypeError::new_err(message));
        }
        if let (Some(size), Some(found)) = (&shape, &output.shape)
            && size != found
        {
            let message = format!("out has shape {}, but size is {}", tuple(found), tuple(size));
            return Err(PyValueError::new_err(message));
        }
        Ok(output)
    }

    /// The array that was given as `name`, in its own precision.
    pub fn in_place(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let array: &Untyped = object.cast().map_err(|_| wrong_type(name, object, "an ndarray"))?;
        let precision = Precision::of(name, &array.dtype())?;
        let mut axes = array.shape().iter().zip(array.strides());
        let fault = if !array::is_writeable(array) {
            "is read-only"
        } else if axes.any(|(&len, &stride)| len > 1 && stride == 0) && !array.is_empty() {
            "is broadcast, so its elements share memory"
        } else {
            let shape = Some(array.shape().to_vec());
            return Ok(Self { py: object.py(), precision, shape, out: Some(array.clone()) });
        };
        Err(PyValueError::new_err(format!("{name} {fault}")))
    }

    pub fn py(&self) -> Python<'py> {
        self.py
    }

    /// Has `fill` write the result in logical order, and returns it: the caller's array, whose
    /// values `fill` finds there, or else a new one of this `shape`. `fill` may read `parameters`.
    pub fn write<T: Real>(
        &self,
        shape: &[usize],
        parameters: &[Parameter<'_>],
        fill: impl FnOnce(&mut [T]) -> PyResult<()>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let target = match &self.out {
            None => array::empty::<T>(self.py, shape)?,
            Some(out) => apart_from(array::as_slice_of(out)?, parameters)?,
        };
        // SAFETY: No parameter covers this memory. As with NumPy's own functions, it is for the
        // caller to keep other threads from `out`.
        fill(unsafe { target.as_slice_mut() }?)?;
        match &self.out {
            Some(out) if !out.is(&target) => {
                array::assign(out, target.as_untyped())?;
                Ok(out.clone().into_any())
            }
            _ => Ok(target.into_any()),
        }
    }
}

/// The contiguous `target`, or a copy of it if it overlaps one of `parameters`.
fn apart_from<'py, T: Real>(
    target: Array<'py, T>,
    parameters: &[Parameter<'_>],
) -> PyResult<Array<'py, T>> {
    let (start, end) = (target.data().addr(), target.data().wrapping_add(target.len()).addr());
    let mut others = parameters.iter().map(|parameter| parameter.values().as_ptr_range());
    if others.any(|other| other.start.addr() < end && start < other.end.addr()) {
        return array::copy(target.as_untyped());
    }
    Ok(target)
}
