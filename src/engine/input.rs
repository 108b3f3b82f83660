//! The random numbers that a formula is given. None of them depends on a parameter.
//!
//! A formula names one of the types here as its [`Inputs`], which say what each sample takes from the
//! sequences. It asks its [`Attempt`] for any more.

use super::array::Array;
use crate::sequence::extra::{Extra, RETRY_UNIFORM_AND_NORMAL, RETRY_UNIFORMS};
use crate::sequence::{Uses, WordAs};
use crate::simd::{Real, Vector};

/// The next standard normal.
pub struct Normal<V = ()>(pub V);

/// The next word, as a signed uniform.
pub struct Uniform<V = ()>(pub V);

/// The next word, as a standard exponential.
pub struct Exponential<V = ()>(pub V);

/// The next standard normal, and the next word as a signed uniform.
pub struct NormalAndUniform<V = ()>(pub V, pub V);

pub(crate) trait Inputs {
    /// This type, holding vectors.
    type Of<V>;
    /// An `X` for each input. A normal comes first, and what is made of a word last.
    type Array<X: Copy>: Array<X>;

    const NORMAL: bool;
    const WORD: Option<WordAs>;

    fn from_array<V: Copy>(inputs: Self::Array<V>) -> Self::Of<V>;
}

macro_rules! inputs {
    ($($type:ident[$len:literal: $($input:ident),*] = $normal:literal, $word:expr;)*) => {$(
        impl Inputs for $type {
            type Of<V> = $type<V>;
            type Array<X: Copy> = [X; $len];

            const NORMAL: bool = $normal;
            const WORD: Option<WordAs> = $word;

            #[inline(always)]
            fn from_array<V: Copy>([$($input),*]: [V; $len]) -> $type<V> {
                $type($($input),*)
            }
        }
    )*};
}

inputs! {
    Normal[1: z] = true, None;
    Uniform[1: u] = false, Some(WordAs::Uniform);
    Exponential[1: e] = false, Some(WordAs::Exponential);
    NormalAndUniform[2: z, u] = true, Some(WordAs::Uniform);
}

/// The sequences that the inputs `I` move on, for a formula that computes in `T`.
pub(super) const fn uses<I: Inputs, T: Real>() -> Uses {
    Uses { words: I::WORD.is_some(), ..if I::NORMAL { Uses::normals::<T>() } else { Uses::WORDS } }
}

/// The two values of [`Attempt::EXACT`].
pub(super) const QUICK: bool = false;
pub(super) const EXACT: bool = true;

/// One try at a vector of samples.
pub(crate) trait Attempt<V: Vector> {
    /// Whether the formula has to run its exact test. Otherwise it may reject all that a quick test cannot
    /// accept, and is then given the same numbers again.
    const EXACT: bool;

    /// More random numbers, which are new at each attempt. They are made only if they are asked for.
    fn extra<const N: usize>(&mut self, extra: Extra<N>) -> [V; N];
}

/// The only attempt of a cheap formula.
impl<V: Vector> Attempt<V> for () {
    const EXACT: bool = true;

    fn extra<const N: usize>(&mut self, _: Extra<N>) -> [V; N] {
        unreachable!("a formula that needs extra numbers is not cheap")
    }
}

/// The order of the attempts at a sample, or at many. After a quick one, `exact_attempt` is run with each
/// number from `first` on, until it says that nothing is left. Attempt 0 has the quick one's inputs.
#[inline(always)]
pub fn attempt_until_accepted(first: u32, mut exact_attempt: impl FnMut(u32) -> bool) {
    // With new inputs an attempt succeeds more than half the time, so only a fault could take this many.
    for number in first..first + 1000 {
        if exact_attempt(number) {
            return;
        }
    }
    panic!("a sample was rejected for ever");
}

/// The inputs of an attempt after number 0.
#[inline(always)]
pub(super) fn renewed<I: Inputs, V: Vector>(attempt: &mut impl Attempt<V>) -> I::Array<V> {
    let [uniform, normal] =
        attempt.extra(if I::NORMAL { RETRY_UNIFORM_AND_NORMAL } else { RETRY_UNIFORMS });
    Array::from_fn(
        #[inline(always)]
        |i| if I::NORMAL && i == 0 { normal } else { uniform },
    )
}
