use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::exp_up_to;
use crate::sequence::Float;
use crate::simd::Vector;

/// The log-normal distribution: exp(mu + sigma * z), for the next standard normal `z`.
///
/// ```
/// use gaussfill::{Generator, LogNormal};
///
/// let growth = LogNormal::new(0.05, 0.2)?;
/// let price: f64 = 100.0 * Generator::new(1).draw(&growth);
/// assert!(price > 0.0);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct LogNormal<T>(Prepared<T, 2, 3>);

impl<T: Float> LogNormal<T> {
    /// `mu` and `sigma` are the mean and standard deviation of the sample's logarithm.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `sigma` is negative.
    #[inline]
    pub fn new(mu: T, sigma: T) -> Result<Self, Error> {
        Prepared::new::<Self>([mu, sigma]).map(Self)
    }
}

distribution!(LogNormal<T>(mu: T, sigma: T) -> T);

impl<T: Float> Formula for LogNormal<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 3];
    type Inputs = input::Normal;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([mu, sigma]: [V; 2], check: &mut Check<V>) {
        check.finite("mu", mu);
        check.not_negative("sigma", sigma);
    }

    #[inline(always)]
    fn set_up<V: Vector>([mu, sigma]: [V; 2]) -> [V; 3] {
        // No sample's logarithm is larger in size than this, as no standard normal reaches 14.
        [mu, sigma, mu.abs() + sigma * 14.0]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [mu, sigma, reach]: [V; 3],
        input::Normal(z): input::Normal<V>,
        _: &mut A,
    ) -> V {
        exp_up_to(z.mul_add(sigma, mu), reach)
    }
}
