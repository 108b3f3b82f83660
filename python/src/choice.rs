//! `categorical` and `choice`.

use std::convert::Infallible;

use gaussfill::{Categorical, Error, Generator, Integers};
use numpy::prelude::*;
use numpy::{PyUntypedArray, dtype};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array::{self, Array};
use crate::broadcast::source_of;
use crate::catalogue::fill;
use crate::error::{RangeError, exception};
use crate::format::{COUNTS, Memory};
use crate::integer::is_integer;
use crate::interpreter::call;
use crate::order::{is_first_axis, plain_array};
use crate::output::Output;
use crate::signature::{Argument, Arguments, flag, given, required};
use crate::stream::{self, Stream};
use crate::threads::{Threads, fill_on};
use crate::weights::Weights;
use crate::wholes::{Wholes, at_its_width, write_converted};

pub fn categorical<'py>(
    stream: &Bound<'py, Stream>,
    &[weights, size, dtype, out, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let weights = Weights::new("weights", required(weights))?.not_empty()?;
    let mut output = Output::new(stream.py(), [size, dtype, out], COUNTS)?;
    let threads = Threads::new(threads)?;
    if !weights.rows_shape().is_empty() {
        output.fit(weights.rows_shape().to_vec())?;
    }
    output.format.check_holds(weights.row_len() as i128 - 1)?;
    output.write_apart_from(weights.extents(), |memory| {
        let Memory::Counts(out) = memory else { unreachable!("the formats are whole") };
        fill_weighted(stream, &weights, output.shape.as_deref().unwrap_or_default(), out, threads)
    })
}

/// Overwrites `out`, which has this `shape`, with an index into the row that broadcasts to each.
fn fill_weighted(
    stream: &Bound<'_, Stream>,
    weights: &Weights<'_>,
    shape: &[usize],
    out: Wholes<'_>,
    threads: Threads,
) -> PyResult<()> {
    let (py, values, row_len) = (stream.py(), weights.values(), weights.row_len());
    let (rows, len) = (values.len() / row_len, shape.iter().product::<usize>());
    let refusal = |error| weights.exception(error);
    if rows == 1 && len > 1 {
        let table = stream::run(py, row_len, || Categorical::new(values)).map_err(refusal)?;
        return at_its_width!(out, |out| {
            let table = table.cast().map_err(exception)?;
            fill_on(stream, threads, out, |rng, out, parallel| fill(&table, rng, out, parallel))
        });
    }
    let each = stream::run(py, values.len(), || Categorical::each(values, row_len));
    let each = each.map_err(refusal)?;
    if len == 0 {
        return Ok(());
    } else if len == rows {
        return at_its_width!(out, |out| {
            let each = each.cast().map_err(exception)?;
            stream.get().draw(py, values.len(), |rng| rng.fill_from(&each, out))
        });
    }
    let own = weights.rows_shape();
    let outcome = stream.get().draw(py, len + values.len(), |rng| {
        let mut tables = Vec::new();
        let bytes = rows.saturating_mul(size_of::<Categorical>());
        tables.try_reserve_exact(rows).map_err(|_| Error::OutOfMemory { bytes })?;
        for row in values.chunks(row_len) {
            tables.push(Categorical::new(row)?);
        }
        let mut draw = |place| rng.draw(&tables[source_of(place, own, shape)]);
        at_its_width!(out, |out| (0..).zip(out).for_each(|(i, index)| *index = draw(i) as _));
        Ok(())
    });
    outcome?.map_err(exception)
}

pub fn choice<'py>(
    stream: &Bound<'py, Stream>,
    &[a, size, replace, p, axis, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = stream.py();
    let Population { len, items } = Population::new(required(a), axis)?;
    let shape = given(size).map(array::shape_of).transpose()?;
    if len == 0 && !shape.as_ref().is_some_and(|shape| shape.contains(&0)) {
        let message = "a must be a positive integer or have items, unless no samples are taken";
        return Err(PyValueError::new_err(message));
    }
    let weights = given(p).map(|p| probabilities(p, len)).transpose()?;
    let chooser = Chooser { stream, len, weights, replace: flag(replace, true)? };

    let Some(shape) = shape else {
        let mut index = [0];
        chooser.fill(&mut index)?;
        return match items {
            None => index[0].into_bound_py_any(py),
            Some((items, _)) if items.ndim() == 1 => items.get_item(index[0]),
            Some((items, axis)) => call(py, "taken", (items, index[0], axis)),
        };
    };
    if let Some((items, 0)) = &items
        && let Some(chosen) = chooser.gather(items, &shape)?
    {
        return Ok(chosen.into_any());
    }
    let indices = array::empty(dtype::<i64>(py), &shape)?;
    // SAFETY: Nothing else knows of this array.
    chooser.fill(unsafe { &mut *array::memory(&indices, 1) })?;
    match items {
        None => Ok(indices.into_any()),
        Some((items, axis)) => call(py, "taken", (items, indices, axis)),
    }
}

