//! `multinomial` and `dirichlet`, whose samples are rows.

use gaussfill::{Binomial, Dirichlet, Error, Float, Generator, Multinomial, RowSampler};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array;
use crate::broadcast::{check_fit, common_of, source_of, unravel};
use crate::catalogue::Number;
use crate::error::{exception, tuple};
use crate::format::{COUNTS, FLOATS, Format, Memory};
use crate::output::Output;
use crate::parameter::{Parameter, real_array};
use crate::signature::{Argument, Arguments, given, required};
use crate::stream::{self, Stream};
use crate::threads::{Threads, fill_on};
use crate::weights::Weights;
use crate::wholes::{Wholes, at_its_width};

/// How far from 1 a sum of probabilities may be, and count as 1. It is NumPy's allowance. Values
/// depend on it.
const ROUNDING: f64 = 1e-12;

/// Rows whose parameters differ are made in groups of about this many entries, which stay in the cache.
const GROUP: usize = 8192;

pub fn multinomial<'py>(
    stream: &Bound<'py, Stream>,
    &[n, pvals, size, dtype, out, threads, ..]: &Arguments<'_, 'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = stream.py();
    let n = Parameter::count(required(n))?;
    let pvals = Weights::new("pvals", required(pvals))?.not_empty()?;
    let common = common_of([n.shape(), pvals.rows_shape()].into_iter())?;
    let output = output_of_rows(py, [size, dtype, out], COUNTS, common, pvals.row_len())?;
    let threads = Threads::new(threads)?;

    let (trials, lasts) = (trials(&n)?, last_weights(py, &pvals)?);
    output.format.check_holds(trials.iter().copied().max().unwrap_or(0).into())?;
    let shape = output.shape.as_deref().unwrap_or_default();
    let rows = Rows {
        trials: (&trials, n.shape()),
        pvals: (pvals.values(), pvals.rows_shape()),
        lasts: &lasts,
        shape: &shape[..shape.len() - 1],
        row_len: pvals.row_len(),
    };
    output.write_apart_from(pvals.extents(), |memory| {
        let len = memory.len();
        let Memory::Counts(out) = memory else { unreachable!("the formats are whole") };
        if trials.len() != 1 || lasts.len() != 1 {
            return stream.get().draw(py, len, |rng| rows.fill(rng, out))?.map_err(exception);
        }
        let sampler = rows.sampler(0, 1, &mut Vec::new()).map_err(exception)?;
        at_its_width!(out, |out| fill_rows(
            stream,
            threads,
            &sampler.cast().map_err(exception)?,
            out
        ))
    })
}

/// The numbers of trials, unless the library refuses one.
fn trials(n: &Parameter<'_>) -> PyResult<Vec<u64>> {
    let values = match n {
        Parameter::Scalar(value) => vec![*value],
        Parameter::Array(elements) => {
            let array = real_array(&elements.array)?;
            // SAFETY: They are adjacent and aligned doubles, and are read at once.
            unsafe { &*array::memory::<f64>(&array, 1) }.to_vec()
        }
    };
    let trials = u64::from_f64s(&values).into_owned();
    let Err(error) = Binomial::each(&trials, 0.0) else { return Ok(trials) };
    let Error::Element { index, requirement, .. } = error else { return Err(exception(error)) };
    let value = values[index];
    let requirement = if value.fract() > 0.0 { "a whole number" } else { requirement };
    let mut message = format!("n is {value}, but must be {requirement}");
    if !n.shape().is_empty() {
        message += &format!(", at index {}", tuple(&unravel(index, n.shape())));
    }
    Err(PyValueError::new_err(message))
}

/// The last weight of each row. As in NumPy it is what the others leave of 1, but the one that was
/// given is kept where that agrees, as it is the more accurate.
fn last_weights(py: Python<'_>, pvals: &Weights<'_>) -> PyResult<Vec<f64>> {
    let (values, row_len) = (pvals.values(), pvals.row_len());
    let is_valid = |p: &f64| (0.0..=1.0).contains(p);
    if !values.iter().fold(true, |all, p| all & is_valid(p)) {
        let index = values.iter().take_while(|p| is_valid(p)).count();
        let (value, requirement) = (values[index], "from 0 to 1");
        return Err(pvals.exception(Error::Element { name: "pvals", index, value, requirement }));
    }
    let last_of = |(row, weights): (usize, &[f64])| {
        let (&last, others) = weights.split_last().expect("no row is empty");
        match 1.0 - compensated_sum(others) {
            left if left < -ROUNDING => Err(row),
            left if (left - last).abs() <= ROUNDING => Ok(last),
            left => Ok(left.max(0.0)),
        }
    };
    let lasts: Result<_, _> =
        stream::run(py, values.len(), || values.chunks(row_len).enumerate().map(last_of).collect());
    lasts.map_err(|row| {
        let mut message = format!("sum(pvals[:-1]) > 1.0{}", pvals.place_of_row(row));
        if pvals.epsilon > f64::EPSILON {
            message += ". The pvals array is cast to 64-bit floating point for this sum, so cast it \
                        yourself, and then divide it by its sum";
        }
        PyValueError::new_err(message)
    })
}

/// Kahan's sum, whose error does not grow with the number of terms.
fn compensated_sum(terms: &[f64]) -> f64 {
    let (mut sum, mut excess) = (0.0, 0.0);
    for term in terms {
        let next = sum + (term - excess);
        (sum, excess) = (next, (next - sum) - (term - excess));
    }
    sum
}

/// The valid parameters of a multinomial, each with the shape that it broadcasts to `shape` from.
struct Rows<'a> {
    trials: (&'a [u64], &'a [usize]),
    pvals: (&'a [f64], &'a [usize]),
    lasts: &'a [f64],
    shape: &'a [usize],
    row_len: usize,
}

impl Rows<'_> {
    fn fill(&self, rng: &mut Generator, out: Wholes<'_>) -> Result<(), Error> {
        let (rows, mut scratch) = ((GROUP / self.row_len).max(1), Vec::new());
        at_its_width!(out, |out| {
            for (first, group) in (0..).step_by(rows).zip(out.chunks_mut(rows * self.row_len)) {
                let sampler = self.sampler(first, group.len() / self.row_len, &mut scratch)?;
                rng.fill_rows(&sampler.cast()?, group);
            }
        });
        Ok(())
    }

    /// The distribution of `count` rows from `first` on. `weights` is scratch space.
    fn sampler(
        &self,
        first: usize,
        count: usize,
        weights: &mut Vec<f64>,
    ) -> Result<Multinomial, Error> {
        let source =
            |row, own| if own == self.shape { row } else { source_of(row, own, self.shape) };
        weights.clear();
        for row in first..first + if self.lasts.len() == 1 { 1 } else { count } {
            let row = source(row, self.pvals.1);
            weights.extend_from_slice(&self.pvals.0[row * self.row_len..][..self.row_len - 1]);
            weights.push(self.lasts[row]);
        }
        match self.trials {
            (&[trials], _) => Multinomial::each(trials, weights, self.row_len),
            (all, own) => {
                let trials: Vec<_> =
                    (first..first + count).map(|row| all[source(row, own)]).collect();
                Multinomial::each(&trials, weights, self.row_len)
            }
        }
    }
}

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

fn fill_rows<T: Send>(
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
fn output_of_rows<'py>(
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
