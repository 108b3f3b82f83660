//! The dtypes that samples come in.

use std::fmt;

use half::f16;
use numpy::prelude::*;
use numpy::{Complex32, Complex64, PyArrayDescr, dtype};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::array::{self, Array, Dtype};
use crate::error::text;
use crate::halves::Halves;
use crate::interpreter::call;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Half,
    /// `bfloat16`, which only tensors have. NumPy holds it as `uint16`.
    BrainHalf,
    Single,
    Double,
    ComplexSingle,
    ComplexDouble,
    Count,
}

use Format::{BrainHalf, ComplexDouble, ComplexSingle, Count, Double, Half, Single};

// The formats that a method may take. The first is its default.
pub const FLOATS: &[Format] = &[Double, Single];
pub const REAL_NORMALS: &[Format] = &[Double, Single, Half, BrainHalf];
pub const NORMALS: &[Format] = &[Double, Single, Half, BrainHalf, ComplexDouble, ComplexSingle];
pub const COUNTS: &[Format] = &[Count];

impl Format {
    /// That of a `dtype=` argument, which must be one of `formats`.
    pub fn requested(dtype: &Bound<'_, PyAny>, formats: &[Self]) -> PyResult<Self> {
        // NumPy reads a class, or a name such as "f4", with no Python code.
        let dtype =
            if dtype.is_exact_instance_of::<PyType>() || dtype.is_exact_instance_of::<PyString>() {
                PyArrayDescr::new(dtype.py(), dtype)?
            } else if let Ok(dtype) = dtype.cast::<PyArrayDescr>() {
                dtype.clone()
            } else {
                call(dtype.py(), "dtype_of", (dtype,))?.cast_into()?
            };
        if dtype.is_native_byteorder() == Some(false) {
            let dtype = text(&dtype)?;
            let message = format!("dtype is {dtype}, but must be in this machine's byte order");
            return Err(PyTypeError::new_err(message));
        }
        Self::of("the result", &dtype, formats)
    }

    /// That of `dtype`, in either byte order, which belongs to what is called `name`.
    pub fn of(name: &str, dtype: &Dtype<'_>, formats: &[Self]) -> PyResult<Self> {
        let code = (dtype.kind(), dtype.itemsize());
        if let Some(format) = formats.iter().copied().find(|format| format.code() == code) {
            return Ok(format);
        }
        Err(Self::refusal(name, &text(dtype)?, formats))
    }

    /// The error for `name`, whose `dtype` is none of `formats`.
    pub fn refusal(name: &str, dtype: &str, formats: &[Self]) -> PyErr {
        let wanted = formats.iter().filter(|&&format| format != BrainHalf).map(Self::to_string);
        let wanted = wanted.collect::<Vec<_>>().join(" or ");
        PyTypeError::new_err(format!("{name} has dtype {dtype}, but must be {wanted}"))
    }

    /// NumPy's letter for the kind, and the bytes of an element.
    fn code(self) -> (u8, usize) {
        match self {
            Half => (b'f', 2),
            // No dtype of NumPy's has this kind.
            BrainHalf => (b'E', 2),
            Single => (b'f', 4),
            Double => (b'f', 8),
            ComplexSingle => (b'c', 8),
            ComplexDouble => (b'c', 16),
            Count => (b'i', 8),
        }
    }

    pub fn is_complex(self) -> bool {
        self.code().0 == b'c'
    }

    pub fn dtype(self, py: Python<'_>) -> Dtype<'_> {
        match self {
            Half => dtype::<f16>(py),
            BrainHalf => dtype::<u16>(py),
            Single => dtype::<f32>(py),
            Double => dtype::<f64>(py),
            ComplexSingle => dtype::<Complex32>(py),
            ComplexDouble => dtype::<Complex64>(py),
            Count => dtype::<i64>(py),
        }
    }

    /// # Safety
    ///
    /// `array` is contiguous, aligned and of this format, and nothing else uses it meanwhile.
    #[inline]
    pub unsafe fn memory<'a>(self, array: &'a Array<'_>) -> Memory<'a> {
        let parts = 1 + usize::from(self.is_complex());
        // SAFETY: See above.
        unsafe {
            match self {
                Half => Memory::Halves(Halves::Ieee(&mut *array::memory(array, parts))),
                BrainHalf => Memory::Halves(Halves::Brain(&mut *array::memory(array, parts))),
                Single | ComplexSingle => Memory::Singles(&mut *array::memory(array, parts)),
                Double | ComplexDouble => Memory::Doubles(&mut *array::memory(array, parts)),
                Count => Memory::Counts(&mut *array::memory(array, parts)),
            }
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, bytes) = self.code();
        let kind = match kind {
            b'f' => "float",
            b'E' => "bfloat",
            b'c' => "complex",
            _ => "int",
        };
        write!(f, "{kind}{}", 8 * bytes)
    }
}

/// An array's numbers, in logical order. A complex element is two of them.
pub enum Memory<'a> {
    Halves(Halves<'a>),
    Singles(&'a mut [f32]),
    Doubles(&'a mut [f64]),
    /// NumPy reads them as signed, which no count is large enough to show.
    Counts(&'a mut [u64]),
}

impl Memory<'_> {
    pub fn len(&self) -> usize {
        self.len_and_bytes().0
    }

    pub fn bytes(&self) -> usize {
        self.len_and_bytes().1
    }

    fn len_and_bytes(&self) -> (usize, usize) {
        match self {
            Self::Halves(values) => (values.len(), 2 * values.len()),
            Self::Singles(values) => (values.len(), size_of_val(*values)),
            Self::Doubles(values) => (values.len(), size_of_val(*values)),
            Self::Counts(values) => (values.len(), size_of_val(*values)),
        }
    }
}
