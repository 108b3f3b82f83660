//! What a distribution provides.

use super::check::Check;
use super::output::Sample;
use super::variates::{Variate, Variates};
use crate::sequence::Float;
use crate::simd::Vector;

/// What [`Formula::sample`] gives for a sample that needs another attempt.
pub const REJECTED: f64 = f64::NAN;

/// No distribution has more parameters than this.
pub const MOST_PARAMETERS: usize = 4;

/// A distribution, as three steps on vectors: check the parameters, turn them into constants, and
/// turn the constants and some random numbers into samples.
///
/// An element's result must not depend on its neighbours. So a step may skip work that no element
/// needs, but where one does need it, the others have to get through it without harm: with ordinary
/// parameters no element may divide by 0, overflow or make a NaN, as some programs trap those.
pub(crate) trait Formula: 'static {
    /// The type that it computes in.
    type Real: Float;
    /// The type that it writes.
    type Sample: Sample;
    type Parameters<X: Copy>: Array<X>;
    type Constants<X: Copy>: Array<X>;

    const VARIATE: Variate;
    /// Whether `sample` may give [`REJECTED`].
    const REJECTS: bool = false;
    /// Whether `sample` asks for more random numbers than its variate.
    const EXTRA_BITS: bool = Self::REJECTS;
    /// Whether `sample` is a few plain operations, which are best done right where the variate is made.
    const INLINE: bool = false;
    /// Whether its one constant only multiplies the sample, as the last step. Samples that are computed
    /// ahead then serve any parameters.
    const ONLY_SCALES: bool = false;
    /// Whether `set_up` uses fused multiply-add, which only a backend does quickly.
    const FUSED_SET_UP: bool = false;

    fn check<V: Vector<Real = Self::Real>>(parameters: Self::Parameters<V>, check: &mut Check<V>);

    fn set_up<V: Vector<Real = Self::Real>>(parameters: Self::Parameters<V>) -> Self::Constants<V>;

    fn sample<V: Vector<Real = Self::Real>>(
        constants: Self::Constants<V>,
        variates: Variates<V>,
    ) -> V;
}

/// Stops the build if the engine would run `F` wrongly.
pub(super) const fn assert_runnable<F: Formula>() {
    let (variate, retries_or_extras) = (F::VARIATE, F::REJECTS || F::EXTRA_BITS);
    let takes_two = matches!(variate, Variate::NormalAndUniform);
    assert!(<F::Parameters<()>>::LEN <= MOST_PARAMETERS, "too many parameters");
    assert!(variate.uses_words() || !retries_or_extras, "extra bits go by the position of a word");
    assert!(
        !(F::REJECTS && matches!(variate, Variate::Exponential)),
        "retries make no exponential"
    );
    assert!(!(F::INLINE && (retries_or_extras || takes_two)), "an inline formula gets one variate");
    let inline_exponential = F::INLINE && matches!(variate, Variate::Exponential);
    assert!(
        F::ONLY_SCALES == inline_exponential,
        "ONLY_SCALES is for inline formulas of an exponential, and they all need it"
    );
}

/// `[X; N]`, for an `N` from 1 to 9.
pub(crate) trait Array<X: Copy>: Copy + AsRef<[X]> + AsMut<[X]> {
    const LEN: usize;

    /// Unlike `array::from_fn`, this is sure to be inlined, and leaves no loop that would keep the
    /// elements out of the registers.
    fn from_fn(element: impl Fn(usize) -> X) -> Self;
}

macro_rules! arrays {
    ($($len:literal: $($index:literal)*;)*) => {$(
        impl<X: Copy> Array<X> for [X; $len] {
            const LEN: usize = $len;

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
