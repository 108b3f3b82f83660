//! Prices a European call from daily paths, in parallel, with the same digits for any number of
//! threads: each batch of paths has a substream, and the batches are summed in order.

mod support;

use gaussfill::Generator;
use rand::SeedableRng;
use rand_distr::{Distribution, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;
use support::{Estimate, phi, timed};

const SPOT: f64 = 100.0;
const STRIKE: f64 = 105.0;
const RATE: f64 = 0.03;
const VOLATILITY: f64 = 0.2;
/// The option runs for a year.
const DAYS: usize = 252;
const BATCHES: u64 = 400;
const PATHS_IN_A_BATCH: usize = 1000;

fn black_scholes() -> f64 {
    let d = ((SPOT / STRIKE).ln() + RATE) / VOLATILITY + VOLATILITY / 2.0;
    SPOT * phi(d) - STRIKE * (-RATE).exp() * phi(d - VOLATILITY)
}

fn discounted_payoff(shocks: &[f64; DAYS]) -> f64 {
    // Twelve sums side by side, because one would be slower than drawing the shocks.
    let add = |sums: [f64; 12], days: &[f64; 12]| std::array::from_fn(|i| sums[i] + days[i]);
    let walk: f64 = shocks.as_chunks().0.iter().fold([0.0; 12], add).iter().sum();
    let growth = RATE - VOLATILITY * VOLATILITY / 2.0 + VOLATILITY * walk / (DAYS as f64).sqrt();
    (-RATE).exp() * (SPOT * growth.exp() - STRIKE).max(0.0)
}

/// `source` makes, for a batch's number, what fills that batch's shocks.
fn price<F: FnMut(&mut [f64])>(source: impl Fn(u64) -> F + Sync) -> Estimate {
    let batch = |id| {
        let (mut fill, mut shocks) = (source(id), [0.0; DAYS]);
        Estimate::of((0..PATHS_IN_A_BATCH).map(|_| {
            fill(&mut shocks);
            discounted_payoff(&shocks)
        }))
    };
    // A parallel sum would round differently for each number of threads.
    let batches: Vec<Estimate> = (0..BATCHES).into_par_iter().map(batch).collect();
    batches.into_iter().fold(Estimate::default(), Estimate::merge)
}

fn with_gaussfill() -> Estimate {
    let root = Generator::new(2024);
    price(|id| {
        let mut rng = root.substream(id);
        move |shocks| rng.fill_normal(shocks)
    })
}

fn with_rand_distr() -> Estimate {
    price(|id| {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(id);
        move |shocks| shocks.fill_with(|| StandardNormal.sample(&mut rng))
    })
}

fn main() {
    println!("Black-Scholes  {:.4}", black_scholes());
    for (name, (seconds, price)) in
        [("gaussfill", timed(with_gaussfill)), ("rand_distr", timed(with_rand_distr))]
    {
        println!(
            "{name:<14} {:.4} ± {:.4} in {:.1} ms",
            price.mean(),
            price.standard_error(),
            seconds * 1e3
        );
    }
}

#[test]
fn the_price_is_black_scholes_for_any_number_of_threads() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(with_gaussfill)
    };
    let price = on(1);
    assert!(price.confirms(black_scholes()), "{price:?}");
    assert_eq!([on(2), on(5)], [price; 2]);
}
