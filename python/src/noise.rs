//! `add_noise`, in every format.

use gaussfill::{Float, Normal};
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyComplex;

use crate::broadcast::{check_fit, common_shape};
use crate::catalogue::{Kernel, Kernels, Number};
use crate::elements::Elements;
use crate::elementwise::{Call, Elementwise, numbers};
use crate::error::no_memory;
use crate::format::{Memory, NORMALS};
use crate::interpreter::call;
use crate::normals::PART_SCALE;
use crate::output::Output;
use crate::parameter::{Parameter, as_array};
use crate::reader::CHUNK;
use crate::signature::{Argument, Arguments, required};
use crate::stream::Stream;
use crate::transposed::Transposed;

/// The noise of a transposed matrix is made whole, unless it has so many columns or more.
const WIDE: usize = 8192;
/// It is then made so many columns at a time, which stay in the cache.
const TILE: usize = 1024;

/// Adds samples of `normal`, which is the method of that name.
pub fn add_noise<'py>(
    normal: &Elementwise,
    stream: &Bound<'py, Stream>,
    &[signal, scale, loc, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let mut output = Output::in_place("signal", required(signal), NORMALS)?;
    let layout = if output.format.is_complex() { None } else { output.untranspose()? };
    let mut shape = output.shape.clone().unwrap_or_default();
    let (given, [loc, scale]) = if output.format.is_complex() {
        let parameters = of_parts(stream.py(), loc, scale, &shape)?;
        shape.push(2);
        ([None; 4], parameters)
    } else {
        let parameters = [Parameter::or(loc, 0.0)?, Parameter::or(scale, 1.0)?];
        check_fit(&common_shape(&parameters)?, &shape)?;
        ([loc, scale, None, None], parameters)
    };
    let parameters = &[loc, scale, Parameter::Scalar(0.0), Parameter::Scalar(0.0)];
    let call = Call {
        method: normal,
        stream: stream.get(),
        given: &given,
        parameters,
        output: &output,
        shape: &shape,
    };
    let Kernels::Floats(singles, doubles) = &normal.distribution.kernels else {
        unreachable!("normals are floats");
    };
    output.write(parameters, |memory| match memory {
        Memory::Singles(signal) => add(&call, singles, layout, signal),
        Memory::Doubles(signal) => add(&call, doubles, layout, signal),
        Memory::Halves(mut signal) => {
            by_runs(&call, singles, layout, signal.len(), |start, noise| signal.add(start, noise))
        }
        Memory::Counts(_) => unreachable!("it is no format of normals"),
    })
}

/// `loc` and `scale` for the real and imaginary parts of a signal, which make one more axis.
fn of_parts<'py>(
    py: Python<'py>,
    loc: Argument<'_, 'py>,
    scale: Argument<'_, 'py>,
    shape: &[usize],
) -> PyResult<[Parameter<'py>; 2]> {
    let loc = loc.map(as_array).transpose()?;
    let complex = loc.as_ref().filter(|loc| loc.dtype().kind() == b'c');
    let real = match complex {
        Some(loc) => Parameter::new(&call(py, "real", (loc,))?)?,
        None => Parameter::or(loc.as_ref().map(Bound::as_any), 0.0)?,
    };
    let parameters = [real, Parameter::or(scale, 1.0)?];
    check_fit(&common_shape(&parameters)?, shape)?;

    let parts =
        |given: &Bound<'py, PyAny>, adjust| match Parameter::new(&call(py, "parts", (given,))?)? {
            Parameter::Array(elements) => {
                PyResult::Ok(Parameter::Array(Elements { adjust, ..elements }))
            }
            Parameter::Scalar(_) => unreachable!("the parts make an axis"),
        };
    let [real, scale] = parameters;
    let loc = match (complex, real) {
        (Some(loc), _) => parts(loc, None)?,
        (None, zero @ Parameter::Scalar(0.0)) => zero,
        (None, Parameter::Scalar(real)) => parts(&PyComplex::from_doubles(py, real, 0.0), None)?,
        (None, Parameter::Array(real)) => parts(&real.array, Some(zero_imaginary_parts))?,
    };
    let scale = match scale {
        Parameter::Scalar(scale) => Parameter::Scalar(part_scale(scale)),
        Parameter::Array(scale) => parts(&scale.array, Some(to_part_scales))?,
    };
    Ok([loc, scale])
}

