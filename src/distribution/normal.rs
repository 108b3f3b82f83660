use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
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
#[derive(Clone, Copy, PartialEq)]
pub struct Normal<T>(Prepared<T, 2, 2>);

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
}

distribution!(Normal<T>(mean: T, std_dev: T) -> T);

impl<T: Float> Formula for Normal<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Normal;

    const KIND: Kind = Kind::Cheap;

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
    fn sample<V: Vector, A: Attempt<V>>(
        [mean, std_dev]: [V; 2],
        input::Normal(z): input::Normal<V>,
        _: &mut A,
    ) -> V {
        z * std_dev + mean
    }
}
