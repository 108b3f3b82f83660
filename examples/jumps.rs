//! Prices a ratchet option under Merton's jumps. After a year, it pays the sum of the monthly gains of a
//! share, leaving out the months of losses.
//!
//! The price has the same digits on any number of threads: each batch of paths has a substream, and the
//! batches are summed in order.

mod support;

use gaussfill::{Error, Generator, Normal, Poisson, transform};
use rayon::prelude::*;
use support::Estimate;

const RATE: f64 = 0.03;
const VOLATILITY: f64 = 0.2;
const JUMPS_A_YEAR: f64 = 0.6;
/// Of the logarithm of the factor by which the share jumps.
const JUMP_MEAN: f64 = -0.05;
const JUMP_STD_DEV: f64 = 0.25;
const MONTHS: usize = 12;
const BATCHES: u64 = 200;
const BATCH: usize = 1024;

const STEP: f64 = 1.0 / MONTHS as f64;

/// The mean and the standard deviation of the logarithm's change in a month without jumps.
fn diffusion() -> (f64, f64) {
    let mean_jump = (JUMP_MEAN + JUMP_STD_DEV * JUMP_STD_DEV / 2.0).exp_m1();
    let drift = RATE - VOLATILITY * VOLATILITY / 2.0 - JUMPS_A_YEAR * mean_jump;
    (drift * STEP, VOLATILITY * STEP.sqrt())
}

/// The sum of `count` jumps, from one standard normal.
fn jumps(count: f64, normal: f64) -> f64 {
    count * JUMP_MEAN + count.sqrt() * JUMP_STD_DEV * normal
}

fn batch(rng: &mut Generator) -> Result<Estimate, Error> {
    let (drift, std_dev) = diffusion();
    let (diffusion, arrivals) = (Normal::new(drift, std_dev)?, Poisson::new(JUMPS_A_YEAR * STEP)?);
    let (mut returns, mut counts, mut gains) = ([0.0; BATCH], [0; BATCH], [0.0; BATCH]);
    let mut jumpers = [0; BATCH];
    for _ in 0..MONTHS {
        rng.fill_from(&diffusion, &mut returns);
        rng.fill_from(&arrivals, &mut counts);
        // Listing the paths that jump takes no branch, which the CPU would guess wrong for each.
        let mut found = 0;
        for (path, &count) in counts.iter().enumerate() {
            jumpers[found] = path;
            found += usize::from(count > 0);
        }
        for &path in &jumpers[..found] {
            returns[path] += jumps(counts[path] as f64, rng.normal());
        }
        transform::exp(&mut returns);
        gains.iter_mut().zip(&returns).for_each(|(gain, growth)| *gain += (growth - 1.0).max(0.0));
    }
    Ok(discounted(&gains))
}

fn discounted(gains: &[f64]) -> Estimate {
    let discount = (-RATE).exp();
    Estimate::of(gains.iter().map(|gain| discount * gain))
}

fn price() -> Result<Estimate, Error> {
    let root = Generator::new(1);
    // A parallel sum would round differently for each number of threads.
    let batches: Result<Vec<_>, _> =
        (0..BATCHES).into_par_iter().map(|id| batch(&mut root.substream(id))).collect();
    Ok(batches?.into_iter().fold(Estimate::default(), Estimate::merge))
}

/// Merton's series: given the number of jumps, a month's gain is an ordinary call.
fn closed_form() -> f64 {
    let ((drift, std_dev), mean_count) = (diffusion(), JUMPS_A_YEAR * STEP);
    let (mut probability, mut month) = ((-mean_count).exp(), 0.0);
    for count in (0..20).map(f64::from) {
        let variance = std_dev * std_dev + count * JUMP_STD_DEV * JUMP_STD_DEV;
        month += probability * support::call(drift + count * JUMP_MEAN, variance, 1.0);
        probability *= mean_count / (count + 1.0);
    }
    (-RATE).exp() * MONTHS as f64 * month
}

fn on_threads<R: Send>(count: usize, job: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap().install(job)
}

fn main() {
    println!("exact       {:.5}", closed_form());
    on_threads(1, || support::race(|| price().unwrap(), twin::price));
}

#[test]
fn the_price_is_mertons_on_any_number_of_threads() {
    let ours = on_threads(1, price).unwrap();
    assert_eq!([2, 5].map(|count| on_threads(count, price).unwrap()), [ours; 2]);
    for price in [ours, twin::price()] {
        assert!(price.confirms(closed_form()), "{price:?}");
    }
}

/// The same job on `rand_distr`.
mod twin {
    use peers::{Xoshiro, Ziggurat};
    use rand_distr::{Distribution, Poisson, StandardNormal};

    use super::*;

    fn batch(id: u64) -> Estimate {
        let ((drift, std_dev), arrivals) =
            (diffusion(), Poisson::new(JUMPS_A_YEAR * STEP).unwrap());
        let mut rng = Xoshiro::new(id);
        let (mut normals, mut returns, mut gains) = ([0.0; BATCH], [0.0; BATCH], [0.0; BATCH]);
        for _ in 0..MONTHS {
            f64::fill_normal(&mut rng, &mut normals);
            let normals = &normals;
            peers::fill!(rng, &mut returns, |rng, i| {
                let (x, count) = (drift + std_dev * normals[i], arrivals.sample(rng));
                if count > 0.0 { x + jumps(count, StandardNormal.sample(rng)) } else { x }
            });
            gains.iter_mut().zip(&returns).for_each(|(gain, x)| *gain += (x.exp() - 1.0).max(0.0));
        }
        discounted(&gains)
    }

    pub fn price() -> Estimate {
        let batches: Vec<_> = (0..BATCHES).into_par_iter().map(batch).collect();
        batches.into_iter().fold(Estimate::default(), Estimate::merge)
    }
}
