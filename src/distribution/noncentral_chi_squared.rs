use super::declare::distribution;
use super::standard_gamma::StandardGamma;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::sequence::extra::{RADIUS_SINE_COSINE, TWO_EXPONENTIALS};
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
#[derive(Clone, Copy, PartialEq)]
pub struct NoncentralChiSquared<T>(Prepared<T, 2, 5>);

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
}

distribution!(NoncentralChiSquared<T>(df: T, noncentrality: T) -> T);

impl<T: Float> Formula for NoncentralChiSquared<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 5];
    type Inputs = input::NormalAndUniform;

    const KIND: Kind = Kind::Rejecting;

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
    fn sample<V: Vector, A: Attempt<V>>(
        [d, c, power, df, noncentrality]: [V; 5],
        input::NormalAndUniform(z, u): input::NormalAndUniform<V>,
        attempt: &mut A,
    ) -> V {
        let central =
            StandardGamma { d, c, power }.sample(d.constant(2.0), z, u, attempt, TWO_EXPONENTIALS);
        let [radius, sin, cos] = attempt.extra(RADIUS_SINE_COSINE);

        // One degree of freedom can hold all of the noncentrality, as the square of a shifted normal.
        let shifted = radius.mul_add(sin, noncentrality.sqrt());
        let mut rest = shifted * shifted;
        let has_none_to_spare = df.le(1.0);
        if has_none_to_spare.any() {
            // The noncentrality adds two degrees of freedom for each event of a Poisson process. If there
            // is a first event, its two hold what is left of the noncentrality after it.
            let left = noncentrality - attempt.extra(TWO_EXPONENTIALS)[1] * 2.0;
            // With `max(0.0)` in place of `abs`, the compiler takes the root first, which may trap.
            let (shifted, plain) = (radius.mul_add(sin, left.abs().sqrt()), radius * cos);
            let events = left.gt(0.0).select(shifted * shifted + plain * plain, 0.0);
            rest = has_none_to_spare.select(events, rest);
        }
        central + rest
    }
}
