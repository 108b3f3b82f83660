//! The vector of one SIMD register.

#![allow(dead_code, reason = "some builds have only scalar code")]

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use super::backend::Vectors;
use super::emulated_fma::{self, HIGH_HALF, SINGLE_TIE};
use super::operations::{InstructionSet, Mask, Operand, Register, Vector};
use super::pair::{Pair, PairHalf, with_simd};
use super::part::WIDEST_REGISTER;
use super::real::Real;
use super::words::SimdWords;

/// Only there do the instructions for `min` and `max` give just what a comparison would. A test holds them to it.
const MIN_AND_MAX_COMPARE: bool = cfg!(any(target_arch = "x86", target_arch = "x86_64"));

#[derive(Clone, Copy)]
pub(crate) struct SimdRegister<S: Simd, T: Real, const FUSED: bool>(T::SimdFloats<S>);

#[derive(Clone, Copy)]
pub(crate) struct RegisterMask<S: Simd, T: Real, const FUSED: bool>(
    <T::SimdFloats<S> as SimdBase<S>>::Mask,
);

impl<S: Simd, T: Real, const FUSED: bool> PairHalf for SimdRegister<S, T, FUSED> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        with_simd(self.0.token(), step)
    }
}

impl<S: Simd, T: Real, const FUSED: bool> PairHalf for RegisterMask<S, T, FUSED> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        with_simd(self.0.token(), step)
    }
}

impl<S: Simd, const FUSED: bool> InstructionSet for Vectors<S, FUSED> {
    type Token = S;
    type Words = SimdWords<S>;
    type Register<T: Real> = SimdRegister<S, T, FUSED>;
    type Wide<T: Real> = Pair<Pair<SimdRegister<S, T, FUSED>>>;

    const FUSED: bool = FUSED;

    #[inline(always)]
    fn token(self) -> S {
        self.0
    }
}

impl<S: Simd, T: Real, const FUSED: bool> Vector for SimdRegister<S, T, FUSED> {
    type Real = T;
    type Isa = Vectors<S, FUSED>;
    type Mask = RegisterMask<S, T, FUSED>;
    type Words = T::SimdWords<S>;

    const LEN: usize = <T::SimdFloats<S>>::LEN;

    #[inline(always)]
    fn isa(self) -> Self::Isa {
        Vectors(self.0.token())
    }

    #[inline(always)]
    fn splat(isa: Self::Isa, value: T) -> Self {
        Self(value.splat_simd(isa.0))
    }

    #[inline(always)]
    fn from_registers(first: usize, mut register: impl FnMut(usize) -> Self) -> Self {
        register(first)
    }

    #[inline(always)]
    fn for_each_register(self, first: usize, mut visit: impl FnMut(usize, Self)) {
        visit(first, self);
    }

    #[inline(always)]
    fn round_words(_: Self::Isa, words: Self::Words) -> Self {
        Self(T::round_words(words))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> Pair<Self> {
        let (low, high) = self.0.interleave(other.0);
        Pair(Self(low), Self(high))
    }

    #[inline(always)]
    #[expect(clippy::disallowed_methods, reason = "it is known to fuse here")]
    fn mul_add(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self {
        let (a, b) = (a.spread(self.isa()), b.spread(self.isa()));
        if const { FUSED } { Self(self.0.mul_add(a.0, b.0)) } else { self.emulated_mul_add(a, b) }
    }

    #[inline(always)]
    fn try_mul_add(self, a: Self, b: Self) -> (Self, bool) {
        let (result, doubtful) = if const { T::SINGLE } {
            in_doubles::<S>(self.0.bitcast(), a.0.bitcast(), b.0.bitcast())
        } else {
            in_halves::<S>(self.0.bitcast(), a.0.bitcast(), b.0.bitcast())
        };
        (Self(result.bitcast()), doubtful)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.0.sqrt())
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.0.floor())
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(self.0.ceil())
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        let other = other.spread(self.isa());
        if MIN_AND_MAX_COMPARE {
            Self(self.0.min(other.0))
        } else {
            self.lt(other).select(self, other)
        }
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        let other = other.spread(self.isa());
        if MIN_AND_MAX_COMPARE {
            Self(self.0.max(other.0))
        } else {
            self.gt(other).select(self, other)
        }
    }

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> Self::Mask {
        RegisterMask(self.0.simd_lt(other.spread(self.isa()).0))
    }

