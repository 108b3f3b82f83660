//! Where the loops get each element's constants.

use super::formula::{Array, Formula, splat_each, vectors};
use crate::backend::Backend;
use crate::math::Vector;
use crate::method::layout::Aligned;

/// Some elements of a fill.
#[derive(Clone, Copy)]
pub enum Elements<'a> {
    Run { first: usize, len: usize },
    Listed(&'a [u64]),
}

impl Elements<'_> {
    #[inline]
    pub fn len(self) -> usize {
        match self {
            Self::Run { len, .. } => len,
            Self::Listed(list) => list.len(),
        }
    }

    /// The one at `index`, or the last if there are too few.
    #[inline(always)]
    pub fn get(self, index: usize) -> usize {
        match self {
            Self::Run { first, len } => first + index.min(len - 1),
            Self::Listed(list) => list[index.min(list.len() - 1)] as usize,
        }
    }
}

/// What has constants of the formula `F` for each element.
pub(crate) trait PerElement<F: Formula> {
    /// Writes those of the `elements` to the start of each column, and valid ones after them to the
    /// end of the last vector.
    fn write_constants(&self, backend: Backend, elements: Elements, columns: &mut Columns<F::Real>);
}

/// Scratch space with a column for each constant.
pub struct Columns<'a, T> {
    pub all: &'a mut [T],
    /// A multiple of 64.
    pub height: usize,
}

/// The constants of a whole fill.
pub(crate) enum Constants<'a, F: Formula> {
    Shared(&'a F::Constants<F::Real>),
    PerElement(&'a dyn PerElement<F>, Columns<'a, F::Real>),
}

impl<F: Formula> Constants<'_, F> {
    /// The most elements whose constants can be at hand at once.
    pub fn capacity(&self) -> usize {
        match self {
            Self::Shared(_) => usize::MAX,
            Self::PerElement(_, columns) => columns.height,
        }
    }

    /// Gets those of the `elements` ready for [`at`](Self::at).
    #[inline]
    pub fn select(&mut self, backend: Backend, elements: Elements) {
        if let Self::PerElement(source, columns) = self {
            source.write_constants(backend, elements, columns);
        }
    }

    /// Those of the selected elements, from the one at `index` on.
    #[inline(always)]
    pub fn at<V: Vector<Real = F::Real>>(&self, isa: V::Isa, index: usize) -> F::Constants<V> {
        match self {
            Self::Shared(constants) => splat_each(isa, constants.as_ref()),
            Self::PerElement(_, Columns { all, height }) => vectors(
                isa,
                #[inline(always)]
                |k| V::load(isa, all, k * height + index),
            ),
        }
    }
}

/// Runs `work` on constants from `source`, with columns for `N` elements.
#[inline(never)]
pub(super) fn with_columns<F: Formula, const N: usize>(
    source: &dyn PerElement<F>,
    work: &mut dyn FnMut(Constants<F>),
) {
    let blank = [F::Real::default(); N];
    let Aligned(columns) = &mut Aligned(<F::Constants<_>>::from_fn(blank, |_| blank));
    work(Constants::PerElement(
        source,
        Columns { all: columns.as_mut().as_flattened_mut(), height: N },
    ));
}
