use fearless_simd::Simd;

use super::check;
use super::sampler::{Map, sampler};
use crate::error::Error;
use crate::math::Vector;
use crate::sequence::Float;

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
    /// # Errors
    ///
    /// If `scale` is negative or not finite.
    #[inline]
    pub fn new(scale: T) -> Result<Self, Error> {
        Ok(Self { scale: check::scale("scale", scale)? })
    }
}

impl<T: Float> Map<T> for Rayleigh<T> {
    type Input = u64;
    type Work = T;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, u: Vector<S, T, N>) -> Vector<S, T, N> {
        (u.exponential_quantile() * 2.0).sqrt() * self.scale
    }
}

sampler!(Rayleigh);
