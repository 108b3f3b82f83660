use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::neg_ln;
use crate::sequence::Float;
use crate::simd::Vector;

/// The Gumbel distribution of maxima. It is below x with probability exp(-exp(-(x - location) / scale)).
///
/// ```
/// use gaussfill::{Generator, Gumbel};
///
/// let mut floods = [0.0_f64; 100];
/// Generator::new(1).fill_from(&Gumbel::new(8.0, 1.5)?, &mut floods);
/// assert!(floods.iter().all(|&height| height > 2.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Gumbel<T>(Prepared<T, 2, 2>);

impl<T: Float> Gumbel<T> {
    /// The distribution with its mode at `location`.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `scale` is negative.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([location, scale]).map(Self)
    }
}

distribution!(Gumbel<T>(location: T, scale: T) -> T);

impl<T: Float> Formula for Gumbel<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([location, scale]: [V; 2], check: &mut Check<V>) {
        check.finite("location", location);
        check.not_negative("scale", scale);
    }

    #[inline(always)]
    fn set_up<V: Vector>(parameters: [V; 2]) -> [V; 2] {
        parameters
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [location, scale]: [V; 2],
        input::Exponential(e): input::Exponential<V>,
        _: &mut A,
    ) -> V {
        neg_ln(e).mul_add(scale, location)
    }
}
