//! Bayesian probit regression by Gibbs sampling (Albert and Chib 1993). An outcome is true when a hidden
//! normal, whose mean is linear in the predictors, is positive. Each coefficient's prior is standard normal.

mod support;

use std::array::from_fn;

use gaussfill::{Error, Generator, TruncatedNormal};
use support::dot;

const PREDICTORS: usize = 4;
const CASES: usize = 1000;
const SWEEPS: usize = 1500;
const BURN_IN: usize = 100;
const TRUTH: Coefficients = [0.3, 1.0, -0.6, 0.0];

type Coefficients = [f64; PREDICTORS];

struct Model {
    /// Each predictor's values, negated where the outcome is false. So every hidden normal is positive.
    columns: [Vec<f64>; PREDICTORS],
    /// The inverse covariance of the coefficients, given the hidden normals.
    precision: [Coefficients; PREDICTORS],
}

impl Model {
    fn new(cases: &[(Coefficients, bool)]) -> Self {
        let columns: [Vec<f64>; PREDICTORS] = from_fn(|j| {
            cases.iter().map(|&(x, outcome)| if outcome { x[j] } else { -x[j] }).collect()
        });
        let precision = from_fn(|j| from_fn(|k| dot(&columns[j], &columns[k]) + f64::from(j == k)));
        Self { columns, precision }
    }

    /// Cases with an intercept and normal predictors, whose outcomes follow `TRUTH`.
    fn simulated() -> Self {
        let mut rng = Generator::new(7);
        Self::new(&Vec::from_iter((0..CASES).map(|_| {
            let x: Coefficients = from_fn(|j| if j == 0 { 1.0 } else { rng.normal() });
            (x, dot(&x, &TRUTH) + rng.normal() > 0.0)
        })))
    }

    fn predict(&self, coefficients: Coefficients, means: &mut [f64]) {
        let columns = self.columns.each_ref().map(|column| &column[..means.len()]);
        for (i, mean) in means.iter_mut().enumerate() {
            *mean = columns.iter().zip(coefficients).map(|(column, c)| column[i] * c).sum();
        }
    }

    /// Draws each coefficient in turn, given the others and the hidden normals.
    fn update(&self, coefficients: &mut Coefficients, hidden: &[f64], normals: Coefficients) {
        for (j, precision) in self.precision.iter().enumerate() {
            let pull = dot(&self.columns[j], hidden) - dot(precision, coefficients);
            coefficients[j] += pull / precision[j] + normals[j] / precision[j].sqrt();
        }
    }
}

/// The coefficients after each sweep.
fn sample(model: &Model, rng: &mut Generator) -> Result<Vec<Coefficients>, Error> {
    let (mut means, mut hidden) = (vec![0.0; CASES], vec![0.0; CASES]);
    let (mut coefficients, mut chain) = ([0.0; PREDICTORS], Vec::new());
    for _ in 0..SWEEPS {
        model.predict(coefficients, &mut means);
        rng.fill_from(&TruncatedNormal::each(&means[..], 1.0, 0.0, f64::INFINITY)?, &mut hidden);
        model.update(&mut coefficients, &hidden, from_fn(|_| rng.normal()));
        chain.push(coefficients);
    }
    Ok(chain)
}

fn posterior_mean(chain: &[Coefficients]) -> Coefficients {
    from_fn(|j| {
        chain[BURN_IN..].iter().map(|draw| draw[j]).sum::<f64>() / (SWEEPS - BURN_IN) as f64
    })
}

fn main() {
    let model = Model::simulated();
    println!("true values {TRUTH:.5?}");
    support::race(
        || posterior_mean(&sample(&model, &mut Generator::new(1)).unwrap()),
        || posterior_mean(&twin::sample(&model)),
    );
}

/// Where each predictor marks a group, the group's chance of a true outcome has a uniform prior, and so a
/// beta posterior.
#[test]
fn groups_have_beta_posteriors() {
    let (size, successes) = (CASES / PREDICTORS, [25, 100, 150, 200]);
    let case = |group, i| (from_fn(|j| f64::from(j == group)), i < successes[group]);
    let model = Model::new(&Vec::from_iter((0..CASES).map(|i| case(i / size, i % size))));
    for chain in [sample(&model, &mut Generator::new(1)).unwrap(), twin::sample(&model)] {
        for (group, successes) in successes.into_iter().enumerate() {
            let mean = (successes + 1) as f64 / (size + 2) as f64;
            let variance = mean * (1.0 - mean) / (size + 3) as f64;
            // The means of runs of sweeps are nearly independent, which sweeps are not.
            let moment = |power| {
                support::Estimate::of(chain[BURN_IN..].chunks(35).map(|run| {
                    let deviations = run.iter().map(|draw| support::phi(draw[group]) - mean);
                    deviations.map(|x| x.powi(power)).sum::<f64>() / run.len() as f64
                }))
            };
            for (moment, exact) in [(moment(1), 0.0), (moment(2), variance)] {
                assert!(
                    (moment.mean() - exact).abs() < 4.0 * moment.standard_error(),
                    "{moment:?}"
                );
            }
        }
    }
}

/// The same job on `rand_distr`, with Robert's sampler for the hidden normals.
mod twin {
    use peers::{Xoshiro, Ziggurat};
    use rand_distr::{Distribution, StandardNormal};

    use super::*;

    pub fn sample(model: &Model) -> Vec<Coefficients> {
        let mut rng = Xoshiro::new(1);
        let (mut means, mut hidden) = (vec![0.0; CASES], vec![0.0; CASES]);
        let mut coefficients = [0.0; PREDICTORS];
        Vec::from_iter((0..SWEEPS).map(|_| {
            model.predict(coefficients, &mut means);
            f64::fill_positive(&mut rng, &means, &mut hidden);
            model.update(&mut coefficients, &hidden, from_fn(|_| StandardNormal.sample(&mut rng)));
            coefficients
        }))
    }
}
