//! Prices a five-year bond under the Cox-Ingersoll-Ross model of the interest rate, by exact monthly
//! steps: each rate is a multiple of a noncentral chi-squared whose noncentrality follows the last rate.

mod support;

use gaussfill::{Error, Generator, NoncentralChiSquared, transform};
use support::Estimate;

const FIRST_RATE: f64 = 0.03;
const MEAN_RATE: f64 = 0.04;
const REVERSION: f64 = 0.5;
const VOLATILITY: f64 = 0.15;
const YEARS: f64 = 5.0;
const STEPS: usize = 60;
const BATCHES: usize = 32;
/// Paths that step together. Their buffers stay in the first cache.
const BATCH: usize = 1024;

const STEP: f64 = YEARS / STEPS as f64;
const DF: f64 = 4.0 * REVERSION * MEAN_RATE / (VOLATILITY * VOLATILITY);

/// What is left of a rate after one step, and the rate for which the chi-squared is 1.
fn decay_and_unit() -> (f64, f64) {
    let decay = (-REVERSION * STEP).exp();
    (decay, VOLATILITY * VOLATILITY * (1.0 - decay) / (4.0 * REVERSION))
}

fn price(rng: &mut Generator) -> Result<Estimate, Error> {
    let (decay, unit) = decay_and_unit();
    let mut estimate = Estimate::default();
    for _ in 0..BATCHES {
        // Rates are counted in units. Their integral is by the trapezoid rule.
        let (mut rates, mut sums) = ([FIRST_RATE / unit; BATCH], [0.0; BATCH]);
        let mut noncentralities = [0.0; BATCH];
        for _ in 0..STEPS {
            for i in 0..BATCH {
                sums[i] += rates[i];
                noncentralities[i] = decay * rates[i];
            }
            rng.fill_from(&NoncentralChiSquared::each(DF, &noncentralities[..])?, &mut rates);
        }
        let mut discounts: [f64; BATCH] =
            std::array::from_fn(|i| -integral(sums[i], rates[i], unit));
        transform::exp(&mut discounts);
        estimate = estimate.merge(Estimate::of(discounts));
    }
    Ok(estimate)
}

/// The trapezoid rule, from the sum of all rates but the last.
fn integral(sum: f64, last: f64, unit: f64) -> f64 {
    STEP * (unit * (sum + last / 2.0) - FIRST_RATE / 2.0)
}

fn closed_form() -> f64 {
    let h = REVERSION.hypot(2.0_f64.sqrt() * VOLATILITY);
    let growth = (h * YEARS).exp_m1();
    let denominator = 2.0 * h + (REVERSION + h) * growth;
    let base = 2.0 * h * ((REVERSION + h) * YEARS / 2.0).exp() / denominator;
    base.powf(DF / 2.0) * (-2.0 * growth * FIRST_RATE / denominator).exp()
}

fn main() {
    println!("exact       {:.5}", closed_form());
    support::race(|| price(&mut Generator::new(1)).unwrap(), twin::price);
}

#[test]
fn the_price_is_the_closed_form() {
    for price in [price(&mut Generator::new(1)).unwrap(), twin::price()] {
        assert!(price.confirms(closed_form()), "{price:?}");
    }
}

/// The same job on `rand_distr`, which has no noncentral chi-squared. That is a shifted normal's square,
/// and a chi-squared with one degree of freedom fewer.
mod twin {
    use peers::{Xoshiro, Ziggurat};
    use rand_distr::Gamma;

    use super::*;

    pub fn price() -> Estimate {
        let (decay, unit) = decay_and_unit();
        let rest = Gamma::new((DF - 1.0) / 2.0, 2.0).unwrap();
        let mut rng = Xoshiro::new(1);
        let mut estimate = Estimate::default();
        for _ in 0..BATCHES {
            let (mut rates, mut sums) = ([FIRST_RATE / unit; BATCH], [0.0; BATCH]);
            let (mut rests, mut normals) = ([0.0; BATCH], [0.0; BATCH]);
            for _ in 0..STEPS {
                rng.fill_gamma(rest, &mut rests);
                f64::fill_normal(&mut rng, &mut normals);
                for i in 0..BATCH {
                    sums[i] += rates[i];
                    rates[i] = (normals[i] + (decay * rates[i]).sqrt()).powi(2) + rests[i];
                }
            }
            let discounts = (0..BATCH).map(|i| (-integral(sums[i], rates[i], unit)).exp());
            estimate = estimate.merge(Estimate::of(discounts));
        }
        estimate
    }
}
