//! Arrays whose length a formula chooses.

use crate::simd::Vector;

/// `[X; N]`, for an `N` from 1 to 9.
pub(crate) trait Array<X: Copy>: Copy + AsRef<[X]> + AsMut<[X]> {
    /// Unlike `array::from_fn`, this is sure to be inlined, and leaves no loop that would keep the
    /// elements out of the registers.
    fn from_fn(element: impl Fn(usize) -> X) -> Self;
}

macro_rules! arrays {
    ($($len:literal: $($index:literal)*;)*) => {$(
        impl<X: Copy> Array<X> for [X; $len] {
            #[inline(always)]
            fn from_fn(element: impl Fn(usize) -> X) -> Self {
                [$(element($index)),*]
            }
        }
    )*};
}

arrays! {
    1: 0;
    2: 0 1;
    3: 0 1 2;
    4: 0 1 2 3;
    5: 0 1 2 3 4;
    6: 0 1 2 3 4 5;
    7: 0 1 2 3 4 5 6;
    8: 0 1 2 3 4 5 6 7;
    9: 0 1 2 3 4 5 6 7 8;
}

/// A vector for each of `numbers`.
#[inline(always)]
pub(crate) fn splat_each<V: Vector, A: Array<V>>(isa: V::Isa, numbers: &[V::Real]) -> A {
    A::from_fn(
        #[inline(always)]
        |i| V::splat(isa, numbers[i]),
    )
}
