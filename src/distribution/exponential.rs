use core::fmt::Debug;

use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::Vector;

/// The exponential distribution, with density rate * exp(-rate * x) for x from 0 up.
///
/// ```
/// use gaussfill::{Exponential, Generator};
///
/// let mut waits = [0.0_f64; 100];
/// Generator::new(1).fill_from(&Exponential::new(4.0)?, &mut waits);
/// assert_eq!(waits[0], Generator::new(1).draw(&Exponential::from_mean(0.25)?));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exponential<T>(pub(super) Prepared<T, 2, 1>);

impl<T: Float> Exponential<T> {
    /// The distribution with mean `1 / rate`. An infinite rate gives the constant 0.
    ///
    /// # Errors
    ///
    /// If `rate` is not positive, or is so small that the mean overflows.
    #[inline]
    pub fn new(rate: T) -> Result<Self, Error> {
        Prepared::new::<Self>([T::nearest(1.0), rate]).map(Self)
    }

    /// The distribution with this mean, which NumPy calls its scale.
    ///
    /// # Errors
    ///
    /// If `mean` is negative or not finite.
    #[inline]
    pub fn from_mean(mean: T) -> Result<Self, Error> {
        Prepared::new::<Self>([mean, T::nearest(1.0)]).map(Self)
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        rate: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::Number(1.0), AnyParameter::real(rate)])
    }

    /// [`from_mean`](Self::from_mean) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each_from_mean<'a>(
        mean: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(mean), AnyParameter::Number(1.0)])
    }
}

impl<T: Float> Formula for Exponential<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 1];

    const VARIATE: Variate = Variate::Exponential;
    const INLINE: bool = true;
    const ONLY_SCALES: bool = true;

    #[inline(always)]
    fn check<V: Vector>([mean, rate]: [V; 2], check: &mut Check<V>) {
        check.not_negative("mean", mean);
        let valid = Check::has_reciprocal(rate);
        check.require("rate", rate, "positive, with a finite reciprocal", valid);
    }

    #[inline(always)]
    fn set_up<V: Vector>([mean, rate]: [V; 2]) -> [V; 1] {
        // The caller gave one of the two, and the other is 1.
        [mean / rate]
    }

    #[inline(always)]
    fn sample<V: Vector>([mean]: [V; 1], variates: Variates<V>) -> V {
        variates.exponential * mean
    }
}
