use fearless_simd::{Fallback, Simd};

use super::base::Exponentials;
use super::sampler::{Map, sampler};
use super::{Write, check};
use crate::error::Error;
use crate::math::{Register, Vector};
use crate::sequence::{Float, Lanes, Source, words};

/// The Rayleigh distribution: the length of a pair of normals whose standard deviation is `scale`.
/// It has probability exp(-x² / (2 scale²)) of exceeding x.
///
/// ```
/// use gaussfill::{Generator, Rayleigh};
///
/// let mut fades = [0.0_f32; 100];
/// Generator::new(1).fill_from(&Rayleigh::new(0.5)?, &mut fades);
/// assert!(fades.iter().all(|&fade| fade > 0.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rayleigh<T> {
    scale: T,
}

impl<T: Float> Rayleigh<T> {
    /// The distribution with its mode at `scale`.
    ///
    /// # Errors
    ///
    /// If `scale` is negative or not finite.
    #[inline]
    pub fn new(scale: T) -> Result<Self, Error> {
        Ok(Self { scale: check::scale("scale", scale)? })
    }
}

impl<T: Float> Map<T> for Rayleigh<T> {
    type Base = Exponentials;
    type Work = T;

    const FEW: usize = 4;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, e: Vector<S, T, N>) -> Vector<S, T, N> {
        (e * 2.0).sqrt() * self.scale
    }

    #[inline]
    fn map_scalar(&self, e: T) -> Option<T> {
        Some(self.map_vector(Register::splat(Fallback::new(), e)).element(0))
    }

    fn map_batches(&self, source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T], write: Write) {
        words::exponentials(source.backend, lanes, out, (*self, write));
    }
}

sampler!(Rayleigh);
