use fearless_simd::Simd;

use super::base::Normals;
use super::kernels::map_in_two_passes;
use super::sampler::{Map, sampler};
use super::{Write, check};
use crate::error::Error;
use crate::math::Vector;
use crate::method::Method;
use crate::sequence::{Emit, Float, Lanes, Source, by_box_muller};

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Normal<T> {
    mean: T,
    std_dev: T,
}

impl<T: Float> Normal<T> {
    /// The distribution with this mean and standard deviation.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `std_dev` is negative.
    #[inline]
    pub fn new(mean: T, std_dev: T) -> Result<Self, Error> {
        Ok(Self { mean: check::finite("mean", mean)?, std_dev: check::scale("std_dev", std_dev)? })
    }
}

impl<T: Float> Map<T> for Normal<T> {
    type Base = Normals;
    type Work = T;

    const FEW: usize = 8;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, z: Vector<S, T, N>) -> Vector<S, T, N> {
        z * self.std_dev + self.mean
    }

    #[inline]
    fn map_scalar(&self, z: T) -> Option<T> {
        Some(self.mean + self.std_dev * z)
    }

    fn map_batches(
        &self,
        source: &Source,
        lanes: &mut Lanes,
        position: u64,
        out: &mut [T],
        write: Write,
    ) {
        if source.method != Method::BoxMuller {
            map_in_two_passes(self, source, lanes, position, out, write);
        } else if write == Write::Add
            && self.mean == T::default()
            && self.std_dev > T::nearest(1e-20)
        {
            by_box_muller(source, lanes, position, out, Noise(self.std_dev));
        } else {
            by_box_muller(source, lanes, position, out, (*self, write));
        }
    }
}

sampler!(Normal);

/// Adds normals with a mean of 0, and a standard deviation at which none is 0. Adding the mean
/// would change no bit of those.
#[derive(Clone, Copy)]
struct Noise<T>(T);

impl<T: Float> Emit<T> for Noise<T> {
    #[inline(always)]
    fn emit<S: Simd, const N: usize>(self, z: Vector<S, T, N>, out: &mut [T]) {
        Write::Add.vector(z * self.0, out);
    }
}
