//! Reads a parameter at the shape of the result, in memory that grows with neither.

use std::marker::PhantomData;

use gaussfill::Parameter as Column;
use numpy::prelude::*;

use crate::array;
use crate::elements::{Elements, Load};

/// Parameters are read at most this many at a time, which keeps them in the cache.
pub const CHUNK: usize = 2048;

/// Reads one parameter, broadcast to a shape, once and in logical order.
pub enum Reader<'a, T = f64> {
    Number(T),
    Array(Walk<'a, T>),
}

impl<'a, T: Copy + Default> Reader<'a, T> {
    /// `elements` must broadcast to `shape`.
    pub fn of_array(elements: &'a Elements<'_, T>, shape: &[usize]) -> Self {
        elements.only().map_or_else(|| Self::Array(Walk::new(elements, shape)), Self::Number)
    }

    /// The next `len` values, which are at most a [`CHUNK`].
    #[inline]
    pub fn next(&mut self, len: usize) -> Column<'_, T> {
        match self {
            Self::Number(value) => Column::Number(*value),
            Self::Array(walk) => walk.next(len),
        }
    }
}

/// Some adjacent axes of the result, along which a parameter has one stride.
#[derive(Clone, Copy)]
struct Axis {
    len: usize,
    /// In bytes. It is 0 where the parameter is repeated.
    stride: isize,
    index: usize,
}

/// A place in an array, which moves as an odometer does.
pub struct Walk<'a, T> {
    /// Where the inner axis starts.
    row: *const u8,
    inner: Axis,
    /// The fastest first.
    outer: Vec<Axis>,
    load: Load<T>,
    need_no_cast: bool,
    adjust: Option<fn(&mut [T])>,
    /// A chunk that is not a slice of the array.
    gathered: Vec<T>,
    /// If the result repeats a short pattern, its length and the place in it. `gathered` then holds
    /// the pattern, over and over, so that every chunk is a part of it.
    cycle: Option<(usize, usize)>,
    array: PhantomData<&'a [u8]>,
}

// SAFETY: It only reads memory that it has borrowed, as a shared slice does.
unsafe impl<T: Send + Sync> Send for Walk<'_, T> {}

impl<'a, T: Copy + Default> Walk<'a, T> {
    fn new(elements: &'a Elements<'_, T>, shape: &[usize]) -> Self {
        let &Elements { ref array, load, need_no_cast, adjust, .. } = elements;
        let (inner, outer) = axes(array.shape(), array.strides(), shape);
        let total: usize = shape.iter().product();
        let repeats = outer.last().filter(|axis| axis.stride == 0).map_or(1, |axis| axis.len);
        let (row, gathered, array) = (array::start(array), Vec::new(), PhantomData);
        let mut walk =
            Self { row, inner, outer, load, need_no_cast, adjust, gathered, cycle: None, array };
        if let Some(period) = total.checked_div(repeats)
            && period < CHUNK.min(total)
        {
            walk.gather(period);
            while walk.gathered.len() < CHUNK.min(total) + period {
                walk.gathered.extend_from_within(..);
            }
            walk.cycle = Some((period, 0));
        }
        walk
    }

    fn next(&mut self, len: usize) -> Column<'_, T> {
        if let Some((period, place)) = self.cycle {
            self.cycle = Some((period, (place + len) % period));
            return Column::Slice(&self.gathered[place..][..len]);
        }
        let is_one_run = self.inner.index + len <= self.inner.len && self.adjust.is_none();
        if is_one_run && self.inner.stride == 0 {
            let mut value = [T::default()];
            self.load_run(&mut value);
            self.advance(len);
            Column::Number(value[0])
        } else if is_one_run && self.need_no_cast && self.inner.stride == size_of::<T>() as isize {
            // SAFETY: The run lies within a row of adjacent and aligned values of `T`.
            let run = unsafe { std::slice::from_raw_parts(self.here().cast(), len) };
            self.advance(len);
            Column::Slice(run)
        } else {
            self.gather(len);
            Column::Slice(&self.gathered)
        }
    }

    fn gather(&mut self, len: usize) {
        let mut gathered = std::mem::take(&mut self.gathered);
        gathered.resize(len, T::default());
        let mut rest = &mut gathered[..];
        while !rest.is_empty() {
            rest = self.repeat_each(rest);
            let run;
            (run, rest) = rest.split_at_mut(rest.len().min(self.inner.len - self.inner.index));
            self.load_run(run);
            self.advance(run.len());
        }
        if let Some(adjust) = self.adjust {
            adjust(&mut gathered);
        }
        self.gathered = gathered;
    }

    fn here(&self) -> *const u8 {
        self.row.wrapping_offset(self.inner.index as isize * self.inner.stride)
    }

    fn load_run(&self, run: &mut [T]) {
        assert!(self.inner.index + run.len() <= self.inner.len);
        // SAFETY: The run lies within a row of the array.
        unsafe { (self.load)(self.here(), self.inner.stride, run) };
    }

    /// Where each value fills a row, writes the whole rows that need no carry, as the odometer would
    /// take longer than a short one. Returns the rest of `out`.
    #[inline]
    fn repeat_each<'o>(&mut self, out: &'o mut [T]) -> &'o mut [T] {
        let (Axis { len, stride: 0, index: 0 }, Some(next)) = (self.inner, self.outer.first_mut())
        else {
            return out;
        };
        let count = (out.len() / len).min(next.len - next.index - 1);
        let (rows, rest) = out.split_at_mut(count * len);
        // SAFETY: So many elements are left along the next axis.
        unsafe { (self.load)(self.row, next.stride, &mut rows[..count]) };
        // From the end, so that no value is overwritten before it is used.
        for i in (0..count).rev() {
            let value = rows[i];
            rows[i * len..][..len].fill(value);
        }
        next.index += count;
        self.row = self.row.wrapping_offset(count as isize * next.stride);
        rest
    }

    /// Moves along the inner axis, and at its end carries into the others.
    #[inline]
    fn advance(&mut self, count: usize) {
        self.inner.index += count;
        if self.inner.index < self.inner.len {
            return;
        }
        self.inner.index = 0;
        for axis in &mut self.outer {
            axis.index += 1;
            self.row = self.row.wrapping_offset(axis.stride);
            if axis.index < axis.len {
                return;
            }
            axis.index = 0;
            self.row = self.row.wrapping_offset(-axis.stride * axis.len as isize);
        }
    }
}

/// The inner and the outer axes of `shape`, for an array of shape `own`, merged where they can be.
fn axes(own: &[usize], strides: &[isize], shape: &[usize]) -> (Axis, Vec<Axis>) {
    let strides = own.iter().zip(strides).map(|(&own, &stride)| if own == 1 { 0 } else { stride });
    let strides = strides.rev().chain(std::iter::repeat(0));
    let mut axes = shape.iter().rev().zip(strides).filter(|&(&len, _)| len != 1);
    let (&len, stride) = axes.next().unwrap_or((&1, 0));
    let (mut inner, mut outer) = (Axis { len, stride, index: 0 }, Vec::new());
    for (&len, stride) in axes {
        match outer.last_mut().unwrap_or(&mut inner) {
            last if last.stride * last.len as isize == stride => last.len *= len,
            _ => outer.push(Axis { len, stride, index: 0 }),
        }
    }
    (inner, outer)
}
