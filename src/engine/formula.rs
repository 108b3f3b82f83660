//! What a distribution provides.

use super::array::Array;
use super::check::Check;
use super::input::{Attempt, Inputs};
use super::output::Sample;
use crate::sequence::Float;
use crate::simd::Vector;

/// What [`Formula::sample`] gives for a sample that needs another attempt.
pub const REJECTED: f64 = f64::NAN;

#[derive(Clone, Copy)]
pub enum Kind {
    /// A few operations on one input, with no multiply-add. With shared constants, they are done
    /// right where the input is made.
    Cheap,
    /// It makes a sample at the first attempt.
    Plain,
    /// It may give [`REJECTED`]. Its word is an [`input::Uniform`](super::input::Uniform).
    Rejecting,
}

/// A distribution, as three steps on vectors: check the parameters, turn them into constants, and
/// turn the constants and some random numbers into samples.
///
/// An element's result must not depend on its neighbours. So a step may skip work that no element
/// needs, but where one does need it, the others have to get through it without harm: with ordinary
/// parameters no element may divide by 0, overflow or make a NaN, as some programs trap those.
pub(crate) trait Formula: Copy + 'static {
    /// The type that it computes in.
    type Real: Float;
    /// The type that it writes.
    type Sample: Sample;
    type Parameters<X: Copy>: Array<X>;
    type Constants<X: Copy>: Array<X>;
    type Inputs: Inputs;

    const KIND: Kind;
    /// Up to this many samples are quicker drawn one by one than in scratch space, which has to be cleared. A
    /// rejecting formula has the most to clear.
    const MOST_DRAWS: usize = if matches!(Self::KIND, Kind::Rejecting) { 48 } else { 12 };
    /// The same where each has its own parameters. A formula lowers it if its set-up and draw are one long chain
    /// of steps, which takes as long for a whole register.
    const MOST_DRAWS_EACH: usize = if matches!(Self::KIND, Kind::Cheap) { 48 } else { 12 };

    fn check<V: Vector<Real = Self::Real>>(parameters: Self::Parameters<V>, check: &mut Check<V>);

    fn set_up<V: Vector<Real = Self::Real>>(parameters: Self::Parameters<V>) -> Self::Constants<V>;

    fn sample<V: Vector<Real = Self::Real>, A: Attempt<V>>(
        constants: Self::Constants<V>,
        inputs: <Self::Inputs as Inputs>::Of<V>,
        attempt: &mut A,
    ) -> V;

    /// Where the sample is sure to be 0, if a rejecting formula's often is. A fill that is mostly such
    /// elements works only on the others.
    #[inline(always)]
    fn surely_zero<V: Vector<Real = Self::Real>>(_: Self::Parameters<V>) -> Option<V::Mask> {
        None
    }
}

/// An `X` for each input of `F`.
pub type InputArray<F, X> = <<F as Formula>::Inputs as Inputs>::Array<X>;
