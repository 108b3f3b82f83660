//! `add_noise`, in every format.

use gaussfill::{Float, Normal};
use half::f16;
use half::slice::HalfFloatSliceExt;
use pyo3::prelude::*;

use crate::broadcast::{CHUNK, check_fit, common_shape};
use crate::catalogue::{Kernel, Kernels, Number};
use crate::elementwise::{Call, Elementwise, numbers};
use crate::format::{Memory, NORMALS};
use crate::normals::PART_SCALE;
use crate::output::Output;
use crate::parameter::{Parameter, as_array};
use crate::signature::{Argument, Arguments, required};
use crate::stream::Stream;

/// Adds samples of `normal`, which is the method of that name.
pub fn add_noise<'py>(
    normal: &Elementwise,
    stream: &Bound<'py, Stream>,
    &[signal, scale, loc, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let output = Output::in_place("signal", required(signal), NORMALS)?;
    let (mut shape, scale) = (output.shape.clone().unwrap_or_default(), Parameter::or(scale, 1.0)?);
    let [loc, scale] = if output.format.is_complex() {
        let parameters = of_parts(stream.py(), loc, scale, &shape)?;
        shape.push(2);
        parameters
    } else {
        let parameters = [Parameter::or(loc, 0.0)?, scale];
        check_fit(&common_shape(&parameters)?, &shape)?;
        parameters
    };
    let parameters = &[loc, scale, Parameter::Scalar(0.0), Parameter::Scalar(0.0)];
    let call =
        Call { method: normal, stream: stream.get(), parameters, output: &output, shape: &shape };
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
    scale: Parameter<'py>,
    shape: &[usize],
) -> PyResult<[Parameter<'py>; 2]> {
    let loc = loc.map(as_array).transpose()?;
    let part =
        |name| Parameter::or(loc.as_ref().map(|loc| loc.getattr(name)).transpose()?.as_ref(), 0.0);
    let parameters = [part("real")?, part("imag")?, scale];
    check_fit(&common_shape(&parameters)?, shape)?;

    let ([real, imaginary, scale], numpy) = (parameters, py.import("numpy")?);
    let loc = match (real, imaginary) {
        (Parameter::Scalar(x), Parameter::Scalar(y)) if x == y => Parameter::Scalar(x),
        parts => Parameter::new(&numpy.call_method1("stack", (parts, -1))?)?,
    };
    let scale = match scale {
        // A negative one is left as it is, for the message that refuses it.
        Parameter::Scalar(scale) => Parameter::Scalar(scale.min(scale * PART_SCALE)),
        Parameter::Array(scale) => {
            let scale = numpy.call_method1("expand_dims", (scale, -1))?;
            Parameter::new(&numpy.call_method1("minimum", (&scale, scale.mul(PART_SCALE)?))?)?
        }
    };
    Ok([loc, scale])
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
