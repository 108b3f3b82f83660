//! gaussfill for NumPy. This crate turns Python's arguments into the library's, and holds no
//! sampling logic.
//!
//! A call costs less than a Python function would, so the class is all here, with no wrapper. Each
//! call goes the same way: read the arguments, find or allocate the array, check every parameter,
//! and only then lock the generator and draw.

#![deny(unsafe_op_in_unsafe_fn)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod array;
mod broadcast;
mod elementwise;
mod error;
mod family;
mod generator;
mod multivariate;
mod output;
mod parameter;
mod real;
mod seed;
mod state;
mod threads;

use pyo3::prelude::*;

use generator::Generator;
use output::Output;
use real::{Real, with_real};

/// A new `Generator` for `seed`, or `seed` itself if it is one already.
#[pyfunction]
#[pyo3(signature = (seed=None))]
fn default_rng<'py>(
    py: Python<'py>,
    seed: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, Generator>> {
    match seed.map(Bound::cast) {
        Some(Ok(generator)) => Ok(generator.clone()),
        _ => Bound::new(py, Generator::new(seed)?),
    }
}

/// Overwrites a float32 or float64 array with standard normals, and returns it.
///
/// Each thread has a generator of its own for this, which the operating system seeds, and seeds
/// again after a fork. For values that can be repeated, use a `Generator`.
#[pyfunction]
fn fill_normal<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    fn fill<T: Real>(output: Output<'_>) -> PyResult<Bound<'_, PyAny>> {
        let py = output.py();
        output.write::<T>(&[], &[], |values| {
            state::run(py, values.len(), || gaussfill::fill_normal(values));
            Ok(())
        })
    }
    let output = Output::in_place("array", array)?;
    with_real!(output.precision, T => fill::<T>(output))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Generator, default_rng, fill_normal};

    #[pymodule_export]
    #[allow(non_upper_case_globals, reason = "Python's name")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
