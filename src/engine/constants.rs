//! Where the loops get each element's constants.

use super::formula::{Formula, splat_each};
use crate::math::Vector;

/// The constants of the formula `F`, for the elements of a slice.
pub(crate) trait Constants<F: Formula>: Copy {
    /// Those of the elements from `first` on. Past the last element, any valid ones will do.
    fn starting_at<V: Vector<Real = F::Real>>(&self, isa: V::Isa, first: usize) -> F::Constants<V>;

    /// Those of the listed `elements`, of which there are `V::LEN`.
    fn listed<V: Vector<Real = F::Real>>(&self, isa: V::Isa, elements: &[usize])
    -> F::Constants<V>;
}

/// The same for every element.
pub(crate) struct Shared<F: Formula>(pub F::Constants<F::Real>);

impl<F: Formula> Clone for Shared<F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: Formula> Copy for Shared<F> {}

impl<F: Formula> Constants<F> for Shared<F> {
    #[inline(always)]
    fn starting_at<V: Vector<Real = F::Real>>(&self, isa: V::Isa, _: usize) -> F::Constants<V> {
        splat_each(isa, self.0.as_ref())
    }

    #[inline(always)]
    fn listed<V: Vector<Real = F::Real>>(&self, isa: V::Isa, _: &[usize]) -> F::Constants<V> {
        splat_each(isa, self.0.as_ref())
    }
}
