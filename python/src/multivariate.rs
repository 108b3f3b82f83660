//! The multivariate normal: factoring a covariance, and drawing from the factor.

use std::time::{Duration, Instant};

use gaussfill::{CovarianceOptions, Error, Float, Generator, MultivariateNormal};
use numpy::dtype;
use numpy::prelude::*;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::array::{self, Array};
use crate::error::{exception, tuple};
use crate::format::{FLOATS, Format, Memory};
use crate::interpreter::call;
use crate::output::Output;
use crate::parameter::{Parameter, as_array, real_array};
use crate::signature::{Argument, Arguments, given, required};
use crate::stream::{self, Stream};

/// How often factoring looks for Ctrl-C. Each look may have to wait for the GIL.
const PATIENCE: Duration = Duration::from_millis(100);

/// The share of a variance that a matrix may be off by, if it has been through `float32`.
const FLOAT32_ROUNDING: f64 = 1e-4;

pub fn multivariate_normal<'py>(
    stream: &Bound<'py, Stream>,
    &[mean, cov, size, check_valid, tol, method, dtype, out]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    choice("method", method, &["svd", "eigh", "cholesky"])?;
    let given = Given::new(required(mean), required(cov), check_valid, tol, 1)?;
    let output =
        rows(Output::new(stream.py(), [None, dtype, out], FLOATS)?, size, given.dimension)?;
    given.factor(output.format)?.write(stream.get(), &output)
}

/// A multivariate normal that is ready to be drawn from.
#[pyclass(frozen, module = "gaussfill._native")]
pub struct Factored {
    normal: Normal,
    /// Where the mean is NaN or infinite, and its value there, which every sample then has.
    gaps: Vec<(usize, f64)>,
}

enum Normal {
    Single(MultivariateNormal<f32>),
    Double(MultivariateNormal<f64>),
}

#[pymethods]
impl Factored {
    #[new]
    fn new<'py>(
        mean: &Bound<'py, PyAny>,
        cov: &Bound<'py, PyAny>,
        check_valid: &Bound<'py, PyAny>,
        tol: &Bound<'py, PyAny>,
        dtype: &Bound<'py, PyAny>,
    ) -> PyResult<Self> {
        // `MultivariateNormal` has two frames between this and its caller.
        Given::new(mean, cov, Some(check_valid), Some(tol), 3)?
            .factor(Format::requested(dtype, FLOATS)?)
    }

    fn sample<'py>(
        &self,
        stream: &Bound<'py, Stream>,
        size: &Bound<'py, PyAny>,
        out: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (format, dimension) = match &self.normal {
            Normal::Single(normal) => (Format::Single, normal.dimension()),
            Normal::Double(normal) => (Format::Double, normal.dimension()),
        };
        let output = Output::new(stream.py(), [None, None, Some(out)], &[format])?;
        self.write(stream.get(), &rows(output, Some(size), dimension)?)
    }
}

impl Factored {
    fn write<'py>(&self, stream: &Stream, output: &Output<'py>) -> PyResult<Bound<'py, PyAny>> {
        let dimension = output.shape.iter().flatten().last().map_or(1, |&len| len);
        output.write(&[], |memory| {
            let steps = memory.len().saturating_mul(dimension);
            stream.draw(output.py, steps, |rng| match (&self.normal, memory) {
                (Normal::Single(normal), Memory::Singles(rows)) => self.fill(rng, normal, rows),
                (Normal::Double(normal), Memory::Doubles(rows)) => self.fill(rng, normal, rows),
                _ => unreachable!("the output has the factor's format"),
            })
        })
    }

    fn fill<T: Float>(&self, rng: &mut Generator, normal: &MultivariateNormal<T>, rows: &mut [T]) {
        rng.fill_rows(normal, rows);
        if !self.gaps.is_empty() {
            for row in rows.chunks_mut(normal.dimension()) {
                self.gaps.iter().for_each(|&(column, mean)| row[column] = T::nearest(mean));
            }
        }
    }
}

/// `output`, with the shape `(*size, dimension)`.
fn rows<'py>(
    mut output: Output<'py>,
    size: Argument<'_, 'py>,
    dimension: usize,
) -> PyResult<Output<'py>> {
    let mut shape = match (given(size), &output.shape) {
        (Some(size), _) => array::shape_of(size)?,
        (None, Some(out)) => out[..out.len().saturating_sub(1)].to_vec(),
        (None, None) => Vec::new(),
    };
    shape.push(dimension);
    if let Some(out) = output.shape.as_ref().filter(|&out| *out != shape) {
        let message = format!("out has shape {}, but must have {}", tuple(out), tuple(&shape));
        return Err(PyValueError::new_err(message));
    }
    output.shape = Some(shape);
    Ok(output)
}

/// A mean and a covariance of matching shapes, and how to judge the covariance.
struct Given<'py> {
    dimension: usize,
    mean: Vec<f64>,
    /// Contiguous. It stays `float32` if it came so, which tells how much rounding it may hold.
    cov: Array<'py>,
    tolerance: Option<f64>,
    check_valid: &'static str,
    /// Which frame of Python's stack a warning blames.
    stack_level: i32,
}