fn zero_imaginary_parts(parts: &mut [f64]) {
    parts.iter_mut().skip(1).step_by(2).for_each(|part| *part = 0.0);
}

fn to_part_scales(scales: &mut [f64]) {
    scales.iter_mut().for_each(|scale| *scale = part_scale(*scale));
}

/// A negative `scale` is left as it is, for the message that refuses it.
fn part_scale(scale: f64) -> f64 {
    scale.min(scale * PART_SCALE)
}

fn add<T: Float + Number>(
    call: &Call<'_, '_>,
    kernel: &Kernel<T>,
    layout: Option<Transposed>,
    signal: &mut [T],
) -> PyResult<()> {
    if let (None, Some(normal)) = (layout, shared_normal(call)) {
        return call
            .stream
            .draw(call.output.py, signal.len(), |rng| rng.add_noise(&normal, signal));
    }
    by_runs(call, kernel, layout, signal.len(), |start, noise| {
        signal[start..].iter_mut().zip(noise).for_each(|(signal, noise)| *signal += *noise);
    })
}

/// The distribution of the noise, if it is valid and the same for every element.
fn shared_normal<T: Float>(call: &Call<'_, '_>) -> Option<Normal<T>> {
    let [loc, scale, ..] = numbers(call.parameters)?;
    Normal::new(T::nearest(loc), T::nearest(scale)).ok()
}

/// Hands `add` the noise for a signal of `len` numbers, in runs, each with its place in memory.
fn by_runs<T: Float + Number>(
    call: &Call<'_, '_>,
    kernel: &Kernel<T>,
    layout: Option<Transposed>,
    len: usize,
    mut add: impl Send + FnMut(usize, &[T]),
) -> PyResult<()> {
    let py = call.output.py;
    let Some(layout @ Transposed { rows, columns }) = layout else {
        let mut noise = scratch(py, CHUNK.min(len))?;
        return call.by_chunks(kernel, len, move |samples, rng| {
            (0..len).step_by(CHUNK).try_for_each(|start| {
                let noise = &mut noise[..CHUNK.min(len - start)];
                samples.fill(rng, noise).map(|()| add(start, noise))
            })
        });
    };
    if let (WIDE.., Some(normal)) = (columns, shared_normal(call)) {
        return by_tiles(call, &normal, layout, len, add);
    }
    // A short signal's parameters are checked only as they are used, so all its noise comes first.
    let (area, mut run) = (rows * columns, scratch(py, layout.run_len())?);
    let group = (CHUNK / area).max(1) * area;
    let mut noise = scratch(py, group.min(len))?;
    call.by_chunks(kernel, len, move |samples, rng| {
        for start in (0..len).step_by(group) {
            let noise = &mut noise[..group.min(len - start)];
            samples.fill(rng, noise)?;
            for (matrix, start) in noise.chunks(area).zip((start..).step_by(area)) {
                layout.by_columns(matrix, &mut run, |at, run| add(start + at, run));
            }
        }
        Ok(())
    })
}

/// As [`by_runs`], for wide matrices. Each row has a copy of the generator, so all move on together.
fn by_tiles<T: Float + Number>(
    call: &Call<'_, '_>,
    normal: &Normal<T>,
    layout @ Transposed { rows, columns }: Transposed,
    len: usize,
    mut add: impl Send + FnMut(usize, &[T]),
) -> PyResult<()> {
    let py = call.output.py;
    let (mut noise, mut run) = (scratch(py, rows * TILE)?, scratch(py, layout.run_len())?);
    let mut copies = Vec::new();
    copies.try_reserve_exact(rows).map_err(|_| no_memory(py))?;
    call.stream.draw(py, len, move |rng| {
        for start in (0..len).step_by(rows * columns) {
            copies.clear();
            for _ in 0..rows {
                copies.push(rng.clone());
                rng.skip_samples(normal, columns as u64);
            }
            for first in (0..columns).step_by(TILE) {
                let tile = Transposed { rows, columns: TILE.min(columns - first) };
                for (rng, row) in copies.iter_mut().zip(noise.chunks_mut(tile.columns)) {
                    rng.fill_from(normal, row);
                }
                tile.by_columns(&noise, &mut run, |at, run| add(start + first * rows + at, run));
            }
        }
    })
}

fn scratch<T: Number>(py: Python<'_>, len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| no_memory(py))?;
    values.resize(len, T::default());
    Ok(values)
}
