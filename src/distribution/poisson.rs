use super::cast::CountFormula;
use super::count_by_inversion::{LARGE_MEAN, invert};
use super::count_by_rejection::{Hat, MOST_COUNTED, PoissonTerm};
use super::declare::{count, distribution};
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::exp;
use crate::simd::{Mask, Scalar, Vector, power_of_two};

/// The Poisson distribution: the number of events that happen independently, `mean` of them on average.
///
/// ```
/// use gaussfill::{Generator, Poisson};
///
/// let mut photons = [0_u64; 3];
/// Generator::new(1).fill_from(&Poisson::each(&[0.0, 4.0, 1e6])?, &mut photons);
/// assert!(photons[0] == 0 && photons[2].abs_diff(1_000_000) < 10_000);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Poisson(Prepared<f64, 1, 5>);

impl Poisson {
    /// The distribution with this mean.
    ///
    /// # Errors
    ///
    /// If `mean` is not from 0 to 4e15.
    #[inline]
    pub fn new(mean: f64) -> Result<Self, Error> {
        Prepared::on_backend::<Self>([mean]).map(Self)
    }
}

distribution!(Poisson(mean: f64) -> u64);
count!(Poisson);

impl Formula for Poisson {
    type Real = f64;
    type Sample = u64;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 5];
    type Inputs = input::Uniform;

    const KIND: Kind = Kind::Rejecting;
    const MOST_DRAWS_EACH: usize = 4;

    #[inline(always)]
    fn check<V: Vector>([mean]: [V; 1], check: &mut Check<V>) {
        check.require("mean", mean, "from 0 to 4e15", mean.ge(0.0) & mean.le(MOST_COUNTED));
    }

    #[inline(always)]
    fn set_up<V: Vector>([mean]: [V; 1]) -> [V; 5] {
        let (small, one) = (mean.lt(LARGE_MEAN), mean.constant(1.0));
        let of_zero = if small.any() { exp(small.select(-mean, 0.0)) } else { one };
        if small.all() {
            return [mean, of_zero, one, one, one];
        }
        let Hat { a, b, box_scale } = Hat::new(mean.max(LARGE_MEAN), mean.constant(0.0));
        [mean, of_zero, a, b, box_scale]
    }

    #[inline(always)]
    fn sample<V: Vector<Real = f64>, A: Attempt<V>>(
        [mean, of_zero, a, b, box_scale]: [V; 5],
        input::Uniform(u): input::Uniform<V>,
        attempt: &mut A,
    ) -> V {
        let (small, mut count) = (mean.lt(LARGE_MEAN), mean);
        if small.any() {
            let mean = small.select(mean, 0.0);
            count = invert(
                of_zero,
                #[inline(always)]
                |_| mean,
                u,
                A::EXACT,
            );
        }
        if !small.all() {
            let mean = mean.max(LARGE_MEAN);
            let proposal = Hat { a, b, box_scale }.propose(
                (mean.floor(), mean - mean.floor()),
                mean.constant(power_of_two(52) - 1.0),
                #[inline(always)]
                |count, excess| PoissonTerm::new(count, mean, excess).times_mean() / mean,
                u,
                attempt,
            );
            count = small.select(count, proposal);
        }
        count
    }

    #[inline(always)]
    fn surely_zero<V: Vector>([mean]: [V; 1]) -> Option<V::Mask> {
        Some(mean.eq(0.0))
    }
}

impl CountFormula for Poisson {
    /// By Bernstein's inequality, a count exceeds this with a probability under e^-72.
    #[inline]
    fn greatest([mean]: [f64; 1]) -> f64 {
        mean + 12.0 * Scalar::new(mean).sqrt().0 + 48.0
    }
}
