//! The last step of a kernel.

use fearless_simd::Simd;

use crate::math::{Real, Vector};

/// What becomes of values on their way from the registers to the caller's slice.
pub trait Emit<T: Real>: Copy {
    /// Writes to the start of `out`.
    fn emit<S: Simd, const N: usize>(self, values: Vector<S, T, N>, out: &mut [T]);
}

/// Stores the values as they are.
#[derive(Clone, Copy)]
pub struct Store;

impl<T: Real> Emit<T> for Store {
    #[inline(always)]
    fn emit<S: Simd, const N: usize>(self, values: Vector<S, T, N>, out: &mut [T]) {
        values.store(out);
    }
}
