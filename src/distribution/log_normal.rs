use fearless_simd::Simd;

use super::base::Normals;
use super::check;
use super::sampler::{Map, sampler};
use crate::error::Error;
use crate::math::Vector;
use crate::sequence::Float;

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LogNormal<T> {
    mu: T,
    sigma: T,
    /// No sample's logarithm is larger in size, as no standard normal reaches 14.
    reach: f64,
}

impl<T: Float> LogNormal<T> {
    /// `mu` and `sigma` are the mean and standard deviation of the sample's logarithm.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `sigma` is negative.
    #[inline]
    pub fn new(mu: T, sigma: T) -> Result<Self, Error> {
        let (mu, sigma) = (check::finite("mu", mu)?, check::scale("sigma", sigma)?);
        Ok(Self { mu, sigma, reach: mu.into().abs() + 14.0 * sigma.into() })
    }
}

impl<T: Float> Map<T> for LogNormal<T> {
    type Base = Normals;
    type Work = T;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, z: Vector<S, T, N>) -> Vector<S, T, N> {
        z.mul_add(self.sigma, self.mu).exp_up_to(self.reach)
    }
}

sampler!(LogNormal);
