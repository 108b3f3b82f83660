//! `integers`.

use std::ptr::null_mut;

use gaussfill::{Error, Integer, Integers, Parameter as Column};
use numpy::npyffi::PY_ARRAY_API;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt};

use crate::bounds::{Bounds, Limit, checked_last};
use crate::broadcast::{common_of, unravel};
use crate::catalogue::fill;
use crate::error::exception;
use crate::format::{Format, INTEGERS, Memory};
use crate::output::Output;
use crate::reader::CHUNK;
use crate::signature::{Argument, Arguments, flag, given, required};
use crate::stream::{self, Stream};
use crate::threads::{Threads, fill_on};
use crate::wholes::{at_its_width, write_converted};

pub fn integers<'py>(
    stream: &Bound<'py, Stream>,
    &[low, high, size, dtype, endpoint, out, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = stream.py();
    let limits = match given(high) {
        Some(high) => [Limit::new("low", required(low))?, Limit::new("high", high)?],
        None => [Limit::Number(0), Limit::new("high", required(low))?],
    };
    let mut output = Output::new(py, [size, dtype, out], INTEGERS)?;
    let (endpoint, threads) = (flag(endpoint, false)?, Threads::new(threads)?);
    let format = output.format;

    let [Limit::Number(low), Limit::Number(high)] = limits else {
        let common = common_of(limits.iter().map(Limit::shape))?;
        output.fit(common.clone())?;
        return between_arrays(stream, &limits, endpoint, &common, &output);
    };
    if is_empty(&output) {
        return output.write(&[], |_| Ok(()));
    }
    let last = checked_last(low, high, endpoint, format)?;
    if output.shape.is_none() {
        let offsets = Integers::new(0..=(last - low) as u64).map_err(exception)?;
        let offset = stream.get().briefly(py, |rng| rng.draw(&offsets))?;
        return scalar(py, low + i128::from(offset), format, dtype);
    }
    // Where the range has negative integers, their bits are those of `low` plus an offset.
    let shift = low.min(0);
    output.write(&[], |memory| {
        let Memory::Counts(out) = memory else { unreachable!("the formats are whole") };
        at_its_width!(out, |out| {
            fill_range(stream, threads, (low - shift) as _, (last - shift) as _, out)?;
            if shift < 0 {
                out.iter_mut().for_each(|bits| *bits = bits.wrapping_add(shift as _));
            }
            Ok(())
        })
    })
}

/// Moves `stream` past `count` integers, which take a word each, as all indices do.
pub fn skip_words(stream: &Bound<'_, Stream>, count: u64) -> PyResult<()> {
    let words = Integers::<u64>::new(..).map_err(exception)?;
    stream.get().briefly(stream.py(), |rng| rng.skip_samples(&words, count))
}

/// As in NumPy, any bounds will do for no samples.
fn is_empty(output: &Output<'_>) -> bool {
    output.shape.as_ref().is_some_and(|shape| shape.contains(&0))
}

fn fill_range<T: Integer>(
    stream: &Bound<'_, Stream>,
    threads: Threads,
    least: T,
    greatest: T,
    out: &mut [T],
) -> PyResult<()> {
    let integers = Integers::new(least..=greatest).map_err(exception)?;
    fill_on(stream, threads, out, |rng, out, parallel| fill(&integers, rng, out, parallel))
}

/// One of NumPy's scalars, unless the `dtype` is Python's `int` or `bool`.
#[inline]
fn scalar<'py>(
    py: Python<'py>,
    value: i128,
    format: Format,
    dtype: Argument<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    match dtype {
        Some(dtype) if dtype.is(py.get_type::<PyInt>()) => {
            return (value as i64).into_bound_py_any(py);
        }
        Some(dtype) if dtype.is(py.get_type::<PyBool>()) => {
            return (value == 1).into_bound_py_any(py);
        }
        _ => {}
    }
    let dtype = format.dtype(py);
    let unused_bits = if cfg!(target_endian = "big") { 64 - 8 * dtype.itemsize() } else { 0 };
    let mut bits = (value as u64) << unused_bits;
    // SAFETY: `bits` starts with a value of the dtype, which NumPy copies and needs no base for. The
    // result is a new reference, or null with an exception set.
    unsafe {
        let (data, dtype) = ((&raw mut bits).cast(), dtype.as_dtype_ptr());
        Bound::from_owned_ptr_or_err(py, PY_ARRAY_API.PyArray_Scalar(py, data, dtype, null_mut()))
    }
}

/// The integers of `limits` that broadcast to the shape `common`, and then to that of the `output`.
#[inline(never)]
fn between_arrays<'py>(
    stream: &Bound<'py, Stream>,
    limits: &[Limit<'py>; 2],
    endpoint: bool,
    common: &[usize],
    output: &Output<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    if is_empty(output) {
        return output.write(&[], |_| Ok(()));
    }
    let py = stream.py();
    let bounds = Bounds::new(py, limits, endpoint, output.format)?;
    check(py, &bounds, common, output.format)?;

    let Bounds { edges, endpoint, shift } = bounds;
    let shape = output.shape.as_deref().unwrap_or_default();
    output.write_apart_from(edges.iter().map(|edge| edge.extent()), |memory| {
        let (len, [mut lows, mut highs]) =
            (memory.len(), edges.each_ref().map(|e| e.reader(shape)));
        let Memory::Counts(out) = memory else { unreachable!("the formats are whole") };
        let outcome = stream.get().draw(py, len, |rng| {
            let make: &mut dyn FnMut(&mut [i64]) -> Result<(), Error> = &mut |chunk| {
                let each = if endpoint { Integers::each_inclusive } else { Integers::each };
                let ranges = each(lows.next(chunk.len()), highs.next(chunk.len()))?;
                rng.fill_from(&ranges, chunk);
                Ok(())
            };
            at_its_width!(out, |out| write_converted(out, make, |x| (x as u64 ^ shift) as _))
        });
        outcome?.map_err(exception)
    })
}

/// Refuses the first range that is empty, or that `format` does not hold.
fn check(py: Python<'_>, bounds: &Bounds<'_>, shape: &[usize], format: Format) -> PyResult<()> {
    let in_int64 = |x: i128| (x - i128::from(bounds.shift)).min(i64::MAX.into()) as i64;
    let (held, endpoint) = (format.range(), bounds.endpoint);
    let (least, most) = (in_int64(*held.start()), in_int64(held.end() + i128::from(!endpoint)));
    let is_bad = |low: i64, high: i64| {
        (low < least) | (high > most) | (low > high) | ((low == high) & !endpoint)
    };
    let [mut lows, mut highs] = bounds.edges.each_ref().map(|edge| edge.reader(shape));
    let len: usize = shape.iter().product();
    let first_bad = stream::run(py, len, || {
        (0..len).step_by(CHUNK).find_map(|start| {
            let len = CHUNK.min(len - start);
            let columns = [lows.next(len), highs.next(len)];
            let pair = |i: usize| {
                columns.map(|column| match column {
                    Column::Number(number) => number,
                    Column::Slice(numbers) => numbers[i],
                })
            };
            (0..len).find(|&i| is_bad(pair(i)[0], pair(i)[1])).map(|i| (start + i, pair(i)))
        })
    });
    first_bad
        .map_or(Ok(()), |(place, pair)| Err(bounds.refusal(pair, &unravel(place, shape), format)))
}
