//! The dtypes that samples come in.

use std::fmt;
use std::ops::RangeInclusive;

use half::f16;
use numpy::prelude::*;
use numpy::{Complex32, Complex64, PyArrayDescr, dtype};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::array::{self, Array, Dtype};
use crate::error::{ByteOrderError, text};
use crate::halves::Halves;
use crate::interpreter::call;
use crate::wholes::{Wholes, at_its_width};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Half,
    /// `bfloat16`, which only tensors have. NumPy holds it as `uint16`.
    BrainHalf,
    Single,
    Double,
    ComplexSingle,
    ComplexDouble,
    Bool,
    /// Integers of so many bytes.
    Signed(u8),
    Unsigned(u8),
}

use Format::{
    Bool, BrainHalf, ComplexDouble, ComplexSingle, Double, Half, Signed, Single, Unsigned,
};

// The formats that a method may take. The first is its default.
pub const FLOATS: &[Format] = &[Double, Single];
pub const REAL_NORMALS: &[Format] = &[Double, Single, Half, BrainHalf];
pub const NORMALS: &[Format] = &[Double, Single, Half, BrainHalf, ComplexDouble, ComplexSingle];
pub const COUNTS: &[Format] = INTEGERS.split_at(8).0;
pub const INTEGERS: &[Format] = &[
    Signed(8),
    Signed(4),
    Signed(2),
    Signed(1),
    Unsigned(8),
    Unsigned(4),
    Unsigned(2),
    Unsigned(1),
    Bool,
];
pub const COINS: &[Format] = &[
    Bool,
    Double,
    Single,
    Signed(8),
    Signed(4),
    Signed(2),
    Signed(1),
    Unsigned(8),
    Unsigned(4),
    Unsigned(2),
    Unsigned(1),
];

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
            return Err(ByteOrderError::new_err(message));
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
            Bool => (b'b', 1),
            Signed(bytes) => (b'i', bytes.into()),
            Unsigned(bytes) => (b'u', bytes.into()),
        }
    }

    /// The values of a format of whole numbers.
    #[inline]
    pub fn range(self) -> RangeInclusive<i128> {
        match self {
            Signed(bytes) => -1 << (8 * bytes - 1)..=(1 << (8 * bytes - 1)) - 1,
            Unsigned(bytes) => 0..=(1 << (8 * bytes)) - 1,
            _ => 0..=1,
        }
    }

    /// Refuses a format of whole numbers that does not hold the `greatest` sample.
    pub fn check_holds(self, greatest: i128) -> PyResult<()> {
        if self.range().contains(&greatest) {
            return Ok(());
        }
        let message = format!("a sample might reach {greatest}, and so not fit the dtype {self}");
        Err(PyValueError::new_err(message))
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
            Bool => dtype::<bool>(py),
            Signed(1) => dtype::<i8>(py),
            Signed(2) => dtype::<i16>(py),
            Signed(4) => dtype::<i32>(py),
            Signed(_) => dtype::<i64>(py),
            Unsigned(1) => dtype::<u8>(py),
            Unsigned(2) => dtype::<u16>(py),
            Unsigned(4) => dtype::<u32>(py),
            Unsigned(_) => dtype::<u64>(py),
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
                Bool | Signed(_) | Unsigned(_) => Memory::Counts(Wholes::of(array, self.code().1)),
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
            b'b' => return f.write_str("bool"),
            b'u' => "uint",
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
    Counts(Wholes<'a>),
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
            Self::Counts(wholes) => at_its_width!(wholes, |all| (all.len(), size_of_val(*all))),
        }
    }
}