    #[inline(always)]
    fn le(self, other: impl Operand<Self>) -> Self::Mask {
        RegisterMask(self.0.simd_le(other.spread(self.isa()).0))
    }

    #[inline(always)]
    fn eq(self, other: impl Operand<Self>) -> Self::Mask {
        RegisterMask(self.0.simd_eq(other.spread(self.isa()).0))
    }

    #[inline(always)]
    fn sign_bit(self) -> Self::Mask {
        let zero = self.constant_bits(0).0.to_bits().cast_signed();
        RegisterMask(self.0.to_bits().cast_signed().simd_lt(zero))
    }

    #[inline(always)]
    fn add_bits(self, other: Self) -> Self {
        Self(SimdFloat::from_bits(self.0.to_bits() + other.0.to_bits()))
    }

    #[inline(always)]
    fn sub_bits(self, other: Self) -> Self {
        Self(SimdFloat::from_bits(self.0.to_bits() - other.0.to_bits()))
    }

    #[inline(always)]
    fn round_signed(self) -> Self {
        Self(T::round_signed(self.0))
    }

    /// So few elements are quicker picked one by one than padded in memory.
    #[inline(always)]
    fn load_part<U: Real>(isa: Self::Isa, values: &[U], at: usize) -> Self {
        let last = values.len() - 1;
        Self::from_elements(
            isa,
            #[inline(always)]
            |i| values[last.min(at + i)].converted(),
        )
    }

    #[inline(always)]
    fn first(self) -> T {
        self.elements()[0]
    }
}

impl<S: Simd, T: Real, const FUSED: bool> SimdRegister<S, T, FUSED> {
    #[inline(always)]
    fn elements(&self) -> &[T] {
        T::elements(&self.0)
    }

    #[inline(always)]
    fn from_elements(isa: Vectors<S, FUSED>, element: impl Fn(usize) -> T) -> Self {
        let elements = &mut [T::default(); WIDEST_REGISTER][..Self::LEN];
        for (i, place) in elements.iter_mut().enumerate() {
            *place = element(i);
        }
        Self(T::load_simd(isa.0, elements))
    }

    #[cold]
    #[inline(never)]
    fn emulated_mul_add(self, a: Self, b: Self) -> Self {
        Self::from_elements(self.isa(), |i| {
            emulated_fma::mul_add(self.elements()[i], a.elements()[i], b.elements()[i])
        })
    }
}

/// The bytes of `a * b + c`, and whether any element is in doubt: see [`SINGLE_TIE`].
#[inline(always)]
fn in_doubles<S: Simd>(a: S::f32s, b: S::f32s, c: S::f32s) -> (S::u8s, bool) {
    let (a, b, c) = (a.widen(), b.widen(), c.widen());
    let (low, high) = (a.0 * b.0 + c.0, a.1 * b.1 + c.1);
    let last_bits = low.bitcast::<S::u64s>().narrow(high.bitcast()) & SINGLE_TIE.1 as u32;
    (low.narrow(high).bitcast(), last_bits.simd_eq(SINGLE_TIE.0 as u32).any_true())
}

/// The bytes of `a * b + c`, and whether any element is in doubt: see [`emulated_fma::in_halves`].
#[inline(always)]
fn in_halves<S: Simd>(a: S::f64s, b: S::f64s, c: S::f64s) -> (S::u8s, bool) {
    let high_half = |x: S::f64s| ((x.bitcast::<S::u64s>() + HIGH_HALF.0) & HIGH_HALF.1).bitcast();
    let (sum, error) = emulated_fma::in_halves((a, high_half(a)), (b, high_half(b)), c);
    // Both halves are compared, which every backend can do. A high half is 0 only if the error is.
    ((sum + error).bitcast(), error.bitcast::<S::u32s>().simd_eq(0).any_true())
}

impl<S: Simd, T: Real, const FUSED: bool> Register for SimdRegister<S, T, FUSED> {
    #[inline(always)]
    fn load_register<U: Real>(isa: Self::Isa, values: &[U], at: usize) -> Self {
        let values = &values[at..at + Self::LEN];
        if const { U::SINGLE == T::SINGLE } {
            Self(U::load_simd(isa.0, values).bitcast())
        } else {
            Self::from_elements(isa, |i| values[i].converted())
        }
    }

