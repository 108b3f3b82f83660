//! What a formula may do with a vector: only operations whose results are the same on every backend.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Not, Shl, Shr, Sub};

use super::backend::Enable;
use super::pair::{Pair, PairHalf};
use super::part::{WIDEST, WIDEST_REGISTER, copy_short, padded};
use super::real::{Real, power_of_two};
use super::words::Words;

/// The vectors of one backend. A value of this type proves that the CPU has its instructions.
pub(crate) trait InstructionSet: Enable {
    /// What its words need of that proof.
    type Token: Copy;
    /// One register of words.
    type Words: Words<Token = Self::Token>;
    /// One register of floats.
    type Register<T: Real>: Register<Real = T, Isa = Self>;
    /// Enough registers side by side to give the CPU work while it waits for each result.
    type Wide<T: Real>: Vector<Real = T, Isa = Self>;

    /// Whether fused multiply-add is one instruction. Otherwise it is emulated.
    const FUSED: bool;
    /// Whether there are 32 registers of 64 bytes, so that a kernel can keep twice as much in them.
    const MANY_REGISTERS: bool = Self::Words::LEN == 8;

    fn token(self) -> Self::Token;
}

/// The registers that the vector `V` is made of.
pub(crate) type RegisterOf<V> =
    <<V as Vector>::Isa as InstructionSet>::Register<<V as Vector>::Real>;

