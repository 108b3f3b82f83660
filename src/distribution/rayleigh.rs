use core::fmt::Debug;

use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::Vector;

/// The Rayleigh distribution: the length of a pair of normals whose standard deviation is `scale`.
/// It has probability exp(-x² / (2 scale²)) of exceeding x.
///
/// ```
/// use gaussfill::{Generator, Rayleigh};
///
/// let mut fades = [0.0_f32; 100];
/// Generator::new(1).fill_from(&Rayleigh::new(0.5)?, &mut fades);
/// assert!(fades.iter().all(|&fade| fade > 0.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rayleigh<T>(pub(super) Prepared<T, 1, 1>);

impl<T: Float> Rayleigh<T> {
    /// The distribution with its mode at `scale`.
    ///
    /// # Errors
    ///
    /// If `scale` is negative or not finite.
    #[inline]
    pub fn new(scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([scale]).map(Self)
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        scale: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(scale)])
    }
}

impl<T: Float> Formula for Rayleigh<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 1];

    const VARIATE: Variate = Variate::Exponential;
    const INLINE: bool = true;
    const ONLY_SCALES: bool = true;

    #[inline(always)]
    fn check<V: Vector>([scale]: [V; 1], check: &mut Check<V>) {
        check.not_negative("scale", scale);
    }

    #[inline(always)]
    fn set_up<V: Vector>(parameters: [V; 1]) -> [V; 1] {
        parameters
    }

    #[inline(always)]
    fn sample<V: Vector>([scale]: [V; 1], variates: Variates<V>) -> V {
        (variates.exponential * 2.0).sqrt() * scale
    }
}
