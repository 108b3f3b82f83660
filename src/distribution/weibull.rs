use fearless_simd::Simd;

use super::base::Exponentials;
use super::check;
use super::each::{Gathered, gather};
use super::sampler::{Map, sampler};
use crate::error::Error;
use crate::math::{Log, Register, Vector};
use crate::sequence::Float;

/// The Weibull distribution, which has probability exp(-(x / scale)^shape) of exceeding x.
///
/// ```
/// use gaussfill::{Generator, Weibull};
///
/// let lifetime = Weibull::new(1000.0, 1.5)?;
/// let hours: f64 = Generator::new(1).draw(&lifetime);
/// assert!(hours > 0.0);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weibull<T> {
    scale: T,
    /// -1 / (2 shape)
    power: T,
}

impl<T: Float> Weibull<T> {
    /// The distribution with this scale and shape.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, `scale` is negative, or `shape` is not positive or is so
    /// small that its reciprocal overflows.
    #[inline]
    pub fn new(scale: T, shape: T) -> Result<Self, Error> {
        let scale = check::scale("scale", scale)?;
        let power = T::nearest(-0.5) / shape;
        let valid =
            |shape: f64| shape > 0.0 && shape.is_finite() && (power + power).into().is_finite();
        check::require("shape", shape, "positive and finite, with a finite reciprocal", valid)?;
        // A scale of 0 must not meet a power that overflowed.
        Ok(Self { scale, power: if scale == T::default() { scale } else { power } })
    }
}

impl<T: Float> Map<T> for Weibull<T> {
    type Base = Exponentials;
    type Work = T;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, e: Vector<S, T, N>) -> Vector<S, T, N> {
        // No uniform is within e^-46 of an end.
        formula(e, e.like(self.scale), e.like(self.power), -46.0 * self.power.into())
    }

    #[inline(always)]
    fn map_each<S: Simd>(simd: S, maps: &[Self], variates: &mut Gathered<T>) {
        let (scales, powers) = (gather(maps, |map| map.scale), gather(maps, |map| map.power));
        for i in (0..maps.len()).step_by(Register::<S, T>::WIDTH) {
            let load = |values: &Gathered<T>| Register::load(simd, &values[i..]);
            formula(load(variates), load(&scales), load(&powers), f64::INFINITY)
                .store(&mut variates[i..]);
        }
    }
}

/// `scale` * `e`^(-2 `power`), where `power` * ln `e` is at most `bound` in size.
#[inline(always)]
fn formula<S: Simd, T: Float, const N: usize>(
    e: Vector<S, T, N>,
    scale: Vector<S, T, N>,
    power: Vector<S, T, N>,
    bound: f64,
) -> Vector<S, T, N> {
    // By way of its square root, the power does not overflow where the scale would bring it back.
    let root = (Log::of(e, 0).neg_ln() * power).exp_up_to(bound);
    root * scale * root
}

sampler!(Weibull);
