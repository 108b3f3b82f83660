//! `shuffle`, `permutation` and `permuted`. An order depends only on the number of items, so items
//! that the library cannot swap are moved as their indices were.

use gaussfill::Generator;
use numpy::prelude::*;
use numpy::{PyUntypedArray, dtype};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::array::{self, Array};
use crate::error::no_memory;
use crate::integer::{is_integer, small_integer};
use crate::interpreter::call;
use crate::signature::{Argument, Arguments, given, required};
use crate::stream::Stream;

pub fn shuffle<'py>(
    stream: &Bound<'py, Stream>,
    &[x, axis, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, x) = (stream.py(), required(x));
    let is_ready = |array: &Array| array.ndim() > 0 && array::is_writeable(array);
    match (x.cast_exact::<PyList>(), x.cast_exact::<PyUntypedArray>()) {
        (Ok(list), _) if is_first_axis(axis) => shuffle_list(stream, list)?,
        (_, Ok(array)) if is_first_axis(axis) && is_ready(array) => shuffle_array(stream, array)?,
        _ => {
            let (x, len): (Bound<PyAny>, usize) = call(py, "to_shuffle", (x, axis))?.extract()?;
            match x.cast_exact::<PyUntypedArray>() {
                Ok(array) => shuffle_array(stream, array)?,
                Err(_) => drop(call(py, "reorder", (x, shuffled_indices(stream, len)?))?),
            }
        }
    }
    Ok(py.None().into_bound(py))
}

pub fn permutation<'py>(
    stream: &Bound<'py, Stream>,
    &[x, axis, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, x) = (stream.py(), required(x));
    if is_integer(x) {
        return Ok(shuffled_indices(stream, x.extract::<isize>()?.max(0) as usize)?.into_any());
    }
    let (items, axis) = match plain_array(x) {
        Some(items) if is_first_axis(axis) => (items.clone(), 0),
        _ => call(py, "to_permute", (x, axis))?.extract::<(Array, usize)>()?,
    };
    if items.ndim() == 1 && plain_array(&items).is_some() {
        let copy = plain_copy(&items)?;
        shuffle_array(stream, &copy)?;
        return Ok(copy.into_any());
    }
    let order = shuffled_indices(stream, items.shape()[axis])?;
    call(py, "taken", (items, order, axis))
}

pub fn permuted<'py>(
    stream: &Bound<'py, Stream>,
    &[x, axis, out, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, x, axis) = (stream.py(), required(x), given(axis));
    if let Some(x) = plain_array(x).filter(|_| given(out).is_none())
        && let Some(copy) = plainly_permuted(stream, x, axis)?
    {
        return Ok(copy.into_any());
    }
    let (result, lines): (Array, Array) =
        call(py, "lines_to_permute", (x, axis, out))?.extract()?;
    let adjacent = array::contiguous(&lines, lines.dtype())?;
    let line_len = if axis.is_some() { lines.shape()[lines.ndim() - 1] } else { lines.len() };
    shuffle_lines(stream, &adjacent, line_len, 1)?;
    if !adjacent.is(&lines) {
        array::assign(&lines, &adjacent)?;
    }
    Ok(result.into_any())
}

/// `permuted` of a [`plain_array`], unless its axis or its dtype is of a rarer kind.
fn plainly_permuted<'py>(
    stream: &Bound<'py, Stream>,
    x: &Array<'py>,
    axis: Argument<'_, 'py>,
) -> PyResult<Option<Array<'py>>> {
    let axes = x.ndim() as isize;
    let (line_len, gap) = match axis.map(small_integer) {
        None => (x.len(), 1),
        Some(Some(axis)) if (-axes..axes).contains(&axis) => {
            let (before, after) = x.shape().split_at(axis.rem_euclid(axes) as usize + 1);
            (before[before.len() - 1], after.iter().product())
        }
        Some(_) => return Ok(None),
    };
    let shuffle = match x.dtype().itemsize() {
        _ if gap == 1 || x.is_empty() => {
            let copy = plain_copy(x)?;
            return shuffle_lines(stream, &copy, line_len, 1).map(|()| Some(copy));
        }
        4 => shuffle_columns::<4>,
        8 => shuffle_columns::<8>,
        _ => return Ok(None),
    };
    let copy = plain_copy(x)?;
    shuffle(stream, &copy, line_len, gap).map(|()| Some(copy))
}

/// Shuffles in turn each column of each matrix in a new `array`, whose elements have so many `BYTES`.
fn shuffle_columns<const BYTES: usize>(
    stream: &Bound<'_, Stream>,
    array: &Array<'_>,
    rows: usize,
    columns: usize,
) -> PyResult<()> {
    // SAFETY: Nothing else knows of this array.
    let items = unsafe { &mut *array::memory::<[u8; BYTES]>(array, 1) };
    let mut line = Vec::new();
    line.try_reserve_exact(rows).map_err(|_| no_memory(stream.py()))?;
    stream.get().draw(stream.py(), items.len(), |rng| {
        for matrix in items.chunks_mut(rows * columns) {
            for column in 0..columns {
                line.clear();
                line.extend(matrix[column..].iter().step_by(columns).copied());
                rng.shuffle(&mut line);
                let places = matrix[column..].iter_mut().step_by(columns);
                places.zip(&line).for_each(|(place, &item)| *place = item);
            }
        }
    })
}

