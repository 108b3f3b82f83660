//! The vector that all formulas are written on.
//!
//! It offers only operations whose results are the same on every backend (`min` and `max` with a
//! proviso), and it spans `N` registers.
//!
//! Each operation is done on all of them before the next begins, so a formula that is
//! one long chain of dependent steps becomes `N` chains that the CPU can overlap.
//!
//! An unoptimized build does not inline these operations: that would take it minutes.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use super::{Real, fused};
use crate::backend::has_fma;

/// `N` registers of `T`. Bitwise operators act on the representation.
#[derive(Clone, Copy)]
pub struct Vector<S: Simd, T: Real, const N: usize>(pub [T::Register<S>; N]);

/// A vector of one register.
pub type Register<S, T> = Vector<S, T, 1>;

/// One truth value for each element of a [`Vector`].
#[derive(Clone, Copy)]
pub struct Mask<S: Simd, T: Real, const N: usize>([<T::Register<S> as SimdBase<S>>::Mask; N]);

/// `[body; N]`, with `i` counting up, written over copies of `blank`. Unlike `array::from_fn`, it is
/// sure to be inlined.
macro_rules! each {
    ($blank:expr, $i:ident => $body:expr) => {{
        let (mut registers, mut $i) = ([$blank; N], 0);
        while $i < N {
            registers[$i] = $body;
            $i += 1;
        }
        registers
    }};
}

/// The second operand of an operation: a vector, a number for every element, or a bit pattern.
pub trait Operand<S: Simd, T: Real, const N: usize>: Copy {
    fn spread(self, simd: S) -> Vector<S, T, N>;
}

impl<S: Simd, T: Real, const N: usize> Operand<S, T, N> for Vector<S, T, N> {
    #[cfg_attr(optimized, inline(always))]
    fn spread(self, _: S) -> Self {
        self
    }
}

impl<S: Simd, T: Real, const N: usize, U: Real> Operand<S, T, N> for U {
    #[cfg_attr(optimized, inline(always))]
    fn spread(self, simd: S) -> Vector<S, T, N> {
        Vector([SimdBase::splat(simd, T::nearest(self.into())); N])
    }
}

