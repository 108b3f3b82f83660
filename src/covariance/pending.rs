//! Columns of the factor whose products are still to be subtracted from the matrix.
//!
//! Subtracting many at once keeps each part of the matrix in registers meanwhile. Every entry still
//! loses its products one by one, unfused and in order, so the bits are those of the plain loop.

use core::ops::Range;

use super::progress::Progress;
use super::segments::{HEIGHT, Segment, Segments};
use super::triangle::Triangle;
use crate::error::Error;
use crate::simd::{Backend, InstructionSet, Pair, Vector, dispatch};

/// The kernel takes up to this many columns of the matrix at once.
pub const STRIP: usize = 8;
/// One panel of this many columns stays in the first cache.
const CAPACITY: usize = 192;

/// Up to [`CAPACITY`] columns, in panels like those of a [`Triangle`].
pub struct Pending {
    segments: Segments<f64>,
    capacity: usize,
    len: usize,
}

impl Pending {
    pub fn new(dimension: usize) -> Result<Self, Error> {
        let capacity = CAPACITY.min(dimension);
        let count = capacity * dimension.div_ceil(HEIGHT);
        let mut segments = Segments::with_capacity(count)?;
        segments.grow(count);
        Ok(Self { segments, capacity, len: 0 })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether `count` more columns fit.
    pub fn has_room_for(&self, count: usize) -> bool {
        self.len + count <= self.capacity
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    fn panel(&self, panel: usize) -> &[Segment<f64>] {
        &self.segments[panel * self.capacity..][..self.len]
    }

    /// Adds a column, given from `first_panel` on. Its earlier panels must never be read.
    #[inline(always)]
    pub fn push(&mut self, first_panel: usize, column: &[Segment<f64>]) {
        for (panel, part) in (first_panel..).zip(column) {
            self.segments[panel * self.capacity + self.len] = *part;
        }
        self.len += 1;
    }

    /// Subtracts the products of all but the first `skipped` columns from `column`, which is that of
    /// the matrix for `variable`, from `first_panel` on.
    pub fn subtract_from_column(
        &self,
        skipped: usize,
        variable: usize,
        first_panel: usize,
        column: &mut [Segment<f64>],
    ) {
        let factors = &self.panel(variable / HEIGHT)[skipped..];
        for (panel, part) in (first_panel..).zip(column) {
            let mut entries = *part;
            for (segment, factors) in self.panel(panel)[skipped..].iter().zip(factors) {
                let factor = factors[variable % HEIGHT];
                entries.iter_mut().zip(segment).for_each(|(entry, other)| *entry -= factor * other);
            }
            *part = entries;
        }
    }

    /// Subtracts the products from these `columns` of the `matrix`, which start at a whole strip.
    pub fn subtract_from(
        &self,
        matrix: &mut Triangle<f64>,
        columns: Range<usize>,
        progress: &mut Progress<'_>,
    ) -> Result<(), Error> {
        if self.len == 0 {
            return Ok(());
        }
        for panel in columns.start / HEIGHT..matrix.panel_count() {
            let (targets, rows) = (matrix.panel_mut(panel), self.panel(panel));
            let (start, end) = (columns.start, columns.end.min(targets.len()));
            let targets = &mut targets[start..end];
            // The kernel's steps are in registers, and several times quicker than others.
            progress.advance(targets.len() * HEIGHT * self.len / 8)?;
            dispatch!(Backend::detect(), |isa| self.subtract_from_panel(isa, targets, rows, start));
        }
        Ok(())
    }

    /// Subtracts from one panel's `targets`, which are its columns from `start` on.
    #[inline(always)]
    fn subtract_from_panel<I: InstructionSet>(
        &self,
        isa: I,
        targets: &mut [Segment<f64>],
        rows: &[Segment<f64>],
        start: usize,
    ) {
        if const { I::MANY_REGISTERS } {
            self.subtract_from_tiles::<Pair<I::Register<f64>>, 8>(isa, targets, rows, start);
        } else {
            self.subtract_from_tiles::<Pair<I::Register<f64>>, 4>(isa, targets, rows, start);
        }
    }

    #[inline(always)]
    fn subtract_from_tiles<V: Vector<Real = f64>, const N: usize>(
        &self,
        isa: V::Isa,
        targets: &mut [Segment<f64>],
        rows: &[Segment<f64>],
        start: usize,
    ) {
        let (end, (tiles, rest)) = (start + targets.len(), targets.as_chunks_mut::<N>());
        for (i, tile) in tiles.iter_mut().enumerate() {
            let column = start + i * N;
            subtract_tile::<V, N>(isa, tile, rows, self.panel(column / HEIGHT), column % HEIGHT);
        }
        for (column, segment) in (end - rest.len()..).zip(rest) {
            let tile = core::array::from_mut(segment);
            subtract_tile::<V, 1>(isa, tile, rows, self.panel(column / HEIGHT), column % HEIGHT);
        }
    }
}

/// Column `j` of the `tile` loses `rows[k]` times entry `first + j` of `columns[k]`, for each `k`.
#[inline(always)]
fn subtract_tile<V: Vector<Real = f64>, const N: usize>(
    isa: V::Isa,
    tile: &mut [Segment<f64>; N],
    rows: &[Segment<f64>],
    columns: &[Segment<f64>],
    first: usize,
) {
    for top in (0..HEIGHT).step_by(V::LEN) {
        let mut entries = [V::splat(isa, 0.0); N];
        for j in 0..N {
            entries[j] = V::load(isa, &tile[j], top);
        }
        for (rows, columns) in rows.iter().zip(columns) {
            let rows = V::load(isa, rows, top);
            let factors = &columns[first.min(HEIGHT - N)..];
            for j in 0..N {
                entries[j] = entries[j] - rows * factors[j];
            }
        }
        for j in 0..N {
            entries[j].store(&mut tile[j], top);
        }
    }
}
