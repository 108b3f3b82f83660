//! Marsaglia's polar method: for (x, y) uniform in the unit disc and s = x^2 + y^2, x and y times
//! sqrt(-2 ln(s) / s) are independent normals.
//!
//! Two rows give the x and the y of a row of points in the square. Those in the disc are kept, in
//! order, until there are enough for one batch, and the rest of the last row is dropped.

use fearless_simd::Simd;

use super::row_len;
use crate::math::{Log, Real, Register, Vector, power_of_two};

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

    /// Keeps at least `wanted` points. `next` gives the bits of a whole row.
    #[inline(always)]
    pub fn gather<S: Simd>(&mut self, simd: S, mut next: impl FnMut() -> [u64; 8], wanted: usize) {
        let step = power_of_two(1 - T::BITS as i32);
        let mut kept = 0;
        while kept < wanted {
            let rows = (next(), next());
            for column in 0..row_len::<T>() / Register::<S, T>::WIDTH {
                let x = Register::<S, T>::from_row(simd, &rows.0, column).round_signed();
                let y = Register::<S, T>::from_row(simd, &rows.1, column).round_signed();
                let (x, y) = (x.exact_mul_add(step, step / 2.0), y.exact_mul_add(step, step / 2.0));
                let inside = squared_norm(x, y).lt(1.0);
                x.compress(inside).store(&mut self.x[kept..]);
                y.compress(inside).store(&mut self.y[kept..]);
                kept += inside.count();
            }
        }
    }

    /// Fills the first half of `batch` from the points' x, and the second from their y.
    #[inline(always)]
    pub fn transform<S: Simd, const N: usize>(&self, simd: S, batch: &mut [T]) {
        let (first, second) = batch.split_at_mut(batch.len() / 2);
        for at in (0..first.len()).step_by(Vector::<S, T, N>::LEN) {
            let x = Vector::<S, T, N>::load(simd, &self.x[at..]);
            let y = Vector::<S, T, N>::load(simd, &self.y[at..]);
            let s = squared_norm(x, y);
            let factor = (Log::of(s, 0).neg_ln() / (s * 0.5)).sqrt();
            (x * factor).store(&mut first[at..]);
            (y * factor).store(&mut second[at..]);
        }
    }
}

#[inline(always)]
fn squared_norm<S: Simd, T: Real, const N: usize>(
    x: Vector<S, T, N>,
    y: Vector<S, T, N>,
) -> Vector<S, T, N> {
    x * x + y * y
}
