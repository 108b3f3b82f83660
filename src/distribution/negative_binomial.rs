use super::cast::CountFormula;
use super::count_by_rejection::MOST_COUNTED;
use super::declare::{count, distribution};
use super::gamma::Gamma;
use super::poisson::Poisson;
use crate::engine::{
    AnyParameter, Attempt, Check, Formula, Kind, Mode, Parameters, Places, Prepared, Sample,
    Sampling, draw_until_accepted, fill_per_element, input, set_up_on_backend, write_draws,
};
use crate::error::Error;
use crate::sequence::{Sequences, Uses};
use crate::simd::{Scalar, Vector, in_parts};

/// The negative binomial distribution: the number of failures before so many `successes`, in independent
/// trials that each succeed with probability `p`.
///
/// A sample is a Poisson count whose mean is a gamma, so `successes` need not be whole.
///
/// ```
/// use gaussfill::{Generator, NegativeBinomial};
///
/// // Counts with a mean of 90, and ten times the variance of a Poisson's.
/// let mut reads = [0_u64; 100];
/// Generator::new(1).fill_from(&NegativeBinomial::new(10.0, 0.1)?, &mut reads);
/// assert!(reads.iter().sum::<u64>().abs_diff(9000) < 1500);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct NegativeBinomial(Prepared<f64, 2, 4>);

impl NegativeBinomial {
    /// The distribution with mean `successes * (1 - p) / p`.
    ///
    /// # Errors
    ///
    /// If `successes` is negative or not finite, `p` is not above 0 and at most 1, or a count might
    /// pass 4e15.
    #[inline]
    pub fn new(successes: f64, p: f64) -> Result<Self, Error> {
        Prepared::new::<Self>([successes, p]).map(Self)
    }
}

distribution!(NegativeBinomial(successes: f64, p: f64) -> u64);
count!(NegativeBinomial);

/// This gives the gamma. It cannot give the count too, as the gamma has to stay when that is rejected.
impl Formula for NegativeBinomial {
    type Real = f64;
    type Sample = f64;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 4];
    type Inputs = input::NormalAndUniform;

    const KIND: Kind = Kind::Rejecting;

    #[inline(always)]
    fn check<V: Vector>([successes, p]: [V; 2], check: &mut Check<V>) {
        check.not_negative("successes", successes);
        check.require("p", p, "above 0 and at most 1", p.gt(0.0) & p.le(1.0));
        let fits = (greatest_gamma(successes.abs()) * (p.constant(1.0) - p)).le(p * MOST_COUNTED);
        check.require("p", p, "larger, or a count of so many successes might pass 4e15", fits);
    }

    #[inline(always)]
    fn set_up<V: Vector<Real = f64>>([successes, p]: [V; 2]) -> [V; 4] {
        Gamma::<f64>::set_up([successes, (p.constant(1.0) - p) / p])
    }

    #[inline(always)]
    fn sample<V: Vector<Real = f64>, A: Attempt<V>>(
        constants: [V; 4],
        inputs: input::NormalAndUniform<V>,
        attempt: &mut A,
    ) -> V {
        Gamma::<f64>::sample(constants, inputs, attempt)
    }
}

impl CountFormula for NegativeBinomial {
    fn greatest([successes, p]: [f64; 2]) -> f64 {
        Poisson::greatest([greatest_gamma(Scalar::new(successes)).0 * (1.0 - p) / p])
    }
}

/// A gamma of this `shape` and of scale 1 exceeds this with a probability under e^-72, by Chernoff's bound.
#[inline(always)]
fn greatest_gamma<V: Vector>(shape: V) -> V {
    shape + shape.sqrt() * 12.0 + 72.0
}

/// The count's attempts are numbered from here, so it shares no counter bits with its gamma.
const FIRST_ATTEMPT: u32 = 1 << 31;

/// Makes a sampler of the gammas one of their counts too.
macro_rules! counts_of_gammas {
    ($($gammas:ty),*) => {$(
        impl Sampling<u64> for $gammas {
            const USES: Uses = <Self as Sampling<f64>>::USES;

            fn element_count(&self) -> Option<usize> {
                Sampling::<f64>::element_count(self)
            }

            #[inline]
            fn draw_one(&self, sequences: &mut Sequences, element: usize) -> u64 {
                let position = sequences.words.position();
                let mean = MOST_COUNTED.min(self.draw_one(sequences, element));
                let constants = set_up_on_backend::<Poisson>(sequences.recipe.backend, &[mean]);
                u64::of(draw_until_accepted::<Poisson>(sequences, &constants, [0.0], position, FIRST_ATTEMPT))
            }

            #[inline]
            fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [u64], mode: Mode) {
                if out.len() <= Poisson::MOST_DRAWS_EACH {
                    return write_draws(self, sequences, first, out, mode);
                }
                write_counts(self, sequences, first, out, mode);
            }
        }
    )*};
}

counts_of_gammas!(NegativeBinomial, Parameters<'_, NegativeBinomial>);

fn write_counts(
    gammas: &impl Sampling<f64>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [u64],
    mode: Mode,
) {
    in_parts(out, |start, counts, means| {
        // Attempts after number 0 take their inputs from counter bits, so none have to be written.
        let places = Places { first_attempt: FIRST_ATTEMPT, ..Places::next(sequences) };
        gammas.write(sequences, first + start, means, Mode::Overwrite);
        means.iter_mut().for_each(|mean: &mut f64| *mean = mean.min(MOST_COUNTED));
        let means = Parameters::<Poisson>::known_valid(&[AnyParameter::Reals(means)]);
        fill_per_element(sequences, (&means, 0), places, &|_, _, _, _| {}, counts, mode);
    });
}
