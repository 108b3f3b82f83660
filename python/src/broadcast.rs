//! NumPy's broadcasting, with no copy of a parameter at the size of the result.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::catalogue::Column;
use crate::error::tuple;
use crate::parameter::Parameter;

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

/// Refuses parameters of shape `common` unless they broadcast to the result's `shape`.
pub fn check_fit(common: &[usize], shape: &[usize]) -> PyResult<()> {
    if fits(common, shape) {
        return Ok(());
    }
    let (common, shape) = (tuple(common), tuple(shape));
    let message = format!("parameters of shape {common} do not broadcast to shape {shape}");
    Err(PyValueError::new_err(message))
}

/// Whether `shape` broadcasts to `target`.
fn fits(shape: &[usize], target: &[usize]) -> bool {
    let mut pairs = shape.iter().rev().zip(target.iter().rev());
    shape.len() <= target.len() && pairs.all(|(&len, &target)| len == 1 || len == target)
}

/// Parameters are read at most this many at a time, which keeps them in the cache.
pub const CHUNK: usize = 2048;

/// Some adjacent axes of the result, which a parameter either has or is repeated along.
#[derive(Clone, Copy)]
struct Axis {
    len: usize,
    /// 0 where the parameter is repeated.
    stride: usize,
    index: usize,
}

/// Reads one parameter, broadcast to a shape, once and in logical order.
pub struct Reader<'a> {
    values: &'a [f64],
    /// Its stride is 0 or 1.
    inner: Axis,
    /// The fastest first.
    outer: Vec<Axis>,
    /// Where the inner axis starts in `values`.
    offset: usize,
    /// A chunk that is not one run of `values`.
    gathered: Vec<f64>,
    /// If the result repeats a short pattern, its length and the place in it. `gathered` then holds
    /// the pattern, over and over, so that every chunk is a part of it.
    cycle: Option<(usize, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(parameter: &'a Parameter<'_>, shape: &[usize]) -> Self {
        let values = parameter.values();
        let mut reader = Self {
            values,
            inner: Axis { len: values.len(), stride: 1, index: 0 },
            outer: Vec::new(),
            offset: 0,
            gathered: Vec::new(),
            cycle: None,
        };
        let total: usize = shape.iter().product();
        if 1 < values.len() && values.len() < total {
            reader.outer = axes(parameter.shape(), shape);
            let repeats = reader.outer.last().filter(|axis| axis.stride == 0);
            let period = total / repeats.map_or(1, |axis| axis.len);
            reader.inner = reader.outer.remove(0);
            if period < CHUNK.min(total) {
                reader.gather(period);
                while reader.gathered.len() < CHUNK.min(total) + period {
                    reader.gathered.extend_from_within(..);
                }
                reader.cycle = Some((period, 0));
            }
        }
        reader
    }

    /// The next `len` values, which are at most a [`CHUNK`].
    pub fn next(&mut self, len: usize) -> Column<'_> {
        let Axis { len: row, stride, index } = self.inner;
        if let [only] = self.values {
            Column::Number(*only)
        } else if let Some((period, place)) = self.cycle {
            self.cycle = Some((period, (place + len) % period));
            Column::Slice(&self.gathered[place..][..len])
        } else if index + len <= row {
            let rest = &self.values[self.offset + index * stride..];
            self.advance(len);
            if stride == 0 { Column::Number(rest[0]) } else { Column::Slice(&rest[..len]) }
        } else {
            self.gather(len);
            Column::Slice(&self.gathered)
        }
    }

    fn gather(&mut self, len: usize) {
        let mut gathered = std::mem::take(&mut self.gathered);
        gathered.resize(len, 0.0);
        let mut rest = &mut gathered[..];
        while !rest.is_empty() {
            rest = self.repeat_each(rest);
            let Axis { len: row, stride, index } = self.inner;
            let run;
            (run, rest) = rest.split_at_mut(rest.len().min(row - index));
            if stride == 0 {
                run.fill(self.values[self.offset]);
            } else {
                run.copy_from_slice(&self.values[self.offset + index..][..run.len()]);
            }
            self.advance(run.len());
        }
        self.gathered = gathered;
    }

    /// Where each value fills a row, writes the whole rows that need no carry, as the odometer would
    /// take longer than a short one. Returns the rest of `out`.
    #[inline]
    fn repeat_each<'o>(&mut self, out: &'o mut [f64]) -> &'o mut [f64] {
        let (Axis { len, stride: 0, index: 0 }, Some(next)) = (self.inner, self.outer.first_mut())
        else {
            return out;
        };
        let count = (out.len() / len).min(next.len - next.index - 1);
        let (rows, rest) = out.split_at_mut(count * len);
        for (row, &value) in rows.chunks_exact_mut(len).zip(&self.values[self.offset..]) {
            row.fill(value);
        }
        next.index += count;
        self.offset += count;
        rest
    }

    /// Moves along the inner axis, and at its end carries into the others, as an odometer does.
    #[inline]
    fn advance(&mut self, count: usize) {
        self.inner.index += count;
        if self.inner.index < self.inner.len {
            return;
        }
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

/// The axes of `shape` for a parameter of shape `own`, the fastest first, merged where they can be.
fn axes(own: &[usize], shape: &[usize]) -> Vec<Axis> {
    let own_lengths = own.iter().rev().chain(std::iter::repeat(&1));
    let (mut axes, mut step) = (Vec::<Axis>::new(), 1);
    for (&len, &own) in shape.iter().rev().zip(own_lengths).filter(|&(&len, _)| len > 1) {
        let stride = if own == 1 { 0 } else { step };
        step *= own;
        match axes.last_mut() {
            Some(last) if last.stride * last.len == stride => last.len *= len,
            _ => axes.push(Axis { len, stride, index: 0 }),
        }
    }
    axes
}
