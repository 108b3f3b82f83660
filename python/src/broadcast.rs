//! NumPy's broadcasting, with no copy of a parameter at the size of the result.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::error::tuple;
use crate::parameter::Parameter;
use crate::real::Real;

/// The shape that `parameters` broadcast to.
pub fn common_shape(parameters: &[Parameter<'_>]) -> PyResult<Vec<usize>> {
    let shapes = || parameters.iter().map(Parameter::shape);
    let mut common = vec![1; shapes().map(<[_]>::len).max().unwrap_or(0)];
    for shape in shapes() {
        for (common, &len) in common.iter_mut().rev().zip(shape.iter().rev()) {
            if *common == 1 {
                *common = len;
            }
        }
    }
    if !shapes().all(|shape| fits(shape, &common)) {
        let shapes = shapes().map(tuple).collect::<Vec<_>>().join(", ");
        let message = format!("parameters of shapes {shapes} do not broadcast together");
        return Err(PyValueError::new_err(message));
    }
    Ok(common)
}

/// Whether `shape` broadcasts to `target`.
pub fn fits(shape: &[usize], target: &[usize]) -> bool {
    let mut pairs = shape.iter().rev().zip(target.iter().rev());
    shape.len() <= target.len() && pairs.all(|(&len, &target)| len == 1 || len == target)
}

/// Parameters are read this many at a time, which keeps them in the first cache.
pub const CHUNK: usize = 256;

/// `N` parameters, broadcast to one shape, to be read once in logical order.
pub struct Columns<'a, const N: usize> {
    readers: [Reader<'a>; N],
    len: usize,
}

impl<'a, const N: usize> Columns<'a, N> {
    pub fn new(parameters: &'a [Parameter<'_>; N], shape: &[usize]) -> Self {
        let readers = parameters.each_ref().map(|parameter| Reader::new(parameter, shape));
        Self { readers, len: shape.iter().product() }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Gives `visit` each chunk's start, and its values of every parameter, rounded to `T`.
    pub fn try_for_each<T: Real, E>(
        mut self,
        mut visit: impl FnMut(usize, [&[T]; N]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut chunks = [[T::rounded(0.0); CHUNK]; N];
        for start in (0..self.len).step_by(CHUNK) {
            let len = CHUNK.min(self.len - start);
            for (reader, chunk) in self.readers.iter_mut().zip(&mut chunks) {
                // A constant's first chunk serves for all.
                if start == 0 || reader.values.len() > 1 {
                    reader.read(&mut chunk[..len]);
                }
            }
            visit(start, chunks.each_ref().map(|chunk| &chunk[..len]))?;
        }
        Ok(())
    }
}

/// The parameters of element `i` of a chunk.
#[inline]
pub fn row<T: Real, const N: usize>(columns: [&[T]; N], i: usize) -> [T; N] {
    std::array::from_fn(|parameter| columns[parameter][i])
}

/// Some adjacent axes of the result, which a parameter either has or is repeated along.
struct Axis {
    len: usize,
    /// 0 where the parameter is repeated.
    stride: usize,
    index: usize,
}

/// An odometer over one parameter.
struct Reader<'a> {
    values: &'a [f64],
    /// Its stride is 0 or 1.
    inner: Axis,
    /// The fastest first.
    outer: Vec<Axis>,
    /// Where the inner axis starts in `values`.
    offset: usize,
}

impl<'a> Reader<'a> {
    fn new(parameter: &'a Parameter<'_>, shape: &[usize]) -> Self {
        let own_lengths = parameter.shape().iter().rev().chain(std::iter::repeat(&1));
        let (mut axes, mut step) = (Vec::<Axis>::new(), 1);
        for (&len, &own) in shape.iter().rev().zip(own_lengths).filter(|&(&len, _)| len > 1) {
            let stride = if own == 1 { 0 } else { step };
            step *= own;
            match axes.last_mut() {
                Some(last) if last.stride * last.len == stride => last.len *= len,
                _ => axes.push(Axis { len, stride, index: 0 }),
            }
        }
        let inner =
            if axes.is_empty() { Axis { len: 1, stride: 0, index: 0 } } else { axes.remove(0) };
        Self { values: parameter.values(), inner, outer: axes, offset: 0 }
    }

    fn read<T: Real>(&mut self, mut out: &mut [T]) {
        while !out.is_empty() {
            let Axis { len, stride, index } = self.inner;
            let run;
            (run, out) = out.split_at_mut(out.len().min(len - index));
            if stride == 0 {
                run.fill(T::rounded(self.values[self.offset]));
            } else {
                for (out, &value) in run.iter_mut().zip(&self.values[self.offset + index..]) {
                    *out = T::rounded(value);
                }
            }
            self.inner.index += run.len();
            if self.inner.index == len {
                self.carry();
            }
        }
    }

    fn carry(&mut self) {
        self.inner.index = 0;
        for axis in &mut self.outer {
            axis.index += 1;
            self.offset += axis.stride;
            if axis.index < axis.len {
                return;
            }
            axis.index = 0;
            self.offset -= axis.stride * axis.len;
        }
    }
}
