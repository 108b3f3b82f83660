use fearless_simd::Simd;

use super::base::Uniforms;
use super::sampler::{Map, sampler};
use super::{Write, check};
use crate::error::Error;
use crate::math::Vector;
use crate::sequence::{Float, Lanes, Source, words};

/// The Cauchy distribution, with density proportional to 1 / (1 + ((x - median) / scale)²).
///
/// ```
/// use gaussfill::{Cauchy, Generator};
///
/// let mut steps = [0.0_f64; 100];
/// Generator::new(1).fill_from(&Cauchy::new(0.0, 1.0)?, &mut steps);
/// assert!(steps.iter().all(|step| step.is_finite()));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cauchy<T> {
    median: T,
    scale: T,
}

impl<T: Float> Cauchy<T> {
    /// The distribution with this median, and quartiles `scale` either side of it.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `scale` is negative.
    #[inline]
    pub fn new(median: T, scale: T) -> Result<Self, Error> {
        Ok(Self { median: check::finite("median", median)?, scale: check::scale("scale", scale)? })
    }
}

impl<T: Float> Map<T> for Cauchy<T> {
    type Base = Uniforms;
    type Work = T;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, u: Vector<S, T, N>) -> Vector<S, T, N> {
        // The quantile, tan(pi (u - 1/2)), is in size the cotangent of this many quarter turns.
        let from_pole = u.abs() * 2.0;
        let from_zero = u.like(1.0) - from_pole;
        let (sin, cos) = from_pole.min(from_zero).scaled_sin_cos();
        let far = from_pole.lt(from_zero);
        let size = far.select(cos, sin) / far.select(sin, cos);
        size.on_side_of(u).mul_add(self.scale, self.median)
    }

    fn map_batches(&self, source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T], write: Write) {
        words::uniforms(source.backend, lanes, out, (*self, write));
    }
}

sampler!(Cauchy);
