//! The vector of one element, for single draws and for CPUs with no vectors.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::backend::Scalars;
use super::emulated_fma::{self, HIGH_HALF, SINGLE_TIE};
use super::operations::{InstructionSet, Mask, Operand, Register, Vector};
use super::pair::{Pair, PairHalf};
use super::real::Real;
use super::scalar_set::ScalarSet;

/// One float, as a [`Vector`] on the instructions `I`.
#[derive(Clone, Copy)]
pub(crate) struct Scalar<T, I = Scalars>(pub T, I);

/// The mask of a [`Scalar`].
#[derive(Clone, Copy)]
pub(crate) struct Truth<I>(pub bool, I);

impl<T> Scalar<T> {
    #[inline(always)]
    pub fn new(value: T) -> Self {
        Self(value, Scalars)
    }
}

impl<T: Real, I: ScalarSet> PairHalf for Scalar<T, I> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        self.1.with_instructions(step)
    }
}

impl<I: ScalarSet> PairHalf for Truth<I> {}

impl<I: ScalarSet> InstructionSet for I {
    type Token = ();
    type Words = u64;
    type Register<T: Real> = Scalar<T, I>;
    #[cfg(optimized)]
    type Wide<T: Real> = Pair<Pair<Scalar<T, I>>>;
    #[cfg(not(optimized))]
    type Wide<T: Real> = Scalar<T, I>;

    const FUSED: bool = I::HAS_MUL_ADD;

    #[inline(always)]
    fn token(self) {}
}

impl<T: Real, I: ScalarSet> Vector for Scalar<T, I> {
    type Real = T;
    type Isa = I;
    type Mask = Truth<I>;
    type Words = u64;

    const LEN: usize = 1;

    #[inline(always)]
    fn isa(self) -> I {
        self.1
    }