impl<S: Simd, T: Real, const N: usize> Operand<S, T, N> for u64 {
    #[cfg_attr(optimized, inline(always))]
    fn spread(self, simd: S) -> Vector<S, T, N> {
        Vector([SimdBase::splat(simd, T::with_bits(self)); N])
    }
}

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// The number of elements.
    pub const LEN: usize = N * Self::WIDTH;
    /// The number of elements in one register.
    pub const WIDTH: usize = <T::Register<S>>::LEN;

    /// The sign bit.
    pub const SIGN: u64 = 1 << (T::BITS - 1);
    /// The bits after the binary point.
    pub const FRACTION: u64 = (1 << T::FRACTION_BITS) - 1;
    /// The representation of 1.
    pub const ONE: u64 = T::EXPONENT_BIAS << T::FRACTION_BITS;

    #[cfg_attr(optimized, inline(always))]
    pub fn splat(simd: S, value: impl Operand<S, T, N>) -> Self {
        value.spread(simd)
    }

    /// `value` as a vector of the same kind as this.
    #[cfg_attr(optimized, inline(always))]
    pub fn like(self, value: impl Operand<S, T, N>) -> Self {
        value.spread(self.simd())
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn simd(self) -> S {
        self.0[0].token()
    }

    /// The vector whose register `i` is `register(i)`, called in order.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_registers(mut register: impl FnMut(usize) -> Register<S, T>) -> Self {
        let first = register(0).0[0];
        Self(each!(first, i => if i == 0 { first } else { register(i).0[0] }))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn register(self, i: usize) -> Register<S, T> {
        Vector([self.0[i]])
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn element(self, i: usize) -> T {
        self.0[i / Self::WIDTH][i % Self::WIDTH]
    }

    /// Loads the first `LEN` of `values`.
    #[cfg_attr(optimized, inline(always))]
    pub fn load(simd: S, values: &[T]) -> Self {
        let values = &values[..Self::LEN];
        Self(
            each!(Self::splat(simd, 0.0).0[0], i => SimdBase::from_slice(simd, &values[i * Self::WIDTH..][..Self::WIDTH])),
        )
    }

    /// Overwrites the first `LEN` of `values`.
    #[cfg_attr(optimized, inline(always))]
    pub fn store(self, values: &mut [T]) {
        let values = &mut values[..Self::LEN];
        for i in 0..N {
            self.0[i].store_slice(&mut values[i * Self::WIDTH..][..Self::WIDTH]);
        }
    }

    /// `self * a + b`, rounded once.
    #[cfg_attr(optimized, inline(always))]
    pub fn mul_add(self, a: impl Operand<S, T, N>, b: impl Operand<S, T, N>) -> Self {
        let (a, b) = (self.like(a), self.like(b));
        if has_fma(self.simd()) {
            Self(each!(self.0[0], i => self.0[i].mul_add_precise(a.0[i], b.0[i])))
        } else {
            Self(each!(self.0[0], i => fused::emulated(self.0[i], a.0[i], b.0[i])))
        }
    }

    /// [`mul_add`](Self::mul_add) where nothing overflows, and `b` and the result are far from
    /// underflow. That is quicker to emulate.
    #[cfg_attr(optimized, inline(always))]
    pub fn tame_mul_add(self, a: impl Operand<S, T, N>, b: impl Operand<S, T, N>) -> Self {
        let (a, b) = (self.like(a), self.like(b));
        if !has_fma(self.simd()) {
            let mut any_doubt = false;
            let result = Self(each!(self.0[0], i => {
                let (result, doubt) = fused::attempt::<S, T>(self.0[i], a.0[i], b.0[i]);
                any_doubt |= doubt;
                result
            }));
            if !any_doubt {
                return result;
            }
            fused::rarely();
        }
        self.mul_add(a, b)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn ceil(self) -> Self {
        Self(each!(self.0[0], i => self.0[i].ceil()))
    }

    /// `self * a + b` where the product is exact, so that fusing need not be emulated.
    #[cfg_attr(optimized, inline(always))]
    #[expect(clippy::disallowed_methods, reason = "fused or not, only the sum is rounded")]
    pub fn exact_mul_add(self, a: impl Operand<S, T, N>, b: impl Operand<S, T, N>) -> Self {
        let (a, b) = (self.like(a), self.like(b));
        Self(each!(self.0[0], i => self.0[i].mul_add(a.0[i], b.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn sqrt(self) -> Self {
        Self(each!(self.0[0], i => self.0[i].sqrt()))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn abs(self) -> Self {
        Self(each!(self.0[0], i => self.0[i].abs()))
    }

    /// The lesser. Backends differ on NaN and on zeros of opposite signs, so pass neither.
    #[cfg_attr(optimized, inline(always))]
    pub fn min(self, other: impl Operand<S, T, N>) -> Self {
        let other = self.like(other);
        Self(each!(self.0[0], i => self.0[i].min(other.0[i])))
    }

    /// The greater, with the same proviso as [`min`](Self::min).
    #[cfg_attr(optimized, inline(always))]
    pub fn max(self, other: impl Operand<S, T, N>) -> Self {
        let other = self.like(other);
        Self(each!(self.0[0], i => self.0[i].max(other.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn lt(self, other: impl Operand<S, T, N>) -> Mask<S, T, N> {
        let other = self.like(other);
        Mask(each!(SimdMask::splat(self.simd(), false), i => self.0[i].simd_lt(other.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn gt(self, other: impl Operand<S, T, N>) -> Mask<S, T, N> {
        self.like(other).lt(self)
    }

    /// Where the sign bit is set.
    #[cfg_attr(optimized, inline(always))]
    pub fn sign_bit(self) -> Mask<S, T, N> {
        let zero = self.like(0_u64).0[0].to_bits().cast_signed();
        Mask(
            each!(SimdMask::splat(self.simd(), false), i => self.0[i].to_bits().cast_signed().simd_lt(zero)),
        )
    }

    /// The wrapping sum of the representations.
    #[cfg_attr(optimized, inline(always))]
    pub fn add_bits(self, other: impl Operand<S, T, N>) -> Self {
        let other = self.like(other);
        Self(
            each!(self.0[0], i => SimdFloat::from_bits(self.0[i].to_bits() + other.0[i].to_bits())),
        )
    }

    /// The wrapping difference of the representations.
    #[cfg_attr(optimized, inline(always))]
    pub fn sub_bits(self, other: Self) -> Self {
        Self(
            each!(self.0[0], i => SimdFloat::from_bits(self.0[i].to_bits() - other.0[i].to_bits())),
        )
    }

    /// The same bits as elements of `U`.
    #[cfg_attr(optimized, inline(always))]
    pub fn cast<U: Real>(self) -> Vector<S, U, N> {
        Vector(each!(self.0[0].bitcast(), i => self.0[i].bitcast()))
    }

    /// Reads each element's bits as a signed integer, and rounds that.
    #[cfg_attr(optimized, inline(always))]
    pub fn round_signed(self) -> Self {
        Self(each!(self.0[0], i => T::round_signed(self.0[i])))
    }
}

impl<S: Simd, T: Real> Register<S, T> {
    /// The bits of `words`. For `f32`, the low half of each word comes first.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_words(mut words: S::u64s) -> Self {
        if T::SINGLE && cfg!(target_endian = "big") {
            words = (words << 32) | (words >> 32);
        }
        Self([words.bitcast()])
    }

    /// The bits of the `column`th register's worth of `row`.
    #[cfg_attr(optimized, inline(always))]
    pub fn from_row(simd: S, row: &[u64; 8], column: usize) -> Self {
        Self::from_words(S::u64s::from_slice(simd, &row[column * S::u64s::LEN..][..S::u64s::LEN]))
    }

    /// 0, 1, 2, and so on.
    #[cfg_attr(optimized, inline(always))]
    pub fn indices(simd: S) -> Self {
        Self([SimdBase::from_fn(simd, |i| T::from(i as u8))])
    }

    /// `even` and `odd` by turns.
    #[cfg_attr(optimized, inline(always))]
    pub fn alternate(simd: S, even: T, odd: T) -> Self {
        Self([Self::splat(simd, even).0[0].zip_low(odd)])
    }

    /// `N` copies of this register.
    #[cfg_attr(optimized, inline(always))]
    pub fn repeated<const N: usize>(self) -> Vector<S, T, N> {
        Vector([self.0[0]; N])
    }

    /// The elements, in order.
    #[cfg_attr(optimized, inline(always))]
    pub fn as_slice(&self) -> &[T] {
        self.0[0].as_slice()
    }

    /// Moves the elements that `keep` names to the front, in order.
    #[cfg_attr(optimized, inline(always))]
    pub fn compress(self, keep: Mask<S, T, 1>) -> Self {
        Self([self.0[0].compress(keep.0[0])])
    }
}

impl<S: Simd, T: Real, const N: usize> Mask<S, T, N> {
    #[cfg_attr(optimized, inline(always))]
    pub fn select(self, yes: impl Operand<S, T, N>, no: impl Operand<S, T, N>) -> Vector<S, T, N> {
        let simd = self.0[0].token();
        let (yes, no) = (yes.spread(simd), no.spread(simd));
        Vector(each!(yes.0[0], i => self.0[i].select(yes.0[i], no.0[i])))
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn any(self) -> bool {
        let mut any = self.0[0];
        for i in 1..N {
            any |= self.0[i];
        }
        any.any_true()
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn count(self) -> usize {
        each!(0, i => self.0[i].to_bitmask().count_ones() as usize).iter().sum()
    }
}

macro_rules! binary_operators {
    ($($operator:ident::$method:ident = |$a:ident, $b:ident| $body:expr;)*) => {$(
        impl<S: Simd, T: Real, const N: usize, R: Operand<S, T, N>> $operator<R> for Vector<S, T, N> {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: R) -> Self {
                let other = self.like(other);
                Self(each!(self.0[0], i => {
                    let ($a, $b) = (self.0[i], other.0[i]);
                    $body
                }))
            }
        }
    )*};
}

binary_operators! {
    Add::add = |a, b| a + b;
    Sub::sub = |a, b| a - b;
    Mul::mul = |a, b| a * b;
    Div::div = |a, b| a / b;
    BitAnd::bitand = |a, b| SimdFloat::from_bits(a.to_bits() & b.to_bits());
    BitOr::bitor = |a, b| SimdFloat::from_bits(a.to_bits() | b.to_bits());
    BitXor::bitxor = |a, b| SimdFloat::from_bits(a.to_bits() ^ b.to_bits());
}

impl<S: Simd, T: Real, const N: usize> Neg for Vector<S, T, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn neg(self) -> Self {
        Self(each!(self.0[0], i => -self.0[i]))
    }
}

impl<S: Simd, T: Real, const N: usize> Not for Vector<S, T, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        self ^ u64::MAX
    }
}

impl<S: Simd, T: Real, const N: usize> Shl<u32> for Vector<S, T, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn shl(self, count: u32) -> Self {
        Self(each!(self.0[0], i => SimdFloat::from_bits(self.0[i].to_bits() << count)))
    }
}

impl<S: Simd, T: Real, const N: usize> Shr<u32> for Vector<S, T, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn shr(self, count: u32) -> Self {
        Self(each!(self.0[0], i => SimdFloat::from_bits(self.0[i].to_bits() >> count)))
    }
}
