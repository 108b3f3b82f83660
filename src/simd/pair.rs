//! Two of anything, side by side.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use fearless_simd::Simd;

/// Two vectors, masks or sets of words that act as one of twice the length.
///
/// Each operation is done on both before the next begins. So a formula that is one long chain of
/// dependent steps becomes two chains, which the CPU can overlap.
#[derive(Clone, Copy)]
pub(crate) struct Pair<A>(pub A, pub A);

/// What a [`Pair`] can be made of.
pub(crate) trait PairHalf: Copy {
    /// Runs `step` in a small function that has this type's instructions, and is then inlined.
    ///
    /// The compiler simplifies that function once. If it were `#[inline(always)]`, each use would
    /// be a copy of all its layers to simplify, and builds would take several times as long.
    #[cfg_attr(optimized, inline)]
    #[cfg_attr(not(optimized), inline(always))]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        step()
    }
}

/// [`PairHalf::with_instructions`], with the instructions of `simd`.
#[inline(always)]
pub fn with_simd<R>(simd: impl Simd, step: impl FnOnce() -> R) -> R {
    if const { size_of::<R>() > 16 } {
        return simd.vectorize(step);
    }
    // A small pair is returned in two registers, and LLVM will not inline a wrapper of such a call.
    let mut result = None;
    simd.vectorize(
        #[inline(always)]
        || result = Some(step()),
    );
    result.expect("the step has run")
}

impl PairHalf for u64 {}

impl<A: PairHalf> PairHalf for Pair<A> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        self.0.with_instructions(step)
    }
}

/// The pair of two expressions, as one [`with_instructions`](PairHalf::with_instructions) of `side`.
macro_rules! pair {
    ($side:expr; $first:expr, $second:expr) => {
        $side.with_instructions(
            #[inline(always)]
            || Pair($first, $second),
        )
    };
}
pub(super) use pair;

/// Each operator takes another pair, or one number for both.
macro_rules! binary_operators {
    ($($operator:ident::$method:ident, $number:ty;)*) => {$(
        impl<A: PairHalf + $operator<Output = A>> $operator for Pair<A> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                pair!(self; self.0.$method(other.0), self.1.$method(other.1))
            }
        }

        impl<A: PairHalf + $operator<$number, Output = A>> $operator<$number> for Pair<A> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, number: $number) -> Self {
                pair!(self; self.0.$method(number), self.1.$method(number))
            }
        }
    )*};
}

binary_operators! {
    Add::add, f64;
    Sub::sub, f64;
    Mul::mul, f64;
    Div::div, f64;
    BitAnd::bitand, u64;
    BitOr::bitor, u64;
    BitXor::bitxor, u64;
    Shl::shl, u32;
    Shr::shr, u32;
}

impl<A: PairHalf + Neg<Output = A>> Neg for Pair<A> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        pair!(self; -self.0, -self.1)
    }
}

impl<A: PairHalf + Not<Output = A>> Not for Pair<A> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        pair!(self; !self.0, !self.1)
    }
}

/// Methods of a [`Pair`] that call the same method on both sides. Each names the arguments that are
/// pairs too, and after a semicolon one that is passed as it is.
macro_rules! on_both {
    ($($method:ident($($pair:ident),* $(; $plain:ident: $type:ty)?)),*) => {$(
        #[inline(always)]
        fn $method(self $(, $pair: Self)* $(, $plain: $type)?) -> Self {
            pair!(self; self.0.$method($($pair.0,)* $($plain)?), self.1.$method($($pair.1,)* $($plain)?))
        }
    )*};
}
pub(super) use on_both;