/// What `choice` chooses from.
struct Population<'py> {
    len: u64,
    /// An array and its axis, unless the indices themselves are wanted.
    items: Option<(Array<'py>, usize)>,
}

impl<'py> Population<'py> {
    fn new(a: &Bound<'py, PyAny>, axis: Argument<'_, 'py>) -> PyResult<Self> {
        if is_integer(a) {
            let too_large = |_| RangeError::new_err("a is out of bounds for int64");
            return Ok(Self {
                len: a.extract::<i64>().map_err(too_large)?.max(0) as u64,
                items: None,
            });
        }
        let (items, axis) = match a.cast_exact::<PyUntypedArray>() {
            Ok(items) if items.ndim() > 0 && is_first_axis(axis) => (items.clone(), 0),
            _ => {
                let (a, axis): (Bound<PyAny>, _) =
                    call(a.py(), "population", (a, axis))?.extract()?;
                match a.cast::<PyUntypedArray>() {
                    Ok(items) => (items.clone(), axis),
                    Err(_) => return Self::new(&a, None),
                }
            }
        };
        Ok(Self { len: items.shape()[axis] as u64, items: Some((items, axis)) })
    }
}

/// `p`, if it has `len` probabilities whose sum is as near 1 as NumPy asks.
fn probabilities<'py>(p: &Bound<'py, PyAny>, len: u64) -> PyResult<Weights<'py>> {
    let weights = Weights::one_row("p", p)?;
    if weights.row_len() as u64 != len {
        let message = format!("p has {} probabilities, but a has {len} items", weights.row_len());
        return Err(PyValueError::new_err(message));
    }
    let (groups, rest) = weights.values().as_chunks::<8>();
    let add = |sums: [f64; 8], group: &[f64; 8]| std::array::from_fn(|i| sums[i] + group[i]);
    let sum: f64 = groups.iter().fold([0.0; 8], add).iter().chain(rest).sum();
    // The library names a NaN by its place.
    if (sum - 1.0).abs() > weights.epsilon.sqrt() {
        let message =
            format!("p sums to {sum:?}, but must sum to 1: `categorical` takes any weights");
        return Err(PyValueError::new_err(message));
    }
    Ok(weights)
}

/// How `choice` finds its indices, which are below `len`.
struct Chooser<'a, 'py> {
    stream: &'a Bound<'py, Stream>,
    len: u64,
    weights: Option<Weights<'py>>,
    replace: bool,
}

impl<'py> Chooser<'_, 'py> {
    fn fill(&self, out: &mut [u64]) -> PyResult<()> {
        let (py, stream, len) = (self.stream.py(), self.stream.get(), self.len);
        match (&self.weights, self.replace) {
            (Some(weights), true) => {
                let (shape, threads) = ([out.len()], Threads::new(None)?);
                fill_weighted(self.stream, weights, &shape, Wholes::Bits64(out), threads)
            }
            (Some(weights), false) => {
                let values = weights.values();
                let choose = |rng: &mut Generator| rng.choose_distinct_weighted(values, out);
                stream.draw(py, values.len(), choose)?.map_err(|error| weights.exception(error))
            }
            (None, _) if out.is_empty() => Ok(()),
            (None, true) => {
                let indices = Integers::new(0..len).map_err(exception)?;
                stream.draw(py, out.len(), |rng| rng.fill_from(&indices, out))
            }
            (None, false) => {
                stream.draw(py, out.len(), |rng| rng.choose_distinct(len, out))?.map_err(exception)
            }
        }
    }

    /// A bootstrap's choice of plain numbers, with no array of indices. `None` for any other choice.
    fn gather(&self, items: &Array<'py>, shape: &[usize]) -> PyResult<Option<Array<'py>>> {
        if self.weights.is_some() || !self.replace || self.len == 0 {
            return Ok(None);
        }
        match plain_array(items).filter(|items| items.ndim() == 1).map(|a| a.dtype().itemsize()) {
            Some(4) => self.gather_items::<4>(items, shape).map(Some),
            Some(8) => self.gather_items::<8>(items, shape).map(Some),
            _ => Ok(None),
        }
    }

    fn gather_items<const BYTES: usize>(
        &self,
        items: &Array<'py>,
        shape: &[usize],
    ) -> PyResult<Array<'py>> {
        let chosen = array::empty(items.dtype(), shape)?;
        // SAFETY: Both are contiguous, with items of so many bytes, and nothing else knows of the new
        // one. It is for the caller to keep other threads from writing to the other.
        let (items, out): (&[[u8; BYTES]], &mut [[u8; BYTES]]) =
            unsafe { (&*array::memory(items, 1), &mut *array::memory(&chosen, 1)) };
        let indices = Integers::new(0..items.len() as u64).map_err(exception)?;
        let Ok(()) = self.stream.get().draw(self.stream.py(), out.len(), |rng| {
            let make = |chunk: &mut [u64]| {
                rng.fill_from(&indices, chunk);
                Ok::<_, Infallible>(())
            };
            write_converted(out, make, move |index| items[index as usize])
        })?;
        Ok(chosen)
    }
}
