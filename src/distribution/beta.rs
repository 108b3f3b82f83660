use core::fmt::Debug;

use super::standard_gamma::{StandardGamma, least_shape};
use crate::engine::{
    AnyParameter, Check, Each, Formula, Parameter, Prepared, REJECTED, Sampler, Variate, Variates,
};
use crate::error::Error;
use crate::math::{exp, normal_quantile};
use crate::sequence::Float;
use crate::simd::{Mask, Vector};

/// The beta distribution on [0, 1], with density proportional to x^(a - 1) (1 - x)^(b - 1).
///
/// A sample is the share of the first of two gammas in their sum.
///
/// ```
/// use gaussfill::{Beta, Generator};
///
/// let mut shares = [0.0_f32; 100];
/// Generator::new(1).fill_from(&Beta::new(2.0, 5.0)?, &mut shares);
/// assert!(shares.iter().all(|share| (0.0..=1.0).contains(share)));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beta<T>(pub(super) Prepared<T, 2, 6>);

impl<T: Float> Beta<T> {
    /// The distribution with mean `a / (a + b)`.
    ///
    /// # Errors
    ///
    /// If a parameter is not finite, or is less than 1e-30 (in `f64`, 1e-300).
    #[inline]
    pub fn new(a: T, b: T) -> Result<Self, Error> {
        Prepared::new::<Self>([a, b]).map(Self)
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(
        a: impl Into<Parameter<'a, T>>,
        b: impl Into<Parameter<'a, T>>,
    ) -> Result<impl Sampler<T> + Debug + 'a, Error> {
        Each::<Self>::new([AnyParameter::real(a), AnyParameter::real(b)])
    }
}

impl<T: Float> Formula for Beta<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 6];

    const VARIATE: Variate = Variate::NormalAndUniform;
    const REJECTS: bool = true;

    #[inline(always)]
    fn check<V: Vector>([a, b]: [V; 2], check: &mut Check<V>) {
        for (name, shape) in [("a", a), ("b", b)] {
            let valid = shape.ge(least_shape::<V::Real>()) & shape.is_finite();
            check.require(name, shape, "finite and at least 1e-30 (in f64, 1e-300)", valid);
        }
    }

    #[inline(always)]
    fn set_up<V: Vector>([a, b]: [V; 2]) -> [V; 6] {
        let (a, b) = (StandardGamma::new(a), StandardGamma::new(b));
        [a.d, a.c, a.power, b.d, b.c, b.power]
    }

    #[inline(always)]
    fn sample<V: Vector>(
        [a_d, a_c, a_power, b_d, b_c, b_power]: [V; 6],
        variates: Variates<V>,
    ) -> V {
        let a = StandardGamma { d: a_d, c: a_c, power: a_power };
        let b = StandardGamma { d: b_d, c: b_c, power: b_power };
        let [uniform, for_normal] = variates.extra_uniforms(2);
        let (x, x_accepted) = a.propose(variates.normal, variates.uniform, variates.thorough);
        let (y, y_accepted) = b.propose(normal_quantile(for_normal), uniform, variates.thorough);
        // Halves keep the sum finite.
        let (mut x, mut y) = (x * 0.5, y * 0.5);
        if (a.is_raised() | b.is_raised()).any() {
            // Both factors may underflow, so only their ratio is applied, to the gamma that it shrinks.
            let [for_a, for_b] = variates.extra_uniforms(1);
            let exponent = (a.half_exponent(for_a) - b.half_exponent(for_b)) * 2.0;
            let (ratio, shrinks_x) = (exp(-exponent.abs()), exponent.lt(0.0));
            (x, y) = (shrinks_x.select(x * ratio, x), shrinks_x.select(y, y * ratio));
        }
        // The lesser share is the accurate one.
        let share = x.min(y) / (x + y);
        (x_accepted & y_accepted).select(x.lt(y).select(share, x.constant(1.0) - share), REJECTED)
    }
}
