//! Parameters whose last axis is a row of weights.

use std::ops::Range;

use gaussfill::Error;
use numpy::prelude::*;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array;
use crate::broadcast::unravel;
use crate::elements::Elements;
use crate::error::{exception, tuple};
use crate::parameter::{Parameter, real_array};

pub struct Weights<'py> {
    /// That of the argument.
    name: &'static str,
    /// Contiguous doubles.
    elements: Elements<'py>,
    /// The gap after 1 in the dtype that they came in.
    pub epsilon: f64,
}

impl<'py> Weights<'py> {
    pub fn new(name: &'static str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let Parameter::Array(Elements { array, .. }) = Parameter::new(object)? else {
            return Err(PyValueError::new_err(format!(
                "{name} is a number, but must be a sequence"
            )));
        };
        let epsilon = match (array.dtype().kind(), array.dtype().itemsize()) {
            (b'f', 2) => half::f16::EPSILON.into(),
            (b'f', 4) => f32::EPSILON.into(),
            _ => f64::EPSILON,
        };
        let elements = Elements::new(&real_array(&array)?).expect("they are doubles");
        Ok(Self { name, elements, epsilon })
    }

    /// Refuses more than one dimension.
    pub fn one_row(name: &'static str, object: &Bound<'py, PyAny>) -> PyResult<Self> {
        let weights = Self::new(name, object)?;
        if weights.rows_shape().is_empty() {
            return Ok(weights);
        }
        let shape = tuple(weights.elements.array.shape());
        Err(PyValueError::new_err(format!("{name} has shape {shape}, but must have one dimension")))
    }

    /// Refuses rows of no weights.
    pub fn not_empty(self) -> PyResult<Self> {
        if self.row_len() > 0 {
            return Ok(self);
        }
        Err(PyValueError::new_err(format!("{} is empty along its last axis", self.name)))
    }

    /// The shape of all axes but the last.
    pub fn rows_shape(&self) -> &[usize] {
        self.elements.array.shape().split_last().map_or(&[], |(_, others)| others)
    }

    pub fn row_len(&self) -> usize {
        self.elements.array.shape().last().copied().unwrap_or(0)
    }

    pub fn values(&self) -> &[f64] {
        // SAFETY: They are adjacent and aligned doubles, which `Elements` may read.
        unsafe { &*array::memory(&self.elements.array, 1) }
    }

    /// The addresses that the values are read from.
    pub fn extents(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::once(self.elements.extent())
    }

    /// Where row number `row` is, for the end of a message.
    pub fn place_of_row(&self, row: usize) -> String {
        match self.rows_shape() {
            [] => String::new(),
            shape => format!(", in row {}", tuple(&unravel(row, shape))),
        }
    }

    /// The exception for the library's `error` about all the values, in the caller's terms.
    #[cold]
    pub fn exception(&self, error: Error) -> PyErr {
        let name = self.name;
        PyValueError::new_err(match error {
            Error::Element { index, value, requirement, .. } => {
                let index = tuple(&unravel(index, self.elements.array.shape()));
                format!("{}, at index {index}", Error::Parameter { name, value, requirement })
            }
            Error::AllZero { row, .. } => {
                Error::AllZero { name, row: None }.to_string()
                    + &self.place_of_row(row.unwrap_or(0))
            }
            _ => return exception(error),
        })
    }
}
