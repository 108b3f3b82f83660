//! The last step of a kernel.

use crate::simd::{Real, Vector};

/// Takes values straight from the registers that they were made in.
pub(crate) trait Receiver<T> {
    /// `values` are those from `index` on, counted from the kernel's first.
    fn receive<V: Vector<Real = T>>(&mut self, index: usize, values: V);
}

/// A slice stores them as they are.
impl<T: Real> Receiver<T> for &mut [T] {
    #[inline(always)]
    fn receive<V: Vector<Real = T>>(&mut self, index: usize, values: V) {
        values.store(self, index);
    }
}
