use core::fmt;

use super::declare::distribution;
use crate::engine::{
    AnyParameter, Attempt, Check, Each, Formula, Kind, Parameter, Parameters, Prepared, input,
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
#[derive(Clone, Copy, PartialEq)]
pub struct Exponential<T>(Prepared<T, 2, 1>);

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
    pub fn each<'a>(rate: impl Into<Parameter<'a, T>>) -> Result<Each<'a, Self>, Error> {
        Parameters::new([AnyParameter::Number(1.0), rate.into().into()]).map(Each)
    }

    /// [`from_mean`](Self::from_mean) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each_from_mean<'a>(mean: impl Into<Parameter<'a, T>>) -> Result<Each<'a, Self>, Error> {
        Parameters::new([mean.into().into(), AnyParameter::Number(1.0)]).map(Each)
    }

    /// The rate, which is 1 over the mean.
    pub fn rate(&self) -> T {
        let [mean, rate] = self.0.parameters;
        if mean.into() == 0.0 { T::nearest(f64::INFINITY) } else { rate / mean }
    }

    /// The mean, which is 1 over the rate.
    pub fn mean(&self) -> T {
        self.0.constants[0]
    }
}

distribution!(Exponential<T> -> T);

impl<T: Float> fmt::Debug for Exponential<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exponential")
            .field("rate", &self.rate())
            .field("mean", &self.mean())
            .finish()
    }
}

impl<T: Float> Formula for Exponential<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 1];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Cheap;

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
    fn sample<V: Vector, A: Attempt<V>>(
        [mean]: [V; 1],
        input::Exponential(e): input::Exponential<V>,
        _: &mut A,
    ) -> V {
        e * mean
    }
}
