//! One call of `multivariate_normal`.

use gaussfill::MultivariateNormal;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array;
use crate::error::{exception, tuple};
use crate::output::{Optional, Output};
use crate::parameter::Parameter;
use crate::real::{Real, with_real};
use crate::state::{self, Shared};

/// Samples of shape `(*size, len(mean))`.
pub fn sample<'py>(
    py: Python<'py>,
    shared: &Shared,
    parameters: [Parameter<'py>; 2],
    [size, dtype, out]: [Optional<'_, 'py>; 3],
) -> PyResult<Bound<'py, PyAny>> {
    let [mean, cov] = &parameters;
    let dimension = match (mean.shape(), cov.shape()) {
        (&[d], &[rows, columns]) if d == rows && d == columns => d,
        (mean, cov) => {
            let (mean, cov) = (tuple(mean), tuple(cov));
            let message = format!("mean and cov have shapes {mean} and {cov}, not (d,) and (d, d)");
            return Err(PyValueError::new_err(message));
        }
    };
    let output = Output::new(py, None, dtype, out)?;
    let mut shape = match (size, &output.shape) {
        (Some(size), _) => array::shape_of(size)?,
        (None, Some(out)) => out[..out.len().saturating_sub(1)].to_vec(),
        (None, None) => Vec::new(),
    };
    shape.push(dimension);
    if let Some(out) = output.shape.as_ref().filter(|&out| *out != shape) {
        let message = format!("out has shape {}, but must have {}", tuple(out), tuple(&shape));
        return Err(PyValueError::new_err(message));
    }
    with_real!(output.precision, T => output.write::<T>(&shape, &parameters, |rows| {
        fill(py, shared, mean.values(), cov.values(), rows)
    }))
}

fn fill<T: Real>(
    py: Python<'_>,
    shared: &Shared,
    mean: &[f64],
    cov: &[f64],
    rows: &mut [T],
) -> PyResult<()> {
    let rounded = |values: &[f64]| values.iter().copied().map(T::rounded).collect::<Vec<_>>();
    let factor = || MultivariateNormal::new(&rounded(mean), &rounded(cov));
    let normal = state::run(py, cov.len().saturating_mul(mean.len()), factor).map_err(exception)?;
    shared.draw(py, rows.len().saturating_mul(mean.len()), |rng| rng.fill_rows(&normal, rows));
    Ok(())
}
