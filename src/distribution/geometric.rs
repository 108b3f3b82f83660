use super::cast::CountFormula;
use super::declare::{count, distribution};
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::standard_exponential;
use crate::simd::{Mask, Vector};

/// The geometric distribution: the number of failures before the first success, in independent trials
/// that each succeed with probability `p`.
///
/// ```
/// use gaussfill::{Generator, Geometric};
///
/// let mut misses = [0_u64; 2];
/// Generator::new(1).fill_from(&Geometric::each(&[1.0, 1e-9])?, &mut misses);
/// assert!(misses[0] == 0 && misses[1] > 1000);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Geometric(Prepared<f64, 1, 1>);

impl Geometric {
    /// The distribution with mean `(1 - p) / p`.
    ///
    /// # Errors
    ///
    /// If `p` is not from 2e-14 to 1. That keeps every count below 4e15.
    #[inline]
    pub fn new(p: f64) -> Result<Self, Error> {
        Prepared::on_backend::<Self>([p]).map(Self)
    }
}

distribution!(Geometric(p: f64) -> u64);
count!(Geometric);

/// A count is the whole part of an exponential whose rate is -ln(1 - p).
impl Formula for Geometric {
    type Real = f64;
    type Sample = u64;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 1];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Plain;

    #[inline(always)]
    fn check<V: Vector>([p]: [V; 1], check: &mut Check<V>) {
        check.require("p", p, "from 2e-14 to 1", p.ge(2e-14) & p.le(1.0));
    }

    #[inline(always)]
    fn set_up<V: Vector>([p]: [V; 1]) -> [V; 1] {
        let may_fail = p.lt(1.0);
        [may_fail.select(p.constant(1.0) / standard_exponential(may_fail.select(p, 0.5)), 0.0)]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [scale]: [V; 1],
        input::Exponential(e): input::Exponential<V>,
        _: &mut A,
    ) -> V {
        (e * scale).floor()
    }
}

impl CountFormula for Geometric {
    /// No standard exponential reaches 46, and the rate exceeds `p`.
    fn greatest([p]: [f64; 1]) -> f64 {
        46.0 / p
    }
}
