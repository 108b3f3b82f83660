//! Where the loops get each element's constants.

use super::formula::{Array, Formula, splat_each};
use crate::method::layout::Aligned;
use crate::simd::{Backend, Vector};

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
pub(crate) trait ConstantProvider<F: Formula> {
    /// The most elements whose constants can be at hand at once.
    fn capacity(&self) -> usize;

    /// Gets those of the `elements` ready for a loop.
    fn select(&mut self, backend: Backend, elements: Elements) -> impl LoopConstants<F>;
}

/// The constants of some elements. A loop takes a copy, which it can keep in registers.
pub(crate) trait LoopConstants<F: Formula>: Copy {
    /// Whether they are the same for every element.
    const SHARED: bool = false;

    /// Those from the element at `index` on.
    fn at<V: Vector<Real = F::Real>>(self, isa: V::Isa, index: usize) -> F::Constants<V>;
}

/// The same for every element.
#[derive(Clone, Copy)]
pub struct Shared<C>(pub C);

impl<F: Formula> ConstantProvider<F> for Shared<F::Constants<F::Real>> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        usize::MAX
    }

    #[inline(always)]
    fn select(&mut self, _: Backend, _: Elements) -> impl LoopConstants<F> {
        *self
    }
}

impl<F: Formula> LoopConstants<F> for Shared<F::Constants<F::Real>> {
    const SHARED: bool = true;

    #[inline(always)]
    fn at<V: Vector<Real = F::Real>>(self, isa: V::Isa, _: usize) -> F::Constants<V> {
        splat_each(isa, self.0.as_ref())
    }
}

/// Each element's own, which reach the loop through memory. So slices of distributions share one copy of
/// the loop with slices of parameters, unless the formula is inline.
pub struct Varying<'a, F: Formula> {
    per_element: &'a dyn PerElement<F>,
    columns: Columns<'a, F::Real>,
}

impl<F: Formula> ConstantProvider<F> for Varying<'_, F> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.columns.height
    }

    #[inline(always)]
    fn select(&mut self, backend: Backend, elements: Elements) -> impl LoopConstants<F> {
        self.per_element.write_constants(backend, elements, &mut self.columns);
        FilledColumns { all: self.columns.all, height: self.columns.height }
    }
}

/// [`Columns`] that have been written.
#[derive(Clone, Copy)]
struct FilledColumns<'a, T> {
    all: &'a [T],
    height: usize,
}

impl<F: Formula> LoopConstants<F> for FilledColumns<'_, F::Real> {
    #[inline(always)]
    fn at<V: Vector<Real = F::Real>>(self, isa: V::Isa, index: usize) -> F::Constants<V> {
        Array::from_fn(
            #[inline(always)]
            |k| V::load(isa, self.all, k * self.height + index),
        )
    }
}

/// Runs `work` on the constants of `per_element`, with columns for `N` elements.
#[inline(never)]
pub(super) fn with_columns<F: Formula, const N: usize>(
    per_element: &dyn PerElement<F>,
    work: &mut dyn FnMut(Varying<F>),
) {
    let Aligned(columns) = &mut Aligned(<F::Constants<_>>::from_fn(|_| [F::Real::default(); N]));
    work(Varying {
        per_element,
        columns: Columns { all: columns.as_mut().as_flattened_mut(), height: N },
    });
}
