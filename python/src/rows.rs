//! What the methods share whose samples are rows along a last axis.

use gaussfill::RowSampler;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array;
use crate::broadcast::check_fit;
use crate::error::tuple;
use crate::format::Format;
use crate::output::Output;
use crate::signature::{Argument, given};
use crate::stream::Stream;
use crate::threads::{Threads, fill_on};

pub fn fill_rows<T: Send>(
    stream: &Bound<'_, Stream>,
    threads: Threads,
    sampler: &(impl RowSampler<T> + Sync),
    out: &mut [T],
) -> PyResult<()> {
    fill_on(stream, threads, out, |rng, out, parallel| {
        if parallel { rng.par_fill_rows(sampler, out) } else { rng.fill_rows(sampler, out) }
    })
}

/// The result of rows of `row_len`, for parameters that are for rows in the shape `common`.
pub fn output_of_rows<'py>(
    py: Python<'py>,
    [size, dtype, out]: [Argument<'_, 'py>; 3],
    formats: &[Format],
    common: Vec<usize>,
    row_len: usize,
) -> PyResult<Output<'py>> {
    let mut output = Output::new(py, [None, dtype, out], formats)?;
    let mut shape = match (given(size), &output.shape) {
        (Some(size), _) => array::shape_of(size)?,
        (None, Some(shape)) => shape[..shape.len().saturating_sub(1)].to_vec(),
        (None, None) => common.clone(),
    };
    check_fit(&common, &shape)?;
    shape.push(row_len);
    if let Some(found) = output.shape.as_ref().filter(|&found| *found != shape) {
        let message = format!("out has shape {}, but must have {}", tuple(found), tuple(&shape));
        return Err(PyValueError::new_err(message));
    }
    output.shape = Some(shape);
    Ok(output)
}
