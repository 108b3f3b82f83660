//! One call of an elementwise distribution, from its arguments to its result.

use gaussfill::Error;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::broadcast::{Columns, common_shape, fits, row};
use crate::error::tuple;
use crate::family::Family;
use crate::output::Output;
use crate::parameter::Parameter;
use crate::real::{Precision, Real, with_real};
use crate::state::{self, Shared};
use crate::threads::Threads;

/// The samples of a family that `output` asks for.
pub fn sample<'py, F: Family<N>, const N: usize>(
    shared: &Shared,
    parameters: [Parameter<'py>; N],
    output: Output<'py>,
    threads: Threads,
) -> PyResult<Bound<'py, PyAny>> {
    let scalars = parameters.iter().all(|parameter| matches!(parameter, Parameter::Scalar(_)));
    with_real!(output.precision, T => if scalars {
        let values = parameters.each_ref().map(|parameter| T::rounded(parameter.values()[0]));
        from_one_member::<F, T, N>(shared, values, &output, threads)
    } else {
        from_many_members::<F, T, N>(shared, &parameters, &output)
    })
}

fn from_one_member<'py, F: Family<N>, T: Real, const N: usize>(
    shared: &Shared,
    parameters: [T; N],
    output: &Output<'py>,
    threads: Threads,
) -> PyResult<Bound<'py, PyAny>> {
    let py = output.py();
    let member = F::member(parameters).map_err(|error| refusal::<F, T, N>(error, &[]))?;
    let Some(shape) = &output.shape else {
        let sample = shared.lock(py).rng.draw(&member);
        return Ok(PyFloat::new(py, sample.into()).into_any());
    };
    output.write(shape, &[], |out| {
        let pool = threads.pool_for(py, size_of_val(out))?;
        shared.draw(py, out.len(), |rng| match pool {
            Some(pool) => pool.install(|| F::fill(rng, &member, out, true)),
            None => F::fill(rng, &member, out, false),
        });
        Ok(())
    })
}

fn from_many_members<'py, F: Family<N>, T: Real, const N: usize>(
    shared: &Shared,
    parameters: &[Parameter<'py>; N],
    output: &Output<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let (py, common) = (output.py(), common_shape(parameters)?);
    let shape = output.shape.as_ref().unwrap_or(&common);
    if !fits(&common, shape) {
        let (common, shape) = (tuple(&common), tuple(shape));
        let message = format!("parameters of shape {common} do not broadcast to shape {shape}");
        return Err(PyValueError::new_err(message));
    }
    // The array comes first, so that one too large to allocate is refused before a long check.
    output.write(shape, parameters, |out: &mut [T]| {
        let (distinct, all) = (Columns::new(parameters, &common), Columns::new(parameters, shape));
        state::run(py, distinct.len(), || distinct.try_for_each(check::<F, T, N>))
            .map_err(|(error, at)| refusal::<F, T, N>(error, &unravel(at, &common)))?;
        shared
            .draw(py, out.len(), |rng| {
                all.try_for_each(|start, columns: [&[T]; N]| {
                    F::fill_each(rng, columns, &mut out[start..][..columns[0].len()])
                })
            })
            // Only another thread, writing to a parameter, can have spoiled it since the check.
            .map_err(|error| refusal::<F, T, N>(error, &[]))
    })
}

/// Finds the first bad parameters in the chunk at `start`, and their place.
fn check<F: Family<N>, T: Real, const N: usize>(
    start: usize,
    columns: [&[T]; N],
) -> Result<(), (Error, usize)> {
    let len = columns[0].len();
    let columns = columns.map(|column| &column[..len]);
    let member = |i: usize| F::member(row(columns, i));
    // A pass with no early exit is vectorized.
    if (0..len).fold(true, |all, i| all & member(i).is_ok()) {
        return Ok(());
    }
    (0..len).try_for_each(|i| member(i).map(drop).map_err(|error| (error, start + i)))
}

/// The index of element number `place` of an array of this `shape`.
fn unravel(mut place: usize, shape: &[usize]) -> Vec<usize> {
    let mut index = shape.to_vec();
    for digit in index.iter_mut().rev() {
        (place, *digit) = (place / *digit, place % *digit);
    }
    index
}

/// The exception for bad parameters at `index`, under the names that the caller knows them by.
#[cold]
fn refusal<F: Family<N>, T: Real, const N: usize>(mut error: Error, index: &[usize]) -> PyErr {
    if let Error::Parameter { name, .. } = &mut error
        && let Some((_, renamed)) = F::RENAMED.iter().find(|(old, _)| old == name)
    {
        *name = renamed;
    }
    let rounded = if T::PRECISION == Precision::Single { " in float32" } else { "" };
    let at = if index.is_empty() { String::new() } else { format!(", at index {}", tuple(index)) };
    PyValueError::new_err(format!("{error}{rounded}{at}"))
}
