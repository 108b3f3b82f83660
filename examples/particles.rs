//! Tracks a hidden state through noisy readings, by a particle filter (Gordon, Salmond and Smith 1993).
//!
//! At each step the particles move at random, and are weighted by how well they explain the reading. Each
//! particle of the next step then chooses its ancestor by those weights, which is multinomial resampling.

mod support;

use gaussfill::{Categorical, Error, Generator, Normal, transform};

/// The share of the state that is left after a step. The state starts at 0.
const PERSISTENCE: f64 = 0.9;
const STEP_STD_DEV: f64 = 0.5;
const READING_STD_DEV: f64 = 1.0;
const STEPS: usize = 50;
const PARTICLES: usize = 5000;

fn simulated_readings() -> Vec<f64> {
    let (mut rng, mut state) = (Generator::new(7), 0.0);
    Vec::from_iter((0..STEPS).map(|_| {
        state = PERSISTENCE * state + STEP_STD_DEV * rng.normal();
        state + READING_STD_DEV * rng.normal()
    }))
}

/// The logarithm of a reading's density, over the greatest that it can be.
fn log_weight(state: f64, reading: f64) -> f64 {
    -0.5 * ((reading - state) / READING_STD_DEV).powi(2)
}

/// The logarithm of a reading's density, given the readings before it.
fn log_density(weights: &[f64]) -> f64 {
    let mean = weights.iter().sum::<f64>() / PARTICLES as f64;
    (mean / (READING_STD_DEV * std::f64::consts::TAU.sqrt())).ln()
}

/// An estimate of the logarithm of the readings' likelihood.
fn filter(readings: &[f64], rng: &mut Generator) -> Result<f64, Error> {
    let (mut states, mut moved) = (vec![0.0; PARTICLES], vec![0.0; PARTICLES]);
    let (mut weights, mut ancestors) = (vec![0.0; PARTICLES], vec![0; PARTICLES]);
    let (noise, mut log_likelihood) = (Normal::new(0.0, STEP_STD_DEV)?, 0.0);
    for &reading in readings {
        moved.iter_mut().zip(&ancestors).for_each(|(x, &i)| *x = PERSISTENCE * states[i]);
        rng.add_noise(&noise, &mut moved);
        std::mem::swap(&mut states, &mut moved);

        weights.iter_mut().zip(&states).for_each(|(w, &x)| *w = log_weight(x, reading));
        transform::exp(&mut weights);
        log_likelihood += log_density(&weights);
        rng.fill_from(&Categorical::new(&weights)?, &mut ancestors);
    }
    Ok(log_likelihood)
}

/// The model is linear and normal, so Kalman's filter has the exact answer.
fn kalman(readings: &[f64]) -> f64 {
    let (mut mean, mut variance, mut log_likelihood) = (0.0, 0.0, 0.0);
    for reading in readings {
        mean *= PERSISTENCE;
        variance = PERSISTENCE.powi(2) * variance + STEP_STD_DEV.powi(2);
        let (surprise, spread) = (reading - mean, variance + READING_STD_DEV.powi(2));
        log_likelihood -= 0.5 * (surprise.powi(2) / spread + (std::f64::consts::TAU * spread).ln());
        mean += variance / spread * surprise;
        variance *= 1.0 - variance / spread;
    }
    log_likelihood
}

fn main() {
    let readings = simulated_readings();
    println!("exact       {:.5}", kalman(&readings));
    support::race(
        || filter(&readings, &mut Generator::new(1)).unwrap(),
        || twin::filter(&readings, 1),
    );
}

/// A particle filter's estimate of the likelihood has no bias, though that of its logarithm has.
#[test]
fn the_likelihood_is_kalmans() {
    let readings = simulated_readings();
    let ours = |readings: &[f64], seed| filter(readings, &mut Generator::new(seed)).unwrap();
    for filter in [ours, twin::filter] {
        let ratios = (0..200).map(|seed| (filter(&readings, seed) - kalman(&readings)).exp());
        let ratio = support::Estimate::of(ratios);
        assert!(ratio.confirms(1.0), "{ratio:?}");
    }
}

/// The same job on `rand_distr`, whose alias table is quicker here than `rand`'s `WeightedIndex`.
mod twin {
    use peers::{Xoshiro, Ziggurat};

    use super::*;

    pub fn filter(readings: &[f64], seed: u64) -> f64 {
        let (mut states, mut moved) = (vec![0.0; PARTICLES], vec![0.0; PARTICLES]);
        let mut ancestors = vec![0; PARTICLES];
        let (mut rng, mut log_likelihood) = (Xoshiro::new(seed), 0.0);
        for &reading in readings {
            f64::fill_normal(&mut rng, &mut moved);
            for (x, &i) in moved.iter_mut().zip(&ancestors) {
                *x = PERSISTENCE * states[i] + STEP_STD_DEV * *x;
            }
            std::mem::swap(&mut states, &mut moved);

            let weights = Vec::from_iter(states.iter().map(|&x| log_weight(x, reading).exp()));
            log_likelihood += log_density(&weights);
            rng.fill_by_aliases(weights, &mut ancestors);
        }
        log_likelihood
    }
}
