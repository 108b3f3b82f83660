use core::marker::PhantomData;

use super::declare::distribution;
use super::truncation::Truncation;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::Vector;

/// The normal distribution, given that it lies in the closed interval [low, high].
///
/// It stays right however narrow the interval is, and however far from the mean. Each sample takes
/// one word: there is no rejection.
///
/// ```
/// use gaussfill::{Generator, TruncatedNormal};
///
/// let far = TruncatedNormal::new(0.0, 1.0, 1000.0, f64::INFINITY)?;
/// let x = Generator::new(1).draw(&far);
/// assert!(1000.0 < x && x < 1000.05);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct TruncatedNormal<T>(Prepared<f64, 4, 9>, PhantomData<T>);

impl<T: Float> TruncatedNormal<T> {
    /// `mean` and `std_dev` are those before truncation, and the bounds are in the sample's own
    /// units. Either may be infinite. A `std_dev` of 0 gives the point nearest to `mean`.
    ///
    /// # Errors
    ///
    /// If `mean` or `std_dev` is not finite, `std_dev` is negative, a bound is NaN, or no finite
    /// number lies between the bounds.
    #[inline]
    pub fn new(mean: T, std_dev: T, low: T, high: T) -> Result<Self, Error> {
        let prepared = Prepared::on_backend::<Self>([mean, std_dev, low, high].map(T::into))?;
        Ok(Self(prepared, PhantomData))
    }
}

distribution!(TruncatedNormal<T>(mean: T, std_dev: T, low: T, high: T) -> T);

impl<T: Float> Formula for TruncatedNormal<T> {
    type Real = f64;
    type Sample = T;
    type Parameters<X: Copy> = [X; 4];
    type Constants<X: Copy> = [X; 9];
    type Inputs = input::Uniform;

    const KIND: Kind = Kind::Plain;
    const MOST_DRAWS_EACH: usize = 1;

    #[inline(always)]
    fn check<V: Vector>([mean, std_dev, low, high]: [V; 4], check: &mut Check<V>) {
        check.finite("mean", mean);
        check.not_negative("std_dev", std_dev);
        check.require("low", low, "less than infinity", low.lt(f64::INFINITY));
        check.require("high", high, "greater than minus infinity", high.gt(f64::NEG_INFINITY));
        check.ordered(low, high);
    }

    #[inline(always)]
    fn set_up<V: Vector>([mean, std_dev, low, high]: [V; 4]) -> [V; 9] {
        let Truncation { origin, unit, below, inside, above, edge, excess } =
            Truncation::new(mean, std_dev, low, high);
        [low, high, origin, unit, below, inside, above, edge, excess]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        constants: [V; 9],
        input::Uniform(u): input::Uniform<V>,
        _: &mut A,
    ) -> V {
        let [low, high, origin, unit, below, inside, above, edge, excess] = constants;
        let truncation = Truncation { origin, unit, below, inside, above, edge, excess };
        truncation.quantile(u).max(low).min(high)
    }
}
