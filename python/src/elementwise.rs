//! One call of an elementwise distribution, from its arguments to its result.

use std::array::from_fn;

use gaussfill::{Error, Generator};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyFloat;

use crate::broadcast::{common_shape, unravel};
use crate::catalogue::{Distribution, Kernel, Kernels, MOST_PARAMETERS, Number, Reach, Row};
use crate::error::{RangeError, exception, tuple};
use crate::format::{Format, Memory, REAL_NORMALS};
use crate::interpreter::call;
use crate::limits::Limits;
use crate::output::Output;
use crate::parameter::Parameter;
use crate::reader::CHUNK;
use crate::samples::{Parameters, Refusal, Samples};
use crate::signature::{Argument, Arguments, required};
use crate::stream::{self, Stream};
use crate::threads::{Threads, within};
use crate::wholes::{Wholes, at_its_width, write_converted};

/// Where one of the library's parameters comes from.
pub enum Source {
    /// An argument of this name, with this default.
    Optional(&'static str, f64),
    Required(&'static str),
    /// A required argument that is a whole number.
    Count(&'static str),
    /// The method has no such argument.
    Fixed(f64),
}

/// One of the library's distributions, as one of NumPy's methods offers it.
pub struct Elementwise {
    pub distribution: &'static Distribution,
    pub sources: &'static [Source],
    pub limits: &'static Limits,
    /// The rest of the signature. It has `size`, `dtype`, `out` and `threads`, in that order.
    pub options: &'static str,
    /// Whether NumPy's `method`, which changes nothing here, stands before `out`.
    pub has_method: bool,
    /// Whether it also gives floats of 16 bits, by rounding the `f32` samples.
    pub has_halves: bool,
}

impl Elementwise {
    pub fn signature(&self) -> String {
        let entries = self.sources.iter().filter_map(|source| match *source {
            // `inspect.signature` knows no name for infinity.
            Source::Optional(name, x) => {
                Some(format!("{name}={}", format!("{x:?}").replace("inf", "1e999")))
            }
            Source::Required(name) | Source::Count(name) => Some(name.to_owned()),
            Source::Fixed(_) => None,
        });
        entries.chain([self.options.to_owned()]).collect::<Vec<_>>().join(", ")
    }

    #[inline]
    pub fn call<'py>(
        &self,
        stream: &Bound<'py, Stream>,
        arguments: &Arguments<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let mut row = Row::default();
        if self.read_plain(arguments, &mut row).is_some()
            && let Some(sample) = self.one(stream, &row, self.distribution.kernels.formats()[0])?
        {
            return Ok(sample);
        }
        self.call_in_general(stream, arguments)
    }

    pub fn formats(&self) -> &'static [Format] {
        if self.has_halves { REAL_NORMALS } else { self.distribution.kernels.formats() }
    }

    /// Moves `stream` past `count` samples of this `format`.
    pub fn skip(&self, stream: &Bound<'_, Stream>, format: Format, count: u64) -> PyResult<()> {
        let skip = match (&self.distribution.kernels, format) {
            (Kernels::Floats(_, kernel), Format::Double | Format::ComplexDouble) => kernel.skip,
            (Kernels::Floats(kernel, _), _) => kernel.skip,
            (Kernels::Counts(kernel, _), _) => kernel.skip,
            (Kernels::Coins(kernel), _) => kernel.skip,
        };
        let count = count.wrapping_mul(if format.is_complex() { 2 } else { 1 });
        let skip = |rng: &mut Generator| skip(&self.limits.stand_in, rng, count);
        stream.get().briefly(stream.py(), skip)?.map_err(exception)
    }

    /// Fills `row` if the call passes floats and nothing else, which is worth a short way.
    #[inline]
    fn read_plain(&self, arguments: &Arguments<'_, '_>, row: &mut Row) -> Option<()> {
        let mut arguments = arguments.iter();
        for (number, source) in row.iter_mut().zip(self.sources) {
            let argument = if let Source::Fixed(_) = source { None } else { *arguments.next()? };
            *number = match (argument, source) {
                (None, Source::Fixed(value) | Source::Optional(_, value)) => *value,
                _ => argument?.cast_exact::<PyFloat>().ok()?.value(),
            };
        }
        arguments.all(Option::is_none).then_some(())
    }

    /// One sample, unless the library refuses `row`, or the sample would need a cast to `format`.
    #[inline]
    fn one<'py>(
        &self,
        stream: &Bound<'py, Stream>,
        row: &Row,
        format: Format,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        match (&self.distribution.kernels, format) {
            (_, Format::Half) => Ok(None),
            (Kernels::Floats(kernel, _), Format::Single) => draw(stream, kernel, row),
            (Kernels::Floats(_, kernel), _) => draw(stream, kernel, row),
            (Kernels::Counts(kernel, _), Format::Signed(8)) => draw(stream, kernel, row),
            (Kernels::Coins(kernel), Format::Bool) => {
                let coin = stream.get().briefly(stream.py(), |rng| (kernel.draw)(row, rng).ok())?;
                coin.map(|coin| (coin == 1).into_bound_py_any(stream.py())).transpose()
            }
            _ => Ok(None),
        }
    }

