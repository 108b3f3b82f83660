//! Arrays whose memory holds matrices column by column, as a `channels_last` tensor's does.

use std::array::from_fn;

use numpy::prelude::*;

use crate::array::Array;
use crate::reader::CHUNK;

/// A run has at least this many columns, so that whole cache lines of each row are read.
const FEWEST_COLUMNS: usize = 16;

/// The shape of each matrix. In logical order an array is one matrix after another, row by row.
#[derive(Clone, Copy)]
pub struct Transposed {
    pub rows: usize,
    pub columns: usize,
}

impl Transposed {
    /// `None` unless `array` is laid out so, with no gaps.
    pub fn of(array: &Array<'_>) -> Option<Self> {
        if array.is_c_contiguous() {
            return None;
        }
        let axes = array.shape().iter().zip(array.strides()).rev();
        let mut axes = axes.filter(|&(&len, _)| len != 1).peekable();
        // The number of elements along the next axes, as far as they keep one `step`.
        let mut run = |step: usize| {
            let mut count = 1;
            while let Some((len, _)) = axes.next_if(|(_, stride)| **stride as usize == step * count)
            {
                count *= len;
            }
            count
        };
        let bytes = array.dtype().itemsize();
        let last = array.shape().iter().rposition(|&len| len != 1)?;
        let step = usize::try_from(array.strides()[last]).ok()?;
        let (columns, rows) = (run(step), run(bytes));
        run(rows * columns * bytes);
        (step == rows * bytes && axes.next().is_none()).then_some(Self { rows, columns })
    }

    /// The room that [`by_columns`](Self::by_columns) needs.
    pub fn run_len(self) -> usize {
        (CHUNK / self.rows).max(FEWEST_COLUMNS).min(self.columns) * self.rows
    }

    /// Hands `take` a `matrix` column by column, in runs that are copied to `room`, each with its place.
    pub fn by_columns<T: Copy>(
        self,
        matrix: &[T],
        room: &mut [T],
        mut take: impl FnMut(usize, &[T]),
    ) {
        let width = room.len() / self.rows;
        for first in (0..self.columns).step_by(width) {
            let run = &mut room[..width.min(self.columns - first) * self.rows];
            self.copy_columns(matrix, first, run);
            take(first * self.rows, run);
        }
    }

    /// Copies whole columns of `matrix`, from column `first` on, to `out`, one after another.
    fn copy_columns<T: Copy>(self, matrix: &[T], first: usize, out: &mut [T]) {
        let (width, mut row) = (out.len() / self.rows, 0);
        while row < self.rows {
            let (from, to) = (&matrix[row * self.columns + first..], &mut out[row..]);
            row += match self.rows - row {
                8.. => self.copy_band::<T, 8>(from, width, to),
                4.. => self.copy_band::<T, 4>(from, width, to),
                3 => self.copy_band::<T, 3>(from, width, to),
                _ => self.copy_band::<T, 1>(from, width, to),
            };
        }
    }

    /// Copies `N` rows, so that each store is of several values. Returns `N`.
    fn copy_band<T: Copy, const N: usize>(self, from: &[T], width: usize, to: &mut [T]) -> usize {
        let rows: [&[T]; N] = from_fn(|i| &from[i * self.columns..][..width]);
        let column = |j: usize| from_fn::<T, N, _>(|i| rows[i][j]);
        // With a constant stride the loop is vectorized.
        if self.rows == N {
            for (j, place) in to.as_chunks_mut().0[..width].iter_mut().enumerate() {
                *place = column(j);
            }
        } else {
            for (j, place) in (0..width).zip(to.chunks_mut(self.rows)) {
                place[..N].copy_from_slice(&column(j));
            }
        }
        N
    }
}