    #[inline(always)]
    fn splat(isa: I, value: T) -> Self {
        Self(value, isa)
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
    fn round_words(isa: I, word: u64) -> Self {
        Self(T::rounded(word as i64 as f64), isa)
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> Pair<Self> {
        Pair(self, other)
    }

    #[inline(always)]
    fn mul_add(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self {
        Self(self.1.mul_add(self.0, a.spread(self.1).0, b.spread(self.1).0), self.1)
    }

    #[inline(always)]
    fn try_mul_add(self, a: Self, b: Self) -> (Self, bool) {
        let (x, y, z) = (self.0.widened(), a.0.widened(), b.0.widened());
        let (result, doubtful) = if T::SINGLE {
            let sum = x * y + z;
            (sum, sum.to_bits() & SINGLE_TIE.1 == SINGLE_TIE.0)
        } else if const { !cfg!(optimized) } {
            // Unoptimized, the emulation is slower than this, which is one instruction where it can be.
            (libm::fma(x, y, z), false)
        } else {
            let (sum, error) = emulated_fma::in_halves((x, high_half(x)), (y, high_half(y)), z);
            (sum + error, error.to_bits() as u32 == 0)
        };
        (Self(T::rounded(result), self.1), doubtful)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(self.1.sqrt(self.0), self.1)
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(self.1.floor(self.0), self.1)
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(self.1.ceil(self.0), self.1)
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        self.lt(other).select(self, other)
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        self.gt(other).select(self, other)
    }

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> Truth<I> {
        Truth(self.0 < other.spread(self.1).0, self.1)
    }

    #[inline(always)]
    fn le(self, other: impl Operand<Self>) -> Truth<I> {
        Truth(self.0 <= other.spread(self.1).0, self.1)
    }

    #[inline(always)]
    fn eq(self, other: impl Operand<Self>) -> Truth<I> {
        Truth(self.0 == other.spread(self.1).0, self.1)
    }

    #[inline(always)]
    fn sign_bit(self) -> Truth<I> {
        Truth(self.0.bits() & Self::SIGN != 0, self.1)
    }

    #[inline(always)]
    fn add_bits(self, other: Self) -> Self {
        Self(T::with_bits(self.0.bits().wrapping_add(other.0.bits())), self.1)
    }

    #[inline(always)]
    fn sub_bits(self, other: Self) -> Self {
        Self(T::with_bits(self.0.bits().wrapping_sub(other.0.bits())), self.1)
    }

    #[inline(always)]
    fn round_signed(self) -> Self {
        let bits = self.0.bits();
        Self(T::rounded(if T::SINGLE { bits as i32 as f64 } else { bits as i64 as f64 }), self.1)
    }

    /// Unoptimized, the slices that a wider vector takes would cost more than the arithmetic.
    #[inline(always)]
    fn load<U: Real>(isa: I, values: &[U], at: usize) -> Self {
        Self::load_register(isa, values, at)
    }

    #[inline(always)]
    fn store<U: Real>(self, values: &mut [U], at: usize) {
        self.store_register(values, at);
    }

    #[inline(always)]
    fn first(self) -> T {
        self.0
    }
}

#[inline(always)]
fn high_half(x: f64) -> f64 {
    f64::from_bits(x.to_bits().wrapping_add(HIGH_HALF.0) & HIGH_HALF.1)
}

impl<T: Real, I: ScalarSet> Register for Scalar<T, I> {
    #[inline(always)]
    fn load_register<U: Real>(isa: I, values: &[U], at: usize) -> Self {
        Self(values[at].converted(), isa)
    }

    #[inline(always)]
    fn store_register<U: Real>(self, values: &mut [U], at: usize) {
        values[at] = self.0.converted();
    }

    #[inline(always)]
    fn register_of_bits(isa: I, words: &[u64], at: usize) -> Self {
        Self(T::with_bits(if T::SINGLE { words[at / 2] >> (at % 2 * 32) } else { words[at] }), isa)
    }

    #[inline(always)]
    fn compress(self, _: Truth<I>) -> Self {
        self
    }
}

impl<T: Real, I: ScalarSet> Mask<Scalar<T, I>> for Truth<I> {
    #[inline(always)]
    fn select(
        self,
        yes: impl Operand<Scalar<T, I>>,
        no: impl Operand<Scalar<T, I>>,
    ) -> Scalar<T, I> {
        let (yes, no) = (yes.spread(self.1), no.spread(self.1));
        // The truth values are often random, and a branch on them would be mispredicted.
        #[cfg(optimized)]
        return Scalar(core::hint::select_unpredictable(self.0, yes.0, no.0), self.1);
        #[cfg(not(optimized))]
        if self.0 { yes } else { no }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.0
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0 as u64
    }

    #[inline(always)]
    fn instructions(self) -> I {
        self.1
    }
}

macro_rules! operators {
    ($generics:tt $type:ty: $($operator:ident::$method:ident($a:ident $(, $b:ident: $other:ty)?) = $result:expr;)*) => {
        $(operators!(@one $generics $type, $operator, $method, $a, $result $(, $b, $other)?);)*
    };
    (@one [$($generics:tt)*] $type:ty, $operator:ident, $method:ident, $a:ident, $result:expr $(, $b:ident, $other:ty)?) => {
        impl<$($generics)*> $operator$(<$other>)? for $type {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self.0;
                Self($result, self.1)
            }
        }
    };
}

operators! {
    [I] Truth<I>:
    BitAnd::bitand(a, b: Self) = a & b.0;
    BitOr::bitor(a, b: Self) = a | b.0;
    Not::not(a) = !a;
}

operators! {
    [T: Real, I] Scalar<T, I>:
    Add::add(a, b: Self) = a + b.0;
    Sub::sub(a, b: Self) = a - b.0;
    Mul::mul(a, b: Self) = a * b.0;
    Div::div(a, b: Self) = a / b.0;
    Add::add(a, b: f64) = a + T::rounded(b);
    Sub::sub(a, b: f64) = a - T::rounded(b);
    Mul::mul(a, b: f64) = a * T::rounded(b);
    Div::div(a, b: f64) = a / T::rounded(b);
    Neg::neg(a) = -a;
    BitAnd::bitand(a, b: Self) = T::with_bits(a.bits() & b.0.bits());
    BitOr::bitor(a, b: Self) = T::with_bits(a.bits() | b.0.bits());
    BitXor::bitxor(a, b: Self) = T::with_bits(a.bits() ^ b.0.bits());
    BitAnd::bitand(a, b: u64) = T::with_bits(a.bits() & b);
    BitOr::bitor(a, b: u64) = T::with_bits(a.bits() | b);
    BitXor::bitxor(a, b: u64) = T::with_bits(a.bits() ^ b);
    Shl::shl(a, count: u32) = T::with_bits(a.bits() << count);
    Shr::shr(a, count: u32) = T::with_bits(a.bits() >> count);
}
