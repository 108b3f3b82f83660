//! `add_noise`, in every format.

use gaussfill::{Float, Normal};
use half::f16;
use half::slice::HalfFloatSliceExt;
use numpy::prelude::*;
use pyo3::prelude::*;
use pyo3::types::PyComplex;

use crate::broadcast::{check_fit, common_shape};
use crate::catalogue::{Kernel, Kernels, Number};
use crate::elements::Elements;
use crate::elementwise::{Call, Elementwise, numbers};
use crate::format::{Memory, NORMALS};
use crate::interpreter::call;
use crate::normals::PART_SCALE;
use crate::output::Output;
use crate::parameter::{Parameter, as_array};
use crate::reader::CHUNK;
use crate::signature::{Argument, Arguments, required};
use crate::stream::Stream;

/// Adds samples of `normal`, which is the method of that name.
pub fn add_noise<'py>(
    normal: &Elementwise,
    stream: &Bound<'py, Stream>,
    &[signal, scale, loc, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let output = Output::in_place("signal", required(signal), NORMALS)?;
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
        Memory::Singles(signal) => add(&call, singles, signal),
        Memory::Doubles(signal) => add(&call, doubles, signal),
        Memory::Halves(signal) => add_by_chunks(&call, singles, signal, add_to_halves),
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
    signal: &mut [T],
) -> PyResult<()> {
    if let Some([loc, scale, ..]) = numbers(call.parameters)
        && let Ok(noise) = Normal::new(T::nearest(loc), T::nearest(scale))
    {
        return call.stream.draw(call.output.py, signal.len(), |rng| rng.add_noise(&noise, signal));
    }
    add_by_chunks(call, kernel, signal, |signal, noise| {
        signal.iter_mut().zip(noise).for_each(|(signal, noise)| *signal += *noise);
    })
}

/// The sum is taken in `f32`, and then rounded.
fn add_to_halves(signal: &mut [f16], noise: &mut [f32]) {
    let sums = &mut [0.0; CHUNK][..signal.len()];
    signal.convert_to_f32_slice(sums);
    sums.iter_mut().zip(noise).for_each(|(sum, noise)| *sum += *noise);
    signal.convert_from_f32_slice(sums);
}

fn add_by_chunks<T: Number, S: Send>(
    call: &Call<'_, '_>,
    kernel: &Kernel<T>,
    signal: &mut [S],
    add: impl Send + Fn(&mut [S], &mut [T]),
) -> PyResult<()> {
    let mut noise = vec![T::default(); CHUNK.min(signal.len())];
    call.by_chunks(kernel, signal.len(), move |samples, rng| {
        signal.chunks_mut(CHUNK).try_for_each(|signal| {
            let noise = &mut noise[..signal.len()];
            samples.fill(rng, noise).map(|()| add(signal, noise))
        })
    })
}
