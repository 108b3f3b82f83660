//! The matrix that is factored and multiplied.

use alloc::vec::Vec;

use super::progress::Progress;
use crate::error::Error;
use crate::memory::with_capacity;
use crate::simd::Real;

/// A *panel* is a band of this many rows.
pub const HEIGHT: usize = 16;
const CACHE_LINE: usize = 64;

/// The part of one column that lies in one panel.
pub type Segment<T> = [T; HEIGHT];

/// The lower half of a square matrix, stored panel by panel, so that a kernel reads it in order.
///
/// A panel has a segment of each column that reaches its last row, so it takes in some entries
/// above the diagonal. In a factor those are 0, and so is the padding below the last row.
#[derive(Debug)]
pub struct Triangle<T> {
    dimension: usize,
    entries: Vec<T>,
    /// So many entries come before the first segment, which starts a cache line. Asking the
    /// allocator for that alignment would take longer than factoring a small matrix.
    skipped: usize,
}

/// The number of segments before a panel.
#[inline(always)]
pub fn start_of(panel: usize) -> usize {
    HEIGHT * panel * (panel + 1) / 2
}

impl<T: Real> Triangle<T> {
    /// Asks for `entry(row, column)` only on and below the diagonal.
    pub fn from_fn(
        dimension: usize,
        progress: &mut Progress<'_>,
        mut entry: impl FnMut(usize, usize) -> T,
    ) -> Result<Self, Error> {
        let len = HEIGHT * (start_of((dimension - 1) / HEIGHT) + dimension);
        let mut entries = with_capacity(len + CACHE_LINE / size_of::<T>())?;
        let skipped = first_aligned(&entries);
        for top in (0..dimension).step_by(HEIGHT) {
            let (start, end) = (entries.len().max(skipped), dimension.min(top + HEIGHT));
            entries.resize(start + HEIGHT * end, T::default());
            for (column, segment) in entries[start..].chunks_exact_mut(HEIGHT).enumerate() {
                let rows = top.max(column)..end;
                let places = segment[rows.start - top..].iter_mut();
                places.zip(rows).for_each(|(place, row)| *place = entry(row, column));
            }
            progress.advance_by_copies(2 * HEIGHT * end)?;
        }
        Ok(Self { dimension, entries, skipped })
    }

    pub fn dimension(&self) -> usize {
        self.dimension
    }

    #[inline(always)]
    pub fn segments(&self) -> &[Segment<T>] {
        self.entries[self.skipped..].as_chunks().0
    }

    pub fn segments_mut(&mut self) -> &mut [Segment<T>] {
        self.entries[self.skipped..].as_chunks_mut().0
    }

    /// Where entry (i, j) is kept, which is where (j, i) is.
    fn index(&self, i: usize, j: usize) -> usize {
        let (row, column) = (i.max(j), i.min(j));
        self.skipped + HEIGHT * (start_of(row / HEIGHT) + column) + row % HEIGHT
    }
}

impl Triangle<f64> {
    /// An entry of the symmetric matrix whose lower half this is.
    #[inline]
    pub fn at(&self, i: usize, j: usize) -> f64 {
        self.entries[self.index(i, j)]
    }

    pub fn at_mut(&mut self, i: usize, j: usize) -> &mut f64 {
        let index = self.index(i, j);
        &mut self.entries[index]
    }

    pub fn diagonal(&self) -> impl ExactSizeIterator<Item = f64> {
        (0..self.dimension).map(|i| self.at(i, i))
    }

    /// Swaps two rows of that symmetric matrix, and the same two columns.
    pub fn swap(&mut self, a: usize, b: usize) {
        for i in (0..self.dimension).filter(|&i| i != b) {
            let (first, second) = (self.index(i, a), self.index(if i == a { b } else { i }, b));
            self.entries.swap(first, second);
        }
    }

    pub fn rounded<T: Real>(self) -> Result<Triangle<T>, Error> {
        if T::SINGLE {
            let entry = |i, j| T::rounded(self.at(i, j));
            return Triangle::from_fn(self.dimension, &mut Progress::new(None), entry);
        }
        // Items of the same size are collected in place, so this neither allocates nor copies.
        let entries = self.entries.into_iter().map(T::rounded).collect();
        Ok(Triangle { dimension: self.dimension, entries, skipped: self.skipped })
    }
}

impl<T: Clone> Clone for Triangle<T> {
    fn clone(&self) -> Self {
        let mut entries = Vec::with_capacity(self.entries.capacity());
        let skipped = first_aligned(&entries);
        entries.resize(skipped, self.entries[0].clone());
        entries.extend_from_slice(&self.entries[self.skipped..]);
        Self { dimension: self.dimension, entries, skipped }
    }
}

impl<T: PartialEq> PartialEq for Triangle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.entries[self.skipped..] == other.entries[other.skipped..]
    }
}

fn first_aligned<T>(entries: &[T]) -> usize {
    entries.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>()
}
