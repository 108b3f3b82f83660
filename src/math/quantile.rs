//! The inverse of the standard normal's distribution function.
//!
//! At the uniform u, it is a smooth function of w = -ln(4 u (1 - u)): see
//! `coefficients/quantile.sollya`.

use super::log::Log;
use super::polynomial::long_polynomial;
use super::polynomial::table::{QUANTILE_MIDDLE, QUANTILE_TAIL};
use super::uniform::on_side_of;
use crate::simd::{Mask, Vector, out_of_line, power_of_two};

/// The standard normal's quantile at the signed uniform `u`, which may be subnormal.
///
/// Within 4.5 ULP. Worst found: 4.10 at 0.16536938 (`f32`), 4.14 at 7.509625808386641e-5 (`f64`).
#[inline(always)]
pub fn normal_quantile<V: Vector>(u: V) -> V {
    u.with_instructions(
        #[inline(always)]
        || quantile_of_log(u, quantile_log(u)),
    )
}

/// w
#[inline(always)]
pub fn quantile_log<V: Vector>(u: V) -> V {
    let scale = 4.0 * power_of_two(64);
    Log::of(u.abs() * u.abs().exact_mul_add(-scale, scale), 64).neg_ln()
}

/// The quantile, given w.
#[inline(always)]
pub fn quantile_of_log<V: Vector>(u: V, w: V) -> V {
    let mut size = u.abs().exact_mul_add(-2.0, 1.0) * long_polynomial(w - 3.0, QUANTILE_MIDDLE);
    // One uniform in 6,000 is this far out, so most vectors are spared.
    let far = w.gt(8.0);
    if far.any() {
        let w = w.max(8.0);
        let far_size = out_of_line(
            u.isa(),
            #[inline(always)]
            move || w.sqrt() * long_polynomial(-Log::of(w, 6).neg_ln(), QUANTILE_TAIL),
        );
        size = far.select(far_size, size);
    }
    on_side_of(size, u)
}
