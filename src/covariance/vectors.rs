//! Arithmetic on plain slices. Nothing is fused or reordered, so the compiler's vectors give the
//! same bits on every backend.

use crate::simd::{Backend, dispatch};

/// `f64::sqrt` needs `std`.
#[inline]
pub fn sqrt(x: f64) -> f64 {
    libm::sqrt(x)
}

/// The length of (x, y), with no overflow or underflow on the way.
pub fn hypot(x: f64, y: f64) -> f64 {
    Rotation::onto_first_axis(x, y).1
}

/// Subtracts `factor` times `other` from `target`.
pub fn subtract_multiple(target: &mut [f64], factor: f64, other: &[f64]) {
    dispatch!(Backend::detect(), |isa| {
        for (entry, other) in target.iter_mut().zip(other) {
            *entry -= factor * other;
        }
    });
}

/// Term `i` goes to partial sum `i % 16`, and those are added from the first on.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<16>(), b.as_chunks::<16>());
    let mut sums = dispatch!(Backend::detect(), |isa| {
        let mut sums = [0.0; 16];
        for (a, b) in a.iter().zip(b) {
            for i in 0..16 {
                sums[i] += a[i] * b[i];
            }
        }
        sums
    });
    for (sum, (a, b)) in sums.iter_mut().zip(a_rest.iter().zip(b_rest)) {
        *sum += a * b;
    }
    sums.iter().sum()
}

/// A rotation of the plane.
#[derive(Clone, Copy)]
pub struct Rotation {
    pub cos: f64,
    pub sin: f64,
}

impl Rotation {
    /// The rotation that takes (x, y) to (length, 0), and that length.
    #[inline]
    pub fn onto_first_axis(x: f64, y: f64) -> (Self, f64) {
        let size = x.abs().max(y.abs());
        if size == 0.0 {
            return (Self { cos: 1.0, sin: 0.0 }, 0.0);
        }
        let (x, y) = (x / size, y / size);
        let length = sqrt(x * x + y * y);
        (Self { cos: x / length, sin: y / length }, length * size)
    }

    /// Rotates each point `(xs[i], ys[i])`.
    pub fn apply(self, xs: &mut [f64], ys: &mut [f64]) {
        let Self { cos, sin } = self;
        dispatch!(Backend::detect(), |isa| {
            for (x, y) in xs.iter_mut().zip(ys) {
                (*x, *y) = (cos * *x + sin * *y, cos * *y - sin * *x);
            }
        });
    }
}
