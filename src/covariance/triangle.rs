//! The lower half of a matrix, laid out as the kernels read it.

use alloc::vec::Vec;
use core::any::Any;

use super::memory;
use crate::error::Error;
use crate::math::Real;

/// The number of rows in a panel.
pub const HEIGHT: usize = 16;
/// The kernels take up to this many columns at once, and a panel has a multiple of it.
pub const STRIP: usize = 8;

/// The part of one column that lies in one panel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Segment<T>(pub [T; HEIGHT]);

impl<T: Real> Segment<T> {
    #[inline]
    pub fn zero() -> Self {
        Self([T::nearest(0.0); HEIGHT])
    }
}

/// Panels of [`HEIGHT`] rows, one after another. Each has the columns that reach its last row, so
/// it takes in some entries above the diagonal. In a factor those are 0, and so is all padding.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangle<T> {
    dimension: usize,
    segments: Vec<Segment<T>>,
}

impl<T: Real> Triangle<T> {
    /// With room for all its panels, which [`push_panel`](Self::push_panel) then adds.
    pub fn without_panels(dimension: usize) -> Result<Self, Error> {
        let len = start_of((dimension - 1) / HEIGHT) + dimension.next_multiple_of(STRIP);
        Ok(Self { dimension, segments: memory::with_capacity(len)? })
    }

    /// Adds the next `panel`, all zeros.
    pub fn push_panel(&mut self, panel: usize) -> &mut [Segment<T>] {
        self.segments.resize(start_of(panel) + self.width_of(panel), Segment::zero());
        self.panel_mut(panel)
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
                segment.0[row % HEIGHT] = entry(row, column);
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
    pub fn rows_of(&self, panel: usize) -> core::ops::Range<usize> {
        panel * HEIGHT..self.dimension.min((panel + 1) * HEIGHT)
    }

    #[inline]
    fn width_of(&self, panel: usize) -> usize {
        self.rows_of(panel).end.next_multiple_of(STRIP)
    }

    #[inline]
    pub fn panel(&self, panel: usize) -> &[Segment<T>] {
        &self.segments[start_of(panel)..][..self.width_of(panel)]
    }

    #[inline]
    pub fn panel_mut(&mut self, panel: usize) -> &mut [Segment<T>] {
        let width = self.width_of(panel);
        &mut self.segments[start_of(panel)..][..width]
    }

    /// An entry of the symmetric matrix whose lower half this is.
    #[inline]
    pub fn symmetric_entry(&self, i: usize, j: usize) -> T {
        let (row, column) = (i.max(j), i.min(j));
        self.segments[start_of(row / HEIGHT) + column].0[row % HEIGHT]
    }
}

impl Triangle<f64> {
    /// Rounds each entry. For `f64` that copies nothing.
    pub fn rounded<T: Real>(mut self) -> Result<Triangle<T>, Error> {
        let segments = match (&mut self.segments as &mut dyn Any).downcast_mut() {
            Some(same) => core::mem::take(same),
            None => memory::collect(self.segments.iter().map(|s| Segment(s.0.map(T::nearest))))?,
        };
        Ok(Triangle { dimension: self.dimension, segments })
    }
}

/// The number of segments before a panel.
#[inline]
fn start_of(panel: usize) -> usize {
    HEIGHT * panel * (panel + 1) / 2
}
