//! The logarithm. Its argument is split into a power of two and a factor between sqrt(1/2) and
//! sqrt 2. That factor is (1 - q) / (1 + q) for a small q, and its logarithm an odd series in q.

use core::f64::consts::{FRAC_1_SQRT_2, LN_2, SQRT_2};

use fearless_simd::Simd;

use super::polynomial::table::LOG2;
use super::{Real, Vector, power_of_two};
use crate::backend::is_avx512;

/// A logarithm half done, so that a pipeline can start the division early.
#[derive(Clone, Copy)]
pub struct Log<S: Simd, T: Real, const N: usize> {
    q: Vector<S, T, N>,
    /// The power of two's exponent, negated, in units of [`Log::OCTAVE`].
    pub octaves: Vector<S, T, N>,
}

impl<S: Simd, T: Real, const N: usize> Log<S, T, N> {
    /// What 1 in an exponent field is worth, when the bits are read in place as an integer.
    pub const OCTAVE: f64 = power_of_two(T::FRACTION_BITS as i32);

    /// Of x / 2^`scale`, for a positive normal x. Scaling a subnormal up brings it into range.
    ///
    /// Its `neg_ln` is within 3.5 ULP. Worst found: 3.20 at 1.0309576 (`f32`), 3.30 at
    /// 1.2797262971870376 (`f64`).
    #[inline(always)]
    pub fn of(x: Vector<S, T, N>, scale: u64) -> Self {
        let shift = Self::shift(x);
        let fall = x.like(1.0) - x.add_bits(shift);
        Self::new(fall, shift.add_bits(scale << T::FRACTION_BITS))
    }

    /// Of 1 - u, for the uniform u with this signed distance. It is as accurate near 0 as near 1.
    ///
    /// Its `neg_ln` is within 3.8 ULP. Worst found: 3.57 at 0.3510258 (`f32`), 3.39 at
    /// 0.34468185989558525 (`f64`).
    #[inline(always)]
    pub fn of_complement(u: Vector<S, T, N>) -> Self {
        let rest = u.ceil() - u;
        let shift = Self::shift(rest);
        // With no shift the factor is 1 - u, and rounding that lost what u itself keeps.
        let fall = rest.lt(FRAC_1_SQRT_2).select(u.like(1.0) - rest.add_bits(shift), u);
        Self::new(fall, shift)
    }

    /// Of |v| / c, where c is sqrt 2 as a `T`, for a normal v with |v| < c. At that scale the
    /// mantissa over c is the factor, with no shift to find.
    ///
    /// Its `depth` is within 2.8 ULP. Worst: 2.73 at 1.3554182 (`f32`, of every input), 2.64 at
    /// 1.4140939538436634 (`f64`).
    #[inline(always)]
    pub fn of_radius(v: Vector<S, T, N>) -> Self {
        let one = Vector::<S, T, N>::ONE;
        let mantissa = (v & Vector::<S, T, N>::FRACTION) | one;
        // The exponent field is at most the bias, which is all ones, so `!` subtracts it from that.
        Self { q: (v.like(SQRT_2) - mantissa) / (mantissa + SQRT_2), octaves: Self::read(!v & one) }
    }

    /// -log2, in units of [`Log::OCTAVE`].
    #[inline(always)]
    pub fn depth(self) -> Vector<S, T, N> {
        self.q.tame_mul_add((self.q * self.q).polynomial(LOG2), self.octaves)
    }

    /// -ln
    #[inline(always)]
    pub fn neg_ln(self) -> Vector<S, T, N> {
        self.depth() * (LN_2 / Self::OCTAVE)
    }

    /// From 1 less the factor, and the shift that made the factor.
    #[inline(always)]
    fn new(fall: Vector<S, T, N>, shift: Vector<S, T, N>) -> Self {
        Self { q: fall / (fall.like(2.0) - fall), octaves: Self::read(shift) }
    }

    /// What must be added to the exponent field of x to bring it from sqrt(1/2) up to sqrt 2.
    #[inline(always)]
    fn shift(x: Vector<S, T, N>) -> Vector<S, T, N> {
        x.like(T::nearest(SQRT_2).below()).sub_bits(x) & !Vector::<S, T, N>::FRACTION
    }

    /// The signed integer that `bits`, whose fraction is 0, spell.
    #[inline(always)]
    fn read(bits: Vector<S, T, N>) -> Vector<S, T, N> {
        if T::SINGLE || is_avx512(bits.simd()) {
            return bits.round_signed();
        }
        // Only AVX-512 converts 64-bit integers quickly. Elsewhere the top 12 bits are offset to be
        // positive and made the last bits of a large float, which is then subtracted.
        let carrier = (Self::OCTAVE + 2048.0) * Self::OCTAVE;
        ((bits >> T::FRACTION_BITS) ^ carrier) - carrier
    }
}
