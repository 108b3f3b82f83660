//! `multinomial`.

use gaussfill::{Binomial, Error, Generator, Multinomial};
use numpy::dtype;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::array::{self, Array};
use crate::broadcast::{common_of, source_of, unravel};
use crate::catalogue::Number;
use crate::error::{exception, tuple};
use crate::format::{COUNTS, Memory};
use crate::parameter::{Parameter, real_array};
use crate::rows::{fill_rows, output_of_rows};
use crate::signature::{Arguments, required};
use crate::stream::{self, Stream};
use crate::threads::Threads;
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
    if let (Parameter::Scalar(n), [], [None, None, None, None]) =
        (&n, pvals.rows_shape(), [size, dtype, out, threads])
        && let Some(counts) = one_row(stream, *n, pvals.values())?
    {
        return Ok(counts.into_any());
    }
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

/// A short way to one row, unless a parameter is bad or the last weight has to change.
fn one_row<'py>(
    stream: &Bound<'py, Stream>,
    n: f64,
    pvals: &[f64],
) -> PyResult<Option<Array<'py>>> {
    let is_plain = are_probabilities(pvals) && last_weight(pvals).as_ref() == pvals.last();
    let Some(Ok(sampler)) = is_plain.then(|| Multinomial::new(u64::from_f64(n), pvals)) else {
        return Ok(None);
    };
    let counts = array::empty(dtype::<i64>(stream.py()), &[pvals.len()])?;
    // SAFETY: Nothing else knows of this array.
    let out = unsafe { &mut *array::memory::<u64>(&counts, 1) };
    stream.get().draw(stream.py(), out.len(), |rng| rng.fill_rows(&sampler, out))?;
    Ok(Some(counts))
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

/// The [`last_weight`] of each row, unless one is bad.
fn last_weights(py: Python<'_>, pvals: &Weights<'_>) -> PyResult<Vec<f64>> {
    let (values, row_len) = (pvals.values(), pvals.row_len());
    if !are_probabilities(values) {
        let index = values.chunks(1).take_while(|p| are_probabilities(p)).count();
        let (value, requirement) = (values[index], "from 0 to 1");
        return Err(pvals.exception(Error::Element { name: "pvals", index, value, requirement }));
    }
    let last_of = |(row, pvals)| last_weight(pvals).ok_or(row);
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

fn are_probabilities(values: &[f64]) -> bool {
    values.iter().fold(true, |all, p| all & (0.0..=1.0).contains(p))
}

/// As in NumPy, the last weight is what the others leave of 1, and is `None` if they pass that. But
/// the one that was given is kept where it agrees, as it is the more accurate.
fn last_weight(pvals: &[f64]) -> Option<f64> {
    let (&last, others) = pvals.split_last()?;
    match 1.0 - compensated_sum(others) {
        left if left < -ROUNDING => None,
        left if (left - last).abs() <= ROUNDING => Some(last),
        left => Some(left.max(0.0)),
    }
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