    #[inline(never)]
    fn call_in_general<'py>(
        &self,
        stream: &Bound<'py, Stream>,
        arguments: &Arguments<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (py, mut arguments) = (stream.py(), arguments.iter().copied());
        let mut next = || arguments.next().flatten();
        let mut parameters: Parameters = from_fn(|_| Parameter::Scalar(0.0));
        let mut given = [None; MOST_PARAMETERS];
        for ((parameter, given), source) in parameters.iter_mut().zip(&mut given).zip(self.sources)
        {
            *given = if let Source::Fixed(_) = source { None } else { next() };
            *parameter = match *source {
                Source::Optional(_, default) => Parameter::or(*given, default)?,
                Source::Required(_) => Parameter::new(required(*given))?,
                Source::Count(_) => Parameter::count(required(*given))?,
                Source::Fixed(value) => Parameter::Scalar(value),
            };
        }
        let (size, dtype, _method) = (next(), next(), self.has_method.then(&mut next));
        let kernels = &self.distribution.kernels;
        let mut output = Output::new(py, [size, dtype, next()], self.formats())?;
        let threads = Threads::new(next())?;

        if has_arrays(&parameters) {
            output.fit(common_shape(&parameters)?)?;
        } else if let (None, Some(row)) = (&output.shape, numbers(&parameters))
            && let Some(sample) = self.one(stream, &row, output.format)?
        {
            return Ok(sample);
        }
        let stream = stream.get();
        let shape = output.shape.as_deref().unwrap_or_default();
        let call = Call {
            method: self,
            stream,
            given: &given,
            parameters: &parameters,
            output: &output,
            shape,
        };
        output.write(&parameters, |memory| match (kernels, memory) {
            (Kernels::Floats(kernel, _), Memory::Singles(out)) => call.fill(kernel, out, threads),
            (Kernels::Floats(_, kernel), Memory::Doubles(out)) => call.fill(kernel, out, threads),
            (Kernels::Floats(kernel, _), Memory::Halves(out)) => {
                call.by_chunks(kernel, out.len(), |samples, rng| {
                    out.round_from(|singles| samples.fill(rng, singles))
                })
            }
            (Kernels::Counts(kernel, _), Memory::Counts(Wholes::Bits64(out))) => {
                call.fill(kernel, out, threads)
            }
            (Kernels::Counts(kernel, reach), Memory::Counts(out)) => {
                call.check_reach(*reach)?;
                at_its_width!(out, |out| call.fill_converted(kernel, out, |count| count as _))
            }
            (Kernels::Coins(kernel), Memory::Counts(Wholes::Bits8(out))) => {
                call.fill(kernel, out, threads)
            }
            (Kernels::Coins(kernel), Memory::Counts(out)) => {
                at_its_width!(out, |out| call.fill_converted(kernel, out, Into::into))
            }
            (Kernels::Coins(kernel), Memory::Singles(out)) => {
                call.fill_converted(kernel, out, Into::into)
            }
            (Kernels::Coins(kernel), Memory::Doubles(out)) => {
                call.fill_converted(kernel, out, Into::into)
            }
            _ => unreachable!("the output has one of the kernels' formats"),
        })
    }
}

