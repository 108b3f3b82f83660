use fearless_simd::Simd;

use super::base::Uniforms;
use super::sampler::{Map, sampler};
use super::{Write, check};
use crate::error::Error;
use crate::math::Vector;
use crate::sequence::{Float, Lanes, Source, words};

/// The uniform distribution on [low, high). It never returns `high`, unless that equals `low`.
///
/// ```
/// use gaussfill::{Generator, Uniform};
///
/// let unit = Uniform::new(0.0, 1.0)?;
/// let u: f64 = Generator::new(1).draw(&unit);
/// assert!((0.0..1.0).contains(&u));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uniform<T> {
    /// `low` and `high`.
    ends: [T; 2],
    width: T,
    /// The greatest sample.
    top: T,
}

impl<T: Float> Uniform<T> {
    /// The distribution with these bounds.
    ///
    /// # Errors
    ///
    /// If a bound is not finite, `low` exceeds `high`, or `high - low` overflows.
    #[inline]
    pub fn new(low: T, high: T) -> Result<Self, Error> {
        check::ordered(check::finite("low", low)?, check::finite("high", high)?)?;
        let width = high - low;
        check::bounds(low, high, "high - low must not overflow", width.into().is_finite())?;
        Ok(Self { ends: [low, high], width, top: if low == high { low } else { high.below() } })
    }
}

impl<T: Float> Map<T> for Uniform<T> {
    type Base = Uniforms;
    type Work = T;

    const FEW: usize = 8;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, u: Vector<S, T, N>) -> Vector<S, T, N> {
        let x = u.sign_bit().select(self.ends[1], self.ends[0]) + u * self.width;
        x.lt(self.top).select(x, self.top)
    }

    #[inline]
    fn map_scalar(&self, u: T) -> Option<T> {
        let x = self.ends[usize::from(u < T::default())] + u * self.width;
        Some(if x < self.top { x } else { self.top })
    }

    fn map_batches(&self, source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T], write: Write) {
        words::uniforms(source.backend, lanes, out, (*self, write));
    }
}

sampler!(Uniform);
