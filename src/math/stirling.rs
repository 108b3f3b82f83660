//! Factorials, as Stirling's formula and what it lacks.

use super::polynomial::polynomial;
use super::polynomial::table::STIRLING;
use crate::simd::Vector;

/// ln n! less ln(sqrt(2 π n) (n / e)^n), for a whole n from 1 up, to within 1e-16.
#[inline(always)]
pub fn stirling_error<V: Vector<Real = f64>>(n: V) -> V {
    let reciprocal = n.constant(1.0) / n;
    reciprocal * polynomial(reciprocal * reciprocal, STIRLING)
}