/// One float or more, side by side. Arithmetic takes another vector or an `f64` for every element.
/// Bitwise operators act on the representation, and take another vector or a `u64`.
pub(crate) trait Vector:
    PairHalf
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Div<f64, Output = Self>
    + Neg<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAnd<u64, Output = Self>
    + BitOr<u64, Output = Self>
    + BitXor<u64, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Real: Real;
    type Isa: InstructionSet;
    type Mask: Mask<Self>;
    /// A word for each element.
    type Words: Words<Token = <Self::Isa as InstructionSet>::Token>;

    /// The number of elements, up to [`WIDEST`].
    const LEN: usize;

    /// The sign bit.
    const SIGN: u64 = 1 << (Self::Real::BITS - 1);
    /// The bits after the binary point.
    const FRACTION: u64 = (1 << Self::Real::FRACTION_BITS) - 1;
    /// The representation of 1.
    const ONE: u64 = Self::Real::EXPONENT_BIAS << Self::Real::FRACTION_BITS;
    /// Adding this rounds a small number to an integer, and leaves that in the last bits.
    const ROUNDER: f64 = 1.5 * power_of_two(Self::Real::FRACTION_BITS as i32);

    fn isa(self) -> Self::Isa;
    /// `value` in every element.
    fn splat(isa: Self::Isa, value: Self::Real) -> Self;
    /// The vector in which `register(i)` starts at element `first + i`. The calls are in order.
    fn from_registers(first: usize, register: impl FnMut(usize) -> RegisterOf<Self>) -> Self;
    /// Hands `visit` each register in order, with `first` plus the index of its first element.
    fn for_each_register(self, first: usize, visit: impl FnMut(usize, RegisterOf<Self>));
    /// Reads each word as a signed integer, and rounds that to `f64` and then to this type.
    fn round_words(isa: Self::Isa, words: Self::Words) -> Self;

    /// The elements of `self` and `other` by turns.
    fn interleave(self, other: Self) -> Pair<Self>;

    /// `self * a + b`, rounded once.
    fn mul_add(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self;
    /// A quick emulation of [`mul_add_in_range`](Self::mul_add_in_range), and whether it may be wrong.
    fn try_mul_add(self, a: Self, b: Self) -> (Self, bool);
    fn sqrt(self) -> Self;
    fn floor(self) -> Self;
    fn ceil(self) -> Self;
    /// `self` where it is less, and otherwise `other`. That settles NaN, and zeros of opposite signs.
    fn min(self, other: impl Operand<Self>) -> Self;
    /// `self` where it is greater, and otherwise `other`.
    fn max(self, other: impl Operand<Self>) -> Self;

    fn lt(self, other: impl Operand<Self>) -> Self::Mask;
    fn le(self, other: impl Operand<Self>) -> Self::Mask;
    fn eq(self, other: impl Operand<Self>) -> Self::Mask;
    /// Where the sign bit is set.
    fn sign_bit(self) -> Self::Mask;

    /// The wrapping sum of the representations.
    fn add_bits(self, other: Self) -> Self;
    /// The wrapping difference of the representations.
    fn sub_bits(self, other: Self) -> Self;
    /// Reads each element's bits as a signed integer, and rounds that.
    fn round_signed(self) -> Self;

    /// `value` in every element of a vector of this kind.
    #[inline(always)]
    fn constant(self, value: f64) -> Self {
        Self::splat(self.isa(), Self::Real::rounded(value))
    }

    /// The representation `bits` in every element of a vector of this kind.
    #[inline(always)]
    fn constant_bits(self, bits: u64) -> Self {
        Self::splat(self.isa(), Self::Real::with_bits(bits))
    }

    /// The `values` from `at` on, rounded to this type.
    #[inline(always)]
    fn load<T: Real>(isa: Self::Isa, values: &[T], at: usize) -> Self {
        let values = &values[at..][..Self::LEN];
        Self::from_registers(
            0,
            #[inline(always)]
            |at| Register::load_register(isa, values, at),
        )
    }

    /// [`load`](Self::load), where `values` may end early. Their last then stands in for the rest, so
    /// that every element is valid.
    #[inline(always)]
    fn load_part<T: Real>(isa: Self::Isa, values: &[T], at: usize) -> Self {
        Self::load(isa, padded(values, at, Self::LEN, &mut None), 0)
    }

    /// The bits of `words`, read as elements, from element `at` on. Two `f32` share a word, and the
    /// low half comes first.
    #[inline(always)]
    fn load_bits(isa: Self::Isa, words: &[u64], at: usize) -> Self {
        Self::from_registers(
            at,
            #[inline(always)]
            |at| Register::register_of_bits(isa, words, at),
        )
    }

    /// Overwrites the `values` from `at` on, rounding to their type.
    #[inline(always)]
    fn store<T: Real>(self, values: &mut [T], at: usize) {
        let values = &mut values[at..][..Self::LEN];
        self.for_each_register(
            0,
            #[inline(always)]
            |at, register| register.store_register(values, at),
        );
    }

    /// [`store`](Self::store), where `values` may end early.
    #[inline(always)]
    fn store_part<T: Real>(self, values: &mut [T], at: usize) {
        if at + Self::LEN <= values.len() {
            return self.store(values, at);
        }
        let mut elements = [T::default(); WIDEST];
        self.store(&mut elements, 0);
        copy_short(&elements[..values.len() - at], &mut values[at..]);
    }

    /// Overwrites the `words` from `at` on with the representations, one to a word.
    #[inline(always)]
    fn store_bits(self, words: &mut [u64], at: usize) {
        let words = &mut words[at..][..Self::LEN];
        self.for_each_register(
            0,
            #[inline(always)]
            |at, register| {
                let mut elements = [Self::Real::default(); WIDEST_REGISTER];
                register.store_register(&mut elements, 0);
                let len = RegisterOf::<Self>::LEN;
                words[at..at + len].copy_from_slice(&elements.map(Real::bits)[..len]);
            },
        );
    }

    /// The first element.
    #[inline(always)]
    fn first(self) -> Self::Real {
        let mut elements = [Self::Real::default(); WIDEST];
        self.store(&mut elements, 0);
        elements[0]
    }

    /// [`mul_add`](Self::mul_add) where nothing overflows, and `b` and the result are far from
    /// underflow. That is quicker to emulate.
    #[inline(always)]
    fn mul_add_in_range(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self {
        if const { !Self::Isa::FUSED } {
            let (result, doubtful) = self.try_mul_add(a.spread(self.isa()), b.spread(self.isa()));
            if !doubtful {
                return result;
            }
            // Going by way of copies keeps the usual case's vectors out of memory.
            let [x, a, b] =
                core::hint::black_box([self, a.spread(self.isa()), b.spread(self.isa())]);
            return core::hint::black_box(x.mul_add(a, b));
        }
        self.mul_add(a, b)
    }

    /// `self * a + b` where the product is exact, so that fusing need not be emulated.
    #[inline(always)]
    fn exact_mul_add(self, a: impl Operand<Self>, b: impl Operand<Self>) -> Self {
        if Self::Isa::FUSED {
            self.mul_add(a, b)
        } else {
            self * a.spread(self.isa()) + b.spread(self.isa())
        }
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self & (Self::SIGN - 1)
    }

    #[inline(always)]
    fn gt(self, other: impl Operand<Self>) -> Self::Mask {
        other.spread(self.isa()).lt(self)
    }

    #[inline(always)]
    fn ge(self, other: impl Operand<Self>) -> Self::Mask {
        other.spread(self.isa()).le(self)
    }

    /// Where this is less than infinity. Compared with infinity itself, a scalar would be picked apart bit
    /// by bit, which takes several times as long.
    #[inline(always)]
    fn is_below_infinity(self) -> Self::Mask {
        self.le(if Self::Real::SINGLE { f32::MAX.into() } else { f64::MAX })
    }

    #[inline(always)]
    fn is_finite(self) -> Self::Mask {
        self.abs().is_below_infinity()
    }
}

/// A vector that is one register.
pub(crate) trait Register: Vector {
    fn load_register<T: Real>(isa: Self::Isa, values: &[T], at: usize) -> Self;
    fn store_register<T: Real>(self, values: &mut [T], at: usize);
    fn register_of_bits(isa: Self::Isa, words: &[u64], at: usize) -> Self;
    /// Moves the elements that `keep` names to the front, in order.
    fn compress(self, keep: Self::Mask) -> Self;
}

/// One truth value for each element of a `V`.
pub(crate) trait Mask<V: Vector>:
    PairHalf + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn select(self, yes: impl Operand<V>, no: impl Operand<V>) -> V;
    fn any(self) -> bool;
    /// Bit `i` is the truth value of element `i`.
    fn bits(self) -> u64;
    fn instructions(self) -> V::Isa;

    #[inline(always)]
    fn all(self) -> bool {
        !(!self).any()
    }
}

/// An argument of an operation on `V`: another vector, or a number for every element.
pub(crate) trait Operand<V: Vector>: Copy {
    fn spread(self, isa: V::Isa) -> V;
}

impl<V: Vector> Operand<V> for V {
    #[inline(always)]
    fn spread(self, _: V::Isa) -> V {
        self
    }
}

impl<V: Vector> Operand<V> for f64 {
    #[inline(always)]
    fn spread(self, isa: V::Isa) -> V {
        V::splat(isa, V::Real::rounded(self))
    }
}
