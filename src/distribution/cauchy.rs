use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::{on_side_of, scaled_sin_cos_pi};
use crate::sequence::Float;
use crate::simd::Vector;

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
#[derive(Clone, Copy, PartialEq)]
pub struct Cauchy<T>(Prepared<T, 2, 2>);

impl<T: Float> Cauchy<T> {
    /// The distribution with this median, and quartiles `scale` either side of it.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or `scale` is negative.
    #[inline]
    pub fn new(median: T, scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([median, scale]).map(Self)
    }
}

distribution!(Cauchy<T>(median: T, scale: T) -> T);

impl<T: Float> Formula for Cauchy<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Uniform;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([median, scale]: [V; 2], check: &mut Check<V>) {
        check.finite("median", median);
        check.not_negative("scale", scale);
    }

    #[inline(always)]
    fn set_up<V: Vector>(parameters: [V; 2]) -> [V; 2] {
        parameters
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [median, scale]: [V; 2],
        input::Uniform(u): input::Uniform<V>,
        _: &mut A,
    ) -> V {
        // The quantile, tan(π (u - 1/2)), is in size the cotangent of π times the signed uniform.
        let (sin, cos) = scaled_sin_cos_pi(u);
        on_side_of(cos / sin, u).mul_add(scale, median)
    }
}
