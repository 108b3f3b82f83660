use super::declare::distribution;
use super::standard_gamma::least_shape;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::{exp, exp_m1};
use crate::sequence::Float;
use crate::sequence::extra::SINE;
use crate::simd::{Mask, Vector, power_of_two};

/// Student's t distribution, with density proportional to (1 + x² / df)^(-(df + 1) / 2).
///
/// It is drawn as Box-Muller draws a normal, with another radius and no rejection (Bailey 1994).
///
/// ```
/// use gaussfill::{Generator, StudentT};
///
/// let mut returns = [0.0_f64; 100];
/// Generator::new(1).fill_from(&StudentT::new(4.0)?, &mut returns);
/// assert!(returns.iter().all(|x| x.is_finite()));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct StudentT<T>(Prepared<T, 1, 2>);

impl<T: Float> StudentT<T> {
    /// The distribution with `df` degrees of freedom, which need not be whole. Infinity gives the
    /// standard normal distribution.
    ///
    /// # Errors
    ///
    /// If `df` is NaN, or less than 1e-30 (in `f64`, 1e-300).
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        Prepared::new::<Self>([df]).map(Self)
    }
}

distribution!(StudentT<T>(df: T) -> T);

impl<T: Float> Formula for StudentT<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 2];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([df]: [V; 1], check: &mut Check<V>) {
        check.require("df", df, "at least 1e-30 (in f64, 1e-300)", df.ge(least_shape::<V::Real>()));
    }

    #[inline(always)]
    fn set_up<V: Vector>([df]: [V; 1]) -> [V; 2] {
        // From here on, no sample differs from a normal's by a rounding.
        let df = df.min(power_of_two(60));
        [df, df.constant(1.0) / df]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [df, reciprocal]: [V; 2],
        input::Exponential(e): input::Exponential<V>,
        attempt: &mut A,
    ) -> V {
        let [sin] = attempt.extra(SINE);
        // The squared radius is df (e^2y - 1).
        let y = e * reciprocal;
        let rise = exp_m1(y.min(FAR));
        let near = (rise * df * (rise + 2.0)).sqrt() * sin;
        let far = y.gt(FAR);
        if !far.any() {
            return near;
        }
        // By way of its square root, e^y does not overflow where the other factors would bring it back.
        let root = exp(y * 0.5);
        far.select(root * (df.sqrt() * sin) * root, near)
    }
}

/// Past this y, e^2y - 1 rounds to e^2y.
const FAR: f64 = 20.0;