fn has_arrays(parameters: &Parameters<'_>) -> bool {
    parameters.iter().any(|parameter| matches!(parameter, Parameter::Array(_)))
}

/// The parameters, if each has one value.
#[inline]
pub fn numbers(parameters: &Parameters<'_>) -> Option<Row> {
    let mut row = Row::default();
    for (number, parameter) in row.iter_mut().zip(parameters) {
        *number = parameter.only()?;
    }
    Some(row)
}

#[inline]
fn draw<'py, T: IntoPyObject<'py>>(
    stream: &Bound<'py, Stream>,
    kernel: &Kernel<T>,
    row: &Row,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let sample = stream.get().briefly(stream.py(), |rng| (kernel.draw)(row, rng).ok())?;
    sample.map(|sample| sample.into_bound_py_any(stream.py())).transpose()
}

/// A call whose arguments have been read, and whose parameters broadcast to `shape`.
pub struct Call<'a, 'py> {
    pub method: &'a Elementwise,
    pub stream: &'a Stream,
    /// The arguments that the parameters were read from, for messages.
    pub given: &'a [Argument<'a, 'py>; MOST_PARAMETERS],
    pub parameters: &'a Parameters<'py>,
    pub output: &'a Output<'py>,
    pub shape: &'a [usize],
}

impl Call<'_, '_> {
    fn fill<T: Number>(&self, kernel: &Kernel<T>, out: &mut [T], threads: Threads) -> PyResult<()> {
        if let Some(row) = numbers(self.parameters) {
            let py = self.output.py;
            let is_done = if let [only] = out {
                self.stream.briefly(py, |rng| (kernel.draw)(&row, rng).map(|x| *only = x).is_ok())
            } else {
                let (len, pool) = (out.len(), threads.pool_for(py, size_of_val(out))?);
                self.stream.draw(py, len, |rng| {
                    within(pool, |parallel| (kernel.fill)(&row, rng, out, parallel).is_ok())
                })
            };
            if is_done? {
                return Ok(());
            }
        }
        self.by_chunks(kernel, out.len(), |samples, rng| samples.fill(rng, out))
    }

    fn fill_converted<T: Number, U: Send>(
        &self,
        kernel: &Kernel<T>,
        out: &mut [U],
        convert: impl Send + Fn(T) -> U,
    ) -> PyResult<()> {
        self.by_chunks(kernel, out.len(), |samples, rng| {
            write_converted(out, |chunk| samples.fill(rng, chunk), convert)
        })
    }

    /// Refuses a format that might not hold a count. Bad parameters are left for the fill to refuse.
    fn check_reach(&self, reach: Reach) -> PyResult<()> {
        let common = common_shape(self.parameters)?;
        let mut readers = self.parameters.each_ref().map(|parameter| parameter.reader(&common));
        let len = common.iter().product();
        let greatest = stream::run(self.output.py, len, || {
            let chunks = (0..len).step_by(CHUNK).map(|start| CHUNK.min(len - start));
            chunks.filter_map(|len| reach(&readers.each_mut().map(|reader| reader.next(len)))).max()
        });
        self.output.format.check_holds(greatest.unwrap_or(0))
    }