impl<'py> Given<'py> {
    fn new(
        mean: &Bound<'py, PyAny>,
        cov: &Bound<'py, PyAny>,
        check_valid: Argument<'_, 'py>,
        tol: Argument<'_, 'py>,
        stack_level: i32,
    ) -> PyResult<Self> {
        let check_valid = choice("check_valid", check_valid, &["warn", "raise", "ignore"])?;
        let tolerance = match given(tol).map(Parameter::new).transpose()? {
            None => None,
            Some(Parameter::Scalar(tol)) => Some(tol),
            Some(Parameter::Array(_)) => {
                return Err(PyTypeError::new_err("tol must be one number"));
            }
        };
        if let Some(tol) = tolerance.filter(|&tol| tol < 0.0 || tol.is_nan()) {
            return Err(PyValueError::new_err(format!("tol is {tol}, but must be at least 0")));
        }
        let (mean, cov) = (real_array(&as_array(mean)?)?, as_array(cov)?);
        let cov = match (cov.dtype().kind(), cov.dtype().itemsize()) {
            (b'f', ..=4) => array::contiguous(&cov, dtype::<f32>(cov.py()))?,
            _ => real_array(&cov)?,
        };
        match (mean.shape(), cov.shape()) {
            (&[d], &[rows, columns]) if d == rows && d == columns => {
                // SAFETY: It is read at once, under the GIL.
                let mean = unsafe { &*array::memory::<f64>(&mean, 1) }.to_vec();
                Ok(Self { dimension: d, mean, cov, tolerance, check_valid, stack_level })
            }
            (mean, cov) => {
                let (mean, cov) = (tuple(mean), tuple(cov));
                let message =
                    format!("mean and cov have shapes {mean} and {cov}, not (d,) and (d, d)");
                Err(PyValueError::new_err(message))
            }
        }
    }

    fn factor(&self, format: Format) -> PyResult<Factored> {
        let normal = match (format, self.cov.dtype().itemsize()) {
            (Format::Single, 4) => Normal::Single(self.factor_as::<_, f32>()?),
            (Format::Single, _) => Normal::Single(self.factor_as::<_, f64>()?),
            (_, 4) => Normal::Double(self.factor_as::<_, f32>()?),
            (_, _) => Normal::Double(self.factor_as::<_, f64>()?),
        };
        let means = self.mean.iter().copied().enumerate();
        Ok(Factored { normal, gaps: means.filter(|(_, mean)| !mean.is_finite()).collect() })
    }

    /// `C` is the type of the covariance.
    fn factor_as<T: Float, C: Float>(&self) -> PyResult<MultivariateNormal<T>> {
        let finite = |&mean: &f64| T::nearest(if mean.is_finite() { mean } else { 0.0 });
        let mean: Vec<T> = self.mean.iter().map(finite).collect();
        // "raise" allows a `float32` matrix its rounding, but no impossible small variances.
        let strict = self.check_valid == "raise" && self.tolerance.is_none() && size_of::<C>() == 4;
        let error = match self.attempt::<T, C>(&mean, strict.then_some(FLOAT32_ROUNDING))? {
            Ok(normal) => return Ok(normal),
            Err(error) => error,
        };
        let had_rounding =
            self.tolerance.map_or(size_of::<C>() == 4, |tol| tol >= FLOAT32_ROUNDING);
        if self.check_valid == "warn"
            && !had_rounding
            && let Ok(normal) = self.attempt::<T, C>(&mean, Some(FLOAT32_ROUNDING))?
        {
            let message = format!(
                "{error} (tol=). It is within the rounding of float32, so a valid matrix near it \
                 is sampled"
            );
            call(self.cov.py(), "warn", (message, self.stack_level))?;
            return Ok(normal);
        }
        Err(PyValueError::new_err(format!(
            "{error} (tol=), or pass check_valid=\"ignore\" to sample a valid matrix near it"
        )))
    }

    /// Factors the covariance. The inner error says that it is too far from a valid one.
    fn attempt<T: Float, C: Float>(
        &self,
        mean: &[T],
        relative_tolerance: Option<f64>,
    ) -> PyResult<Result<MultivariateNormal<T>, Error>> {
        // SAFETY: As with NumPy's own functions, it is for the caller not to write to it meanwhile.
        let cov = unsafe { &*array::memory::<C>(&self.cov, 1) };
        let (tolerance, repair_any) = (self.tolerance, self.check_valid == "ignore");
        let mut signal = None;
        let outcome = stream::run(self.cov.py(), cov.len().saturating_mul(mean.len()), || {
            let mut last_look = None::<Instant>;
            let mut is_interrupted = || {
                if last_look.is_none_or(|last| last.elapsed() > PATIENCE) {
                    // A daemon thread may get here after the interpreter has ended.
                    signal = Python::try_attach(|py| py.check_signals().err()).flatten();
                    last_look = Some(Instant::now());
                }
                signal.is_some()
            };
            let mut options = CovarianceOptions::new().repair_any(repair_any);
            if let Some(tolerance) = tolerance {
                options = options.tolerance(tolerance);
            }
            if let Some(share) = relative_tolerance {
                options = options.relative_tolerance(share);
            }
            MultivariateNormal::with_options(mean, cov, options.interrupt(&mut is_interrupted))
        });
        match outcome {
            Ok(_) | Err(Error::Asymmetric { .. } | Error::Indefinite { .. }) => Ok(outcome),
            Err(error) => Err(signal.unwrap_or_else(|| exception(error))),
        }
    }
}

/// Which of the `known` words was given as `name`. The first is the default.
fn choice(
    name: &str,
    argument: Argument<'_, '_>,
    known: &[&'static str],
) -> PyResult<&'static str> {
    let Some(argument) = argument else { return Ok(known[0]) };
    let word = argument.extract::<&str>().ok();
    if let Some(word) = known.iter().copied().find(|&known| Some(known) == word) {
        return Ok(word);
    }
    let argument: String = call(argument.py(), "literal", (argument,))?.extract()?;
    Err(PyValueError::new_err(format!("{name} is {argument}, but must be one of {known:?}")))
}
