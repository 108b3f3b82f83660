//! Standard normals, in every format.

use std::convert::Infallible;
use std::f64::consts::FRAC_1_SQRT_2;

use gaussfill::{Float, Generator};
use numpy::dtype;
use numpy::prelude::*;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array::{self, Array, MOST_DIMENSIONS};
use crate::error::tuple;
use crate::format::{FLOATS, Format, Memory, NORMALS};
use crate::integer::unsigned;
use crate::interpreter::call;
use crate::output::Output;
use crate::parameter::unmasked;
use crate::signature::{Arguments, required};
use crate::stream::{self, Stream};
use crate::threads::{Threads, within};

/// The standard deviation of each part of a complex normal whose variance is 1.
pub const PART_SCALE: f64 = FRAC_1_SQRT_2;

/// Complex normals are scaled in runs that stay in the cache, yet are worth sharing among threads.
const COMPLEX_RUN: usize = 1 << 18;

pub fn standard_normal<'py>(
    stream: &Bound<'py, Stream>,
    &[size, dtype, out, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, stream) = (stream.py(), stream.get());
    let (output, threads) = (Output::new(py, [size, dtype, out], NORMALS)?, Threads::new(threads)?);
    match (&output.shape, output.format) {
        (None, Format::Double) => stream.briefly(py, Generator::normal)?.into_bound_py_any(py),
        (None, Format::Single) => stream.briefly(py, Generator::normal_f32)?.into_bound_py_any(py),
        _ => write(stream, &output, threads),
    }
}

pub fn fill_normal<'py>(
    stream: &Bound<'py, Stream>,
    &[array, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let output = Output::in_place("array", required(array), NORMALS)?;
    write(stream.get(), &output, Threads::new(threads)?)
}

/// Overwrites an array with standard normals of its dtype, and returns it.
///
/// Each thread has a generator of its own for this, which the operating system seeds, and seeds
/// again after a fork. For values that can be repeated, use a `Generator`.
#[pyfunction(name = "fill_normal")]
pub fn fill_normal_unseeded<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let output = Output::in_place("array", array, NORMALS)?;
    let format = output.format;
    output.write(&[], |memory| {
        stream::run(output.py, memory.len(), || Normals::Unseeded.write(format, memory));
        Ok(())
    })
}

fn write<'py>(
    stream: &Stream,
    output: &Output<'py>,
    threads: Threads,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, format) = (output.py, output.format);
    output.write(&[], |memory| {
        let pool = threads.pool_for(py, memory.bytes())?;
        stream.draw(py, memory.len(), |rng| {
            within(pool, |parallel| Normals::Seeded { rng, parallel }.write(format, memory))
        })
    })
}

enum Normals<'a> {
    Seeded { rng: &'a mut Generator, parallel: bool },
    Unseeded,
}

impl Normals<'_> {
    fn write(&mut self, format: Format, memory: Memory<'_>) {
        match memory {
            Memory::Singles(out) if format.is_complex() => self.fill_parts(out),
            Memory::Doubles(out) if format.is_complex() => self.fill_parts(out),
            Memory::Singles(out) => self.fill(out),
            Memory::Doubles(out) => self.fill(out),
            Memory::Halves(out) => {
                let Ok(()) = out.round_from(|singles| {
                    self.fill(singles);
                    Ok::<(), Infallible>(())
                });
            }
            Memory::Counts(_) => unreachable!("it is no format of normals"),
        }
    }

    fn fill<T: Float>(&mut self, out: &mut [T]) {
        match self {
            Self::Seeded { rng, parallel: false } => rng.fill_normal(out),
            Self::Seeded { rng, parallel: true } => rng.par_fill_normal(out),
            Self::Unseeded => gaussfill::fill_normal(out),
        }
    }

    fn fill_parts<T: Float>(&mut self, parts: &mut [T]) {
        for run in parts.chunks_mut(COMPLEX_RUN) {
            self.fill(run);
            run.iter_mut().for_each(|part| *part *= T::nearest(PART_SCALE));
        }
    }
}

pub fn fill_normal_at<'py>(
    stream: &Bound<'py, Stream>,
    &[step, ids, out, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, step, ids) =
        (stream.py(), unsigned("step", required(step))?, copy_ids(required(ids))?);
    let output = Output::in_place("out", required(out), FLOATS)?;
    if let Some(shape) = output.shape.as_ref().filter(|shape| !shape.starts_with(ids.shape())) {
        let (shape, ids) = (tuple(shape), tuple(ids.shape()));
        let message = format!("out has shape {shape}, which must start with that of ids, {ids}");
        return Err(PyValueError::new_err(message));
    }
    // SAFETY: Nothing else knows of this copy.
    let ids = unsafe { &*array::memory::<u64>(&ids, 1) };
    // Nothing moves, so threads need not wait for each other.
    let rng = stream.get().briefly(py, |rng| rng.clone())?;
    output.write(&[], |memory| {
        stream::run(py, memory.len(), move || match memory {
            _ if ids.is_empty() => {}
            Memory::Singles(out) => rng.fill_normal_at(step, ids, out),
            Memory::Doubles(out) => rng.fill_normal_at(step, ids, out),
            _ => unreachable!("the output holds floats"),
        });
        Ok(())
    })
}

/// A contiguous `uint64` copy of `ids`.
fn copy_ids<'py>(ids: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let unmasked = unmasked(ids, MOST_DIMENSIONS)?;
    let integers = call(ids.py(), "ids", (unmasked.as_ref().unwrap_or(ids),))?;
    array::copy(integers.cast()?, dtype::<u64>(ids.py()))
}
