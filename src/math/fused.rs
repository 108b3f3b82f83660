//! Fused multiply-add, for backends that lack it.
//!
//! `fearless_simd` emulates it exactly for any operands. The steps of a polynomial are most of the
//! work, and their operands are tame, so here they get the common case of that emulation alone.

use fearless_simd::prelude::*;

use super::Real;

/// `a * b + c` for any operands. It is long, so it is not inlined.
#[inline(never)]
pub fn emulated<S: Simd, V: SimdFloat<S>>(a: V, b: V, c: V) -> V {
    a.token().vectorize(
        #[inline(always)]
        || a.mul_add_precise(b, c),
    )
}

/// `a * b + c`, where nothing overflows, and `c` and the result are far from underflow. With it
/// comes whether it is in doubt, and has to be [`emulated`] after all.
#[inline(always)]
pub fn attempt<S: Simd, T: Real>(
    a: T::Register<S>,
    b: T::Register<S>,
    c: T::Register<S>,
) -> (T::Register<S>, bool) {
    if T::SINGLE {
        let (result, doubt) = through_doubles::<S>(a.bitcast(), b.bitcast(), c.bitcast());
        (result.bitcast(), doubt)
    } else {
        let (result, doubt) = through_halves::<S>(a.bitcast(), b.bitcast(), c.bitcast());
        (result.bitcast(), doubt)
    }
}

/// Tells the compiler that the path which calls it is rare.
#[cold]
pub fn rarely() {}

/// The product is exact in `f64`. Rounding the sum twice errs only if the first lands on a tie.
#[inline(always)]
fn through_doubles<S: Simd>(a: S::f32s, b: S::f32s, c: S::f32s) -> (S::f32s, bool) {
    let (a, b, c) = (a.widen(), b.widen(), c.widen());
    let (low, high) = (a.0 * b.0 + c.0, a.1 * b.1 + c.1);
    // On a tie, the 29 bits that narrowing drops are a one and then zeros.
    let last_bits = low.bitcast::<S::u64s>().narrow(high.bitcast());
    (low.narrow(high), (last_bits << 3).simd_eq(1 << 31).any_true())
}

/// Dekker's product and Knuth's sum give the rounded result and two exact errors. Adding those to
/// each other first errs only if that lands on a tie, and a tie has few significant bits.
#[inline(always)]
fn through_halves<S: Simd>(a: S::f64s, b: S::f64s, c: S::f64s) -> (S::f64s, bool) {
    let ((a_high, a_low), (b_high, b_low)) = (halves::<S>(a), halves::<S>(b));
    let product = a * b;
    let product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    let sum = product + c;
    let c_part = sum - product;
    let error = (product - (sum - c_part)) + (c - c_part) + product_error;
    // Compared as halves, which every backend can. A high half is 0 only if the error is.
    let short = error.bitcast::<S::u32s>().simd_eq(0).any_true();
    (sum + error, short)
}

/// Two floats of 26 bits each, whose sum is `x`.
#[inline(always)]
fn halves<S: Simd>(x: S::f64s) -> (S::f64s, S::f64s) {
    let high: S::f64s = ((x.bitcast::<S::u64s>() + (1 << 26)) & (u64::MAX << 27)).bitcast();
    (high, x - high)
}
