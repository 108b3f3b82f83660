//! The standard normal's upper tail, by way of its *hazard*: the density over that tail. Far from the
//! mean both of those underflow, and the hazard is still an ordinary number, a little more than z.

use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};

use super::exp::exp;
use super::polynomial::long_polynomial;
use super::polynomial::table::HAZARD_EXCESS;
use crate::simd::Vector;

/// The hazard at z, less z, for z from -1/32 up.
///
/// Within 4.5 ULP in `f64`. Worst found: 4.14 at 275475225276.44525.
#[inline(always)]
pub fn hazard_excess<V: Vector>(z: V) -> V {
    let y = z.constant(5.0) / (z + 5.0);
    y * long_polynomial(y - 0.5, HAZARD_EXCESS)
}

/// The probability beyond z, for z from 0 to 40. Rounding z² costs it up to z² / 2 ULP.
#[inline(always)]
pub fn normal_tail<V: Vector>(z: V) -> V {
    let density = exp(z * z * -0.5) * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2 / 2.0);
    density / (z + hazard_excess(z))
}
