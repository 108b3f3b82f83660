//! The bounds of `integers`, which an `f64` may not hold.

use std::ops::Range;

use gaussfill::Error;
use numpy::PyUntypedArray;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array::Array;
use crate::elements::Elements;
use crate::error::tuple;
use crate::format::Format;
use crate::integer::is_integer;
use crate::interpreter::call;
use crate::reader::Reader;

/// One bound, as it was given.
pub enum Limit<'py> {
    Number(i128),
    /// Of `int64` if that holds it, and else of `uint64` or of Python's integers.
    Array(Array<'py>),
}

impl<'py> Limit<'py> {
    #[inline]
    pub fn new(name: &str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        if is_integer(object) {
            return Ok(Self::Number(number(object)));
        }
        if let Ok(array) = object.cast_exact::<PyUntypedArray>()
            && array.ndim() > 0
            && Elements::of_integers(array).is_some()
        {
            return Ok(Self::Array(array.clone()));
        }
        let whole = call(object.py(), "bound", (name, object))?;
        Ok(whole.cast().map_or_else(|_| Self::Number(number(&whole)), |a| Self::Array(a.clone())))
    }

    pub fn shape(&self) -> &[usize] {
        match self {
            Self::Number(_) => &[],
            Self::Array(array) => array.shape(),
        }
    }

    fn in_int64(&self) -> Option<Edge<'py>> {
        match self {
            Self::Number(number) => i64::try_from(*number).ok().map(Edge::Number),
            Self::Array(array) => Elements::of_integers(array).map(Edge::Array),
        }
    }

    fn to_python(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        match self {
            Self::Number(number) => number.into_bound_py_any(py),
            Self::Array(array) => Ok(array.clone().into_any()),
        }
    }
}

/// An integer that is too large to read is out of bounds for every dtype, and so is this.
#[inline]
fn number(integer: &Bound<'_, PyAny>) -> i128 {
    integer.extract::<i64>().map(i128::from).or_else(|_| integer.extract()).unwrap_or(i128::MAX)
}

/// The greatest sample of a range, unless that is empty or `format` does not hold it. The messages
/// have the words that NumPy's do.
#[inline]
pub fn checked_last(low: i128, high: i128, endpoint: bool, format: Format) -> PyResult<i128> {
    let (held, last) = (format.range(), high.saturating_sub((!endpoint).into()));
    if *held.start() <= low && low <= last && last <= *held.end() {
        return Ok(last);
    }
    Err(PyValueError::new_err(fault(low, high, endpoint, format)))
}

#[cold]
fn fault(low: i128, high: i128, endpoint: bool, format: Format) -> String {
    let held = format.range();
    let (least, greatest) = (held.start(), held.end());
    let outside =
        |name| format!("{name} is out of bounds for {format}, which holds {least} to {greatest}");
    if !held.contains(&low) {
        return outside("low");
    } else if high > low {
        return outside("high");
    }
    let comparison = match (low, endpoint) {
        (0, true) => "high < 0",
        (0, false) => "high <= 0",
        (_, true) => "low > high",
        (_, false) => "low >= high",
    };
    format!(
        "{comparison}, so {}",
        Error::EmptyRange { low, high, inclusive: endpoint, index: None }
    )
}

/// One bound, in `int64`.
pub enum Edge<'py> {
    Number(i64),
    Array(Elements<'py, i64>),
}

impl Edge<'_> {
    pub fn reader(&self, shape: &[usize]) -> Reader<'_, i64> {
        match self {
            Self::Number(number) => Reader::Number(*number),
            Self::Array(elements) => Reader::of_array(elements, shape),
        }
    }

    pub fn extent(&self) -> Range<usize> {
        match self {
            Self::Number(_) => 0..0,
            Self::Array(elements) => elements.extent(),
        }
    }
}

/// Bounds that differ by element, all moved down by `shift` so that `int64` holds them.
pub struct Bounds<'py> {
    pub edges: [Edge<'py>; 2],
    pub endpoint: bool,
    pub shift: u64,
}

impl<'py> Bounds<'py> {
    pub fn new(
        py: Python<'py>,
        [low, high]: &[Limit<'py>; 2],
        endpoint: bool,
        format: Format,
    ) -> PyResult<Self> {
        if let (Some(low), Some(high)) = (low.in_int64(), high.in_int64()) {
            return Ok(Self { edges: [low, high], endpoint, shift: 0 });
        }
        let shift = if format == Format::Unsigned(8) { 1 << 63 } else { 0 };
        let given = (low.to_python(py)?, high.to_python(py)?, endpoint, shift, format.to_string());
        let edges = call(py, "bounds_in_int64", given)?.extract::<[Array; 2]>()?;
        let edges =
            edges.map(|edge| Edge::Array(Elements::of_integers(&edge).expect("it is int64")));
        Ok(Self { edges, endpoint: true, shift })
    }

    /// The exception for the edges `low` and `high`, which are at this `index`.
    #[cold]
    pub fn refusal(&self, [low, high]: [i64; 2], index: &[usize], format: Format) -> PyErr {
        let [low, high] = [low, high].map(|edge| i128::from(edge) + i128::from(self.shift));
        let fault = fault(low, high, self.endpoint, format);
        PyValueError::new_err(format!("{fault}, at index {}", tuple(index)))
    }
}
