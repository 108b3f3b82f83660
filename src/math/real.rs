//! All that differs between `f32` and `f64`.

use fearless_simd::prelude::*;

/// `f32` or `f64`.
///
/// Its items are visible wherever users write `T: Float`, so they keep clear of the names that
/// other numeric traits use.
pub trait Real: SimdFloatElement + Into<f64> + Send + Sync + 'static {
    /// One register of these.
    type Register<S: Simd>: SimdFloat<S, Element = Self, ByteVector = S::u8s>;

    /// The number of bits after the binary point.
    const FRACTION_BITS: u32;
    /// The exponent field of 1.
    const EXPONENT_BIAS: u64;
    /// Whether this is `f32`.
    const SINGLE: bool = size_of::<Self>() == 4;

    /// The nearest value to `x`.
    fn nearest(x: f64) -> Self;
    /// The next value towards minus infinity.
    fn below(self) -> Self;
    /// The value whose representation is the low bits of `bits`.
    fn with_bits(bits: u64) -> Self;
    /// Reads each element's bits as a signed integer, and rounds that.
    fn round_signed<S: Simd>(bits: Self::Register<S>) -> Self::Register<S>;
    /// Fills a register from `f64` registers: `double(0)`, and for `f32` also `double(1)`.
    fn narrow_from<S: Simd>(double: impl Fn(usize) -> S::f64s) -> Self::Register<S>;
}

impl Real for f32 {
    type Register<S: Simd> = S::f32s;

    const FRACTION_BITS: u32 = 23;
    const EXPONENT_BIAS: u64 = 127;

    #[inline(always)]
    fn nearest(x: f64) -> f32 {
        x as f32
    }

    #[inline(always)]
    fn below(self) -> f32 {
        self.next_down()
    }

    #[inline(always)]
    fn with_bits(bits: u64) -> f32 {
        f32::from_bits(bits as u32)
    }

    #[inline(always)]
    fn round_signed<S: Simd>(bits: S::f32s) -> S::f32s {
        bits.bitcast::<S::i32s>().to_float()
    }

    #[inline(always)]
    fn narrow_from<S: Simd>(double: impl Fn(usize) -> S::f64s) -> S::f32s {
        double(0).narrow(double(1))
    }
}

impl Real for f64 {
    type Register<S: Simd> = S::f64s;

    const FRACTION_BITS: u32 = 52;
    const EXPONENT_BIAS: u64 = 1023;

    #[inline(always)]
    fn nearest(x: f64) -> f64 {
        x
    }

    #[inline(always)]
    fn below(self) -> f64 {
        self.next_down()
    }

    #[inline(always)]
    fn with_bits(bits: u64) -> f64 {
        f64::from_bits(bits)
    }

    #[inline(always)]
    fn round_signed<S: Simd>(bits: S::f64s) -> S::f64s {
        bits.bitcast::<S::i64s>().to_float()
    }

    #[inline(always)]
    fn narrow_from<S: Simd>(double: impl Fn(usize) -> S::f64s) -> S::f64s {
        double(0)
    }
}

/// 2^n, for a normal result.
#[inline(always)]
pub const fn power_of_two(n: i32) -> f64 {
    f64::from_bits(((1023 + n) as u64) << 52)
}
