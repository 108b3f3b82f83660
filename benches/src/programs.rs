//! Distributions as programs use them: drawn in turn, through `rand`'s traits, and on sparse or mixed slices.

use std::hint::black_box;

use gaussfill::{Binomial, Exponential, Gamma, LogNormal, Poisson, Uniform};
use peers::{Xoshiro, fill};
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rand_distr::{Distribution, Exp1, StandardNormal};

use crate::number::scattered;
use crate::race::Race;
use crate::setting::{LEN, generator};
use crate::table::Table;

/// Races the sum of a draw from each of two distributions.
macro_rules! in_turn {
    ($table:ident, $label:literal, $first:expr, $second:expr, |$rng:ident| $theirs:expr) => {{
        let (first, second) = black_box(($first.unwrap(), $second.unwrap()));
        let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
        $table.race(
            Race::<f64>::new($label, LEN)
                .with("gaussfill", |out| out.fill_with(|| ours.draw(&first) + ours.draw(&second)))
                .with("`rand_distr`", |out| fill!(theirs, out, |$rng, _| $theirs)),
        );
    }};
}

pub fn in_turn(table: &mut Table) {
    let [a, b] = black_box([2.5, 7.0]).map(|shape| rand_distr::Gamma::new(shape, 1.5).unwrap());
    let (x, y) = black_box((0.5, 1.5));
    in_turn!(table, "two gammas", Gamma::new(2.5, 1.5), Gamma::new(7.0, 1.5), |rng| {
        a.sample(rng) + b.sample(rng)
    });
    in_turn!(table, "a gamma and a uniform", Gamma::new(2.5, 1.5), Uniform::new(x, y), |rng| {
        a.sample(rng) + (x + y * rng.random::<f64>())
    });
    in_turn!(
        table,
        "an exponential and a log-normal",
        Exponential::new(y),
        LogNormal::new(x, y),
        |rng| {
            x * rng.sample::<f64, _>(Exp1) + (x + y * rng.sample::<f64, _>(StandardNormal)).exp()
        }
    );
}

/// Agents meet in random pairs, and one of each pair may give the other a little.
#[inline(always)]
fn trade(rng: &mut impl Rng, wealths: &mut [u64]) {
    wealths.shuffle(rng);
    for [giver, taker] in wealths.as_chunks_mut().0 {
        let gift = rng.random_range(1..=3) * u64::from(rng.random_bool(0.9));
        (*giver, *taker) = (giver.wrapping_sub(gift), taker.wrapping_add(gift));
    }
}

pub fn rand_traits(table: &mut Table) {
    let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
    table.race(
        Race::new("an agent model", LEN)
            .with("gaussfill", |out| trade(&mut ours, out))
            .with("Xoshiro256++", |out| trade(&mut theirs, out)),
    );
    table.race(
        Race::<u64>::new("`random_range(1..=3)`", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.random_range(1..=3)))
            .with("Xoshiro256++", |out| fill!(theirs, out, |rng, _| rng.random_range(1..=3))),
    );
}

/// 98% of the elements are sure to be 0, and the peer's loop skips those.
pub fn sparse(table: &mut Table) {
    let sizes = scattered::<f64>(1, -1960.0, 40.0, LEN);
    let trials = &*Vec::from_iter(sizes.iter().map(|size| size.ceil() as u64));
    let means = &*Vec::from_iter(trials.iter().map(|&trials| 0.3 * trials as f64));
    let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
    table.race(
        Race::new("`Binomial::each`", LEN)
            .with("gaussfill", |out| ours.fill_from(&Binomial::each(trials, 0.3).unwrap(), out))
            .with("`rand_distr`", |out| {
                fill!(theirs, out, |rng, i| match trials[i] {
                    0 => 0,
                    trials => rand_distr::Binomial::new(trials, 0.3).unwrap().sample(rng),
                })
            }),
    );
    poisson_each(table, "`Poisson::each`", means);
}

/// Parameters on both sides of the point where a sampler changes its method.
pub fn mixed(table: &mut Table) {
    let shapes = &*scattered::<f64>(1, 0.2, 3.0, LEN);
    let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
    table.race(
        Race::new("`Gamma::each`, shapes from 0.2 to 3", LEN)
            .with("gaussfill", |out| ours.fill_from(&Gamma::each(shapes, 1.5).unwrap(), out))
            .with("`rand_distr`", |out| {
                fill!(theirs, out, |rng, i| rand_distr::Gamma::new(shapes[i], 1.5)
                    .unwrap()
                    .sample(rng))
            }),
    );
    poisson_each(table, "`Poisson::each`, means from 0 to 60", &scattered(1, 0.0, 60.0, LEN));
}

fn poisson_each(table: &mut Table, label: &str, means: &[f64]) {
    let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
    table.race(
        Race::new(label, LEN)
            .with("gaussfill", |out| ours.fill_from(&Poisson::each(means).unwrap(), out))
            .with("`rand_distr`", |out| {
                fill!(theirs, out, |rng, i| match means[i] {
                    0.0 => 0,
                    mean => rand_distr::Poisson::new(mean).unwrap().sample(rng) as u64,
                })
            }),
    );
}
