//! Logarithms. Both split their argument into a power of two and a factor between sqrt(1/2) and
//! sqrt 2, write that as (1 + q) / (1 - q), and sum the odd series in q.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use fearless_simd::Simd;

use super::polynomial::table::{LN, RADIUS};
use super::real::power_of_two;
use super::{Real, Vector};
use crate::backend::is_avx512;

/// The first half of the radius's logarithm, apart so that a kernel can start the division early.
#[derive(Clone, Copy)]
pub struct RadiusLog<S: Simd, T: Real, const N: usize> {
    q: Vector<S, T, N>,
    /// The exponent, negated and scaled by 2^`FRACTION_BITS`.
    octaves: Vector<S, T, N>,
}

impl<S: Simd, T: Real, const N: usize> RadiusLog<S, T, N> {
    /// Starts on the logarithm of the uniform |v| / c, where c is sqrt 2 as a `T`, for a normal
    /// `v` with |v| < c. That scale leaves the mantissa over c in range with no adjustment.
    #[inline(always)]
    pub fn new(v: Vector<S, T, N>) -> Self {
        let one = Vector::<S, T, N>::ONE;
        let mantissa = (v & Vector::<S, T, N>::FRACTION) | one;
        // The field is at most the bias, which is all ones, so this is the bias less the field.
        let field = !v & one;
        let octaves = if T::SINGLE || is_avx512(v.simd()) {
            field.round_signed()
        } else {
            field.exponent_field(0, T::FRACTION_BITS as i32)
        };
        Self { q: (v.like(SQRT_2) - mantissa) / (mantissa + SQRT_2), octaves }
    }

    /// -log2 of the uniform, scaled by 2^`FRACTION_BITS`.
    #[inline(always)]
    pub fn finish(self) -> Vector<S, T, N> {
        self.q.mul_add((self.q * self.q).polynomial(RADIUS), self.octaves)
    }
}

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// -ln x, for a positive normal x.
    #[inline(always)]
    pub fn neg_ln(self) -> Self {
        self.neg_ln_scaled(0)
    }

    /// -ln(x / 2^`scale`), for a positive normal x. Scaling a subnormal up brings it into range.
    #[inline(always)]
    pub fn neg_ln_scaled(self, scale: u32) -> Self {
        let (factor, exponent) = self.split(scale);
        (self.like(1.0) - factor).neg_ln_series(exponent)
    }

    /// The standard exponential's quantile, -ln(1 - u), at the uniform u with this signed
    /// distance. It is as accurate for u near 0 as near 1.
    #[inline(always)]
    pub fn exponential_quantile(self) -> Self {
        let rest = self.sign_bit().select(0.0, 1.0) - self;
        let (factor, exponent) = rest.split(0);
        // With an exponent of 0 the factor is 1 - u, and rounding that lost what u itself keeps.
        exponent.lt(0.0).select(self.like(1.0) - factor, self).neg_ln_series(exponent)
    }

    /// -ln((1 - x) * 2^`exponent`), for 1 - x between sqrt(1/2) and sqrt 2.
    #[inline(always)]
    fn neg_ln_series(self, exponent: Self) -> Self {
        let q = self / (self.like(2.0) - self);
        exponent.mul_add(-LN_2, q * (q * q).polynomial(LN))
    }

    /// x / 2^`scale`, as a factor from sqrt(1/2) up to sqrt 2 and an exponent.
    #[inline(always)]
    fn split(self, scale: u32) -> (Self, Self) {
        let least = T::nearest(FRAC_1_SQRT_2).into().to_bits() >> (52 - T::FRACTION_BITS);
        // Carries into the exponent field just when the mantissa is sqrt 2 or more.
        let shifted = self.add_bits(least.wrapping_neg() & Self::FRACTION);
        let factor = (shifted & Self::FRACTION).add_bits(FRAC_1_SQRT_2);
        (factor, shifted.exponent_field(T::EXPONENT_BIAS as u32 + scale, 0))
    }

    /// (exponent field - `bias`) * 2^`scale`, for a clear sign bit. The field becomes the last
    /// bits of a power of two, which is then subtracted: only AVX-512 converts 64-bit integers.
    #[inline(always)]
    fn exponent_field(self, bias: u32, scale: i32) -> Self {
        let carrier = power_of_two(T::FRACTION_BITS as i32 + scale);
        ((self >> T::FRACTION_BITS) | carrier) - (carrier + f64::from(bias) * power_of_two(scale))
    }
}
