//! A pair of vectors is a vector.

use super::operations::{Mask, Operand, RegisterOf, Vector};
use super::pair::{Pair, PairHalf, on_both, pair};

/// Methods that take operands, and call the same method on both sides.
macro_rules! with_operands {
    ($($method:ident($($operand:ident),*) -> $result:ty),*) => {$(
        #[inline(always)]
        fn $method(self $(, $operand: impl Operand<Self>)*) -> $result {
            self.with_instructions(#[inline(always)] move || {
                $(let $operand = $operand.spread(self.0.isa());)*
                Pair(self.0.$method($($operand.0),*), self.1.$method($($operand.1),*))
            })
        }
    )*};
}

#[expect(clippy::redundant_closure, reason = "a call through `&mut` might not be inlined")]
impl<V: Vector> Vector for Pair<V> {
    type Real = V::Real;
    type Isa = V::Isa;
    type Mask = Pair<V::Mask>;
    type Words = Pair<V::Words>;

    const LEN: usize = 2 * V::LEN;

    #[inline(always)]
    fn isa(self) -> V::Isa {
        self.0.isa()
    }

    #[inline(always)]
    fn splat(isa: V::Isa, value: V::Real) -> Self {
        let half = V::splat(isa, value);
        Self(half, half)
    }

    #[inline(always)]
    fn from_registers(first: usize, mut register: impl FnMut(usize) -> RegisterOf<V>) -> Self {
        Self(
            V::from_registers(
                first,
                #[inline(always)]
                |at| register(at),
            ),
            V::from_registers(first + V::LEN, register),
        )
    }

    #[inline(always)]
    fn for_each_register(self, first: usize, mut visit: impl FnMut(usize, RegisterOf<V>)) {
        self.0.for_each_register(
            first,
            #[inline(always)]
            |at, register| visit(at, register),
        );
        self.1.for_each_register(first + V::LEN, visit);
    }

    #[inline(always)]
    fn round_words(isa: V::Isa, words: Self::Words) -> Self {
        pair!(words; V::round_words(isa, words.0), V::round_words(isa, words.1))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> Pair<Self> {
        Pair(self.0.interleave(other.0), self.1.interleave(other.1))
    }

    #[inline(always)]
    fn try_mul_add(self, a: Self, b: Self) -> (Self, bool) {
        let (first, second) = (self.0.try_mul_add(a.0, b.0), self.1.try_mul_add(a.1, b.1));
        (Self(first.0, second.0), first.1 | second.1)
    }

    on_both!(sqrt(), floor(), ceil(), add_bits(other), sub_bits(other), round_signed());
    with_operands!(mul_add(a, b) -> Self);
    with_operands!(min(other) -> Self, max(other) -> Self, sign_bit() -> Self::Mask);
    with_operands!(lt(other) -> Self::Mask, le(other) -> Self::Mask, eq(other) -> Self::Mask);
}

impl<V: Vector> Mask<Pair<V>> for Pair<V::Mask> {
    #[inline(always)]
    fn select(self, yes: impl Operand<Pair<V>>, no: impl Operand<Pair<V>>) -> Pair<V> {
        self.with_instructions(
            #[inline(always)]
            || {
                let (yes, no) =
                    (yes.spread(self.0.instructions()), no.spread(self.0.instructions()));
                Pair(self.0.select(yes.0, no.0), self.1.select(yes.1, no.1))
            },
        )
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.with_instructions(
            #[inline(always)]
            || (self.0 | self.1).any(),
        )
    }

    #[inline(always)]
    fn bits(self) -> u64 {
        self.0.bits() | self.1.bits() << V::LEN
    }

    #[inline(always)]
    fn instructions(self) -> V::Isa {
        self.0.instructions()
    }
}
