//! The vector of one element. It needs no instructions of its own, so it can be inlined anywhere,
//! and it is quick enough unoptimized.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Shl, Shr, Sub};

use super::backend::Scalars;
use super::emulated_fma::{self, HIGH_HALF, SINGLE_TIE};
use super::operations::{InstructionSet, Mask, Operand, Register, Vector};
use super::pair::{Pair, PairHalf};
use super::real::Real;

/// One float, as a [`Vector`].
#[derive(Clone, Copy)]
pub(crate) struct Scalar<T>(pub T);

impl<T: Real> PairHalf for Scalar<T> {}

impl InstructionSet for Scalars {
    type Token = ();
    type Words = u64;
    type Register<T: Real> = Scalar<T>;
    type One<T: Real> = Scalar<T>;
    #[cfg(optimized)]
    type Wide<T: Real> = Pair<Pair<Scalar<T>>>;
    #[cfg(not(optimized))]
    type Wide<T: Real> = Scalar<T>;

    const FUSED: bool = cfg!(scalar_fma);

    #[inline(always)]
    fn token(self) {}
}

impl<T: Real> Vector for Scalar<T> {
    type Real = T;
    type Isa = Scalars;
    type Mask = bool;
    type Words = u64;

    const LEN: usize = 1;

    #[inline(always)]
    fn isa(self) -> Scalars {
        Scalars
    }

    #[inline(always)]
    fn splat(_: Scalars, value: T) -> Self {
        Self(value)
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
    fn round_words(word: u64) -> Self {
        Self(T::rounded(word as i64 as f64))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> Pair<Self> {
        Pair(self, other)
    }

    #[inline(always)]
    fn mul_add(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self {
        let (a, b) = (a.spread(Scalars), b.spread(Scalars));
        #[cfg(scalar_fma)]
        return Self(if T::SINGLE {
            let [x, a, b] = [self, a, b].map(|operand| operand.0.widened() as f32);
            T::rounded(x.mul_add(a, b).into())
        } else {
            T::rounded(self.0.widened().mul_add(a.0.widened(), b.0.widened()))
        });
        #[cfg(not(scalar_fma))]
        Self(emulated_fma::mul_add(self.0, a.0, b.0))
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
        (Self(T::rounded(result)), doubtful)
    }

    /// The root of an `f32` is the same when it is taken in `f64` and rounded again.
    #[inline(always)]
    fn sqrt(self) -> Self {
        // On these targets it is one instruction, and never a call to the platform's maths library.
        #[cfg(all(feature = "std", any(target_arch = "x86_64", scalar_fma)))]
        return Self(T::rounded(self.0.widened().sqrt()));
        #[cfg(not(all(feature = "std", any(target_arch = "x86_64", scalar_fma))))]
        Self(T::rounded(libm::sqrt(self.0.widened())))
    }

    #[inline(always)]
    fn floor(self) -> Self {
        Self(T::rounded(libm::floor(self.0.widened())))
    }

    #[inline(always)]
    fn ceil(self) -> Self {
        Self(T::rounded(libm::ceil(self.0.widened())))
    }

    #[inline(always)]
    fn min(self, other: impl Operand<Self>) -> Self {
        if self.lt(other) { self } else { other.spread(Scalars) }
    }

    #[inline(always)]
    fn max(self, other: impl Operand<Self>) -> Self {
        if self.gt(other) { self } else { other.spread(Scalars) }
    }

    #[inline(always)]
    fn lt(self, other: impl Operand<Self>) -> bool {
        self.0 < other.spread(Scalars).0
    }

    #[inline(always)]
    fn le(self, other: impl Operand<Self>) -> bool {
        self.0 <= other.spread(Scalars).0
    }

    #[inline(always)]
    fn eq(self, other: impl Operand<Self>) -> bool {
        self.0 == other.spread(Scalars).0
    }

    #[inline(always)]
    fn sign_bit(self) -> bool {
        self.0.bits() & Self::SIGN != 0
    }

    #[inline(always)]
    fn add_bits(self, other: Self) -> Self {
        Self(T::with_bits(self.0.bits().wrapping_add(other.0.bits())))
    }

    #[inline(always)]
    fn sub_bits(self, other: Self) -> Self {
        Self(T::with_bits(self.0.bits().wrapping_sub(other.0.bits())))
    }

    #[inline(always)]
    fn round_signed(self) -> Self {
        let bits = self.0.bits();
        Self(T::rounded(if T::SINGLE { bits as i32 as f64 } else { bits as i64 as f64 }))
    }

    /// Unoptimized, the slices that a wider vector takes would cost more than the arithmetic.
    #[inline(always)]
    fn load<U: Real>(isa: Scalars, values: &[U], at: usize) -> Self {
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

impl<T: Real> Register for Scalar<T> {
    #[inline(always)]
    fn from_elements(_: Scalars, first: usize, element: impl Fn(usize) -> T) -> Self {
        Self(element(first))
    }

    #[inline(always)]
    fn load_register<U: Real>(_: Scalars, values: &[U], at: usize) -> Self {
        Self(values[at].converted())
    }

    #[inline(always)]
    fn store_register<U: Real>(self, values: &mut [U], at: usize) {
        values[at] = self.0.converted();
    }

    #[inline(always)]
    fn register_of_bits(_: Scalars, words: &[u64], at: usize) -> Self {
        Self(T::with_bits(if T::SINGLE { words[at / 2] >> (at % 2 * 32) } else { words[at] }))
    }

    #[inline(always)]
    fn compress(self, _: bool) -> Self {
        self
    }
}

impl<T: Real> Mask<Scalar<T>> for bool {
    #[inline(always)]
    fn select(self, yes: impl Operand<Scalar<T>>, no: impl Operand<Scalar<T>>) -> Scalar<T> {
        // The truth values are often random, and a branch on them would be mispredicted.
        let (yes, no) = (yes.spread(Scalars).0.bits(), no.spread(Scalars).0.bits());
        Scalar(T::with_bits(core::hint::select_unpredictable(self, yes, no)))
    }

    #[inline(always)]
    fn any(self) -> bool {
        self
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self as u64
    }

    #[inline(always)]
    fn instructions(self) -> Scalars {
        Scalars
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident($a:ident $(, $b:ident: $other:ty)?) = $result:expr;)*) => {$(
        impl<T: Real> $operator$(<$other>)? for Scalar<T> {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $b: $other)?) -> Self {
                let $a = self.0;
                Self($result)
            }
        }
    )*};
}

operators! {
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