    #[inline(always)]
    fn store_register<U: Real>(self, values: &mut [U], at: usize) {
        let values = &mut values[at..at + Self::LEN];
        if const { U::SINGLE == T::SINGLE } {
            values.copy_from_slice(U::elements::<S>(&self.0.bitcast()));
        } else {
            for (value, element) in values.iter_mut().zip(self.elements()) {
                *value = element.converted();
            }
        }
    }

    #[inline(always)]
    fn register_of_bits(isa: Self::Isa, words: &[u64], at: usize) -> Self {
        let at = if T::SINGLE { at / 2 } else { at };
        let mut words = S::u64s::from_slice(isa.0, &words[at..at + S::u64s::LEN]);
        if const { T::SINGLE && cfg!(target_endian = "big") } {
            words = (words << 32) | (words >> 32);
        }
        Self(words.bitcast())
    }

    #[inline(always)]
    fn compress(self, keep: Self::Mask) -> Self {
        Self(self.0.compress(keep.0))
    }
}

impl<S: Simd, T: Real, const FUSED: bool> Mask<SimdRegister<S, T, FUSED>>
    for RegisterMask<S, T, FUSED>
{
    #[inline(always)]
    fn select(
        self,
        yes: impl Operand<SimdRegister<S, T, FUSED>>,
        no: impl Operand<SimdRegister<S, T, FUSED>>,
    ) -> SimdRegister<S, T, FUSED> {
        SimdRegister(
            self.0.select(yes.spread(self.instructions()).0, no.spread(self.instructions()).0),
        )
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0.any_true()
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.to_bitmask()
    }

    #[inline(always)]
    fn instructions(self) -> Vectors<S, FUSED> {
        Vectors(self.0.token())
    }
}

macro_rules! operators {
    ($($type:ident: $operator:ident::$method:ident($a:ident $(, $b:ident: $other:ty)?) = $result:expr;)*) => {$(
        impl<S: Simd, T: Real, const FUSED: bool> $operator$(<$other>)? for $type<S, T, FUSED> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self;
                $result
            }
        }
    )*};
}

operators! {
    SimdRegister: Add::add(a, b: Self) = Self(a.0 + b.0);
    SimdRegister: Sub::sub(a, b: Self) = Self(a.0 - b.0);
    SimdRegister: Mul::mul(a, b: Self) = Self(a.0 * b.0);
    SimdRegister: Div::div(a, b: Self) = Self(a.0 / b.0);
    SimdRegister: Add::add(a, b: f64) = a + a.constant(b);
    SimdRegister: Sub::sub(a, b: f64) = a - a.constant(b);
    SimdRegister: Mul::mul(a, b: f64) = a * a.constant(b);
    SimdRegister: Div::div(a, b: f64) = a / a.constant(b);
    SimdRegister: Neg::neg(a) = Self(-a.0);
    SimdRegister: BitAnd::bitand(a, b: Self) = Self(SimdFloat::from_bits(a.0.to_bits() & b.0.to_bits()));
    SimdRegister: BitOr::bitor(a, b: Self) = Self(SimdFloat::from_bits(a.0.to_bits() | b.0.to_bits()));
    SimdRegister: BitXor::bitxor(a, b: Self) = Self(SimdFloat::from_bits(a.0.to_bits() ^ b.0.to_bits()));
    SimdRegister: BitAnd::bitand(a, b: u64) = a & a.constant_bits(b);
    SimdRegister: BitOr::bitor(a, b: u64) = a | a.constant_bits(b);
    SimdRegister: BitXor::bitxor(a, b: u64) = a ^ a.constant_bits(b);
    SimdRegister: Shl::shl(a, count: u32) = Self(SimdFloat::from_bits(a.0.to_bits() << count));
    SimdRegister: Shr::shr(a, count: u32) = Self(SimdFloat::from_bits(a.0.to_bits() >> count));
    RegisterMask: BitAnd::bitand(a, b: Self) = Self(a.0 & b.0);
    RegisterMask: BitOr::bitor(a, b: Self) = Self(a.0 | b.0);
    RegisterMask: Not::not(a) = Self(!a.0);
}