    /// Has `write` take `len` samples. If a parameter is bad, neither the generator nor the caller's
    /// array changes.
    pub fn by_chunks<T: Number>(
        &self,
        kernel: &Kernel<T>,
        len: usize,
        write: impl Send + FnOnce(&mut Samples<'_, T>, &mut Generator) -> Result<(), Refusal>,
    ) -> PyResult<()> {
        if len == 0 {
            return self.check_each_alone(kernel);
        }
        // A new array can be thrown away, which saves reading the parameters twice.
        if len > CHUNK && self.output.is_callers() {
            let common = common_shape(self.parameters)?;
            self.check(kernel, self.parameters, &common)
                .map_err(|why| self.exception(why, &common))?;
        }
        let mut samples = Samples::new(kernel, self.method.limits, self.parameters, self.shape);
        let outcome = self.stream.draw(self.output.py, len, |rng| {
            let before = (len > CHUNK).then(|| rng.checkpoint());
            write(&mut samples, rng).inspect_err(|_| {
                if let Some(before) = before {
                    *rng = Generator::restore(&before).expect("it has just been made");
                }
            })
        });
        outcome?.map_err(|why| self.exception(why, self.shape))
    }

    fn check<T: Number>(
        &self,
        kernel: &Kernel<T>,
        parameters: &Parameters<'_>,
        shape: &[usize],
    ) -> Result<(), Refusal> {
        let mut samples = Samples::new(kernel, self.method.limits, parameters, shape);
        let len = shape.iter().product();
        stream::run(self.output.py, len, || samples.check(len))
    }

    /// Checks the parameters of an empty result. Arrays that meet in no element are not compared.
    fn check_each_alone<T: Number>(&self, kernel: &Kernel<T>) -> PyResult<()> {
        if numbers(self.parameters).is_some() {
            return self
                .check(kernel, self.parameters, &[])
                .map_err(|why| self.exception(why, &[]));
        }
        for (i, parameter) in self.parameters.iter().enumerate() {
            let mut alone = self.method.limits.stand_in.map(Parameter::Scalar);
            alone[i] = parameter.clone();
            if let Err(why @ Refusal { error: Error::Element { .. }, .. }) =
                self.check(kernel, &alone, parameter.shape())
            {
                return Err(self.exception(why, parameter.shape()));
            }
        }
        Ok(())
    }

    /// The exception for a bad element of `shape`, under the names that the caller knows.
    #[cold]
    fn exception(&self, Refusal { error, row, place }: Refusal, shape: &[usize]) -> PyErr {
        let (distribution, index) = (self.method.distribution, unravel(place, shape));
        let mut has_index = has_arrays(self.parameters) && !shape.is_empty();
        let mut message = match error {
            Error::Element { name, value, requirement, .. } => {
                match distribution.names.iter().position(|&known| known == name) {
                    Some(i) => {
                        has_index &= !self.parameters[i].shape().is_empty();
                        self.complaint(i, row[i], requirement, &index)
                    }
                    None => Error::Parameter { name, value, requirement }.to_string(),
                }
            }
            Error::ElementBounds { low, high, requirement, .. } => {
                Error::Bounds { low, high, requirement }.to_string()
            }
            other => other.to_string(),
        };
        if matches!(distribution.kernels, Kernels::Floats(..))
            && matches!(
                self.output.format,
                Format::Half | Format::BrainHalf | Format::Single | Format::ComplexSingle
            )
        {
            message += " in float32";
        }
        if has_index {
            message += &format!(", at index {}", tuple(&index));
        }
        // NumPy's `uniform` calls it an overflow if the width is not finite.
        let [low, high, ..] = row;
        if distribution.names == ["low", "high"] && !(high - low).is_finite() {
            return RangeError::new_err(message);
        }
        PyValueError::new_err(message)
    }

    /// Says that parameter number `i`, whose `value` is at `index`, fails the `requirement`.
    fn complaint(
        &self,
        i: usize,
        value: f64,
        requirement: &'static str,
        index: &[usize],
    ) -> String {
        let (name, requirement) = match self.method.sources[i] {
            Source::Count(name) if value.fract() > 0.0 => (name, "a whole number"),
            Source::Optional(name, _) | Source::Required(name) | Source::Count(name) => {
                (name, requirement)
            }
            Source::Fixed(_) => (self.method.distribution.names[i], requirement),
        };
        // An `f64` may have rounded an integer.
        let integer = self.given[i].filter(|_| value.is_finite()).and_then(|given| {
            call(given.py(), "integer_at", (given, index)).ok()?.extract::<Option<String>>().ok()?
        });
        match integer {
            Some(integer) => format!("{name} is {integer}, but must be {requirement}"),
            None => Error::Parameter { name, value, requirement }.to_string(),
        }
    }
}
