//! The class that Python sees: its signatures and docstrings.

#![allow(clippy::too_many_arguments, reason = "the signatures are NumPy's")]

use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::elementwise::sample;
use crate::error::exception;
use crate::family::{
    Exponential, LogNormal, Noise, Normal, Rayleigh, StandardCauchy, StandardNormal,
    TruncatedNormal, Uniform, Weibull,
};
use crate::output::{Optional, Output};
use crate::parameter::Parameter::{self, Scalar};
use crate::state::{Shared, State};
use crate::threads::Threads;
use crate::{multivariate, seed};

const ZERO: Parameter = Scalar(0.0);
const ONE: Parameter = Scalar(1.0);
const SERIAL: Threads = Threads::ONE;

/// A pickle's state is a tuple that starts with this. In version 1 the library's checkpoint and the
/// number of children follow. Every release must go on reading it.
const PICKLE_VERSION: u64 = 1;

/// A seeded source of normals and other distributions, with the methods of NumPy's `Generator`.
///
/// An integer `seed` below 2**256 is the key itself, and gives the values that it gives in Rust.
/// `None` takes a key from the operating system. A `numpy.random.SeedSequence`, or anything else
/// that one accepts, gives the key by `generate_state`.
///
/// Parameters broadcast as in NumPy, and the elementwise methods share these arguments:
///
/// size
///     The shape of the result. `None` means that of `out` or of the parameters, or one float.
/// dtype
///     float64 (the default) or float32. Parameters are rounded to it.
/// out
///     An array of that dtype to fill, in logical order, and to return.
/// threads
///     The most threads for a long fill with scalar parameters, or -1 for all cores. The values do
///     not depend on it.
///
/// A call that is refused draws nothing and writes nothing. Threads may share a generator.
#[pyclass(frozen, module = "gaussfill")]
pub struct Generator(Shared);

#[pymethods]
impl Generator {
    #[new]
    #[pyo3(signature = (seed=None))]
    pub fn new(seed: Optional<'_, '_>) -> PyResult<Self> {
        seed::generator(seed).map(Self::from)
    }

