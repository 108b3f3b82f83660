use super::declare::distribution;
use super::standard_gamma::{StandardGamma, least_shape};
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, REJECTED, input};
use crate::error::Error;
use crate::math::exp;
use crate::sequence::Float;
use crate::sequence::extra::{TWO_EXPONENTIALS, UNIFORM_AND_NORMAL};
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
#[derive(Clone, Copy, PartialEq)]
pub struct Beta<T>(Prepared<T, 2, 6>);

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
}

distribution!(Beta<T>(a: T, b: T) -> T);

impl<T: Float> Formula for Beta<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 6];
    type Inputs = input::NormalAndUniform;

    const KIND: Kind = Kind::Rejecting;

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
    fn sample<V: Vector, A: Attempt<V>>(
        [a_d, a_c, a_power, b_d, b_c, b_power]: [V; 6],
        input::NormalAndUniform(z, u): input::NormalAndUniform<V>,
        attempt: &mut A,
    ) -> V {
        let a = StandardGamma { d: a_d, c: a_c, power: a_power };
        let b = StandardGamma { d: b_d, c: b_c, power: b_power };
        let [other_u, other_z] = attempt.extra(UNIFORM_AND_NORMAL);
        let (x, x_accepted) = a.propose(z, u, A::EXACT);
        let (y, y_accepted) = b.propose(other_z, other_u, A::EXACT);
        // Halves keep the sum finite.
        let (mut x, mut y) = (x * 0.5, y * 0.5);
        if (a.is_raised() | b.is_raised()).any() {
            // Both factors may underflow, so only their ratio is applied, to the gamma that it shrinks.
            let [for_a, for_b] = attempt.extra(TWO_EXPONENTIALS);
            let exponent = (for_a * a.power - for_b * b.power) * 2.0;
            let (ratio, shrinks_x) = (exp(-exponent.abs()), exponent.lt(0.0));
            (x, y) = (shrinks_x.select(x * ratio, x), shrinks_x.select(y, y * ratio));
        }
        // The lesser share is the accurate one.
        let share = x.min(y) / (x + y);
        (x_accepted & y_accepted).select(x.lt(y).select(share, x.constant(1.0) - share), REJECTED)
    }
}
