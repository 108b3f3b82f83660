//! Marsaglia's polar method: for (x, y) uniform in the unit disc and s = x^2 + y^2, x and y times
//! sqrt(-2 ln(s) / s) are independent normals.
//!
//! Two rows give the x and the y of a row of points in the square. Those in the disc are kept, in
//! order, until there are enough for one batch, and the rest of the last row is dropped.

use super::layout::row_len;
use crate::math::neg_ln;
use crate::simd::{Mask, Real, Register, Vector, power_of_two};

/// Room for half a batch of `f32` and the row that may overshoot it.
const CAPACITY: usize = 128 + 16;

/// The points kept so far.
#[repr(align(64))]
pub struct Points<T> {
    x: [T; CAPACITY],
    y: [T; CAPACITY],
}

impl<T: Real> Points<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { x: [T::default(); CAPACITY], y: [T::default(); CAPACITY] }
    }

    /// Keeps at least `wanted` points. `next_row` gives the bits of a whole row.
    #[inline(always)]
    pub fn gather<R: Register<Real = T>>(
        &mut self,
        isa: R::Isa,
        mut next_row: impl FnMut() -> [u64; 8],
        wanted: usize,
    ) {
        let step = power_of_two(1 - T::BITS as i32);
        let mut kept = 0;
        while kept < wanted {
            let rows = (next_row(), next_row());
            for at in (0..row_len::<T>()).step_by(R::LEN) {
                let x = R::load_bits(isa, &rows.0, at).round_signed();
                let y = R::load_bits(isa, &rows.1, at).round_signed();
                let (x, y) = (x.exact_mul_add(step, step / 2.0), y.exact_mul_add(step, step / 2.0));
                let inside = (x * x + y * y).lt(1.0);
                x.compress(inside).store(&mut self.x, kept);
                y.compress(inside).store(&mut self.y, kept);
                kept += inside.bits().count_ones() as usize;
            }
        }
    }

    /// Fills the first half of `batch` from the points' x, and the second from their y.
    #[inline(always)]
    pub fn transform<V: Vector<Real = T>>(&self, isa: V::Isa, batch: &mut [T]) {
        let (first, second) = batch.split_at_mut(batch.len() / 2);
        for at in (0..first.len()).step_by(V::LEN) {
            let (x, y) = (V::load(isa, &self.x, at), V::load(isa, &self.y, at));
            let s = x * x + y * y;
            let factor = (neg_ln(s) / (s * 0.5)).sqrt();
            (x * factor).store(first, at);
            (y * factor).store(second, at);
        }
    }
}
