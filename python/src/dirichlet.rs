//! `dirichlet`.

use gaussfill::{Dirichlet, Float};
use pyo3::prelude::*;

use crate::catalogue::Number;
use crate::error::exception;
use crate::format::{FLOATS, Format, Memory};
use crate::rows::{fill_rows, output_of_rows};
use crate::signature::{Arguments, required};
use crate::stream::Stream;
use crate::threads::Threads;
use crate::weights::Weights;

pub fn dirichlet<'py>(
    stream: &Bound<'py, Stream>,
    &[alpha, size, dtype, out, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let alpha = Weights::one_row("alpha", required(alpha))?;
    let output =
        output_of_rows(stream.py(), [size, dtype, out], FLOATS, Vec::new(), alpha.row_len())?;
    let threads = Threads::new(threads)?;
    output.write_apart_from(alpha.extents(), |memory| match memory {
        Memory::Singles(out) => fill_shares(stream, threads, &alpha, out),
        Memory::Doubles(out) => fill_shares(stream, threads, &alpha, out),
        _ => unreachable!("the output has one of those formats"),
    })
}

fn fill_shares<T: Float + Number>(
    stream: &Bound<'_, Stream>,
    threads: Threads,
    alpha: &Weights<'_>,
    out: &mut [T],
) -> PyResult<()> {
    let alphas = alpha.values();
    let error = match Dirichlet::new(&T::from_f64s(alphas)) {
        Ok(sampler) => return fill_rows(stream, threads, &sampler, out),
        Err(error) => error,
    };
    // As in NumPy, alphas that are all 0 give 0, and a NaN gives NaN. Such rows still take their place.
    let share = if alphas.iter().all(|&alpha| alpha == 0.0) {
        0.0
    } else if alphas.iter().any(|alpha| alpha.is_nan()) && !alphas.iter().any(|&alpha| alpha < 0.0)
    {
        f64::NAN
    } else {
        return Err(alpha.exception(error));
    };
    skip_shares_of::<T>(stream, out.len() as u64)?;
    out.fill(T::from_f64(share));
    Ok(())
}

/// Moves `stream` past `count` entries of Dirichlet rows of this `format`.
pub fn skip_shares(stream: &Bound<'_, Stream>, format: Format, count: u64) -> PyResult<()> {
    match format {
        Format::Single => skip_shares_of::<f32>(stream, count),
        _ => skip_shares_of::<f64>(stream, count),
    }
}

fn skip_shares_of<T: Float + Number>(stream: &Bound<'_, Stream>, count: u64) -> PyResult<()> {
    let one_entry = Dirichlet::new(&[T::from_f64(1.0)]).map_err(exception)?;
    stream.get().briefly(stream.py(), |rng| rng.skip_rows(&one_entry, count))
}
