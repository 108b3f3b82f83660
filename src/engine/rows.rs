//! What a generator's verbs ask of a distribution whose samples are rows.

use core::ops::Deref;

use crate::sequence::{Sequences, Uses};

/// A distribution whose samples are rows of `T`, for [`Generator::fill_rows`](crate::Generator::fill_rows),
/// or a pointer to one. This trait is sealed.
#[expect(private_bounds, reason = "a private supertrait shows users none of its items")]
pub trait RowSampler<T>: RowSampling<T> {}

pub(crate) trait RowSampling<T> {
    /// What each entry of a row takes.
    const USES: Uses;

    fn row_len(&self) -> usize;

    /// The number of rows that it has parameters for, if they differ by row.
    fn row_count(&self) -> Option<usize>;

    /// Overwrites `out` with the next samples. It holds whole rows, from row `first` on.
    fn write_rows(&self, sequences: &mut Sequences, first: usize, out: &mut [T]);
}

impl<T, P: Deref<Target: RowSampler<T>>> RowSampler<T> for P {}

impl<T, P: Deref<Target: RowSampler<T>>> RowSampling<T> for P {
    const USES: Uses = P::Target::USES;

    fn row_len(&self) -> usize {
        (**self).row_len()
    }

    fn row_count(&self) -> Option<usize> {
        (**self).row_count()
    }

    fn write_rows(&self, sequences: &mut Sequences, first: usize, out: &mut [T]) {
        (**self).write_rows(sequences, first, out);
    }
}
