//! Evenly spaced runs of a sequence, which a Dask block that cuts rows is made of.

use gaussfill::{Error, Generator};
use pyo3::prelude::*;

use crate::catalogue::{Kernel, Kernels, Row};
use crate::elementwise::{Elementwise, Source};
use crate::format::{Format, Memory, NORMALS};
use crate::output::Output;
use crate::stream::Stream;

/// Fills each `out[i]` with samples of `method`, and skips `gap` samples after each. `numbers` are
/// the method's parameters.
///
/// It is only a short cut. It does nothing and returns `false`, unless the samples are of `float32`
/// or `float64`, and the library takes the parameters as they are.
pub fn fill(
    method: &Elementwise,
    stream: &Stream,
    numbers: &[f64],
    gap: u64,
    out: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    let Kernels::Floats(singles, doubles) = &method.distribution.kernels else { return Ok(false) };
    let output = Output::in_place("out", out, NORMALS)?;
    let (Format::Single | Format::Double, Some([_, run @ ..])) =
        (output.format, output.shape.as_deref())
    else {
        return Ok(false);
    };
    let (mut row, mut numbers) = (Row::default(), numbers.iter().copied());
    for (number, source) in row.iter_mut().zip(method.sources) {
        *number = match *source {
            Source::Fixed(value) => value,
            Source::Optional(_, default) => numbers.next().unwrap_or(default),
            Source::Required(_) | Source::Count(_) => numbers.next().unwrap_or(f64::NAN),
        };
    }
    let runs = Runs { row, len: run.iter().product::<usize>().max(1), gap };
    let mut is_done = false;
    output.write(&[], |memory| {
        is_done = stream.draw(out.py(), memory.len(), |rng| match memory {
            Memory::Singles(out) => runs.fill(singles, rng, out).is_ok(),
            Memory::Doubles(out) => runs.fill(doubles, rng, out).is_ok(),
            _ => unreachable!("the output has one of those formats"),
        })?;
        Ok(())
    })?;
    Ok(is_done)
}

struct Runs {
    row: Row,
    len: usize,
    gap: u64,
}

impl Runs {
    fn fill<T>(&self, kernel: &Kernel<T>, rng: &mut Generator, out: &mut [T]) -> Result<(), Error> {
        out.chunks_mut(self.len).try_for_each(|run| {
            (kernel.fill)(&self.row, rng, run, false)?;
            (kernel.skip)(&self.row, rng, self.gap)
        })
    }
}
