//! A permutation test of whether a response grows with a dose.
//!
//! If it does not, every pairing of the doses with the responses is as likely as the one that was seen. The
//! p-value is the share of random pairings whose correlation is at least as high.

mod support;

use gaussfill::Generator;
use support::{Estimate, dot};

const CASES: usize = 1000;
const SHUFFLES: usize = 10_000;

struct Trial {
    doses: Vec<f64>,
    responses: Vec<f64>,
}

impl Trial {
    /// Normal doses, which have a slight effect.
    fn simulated() -> Self {
        let mut rng = Generator::new(7);
        let doses = rng.normal_vec(CASES);
        let responses = doses.iter().map(|dose| 0.01 * dose + rng.normal()).collect();
        Self { doses, responses }
    }

    /// A shuffle changes no mean or variance, so the dot product ranks pairings as the correlation does.
    fn p_value(&self, shuffles: usize, mut shuffle: impl FnMut(&mut [f64])) -> Estimate {
        let (seen, mut responses) = (dot(&self.doses, &self.responses), self.responses.clone());
        Estimate::of((0..shuffles).map(|_| {
            shuffle(&mut responses);
            f64::from(dot(&self.doses, &responses) >= seen)
        }))
    }
}

fn p_value(trial: &Trial, shuffles: usize) -> Estimate {
    let mut rng = Generator::new(1);
    trial.p_value(shuffles, |responses| rng.shuffle(responses))
}

fn main() {
    let trial = Trial::simulated();
    support::race(|| p_value(&trial, SHUFFLES), || twin::p_value(&trial, SHUFFLES));
}

/// Where doses and responses are 0 or 1, this is Fisher's exact test.
#[test]
fn the_p_value_of_a_two_by_two_table_is_fishers() {
    use statrs::distribution::{DiscreteCDF, Hypergeometric};

    let ones =
        |cases: std::ops::Range<u64>| (0..100).map(|i| f64::from(cases.contains(&i))).collect();
    // Of 100 cases, 40 have the dose, 30 respond, and 14 do both.
    let trial = Trial { doses: ones(0..40), responses: ones(26..56) };
    let exact = Hypergeometric::new(100, 40, 30).unwrap().sf(13);
    for p_value in [p_value, twin::p_value].map(|p_value| p_value(&trial, 200_000)) {
        assert!(p_value.confirms(exact), "{p_value:?} against {exact}");
    }
}

/// The same job on `rand`'s shuffle.
mod twin {
    use peers::Xoshiro;

    use super::*;

    pub fn p_value(trial: &Trial, shuffles: usize) -> Estimate {
        let mut rng = Xoshiro::new(1);
        trial.p_value(shuffles, |responses| rng.shuffle(responses))
    }
}
