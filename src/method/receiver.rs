//! The last step of a kernel.

use crate::simd::{Real, Vector};

/// Takes values straight from the registers that they were made in.
pub(crate) trait Receiver<T> {
    /// `values` are those from `index` on, counted from the kernel's first.
    fn receive<V: Vector<Real = T>>(&mut self, index: usize, values: V);
    /// The same, for `values` of which those from index `end` on are not wanted.
    fn receive_part<V: Vector<Real = T>>(&mut self, index: usize, end: usize, values: V);
}

/// A slice stores them as they are.
impl<T: Real> Receiver<T> for &mut [T] {
    #[inline(always)]
    fn receive<V: Vector<Real = T>>(&mut self, index: usize, values: V) {
        values.store(self, index);
    }

    #[inline(always)]
    fn receive_part<V: Vector<Real = T>>(&mut self, index: usize, end: usize, values: V) {
        values.store_part(&mut self[..end], index);
    }
}
