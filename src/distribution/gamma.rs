use super::declare::distribution;
use super::standard_gamma::StandardGamma;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::sequence::extra::EXPONENTIAL;
use crate::simd::{Mask, Vector};

/// The gamma distribution, with density proportional to x^(shape - 1) exp(-x / scale).
///
/// It is drawn by the method of Marsaglia and Tsang (2000).
///
/// ```
/// use gaussfill::{Gamma, Generator};
///
/// let mut claims = [0.0_f64; 100];
/// Generator::new(1).fill_from(&Gamma::new(2.5, 400.0)?, &mut claims);
/// assert!(claims.iter().all(|&claim| claim > 0.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Gamma<T>(Prepared<T, 2, 4>);

impl<T: Float> Gamma<T> {
    /// The distribution with mean `shape * scale`. If either is 0, so is every sample.
    ///
    /// # Errors
    ///
    /// If a parameter is negative or not finite.
    #[inline]
    pub fn new(shape: T, scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([shape, scale]).map(Self)
    }
}

distribution!(Gamma<T>(shape: T, scale: T) -> T);

impl<T: Float> Formula for Gamma<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 4];
    type Inputs = input::NormalAndUniform;

    const KIND: Kind = Kind::Rejecting;

    #[inline(always)]
    fn check<V: Vector>([shape, scale]: [V; 2], check: &mut Check<V>) {
        check.not_negative("shape", shape);
        check.not_negative("scale", scale);
    }

    #[inline(always)]
    fn set_up<V: Vector>([shape, scale]: [V; 2]) -> [V; 4] {
        let StandardGamma { d, c, power } = StandardGamma::new(shape);
        [d, c, power, shape.eq(0.0).select(0.0, scale)]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [d, c, power, scale]: [V; 4],
        input::NormalAndUniform(z, u): input::NormalAndUniform<V>,
        attempt: &mut A,
    ) -> V {
        StandardGamma { d, c, power }.sample(scale, z, u, attempt, EXPONENTIAL)
    }
}
