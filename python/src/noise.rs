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

/// Noise is transposed at least this many columns at a time, so that whole cache lines are read.
const FEWEST_COLUMNS: usize = 16;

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
    if let (None, Some([loc, scale, ..])) = (layout, numbers(call.parameters))
        && let Ok(noise) = Normal::new(T::nearest(loc), T::nearest(scale))
    {
        return call.stream.draw(call.output.py, signal.len(), |rng| rng.add_noise(&noise, signal));
    }
    by_runs(call, kernel, layout, signal.len(), |start, noise| {
        signal[start..].iter_mut().zip(noise).for_each(|(signal, noise)| *signal += *noise);
    })
}

/// Hands `add` the noise for a signal of `len` numbers, in runs, each with its place in memory.
fn by_runs<T: Number>(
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
    let width = (CHUNK / rows).max(FEWEST_COLUMNS).min(columns);
    // A short signal's parameters are checked only as they are used, so all its noise comes first.
    let group = (CHUNK / (rows * columns)).max(1) * rows * columns;
    let (mut noise, mut run) = (scratch(py, group.min(len))?, scratch(py, width * rows)?);
    call.by_chunks(kernel, len, move |samples, rng| {
        for start in (0..len).step_by(group) {
            let noise = &mut noise[..group.min(len - start)];
            samples.fill(rng, noise)?;
            for (matrix, start) in
                noise.chunks(rows * columns).zip((start..).step_by(rows * columns))
            {
                for first in (0..columns).step_by(width) {
                    let run = &mut run[..width.min(columns - first) * rows];
                    layout.copy_columns(matrix, first, run);
                    add(start + first * rows, run);
                }
            }
        }
        Ok(())
    })
}

fn scratch<T: Number>(py: Python<'_>, len: usize) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    values.try_reserve_exact(len).map_err(|_| no_memory(py))?;
    values.resize(len, T::default());
    Ok(values)
}
