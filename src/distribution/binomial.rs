use super::cast::CountFormula;
use super::count_by_inversion::{LARGE_MEAN, invert};
use super::count_by_rejection::{Hat, MOST_COUNTED, PoissonTerm};
use super::declare::{count, distribution};
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::math::{exp, standard_exponential, stirling_error};
use crate::simd::{Mask, Vector, power_of_two};

/// The binomial distribution: the number of successes in `trials` independent trials, each of which
/// succeeds with probability `p`.
///
/// ```
/// use gaussfill::{Binomial, Generator};
///
/// let mut survivors = [0_u64; 3];
/// Generator::new(1).fill_from(&Binomial::each(&[0, 20, 1000], 0.9)?, &mut survivors);
/// assert!(survivors[0] == 0 && survivors[1] <= 20 && survivors[2] > 800);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Binomial(Prepared<f64, 2, 7>);

impl Binomial {
    /// The distribution with mean `trials * p`.
    ///
    /// # Errors
    ///
    /// If `trials` exceeds 4e15, or `p` is not from 0 to 1.
    #[inline]
    pub fn new(trials: u64, p: f64) -> Result<Self, Error> {
        Prepared::on_backend::<Self>([trials as f64, p]).map(Self)
    }
}

distribution!(Binomial(trials: u64, p: f64) -> u64);
count!(Binomial);

/// It counts the rarer of success and failure, whose probability is the `chance`.
impl Formula for Binomial {
    type Real = f64;
    type Sample = u64;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 7];
    type Inputs = input::Uniform;

    const KIND: Kind = Kind::Rejecting;
    const MOST_DRAWS_EACH: usize = 4;

    #[inline(always)]
    fn check<V: Vector>([trials, p]: [V; 2], check: &mut Check<V>) {
        check.require("trials", trials, "from 0 to 4e15", trials.ge(0.0) & trials.le(MOST_COUNTED));
        check.require("p", p, "from 0 to 1", p.ge(0.0) & p.le(1.0));
    }

    #[inline(always)]
    fn set_up<V: Vector>([trials, p]: [V; 2]) -> [V; 7] {
        let (chance, one) = (rarer(p), p.constant(1.0));
        let mean = trials * chance;
        let small = mean.lt(LARGE_MEAN);
        let (mut of_zero, mut odds) = (one, p.constant(0.0));
        if small.any() {
            // A chance under 2^-200 leaves this probability at exactly 1.
            let per_trial = standard_exponential(chance.max(power_of_two(-200)));
            of_zero = exp(small.select(-trials * per_trial, 0.0));
            odds = small.select(chance / (one - chance), 0.0);
        }
        if small.all() {
            return [trials, p, of_zero, odds, one, one, one];
        }
        let Hat { a, b, box_scale } = Hat::new(mean.max(LARGE_MEAN) * (one - chance), chance);
        [trials, p, of_zero, odds, a, b, box_scale]
    }

    #[inline(always)]
    fn sample<V: Vector<Real = f64>, A: Attempt<V>>(
        constants: [V; 7],
        input::Uniform(u): input::Uniform<V>,
        attempt: &mut A,
    ) -> V {
        let [trials, p, of_zero, odds, a, b, box_scale] = constants;
        let (small, mut count) = ((trials * rarer(p)).lt(LARGE_MEAN), trials);
        if small.any() {
            count = invert(
                of_zero,
                #[inline(always)]
                |k| (trials - k) * odds,
                u,
                A::EXACT,
            );
        }
        if !small.all() {
            let (trials, chance) =
                (small.select(2.0 * LARGE_MEAN, trials), small.select(0.5, rarer(p)));
            let mean = trials * chance;
            let proposal = Hat { a, b, box_scale }.propose(
                (mean.floor(), trials.mul_add(chance, -mean.floor())),
                trials,
                #[inline(always)]
                |count, excess| probability(trials, mean, count, excess),
                u,
                attempt,
            );
            count = small.select(count, proposal);
        }
        p.gt(0.5).select(trials - count, count)
    }

    #[inline(always)]
    fn surely_zero<V: Vector>([trials, p]: [V; 2]) -> Option<V::Mask> {
        Some(trials.eq(0.0) | p.eq(0.0))
    }
}

impl CountFormula for Binomial {
    #[inline]
    fn greatest([trials, _]: [f64; 2]) -> f64 {
        trials
    }
}

#[inline(always)]
fn rarer<V: Vector>(p: V) -> V {
    p.gt(0.5).select(p.constant(1.0) - p, p)
}

/// The probability of `count`, which exceeds the `mean` by `excess`. It is that of two Poisson counts,
/// of the rarer outcome and of the other, given that they add up to the `trials`.
#[inline(always)]
pub(crate) fn probability<V: Vector<Real = f64>>(trials: V, mean: V, count: V, excess: V) -> V {
    let other_mean = trials - mean;
    let rarer = PoissonTerm::new(count, mean, excess);
    let other = PoissonTerm::new(trials - count, other_mean, -excess);
    let drop = rarer.drop + other.drop - stirling_error(trials);
    PoissonTerm { drop, next: rarer.next * other.next * trials }.times_mean() / (mean * other_mean)
}
