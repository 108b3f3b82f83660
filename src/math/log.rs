//! The logarithm. Its argument is split into a power of two and a factor between sqrt(1/2) and
//! sqrt 2. That factor is (1 - q) / (1 + q) for a small q, and its logarithm an odd series in q.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use super::polynomial::polynomial;
use super::polynomial::table::{ATANH, LN_2_PARTS, LOG2};
use crate::simd::{Mask, Real, RegisterOf, Vector, power_of_two};

/// A logarithm half done, so that a kernel can start the division early.
#[derive(Clone, Copy)]
pub struct Log<V> {
    pub q: V,
    /// The power of two's exponent, negated, in units of [`Log::OCTAVE`].
    pub octaves: V,
}

impl<V: Vector> Log<V> {
    /// What 1 in an exponent field is worth, when the bits are read in place as an integer.
    pub const OCTAVE: f64 = power_of_two(V::Real::FRACTION_BITS as i32);

    /// Of x / 2^`scale`, for a positive normal x. Scaling a subnormal up brings it into range.
    ///
    /// Its `neg_ln` is within 3.5 ULP. Worst found: 3.20 at 1.0309576 (`f32`), 3.30 at
    /// 1.2797262971870376 (`f64`).
    #[inline(always)]
    pub fn of(x: V, scale: u64) -> Self {
        let shift = shift(x);
        let fall = x.constant(1.0) - x.add_bits(shift);
        Self::new(fall, shift.add_bits(x.constant_bits(scale << V::Real::FRACTION_BITS)))
    }

    /// Of 1 - u, for the signed uniform u. It is as accurate near 0 as near 1.
    ///
    /// Its `neg_ln` is within 3.8 ULP. Worst found: 3.57 at 0.3510258 (`f32`), 3.39 at
    /// 0.34468185989558525 (`f64`).
    #[inline(always)]
    pub fn of_complement(u: V) -> Self {
        let rest = u.ceil() - u;
        let shift = shift(rest);
        // With no shift the factor is 1 - u, and rounding that lost what u itself keeps.
        let fall = rest.lt(FRAC_1_SQRT_2).select(u.constant(1.0) - rest.add_bits(shift), u);
        Self::new(fall, shift)
    }

    /// Of |v| / c, where c is sqrt 2 in the vector's type, for a normal v with |v| < c. At that scale
    /// the mantissa over c is the factor, with no shift to find.
    ///
    /// Its `scaled_neg_log2` is within 2.8 ULP. Worst: 2.73 at 1.3554182 (`f32`, of every input),
    /// 2.64 at 1.4140939538436634 (`f64`).
    #[inline(always)]
    pub fn of_radius(v: V) -> Self {
        let mantissa = (v & V::FRACTION) | V::ONE;
        let octaves = if const { converts_integers::<V>() } {
            // The exponent field is at most the bias, which is all ones, so flipping it subtracts it from that.
            ((v & V::ONE) ^ V::ONE).round_signed()
        } else {
            // The carrier hides the sign, so this is the bias less the exponent, in octaves.
            let carrier = carrier::<V>();
            v.constant(carrier + V::ONE as f64)
                - (v >> V::Real::FRACTION_BITS | v.constant(carrier))
        };
        Self { q: (v.constant(SQRT_2) - mantissa) / (mantissa + SQRT_2), octaves }
    }

    /// -log2, in units of [`Log::OCTAVE`].
    #[inline(always)]
    pub fn scaled_neg_log2(self) -> V {
        self.q.mul_add_in_range(polynomial(self.q * self.q, LOG2), self.octaves)
    }

    /// -ln
    #[inline(always)]
    pub fn neg_ln(self) -> V {
        self.scaled_neg_log2() * (LN_2 / Self::OCTAVE)
    }

    /// From 1 less the factor, and the shift that made the factor.
    #[inline(always)]
    fn new(fall: V, shift: V) -> Self {
        Self { q: fall / (fall.constant(2.0) - fall), octaves: exponent_as_integer(shift) }
    }
}

/// -ln x, for a positive normal x, within 3.5 ULP.
#[inline(always)]
pub fn neg_ln<V: Vector>(x: V) -> V {
    Log::of(x, 0).neg_ln()
}

/// ln(x / 2^`scale`), for a positive normal x. It takes a few more operations than [`neg_ln`] to keep
/// the leading terms exact, and is within 1 ULP.
#[inline(always)]
pub fn ln<V: Vector>(x: V, scale: V) -> V {
    let (shift, ln_2) = (shift(x), LN_2_PARTS.of::<V::Real>());
    let halvings = exponent_as_integer(shift).exact_mul_add(1.0 / Log::<V>::OCTAVE, scale);
    let rise = x.add_bits(shift) - 1.0;
    let q = rise / (rise + 2.0);
    // ln(1 + rise) is 2 atanh q, and 2 q is rise - half_square + q * half_square.
    let (square, half_square) = (q * q, rise * rise * 0.5);
    let small = (square + square).mul_add(polynomial(square, ATANH), half_square);
    let small = q.mul_add(small, halvings.mul_add(-ln_2[1], -half_square));
    // The leading terms' sum is rounded, and what that loses is found exactly and kept.
    let leading = halvings.mul_add(-ln_2[0], rise);
    leading + (small + (rise - halvings.mul_add(ln_2[0], leading)))
}

/// atanh(q) - q, for |q| up to 1, with no cancellation near 0. The caller also gives `ratio`, which
/// is (1 + q) / (1 - q) and normal: it can compute that without the rounding that is in q.
#[inline(always)]
pub fn atanh_excess<V: Vector>(q: V, ratio: V) -> V {
    let square = q * q;
    let series = q * square * polynomial(square, ATANH);
    let far = q.abs().gt(0.171);
    if far.any() { far.select(neg_ln(ratio).exact_mul_add(-0.5, -q), series) } else { series }
}

/// What must be added to the exponent field of x to bring it from sqrt(1/2) up to sqrt 2.
#[inline(always)]
fn shift<V: Vector>(x: V) -> V {
    x.constant_bits(V::Real::rounded(SQRT_2).bits() - 1).sub_bits(x) & !V::FRACTION
}

/// The signed integer that `bits`, whose fraction is 0, spell.
#[inline(always)]
fn exponent_as_integer<V: Vector>(bits: V) -> V {
    if const { converts_integers::<V>() } {
        return bits.round_signed();
    }
    let carrier = bits.constant(carrier::<V>());
    ((bits >> V::Real::FRACTION_BITS) ^ carrier) - carrier
}

/// Of vector instructions, only AVX-512 converts 64-bit integers quickly.
const fn converts_integers<V: Vector>() -> bool {
    V::Real::SINGLE || RegisterOf::<V>::LEN == 8 || RegisterOf::<V>::LEN == 1
}

/// A float whose last 12 bits can take the sign and exponent of an `f64`, in place of a conversion. The last
/// bit is worth one [`Log::OCTAVE`]. Of the 12, only the sign's is set.
const fn carrier<V: Vector>() -> f64 {
    (Log::<V>::OCTAVE + 2048.0) * Log::<V>::OCTAVE
}
