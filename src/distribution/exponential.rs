use fearless_simd::Simd;

use super::base::Exponentials;
use super::sampler::{Map, sampler};
use super::{Write, check};
use crate::error::Error;
use crate::math::Vector;
use crate::sequence::{Float, Lanes, Source, words};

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
pub struct Exponential<T> {
    mean: T,
}

impl<T: Float> Exponential<T> {
    /// The distribution with mean `1 / rate`. An infinite rate gives the constant 0.
    ///
    /// # Errors
    ///
    /// If `rate` is not positive, or is so small that the mean overflows.
    #[inline]
    pub fn new(rate: T) -> Result<Self, Error> {
        let mean = T::nearest(1.0) / rate;
        let valid = |rate| rate > 0.0 && mean.into().is_finite();
        check::require("rate", rate, "positive, with a finite reciprocal", valid)?;
        Ok(Self { mean })
    }

    /// The distribution with this mean, which NumPy calls its scale.
    ///
    /// # Errors
    ///
    /// If `mean` is negative or not finite.
    #[inline]
    pub fn from_mean(mean: T) -> Result<Self, Error> {
        Ok(Self { mean: check::scale("mean", mean)? })
    }
}

impl<T: Float> Map<T> for Exponential<T> {
    type Base = Exponentials;
    type Work = T;

    const FEW: usize = 4;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, e: Vector<S, T, N>) -> Vector<S, T, N> {
        e * self.mean
    }

    #[inline]
    fn map_scalar(&self, e: T) -> Option<T> {
        Some(e * self.mean)
    }

    fn map_batches(&self, source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T], write: Write) {
        words::exponentials(source.backend, lanes, out, (*self, write));
    }
}

sampler!(Exponential);