/// Whether `axis` is left out, or is plainly 0.
#[inline]
pub fn is_first_axis(axis: Argument<'_, '_>) -> bool {
    axis.is_none_or(|axis| small_integer(axis) == Some(0))
}

/// `object`, if it is a contiguous array with an axis, of no subclass, whose bytes may be copied.
#[inline]
pub fn plain_array<'a, 'py>(object: &'a Bound<'py, PyAny>) -> Option<&'a Array<'py>> {
    let array = object.cast_exact::<PyUntypedArray>().ok()?;
    (array.ndim() > 0 && array.is_c_contiguous() && !array.dtype().has_object()).then_some(array)
}

/// A copy of a [`plain_array`].
fn plain_copy<'py>(array: &Array<'py>) -> PyResult<Array<'py>> {
    let (copy, bytes) = (array::empty(array.dtype(), array.shape())?, array.dtype().itemsize());
    // SAFETY: Both are contiguous, and nothing else knows of the new one.
    unsafe { (*array::memory::<u8>(&copy, bytes)).copy_from_slice(&*array::memory(array, bytes)) };
    Ok(copy)
}

fn shuffled_indices<'py>(stream: &Bound<'py, Stream>, len: usize) -> PyResult<Array<'py>> {
    let array = array::empty(dtype::<i64>(stream.py()), &[len])?;
    // SAFETY: Nothing else knows of this array.
    let indices = unsafe { &mut *array::memory::<i64>(&array, 1) };
    stream.get().draw(stream.py(), len, |rng| {
        indices.iter_mut().zip(0..).for_each(|(place, index)| *place = index);
        rng.shuffle(indices);
    })?;
    Ok(array)
}

fn shuffle_list(stream: &Bound<'_, Stream>, list: &Bound<'_, PyList>) -> PyResult<()> {
    let mut items = Vec::new();
    items.try_reserve_exact(list.len()).map_err(|_| no_memory(list.py()))?;
    for i in 0..list.len() {
        items.push(list.get_item(i)?);
    }
    stream.get().briefly(stream.py(), |rng| rng.shuffle(&mut items))?;
    items.into_iter().enumerate().try_for_each(|(i, item)| list.set_item(i, item))
}

/// Shuffles a writable `array`, of no subclass, along its first axis.
fn shuffle_array(stream: &Bound<'_, Stream>, array: &Array<'_>) -> PyResult<()> {
    let len = array.shape()[0];
    if array.is_c_contiguous() && !array.is_empty() {
        return shuffle_lines(stream, array, len, array.len() / len);
    }
    call(stream.py(), "reorder", (array, shuffled_indices(stream, len)?)).map(drop)
}

/// Shuffles in turn each line of a contiguous and writable `array`. A line has `line_len` items, each
/// of so many `elements`.
fn shuffle_lines(
    stream: &Bound<'_, Stream>,
    array: &Array<'_>,
    line_len: usize,
    elements: usize,
) -> PyResult<()> {
    let (py, dtype) = (stream.py(), array.dtype());
    if array.is_empty() {
        return Ok(());
    }
    let (lines, item_bytes) = (array.len() / (line_len * elements), elements * dtype.itemsize());
    // SAFETY: As with NumPy's own functions, it is for the caller to keep other threads from it.
    let bytes = unsafe { &mut *array::memory::<u8>(array, dtype.itemsize()) };
    stream.get().draw(py, steps(array), |rng| match item_bytes {
        1 => shuffle_sized::<1>(rng, bytes, line_len),
        2 => shuffle_sized::<2>(rng, bytes, line_len),
        4 => shuffle_sized::<4>(rng, bytes, line_len),
        8 => shuffle_sized::<8>(rng, bytes, line_len),
        16 => shuffle_sized::<16>(rng, bytes, line_len),
        _ => (0..lines).for_each(|line| {
            shuffle_any(rng, &mut bytes[line * line_len * item_bytes..], line_len, item_bytes)
        }),
    })
}

/// The work in a shuffle of `array`. Objects count as none, so that they move under the GIL.
fn steps(array: &Array<'_>) -> usize {
    if array.dtype().has_object() { 0 } else { array.len() }
}

fn shuffle_sized<const BYTES: usize>(rng: &mut Generator, bytes: &mut [u8], line_len: usize) {
    bytes.as_chunks_mut::<BYTES>().0.chunks_mut(line_len).for_each(|line| rng.shuffle(line));
}

/// Shuffles the line at the start of `bytes`.
fn shuffle_any(rng: &mut Generator, bytes: &mut [u8], line_len: usize, item_bytes: usize) {
    let item = |index: usize| index * item_bytes..(index + 1) * item_bytes;
    rng.shuffle_by(line_len, |index, other| {
        if let Ok([here, there]) = bytes.get_disjoint_mut([item(index), item(other)]) {
            here.swap_with_slice(there);
        }
    });
}
