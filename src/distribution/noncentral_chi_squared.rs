use core::fmt::Debug;

use super::standard_gamma::StandardGamma;
use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::math::{sin_cos_pi, standard_exponential};
use crate::sequence::Float;
use crate::simd::{Mask, Vector};

/// The noncentral chi-squared distribution: for a whole `df`, the sum of that many squared normals,
/// whose squared means add up to `noncentrality`. It is the exact step of a Cox-Ingersoll-Ross process.
///
/// ```
/// use gaussfill::{Generator, NoncentralChiSquared};
///
/// let mut rates = [0.5_f64, 2.0, 30.0];
/// let before = rates;
/// Generator::new(1).fill_from(&NoncentralChiSquared::each(1.5, &before)?, &mut rates);
/// assert!(rates.iter().all(|&rate| rate > 0.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoncentralChiSquared<T>(pub(super) Prepared<T, 2, 5>);

impl<T: Float> NoncentralChiSquared<T> {
    /// The distribution with mean `df + noncentrality`.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, `df` is not positive, or `noncentrality` is negative.
    #[inline]
    pub fn new(df: T, noncentrality: T) -> Result<Self, Error> {
        Prepared::new::<Self>([df, noncentrality]).map(Self)
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        df: impl Into<Parameter<'a, T>>,
        noncentrality: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(df), AnyParameter::real(noncentrality)])
    }
}

impl<T: Float> Formula for NoncentralChiSquared<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 5];

    const VARIATE: Variate = Variate::NormalAndUniform;
    const REJECTS: bool = true;

    #[inline(always)]
    fn check<V: Vector>([df, noncentrality]: [V; 2], check: &mut Check<V>) {
        check.positive("df", df);
        check.not_negative("noncentrality", noncentrality);
    }

    #[inline(always)]
    fn set_up<V: Vector>([df, noncentrality]: [V; 2]) -> [V; 5] {
        let central_df = df.gt(1.0).select(df - 1.0, df);
        let StandardGamma { d, c, power } = StandardGamma::new(central_df * 0.5);
        [d, c, power, df, noncentrality]
    }

    #[inline(always)]
    fn sample<V: Vector>([d, c, power, df, noncentrality]: [V; 5], variates: Variates<V>) -> V {
        let central = StandardGamma { d, c, power }.sample(d.constant(2.0), &variates);
        // Two more normals, by Box-Muller.
        let [for_radius, for_angle] = variates.extra_uniforms(2);
        let (radius, (sin, cos)) =
            ((standard_exponential(for_radius) * 2.0).sqrt(), sin_cos_pi(for_angle));

        // One degree of freedom can hold all of the noncentrality, as the square of a shifted normal.
        let shifted = radius.mul_add(sin, noncentrality.sqrt());
        let mut rest = shifted * shifted;
        let has_none_to_spare = df.le(1.0);
        if has_none_to_spare.any() {
            // The noncentrality adds two degrees of freedom for each event of a Poisson process. If there
            // is a first event, its two hold what is left of the noncentrality after it.
            let left = noncentrality - standard_exponential(variates.extra_uniforms(1)[1]) * 2.0;
            // With `max(0.0)` in place of `abs`, the compiler takes the root first, which may trap.
            let (shifted, plain) = (radius.mul_add(sin, left.abs().sqrt()), radius * cos);
            let events = left.gt(0.0).select(shifted * shifted + plain * plain, 0.0);
            rest = has_none_to_spare.select(events, rest);
        }
        central + rest
    }
}