    /// Standard normals. They are never zero, infinite or NaN.
    #[pyo3(signature = (size=None, dtype=None, out=None, *, threads=SERIAL))]
    #[pyo3(text_signature = "($self, size=None, dtype=None, out=None, *, threads=1)")]
    fn standard_normal<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<StandardNormal, _>(&self.0, [], Output::new(py, size, dtype, out)?, threads)
    }

    /// Normals with mean `loc` and standard deviation `scale`: exactly `loc + scale * z`, for the
    /// next standard normals `z`.
    #[pyo3(signature = (loc=ZERO, scale=ONE, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, loc=0.0, scale=1.0, size=None, \
        *, dtype=None, out=None, threads=1)")]
    fn normal<'py>(
        &self,
        py: Python<'py>,
        loc: Parameter<'py>,
        scale: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Normal, _>(&self.0, [loc, scale], Output::new(py, size, dtype, out)?, threads)
    }

    /// Samples whose logarithm is normal, with this `mean` and standard deviation `sigma`.
    #[pyo3(signature = (mean=ZERO, sigma=ONE, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, mean=0.0, sigma=1.0, size=None, \
        *, dtype=None, out=None, threads=1)")]
    fn lognormal<'py>(
        &self,
        py: Python<'py>,
        mean: Parameter<'py>,
        sigma: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<LogNormal, _>(&self.0, [mean, sigma], Output::new(py, size, dtype, out)?, threads)
    }

    /// Samples of `normal(loc, scale)`, given that they lie in [low, high].
    ///
    /// The bounds are in the samples' own units, unlike those of SciPy's `truncnorm`. The interval
    /// may be as narrow, and as far from `loc`, as floats allow.
    #[pyo3(signature = (
        loc=ZERO, scale=ONE, low=Scalar(f64::NEG_INFINITY), high=Scalar(f64::INFINITY),
        size=None, *, dtype=None, out=None, threads=SERIAL
    ))]
    #[pyo3(text_signature = "($self, loc=0.0, scale=1.0, low=-1e999, high=1e999, size=None, \
        *, dtype=None, out=None, threads=1)")]
    fn truncated_normal<'py>(
        &self,
        py: Python<'py>,
        loc: Parameter<'py>,
        scale: Parameter<'py>,
        low: Parameter<'py>,
        high: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<TruncatedNormal, _>(
            &self.0,
            [loc, scale, low, high],
            Output::new(py, size, dtype, out)?,
            threads,
        )
    }

    /// Uniforms on [0, 1).
    #[pyo3(signature = (size=None, dtype=None, out=None, *, threads=SERIAL))]
    #[pyo3(text_signature = "($self, size=None, dtype=None, out=None, *, threads=1)")]
    fn random<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Uniform, _>(&self.0, [ZERO, ONE], Output::new(py, size, dtype, out)?, threads)
    }

    /// Uniforms on [low, high). `high` is never returned, unless it equals `low`.
    #[pyo3(signature = (low=ZERO, high=ONE, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, low=0.0, high=1.0, size=None, \
        *, dtype=None, out=None, threads=1)")]
    fn uniform<'py>(
        &self,
        py: Python<'py>,
        low: Parameter<'py>,
        high: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Uniform, _>(&self.0, [low, high], Output::new(py, size, dtype, out)?, threads)
    }

    /// Exponentials with mean 1. NumPy's two values of `method` give the same samples here.
    #[pyo3(signature = (size=None, dtype=None, method="zig", out=None, *, threads=SERIAL))]
    #[pyo3(text_signature = "($self, size=None, dtype=None, method='zig', out=None, *, threads=1)")]
    fn standard_exponential<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        method: &str,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        one_of("method", method, &["zig", "inv"])?;
        sample::<Exponential, _>(&self.0, [ONE], Output::new(py, size, dtype, out)?, threads)
    }

    /// Exponentials with mean `scale`.
    #[pyo3(signature = (scale=ONE, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, scale=1.0, size=None, *, dtype=None, out=None, threads=1)")]
    fn exponential<'py>(
        &self,
        py: Python<'py>,
        scale: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Exponential, _>(&self.0, [scale], Output::new(py, size, dtype, out)?, threads)
    }

    /// Rayleigh samples: the lengths of pairs of normals whose standard deviation is `scale`.
    #[pyo3(signature = (scale=ONE, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, scale=1.0, size=None, *, dtype=None, out=None, threads=1)")]
    fn rayleigh<'py>(
        &self,
        py: Python<'py>,
        scale: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Rayleigh, _>(&self.0, [scale], Output::new(py, size, dtype, out)?, threads)
    }

    /// Weibull samples of shape `a` and scale 1. A shape of 0 gives 0, as in NumPy.
    #[pyo3(signature = (a, size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, a, size=None, *, dtype=None, out=None, threads=1)")]
    fn weibull<'py>(
        &self,
        py: Python<'py>,
        a: Parameter<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Weibull, _>(&self.0, [a], Output::new(py, size, dtype, out)?, threads)
    }

    /// Cauchy samples with median 0 and scale 1.
    #[pyo3(signature = (size=None, *, dtype=None, out=None, threads=SERIAL))]
    #[pyo3(text_signature = "($self, size=None, *, dtype=None, out=None, threads=1)")]
    fn standard_cauchy<'py>(
        &self,
        py: Python<'py>,
        size: Optional<'_, 'py>,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<StandardCauchy, _>(&self.0, [], Output::new(py, size, dtype, out)?, threads)
    }

    /// Normal vectors with this `mean` and covariance, in an array of shape `(*size, len(mean))`.
    ///
    /// `cov` may be singular. One that is asymmetric or indefinite by more than rounding raises
    /// `ValueError`. `check_valid`, `tol` and `method` take NumPy's values, and change nothing.
    #[pyo3(signature = (
        mean, cov, size=None, check_valid="warn", tol=1e-8, *, method="svd", dtype=None, out=None
    ))]
    fn multivariate_normal<'py>(
        &self,
        py: Python<'py>,
        mean: Parameter<'py>,
        cov: Parameter<'py>,
        size: Optional<'_, 'py>,
        check_valid: &str,
        #[allow(unused_variables, reason = "Python sees its name")] tol: f64,
        method: &str,
        dtype: Optional<'_, 'py>,
        out: Optional<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        one_of("check_valid", check_valid, &["warn", "raise", "ignore"])?;
        one_of("method", method, &["svd", "eigh", "cholesky"])?;
        multivariate::sample(py, &self.0, [mean, cov], [size, dtype, out])
    }

    /// Overwrites a float32 or float64 array with standard normals, and returns it.
    #[pyo3(signature = (array, *, threads=SERIAL), text_signature = "($self, array, *, threads=1)")]
    fn fill_normal<'py>(
        &self,
        array: &Bound<'py, PyAny>,
        threads: Threads,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<StandardNormal, _>(&self.0, [], Output::in_place("array", array)?, threads)
    }

    /// Adds samples of `normal(loc, scale)` to a float32 or float64 array in place, and returns it.
    #[pyo3(signature = (signal, scale=ONE, *, loc=ZERO))]
    #[pyo3(text_signature = "($self, signal, scale=1.0, *, loc=0.0)")]
    fn add_noise<'py>(
        &self,
        signal: &Bound<'py, PyAny>,
        scale: Parameter<'py>,
        loc: Parameter<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        sample::<Noise, _>(&self.0, [loc, scale], Output::in_place("signal", signal)?, SERIAL)
    }

    /// A generator independent of this one and of every other `id` below 2**64.
    ///
    /// It depends on the key and `id` alone, so asking again starts the same values again.
    fn substream(&self, id: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (py, id) = (id.py(), unsigned("id", id)?);
        Ok(self.0.lock(py).rng.substream(id).into())
    }

    /// Moves every sequence on by `count` values, in constant time.
    fn skip(&self, count: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, count) = (count.py(), unsigned("count", count)?);
        self.0.lock(py).rng.skip(count);
        Ok(())
    }

    /// A list of independent generators, which are new at every call and equal no substream.
    ///
    /// This generator's own values stay as they would have been.
    fn spawn(&self, n_children: &Bound<'_, PyAny>) -> PyResult<Vec<Self>> {
        let (py, count) = (n_children.py(), unsigned("n_children", n_children)?);
        // One allocation for all, so that a count beyond the memory fails at once.
        let mut children = Vec::new();
        children
            .try_reserve_exact(count.try_into().unwrap_or(usize::MAX))
            .map_err(|_| PyMemoryError::new_err(format!("no memory for {count} children")))?;
        let mut state = self.0.lock(py);
        children.extend((0..count).map(|_| state.spawn()));
        Ok(children.into_iter().map(Self::from).collect())
    }

    /// A new `numpy.random.Generator`, seeded from a spawned child.
    ///
    /// It serves `integers`, `choice`, `shuffle` and the rest, and SciPy's `random_state=`.
    fn numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut child = self.0.lock(py).spawn();
        seed::numpy_generator(py, &mut child)
    }

    fn __repr__(&self, py: Python<'_>) -> String {
        format!("<gaussfill.{:?}>", self.0.lock(py).rng)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (checkpoint, spawned) = {
            let state = self.0.lock(py);
            (state.rng.checkpoint(), state.spawned)
        };
        let state = (PICKLE_VERSION, PyBytes::new(py, &checkpoint), spawned);
        (py.get_type::<Self>(), (0,), state).into_pyobject(py)
    }

    fn __setstate__(&self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        let version = state.get_item(0)?;
        if version.ne(PICKLE_VERSION)? {
            return Err(PyValueError::new_err(format!(
                "the pickle has version {version}, and this release reads {PICKLE_VERSION}"
            )));
        }
        let (_, checkpoint, spawned): (u64, Bound<PyBytes>, u64) = state.extract()?;
        let rng = gaussfill::Generator::restore(checkpoint.as_bytes()).map_err(exception)?;
        *self.0.lock(state.py()) = State { rng: Box::new(rng), spawned };
        Ok(())
    }
}

impl From<gaussfill::Generator> for Generator {
    fn from(rng: gaussfill::Generator) -> Self {
        Self(Shared::new(rng))
    }
}

/// Checks a keyword that has no effect here, so that a misspelt one does not pass unseen.
fn one_of(name: &str, value: &str, known: &[&str]) -> PyResult<()> {
    if known.contains(&value) {
        return Ok(());
    }
    Err(PyValueError::new_err(format!("{name} is {value:?}, but must be one of {known:?}")))
}

fn unsigned(name: &str, integer: &Bound<'_, PyAny>) -> PyResult<u64> {
    integer.extract().map_err(|error: PyErr| {
        if error.is_instance_of::<PyOverflowError>(integer.py()) {
            return PyValueError::new_err(format!("{name} must be from 0 to 2**64 - 1"));
        }
        error
    })
}
