//! The lower half of a matrix, laid out as the kernels read it.

use core::any::Any;
use core::ops::Range;

use super::segments::{HEIGHT, Segment, Segments};
use crate::error::Error;
use crate::simd::Real;

/// Panels of [`HEIGHT`] rows, one after another. Each has the columns that reach its last row, so
/// it takes in some entries above the diagonal. In a factor those are 0, and so is all padding.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangle<T> {
    dimension: usize,
    segments: Segments<T>,
}

impl<T: Real> Triangle<T> {
    /// With room for all its panels, which [`push_panel`](Self::push_panel) then adds.
    pub fn without_panels(dimension: usize) -> Result<Self, Error> {
        let len = start_of((dimension - 1) / HEIGHT) + dimension;
        Ok(Self { dimension, segments: Segments::with_capacity(len)? })
    }

    /// Adds the next `panel`, all zeros.
    pub fn push_panel(&mut self, panel: usize) -> &mut [Segment<T>] {
        self.segments.grow(self.rows_of(panel).end)
    }

    /// Asks `entry(row, column)` only on and below the diagonal.
    pub fn from_fn(dimension: usize, entry: impl Fn(usize, usize) -> T) -> Result<Self, Error> {
        let mut triangle = Self::without_panels(dimension)?;
        for panel in 0..triangle.panel_count() {
            triangle.push_panel_from(panel, &entry);
        }
        Ok(triangle)
    }

    /// Adds the next `panel`, as [`from_fn`](Self::from_fn) does.
    pub fn push_panel_from(&mut self, panel: usize, entry: impl Fn(usize, usize) -> T) {
        let rows = self.rows_of(panel);
        for (column, segment) in self.push_panel(panel).iter_mut().enumerate() {
            for row in rows.start.max(column)..rows.end {
                segment[row % HEIGHT] = entry(row, column);
            }
        }
    }

    #[inline]
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    #[inline]
    pub fn panel_count(&self) -> usize {
        self.dimension.div_ceil(HEIGHT)
    }

    #[inline]
    pub fn rows_of(&self, panel: usize) -> Range<usize> {
        panel * HEIGHT..self.dimension.min((panel + 1) * HEIGHT)
    }

    #[inline]
    pub fn panel(&self, panel: usize) -> &[Segment<T>] {
        &self.segments[start_of(panel)..][..self.rows_of(panel).end]
    }

    #[inline]
    pub fn panel_mut(&mut self, panel: usize) -> &mut [Segment<T>] {
        let width = self.rows_of(panel).end;
        &mut self.segments[start_of(panel)..][..width]
    }

    /// An entry of the symmetric matrix whose lower half this is.
    #[inline]
    pub fn symmetric_entry(&self, i: usize, j: usize) -> T {
        let (row, column) = (i.max(j), i.min(j));
        self.segments[start_of(row / HEIGHT) + column][row % HEIGHT]
    }
}

impl Triangle<f64> {
    /// Rounds each entry. For `f64` that copies nothing.
    pub fn rounded<T: Real>(self) -> Result<Triangle<T>, Error> {
        let (dimension, len) = (self.dimension, self.segments.len());
        let mut given = Some(self);
        if let Some(same) = (&mut given as &mut dyn Any).downcast_mut().and_then(Option::take) {
            return Ok(same);
        }
        let mut segments = Segments::with_capacity(len)?;
        let entries = given.iter().flat_map(|given| given.segments.iter());
        segments
            .grow(len)
            .iter_mut()
            .zip(entries)
            .for_each(|(to, from)| *to = from.map(T::rounded));
        Ok(Triangle { dimension, segments })
    }
}

/// The number of segments before a panel.
#[inline]
fn start_of(panel: usize) -> usize {
    HEIGHT * panel * (panel + 1) / 2
}
