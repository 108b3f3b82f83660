use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::{neg_ln, on_side_of};
use crate::sequence::Float;
use crate::simd::Vector;

/// The Laplace distribution, with density proportional to exp(-|x - location| / scale).
///
/// ```
/// use gaussfill::{Generator, Laplace};
///
/// let mut counts = [120.0_f64, 45.0, 300.0];
/// Generator::new(1).add_noise(&Laplace::new(0.0, 2.0)?, &mut counts);
/// assert!((counts[0] - 120.0).abs() < 90.0);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Laplace<T>(Prepared<T, 2, 2>);

impl<T: Float> Laplace<T> {
    /// The distribution with its mean at `location`, and a mean distance of `scale` from that.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `scale` is negative.
    #[inline]
    pub fn new(location: T, scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([location, scale]).map(Self)
    }
}

distribution!(Laplace<T>(location: T, scale: T) -> T);

impl<T: Float> Formula for Laplace<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Uniform;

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
        input::Uniform(u): input::Uniform<V>,
        _: &mut A,
    ) -> V {
        on_side_of(neg_ln(u.abs() * 2.0), u).mul_add(scale, location)
    }
}
