use core::fmt::Debug;

use super::standard_gamma::StandardGamma;
use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::sequence::Float;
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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gamma<T>(pub(super) Prepared<T, 2, 4>);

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

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        shape: impl Into<Parameter<'a, T>>,
        scale: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(shape), AnyParameter::real(scale)])
    }
}

impl<T: Float> Formula for Gamma<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 4];

    const VARIATE: Variate = Variate::NormalAndUniform;
    const REJECTS: bool = true;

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
    fn sample<V: Vector>([d, c, power, scale]: [V; 4], variates: Variates<V>) -> V {
        StandardGamma { d, c, power }.sample(scale, &variates)
    }
}
