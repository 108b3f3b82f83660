use core::fmt::Debug;

use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::Vector;

/// The normal distribution, with density proportional to exp(-(x - mean)² / (2 std_dev²)).
///
/// A sample is exactly `mean + std_dev * z`, with both of its roundings, where `z` is the next
/// standard normal.
///
/// ```
/// use gaussfill::{Generator, Normal};
///
/// let noise = Normal::new(0.0, 0.1)?;
/// let mut signal = [1.0_f32; 100];
/// Generator::new(1).add_noise(&noise, &mut signal);
/// assert_eq!(signal[0], 1.0 + 0.1 * Generator::new(1).normal_f32());
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal<T>(pub(super) Prepared<T, 2, 2>);

impl<T: Float> Normal<T> {
    /// The distribution with this mean and standard deviation.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `std_dev` is negative.
    #[inline]
    pub fn new(mean: T, std_dev: T) -> Result<Self, Error> {
        Prepared::new::<Self>([mean, std_dev]).map(Self)
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        mean: impl Into<Parameter<'a, T>>,
        std_dev: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(mean), AnyParameter::real(std_dev)])
    }
}

impl<T: Float> Formula for Normal<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];

    const VARIATE: Variate = Variate::Normal;
    const INLINE: bool = true;

    #[inline(always)]
    fn check<V: Vector>([mean, std_dev]: [V; 2], check: &mut Check<V>) {
        check.finite("mean", mean);
        check.not_negative("std_dev", std_dev);
    }

    #[inline(always)]
    fn set_up<V: Vector>(parameters: [V; 2]) -> [V; 2] {
        parameters
    }

    #[inline(always)]
    fn sample<V: Vector>([mean, std_dev]: [V; 2], variates: Variates<V>) -> V {
        variates.normal * std_dev + mean
    }
}
