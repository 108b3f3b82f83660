//! All that differs between `f32` and `f64`.

use core::fmt::Debug;
use core::ops::{Add, Div, Mul, Neg, Sub};

use fearless_simd::prelude::*;

use super::pair::Pair;
use super::words::{SimdWords, Words};

/// `f32` or `f64`.
pub(crate) trait Real:
    Copy
    + Default
    + Debug
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Send
    + Sync
    + 'static
{
    /// One SIMD register of these.
    type SimdFloats<S: Simd>: SimdFloat<S, Element: SimdFloatElement, ByteVector = S::u8s>;
    /// A word for each element of such a register.
    type SimdWords<S: Simd>: Words<Token = S>;

    /// The size of the representation.
    const BITS: u32 = 8 * size_of::<Self>() as u32;
    /// Whether this is `f32`.
    const SINGLE: bool = Self::BITS == 32;
    /// The number of bits after the binary point.
    const FRACTION_BITS: u32 = if Self::SINGLE { 23 } else { 52 };
    /// The exponent field of 1.
    const EXPONENT_BIAS: u64 = if Self::SINGLE { 127 } else { 1023 };

    /// The nearest value to `x`.
    fn rounded(x: f64) -> Self;
    fn widened(self) -> f64;
    /// The value whose representation is the low bits of `bits`.
    fn with_bits(bits: u64) -> Self;
    fn bits(self) -> u64;

    fn splat_simd<S: Simd>(self, simd: S) -> Self::SimdFloats<S>;
    fn load_simd<S: Simd>(simd: S, values: &[Self]) -> Self::SimdFloats<S>;
    fn elements<S: Simd>(register: &Self::SimdFloats<S>) -> &[Self];
    /// Reads each element's bits as a signed integer, and rounds that.
    fn round_signed<S: Simd>(bits: Self::SimdFloats<S>) -> Self::SimdFloats<S>;
    /// Reads each word as a signed integer, and rounds that to `f64` and then to this type.
    fn round_words<S: Simd>(words: Self::SimdWords<S>) -> Self::SimdFloats<S>;

    /// The nearest value of another type.
    #[inline(always)]
    fn converted<U: Real>(self) -> U {
        U::rounded(self.widened())
    }
}

/// The methods that read the same for both types.
macro_rules! common_methods {
    () => {
        #[inline(always)]
        fn rounded(x: f64) -> Self {
            x as Self
        }

        #[inline(always)]
        fn widened(self) -> f64 {
            self as f64
        }

        #[inline(always)]
        fn with_bits(bits: u64) -> Self {
            Self::from_bits(bits as _)
        }

        #[inline(always)]
        fn bits(self) -> u64 {
            self.to_bits() as u64
        }

        #[inline(always)]
        fn splat_simd<S: Simd>(self, simd: S) -> Self::SimdFloats<S> {
            SimdBase::splat(simd, self)
        }

        #[inline(always)]
        fn load_simd<S: Simd>(simd: S, values: &[Self]) -> Self::SimdFloats<S> {
            SimdBase::from_slice(simd, values)
        }

        #[inline(always)]
        fn elements<S: Simd>(register: &Self::SimdFloats<S>) -> &[Self] {
            register.as_slice()
        }
    };
}

impl Real for f32 {
    type SimdFloats<S: Simd> = S::f32s;
    type SimdWords<S: Simd> = Pair<SimdWords<S>>;

    common_methods!();

    #[inline(always)]
    fn round_signed<S: Simd>(bits: S::f32s) -> S::f32s {
        bits.bitcast::<S::i32s>().to_float()
    }

    #[inline(always)]
    fn round_words<S: Simd>(words: Pair<SimdWords<S>>) -> S::f32s {
        f64::round_words(words.0).narrow(f64::round_words(words.1))
    }
}

impl Real for f64 {
    type SimdFloats<S: Simd> = S::f64s;
    type SimdWords<S: Simd> = SimdWords<S>;

    common_methods!();

    #[inline(always)]
    fn round_signed<S: Simd>(bits: S::f64s) -> S::f64s {
        bits.bitcast::<S::i64s>().to_float()
    }

    #[inline(always)]
    fn round_words<S: Simd>(words: SimdWords<S>) -> S::f64s {
        words.0.bitcast::<S::i64s>().to_float()
    }
}

/// 2^n, for a normal result.
#[inline(always)]
pub const fn power_of_two(n: i32) -> f64 {
    f64::from_bits(((1023 + n) as u64) << 52)
}
