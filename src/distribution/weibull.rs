use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::{exp_up_to, neg_ln};
use crate::sequence::Float;
use crate::simd::{Mask, Vector};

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
#[derive(Clone, Copy, PartialEq)]
pub struct Weibull<T>(Prepared<T, 2, 2>);

impl<T: Float> Weibull<T> {
    /// The distribution with this scale and shape.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, `scale` is negative, or `shape` is not positive or is so
    /// small that its reciprocal overflows.
    #[inline]
    pub fn new(scale: T, shape: T) -> Result<Self, Error> {
        Prepared::new::<Self>([scale, shape]).map(Self)
    }
}

distribution!(Weibull<T>(scale: T, shape: T) -> T);

impl<T: Float> Formula for Weibull<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([scale, shape]: [V; 2], check: &mut Check<V>) {
        check.not_negative("scale", scale);
        let valid = Check::has_reciprocal(shape) & shape.is_finite();
        check.require("shape", shape, "positive and finite, with a finite reciprocal", valid);
    }

    #[inline(always)]
    fn set_up<V: Vector>([scale, shape]: [V; 2]) -> [V; 2] {
        // A scale of 0 must not meet a power that overflowed.
        [scale, scale.eq(0.0).select(scale, shape.constant(-0.5) / shape)]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [scale, power]: [V; 2],
        input::Exponential(e): input::Exponential<V>,
        _: &mut A,
    ) -> V {
        // By way of its square root, the power does not overflow where the scale would bring it back.
        // No uniform is within e^-46 of an end.
        let root = exp_up_to(neg_ln(e) * power, power * -46.0);
        root * scale * root
    }
}
