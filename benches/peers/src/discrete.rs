//! Integers, coins, shuffles, weighted choices and rows, on `rand` and `rand_distr`.

use std::hint::black_box;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rand::distr::{Bernoulli, Uniform};
use rand::seq::{SliceRandom, index};
use rand_distr::multi::{Dirichlet, MultiDistribution};
use rand_distr::weighted::WeightedAliasIndex;
use rand_distr::{Binomial, Distribution, Gamma};

use crate::catalogue::Job;
use crate::{Xoshiro, fill};

/// Named ways to do one job, of which a race takes the quickest.
pub type Ways<T> = Vec<(String, Job<T>)>;

fn ways<T, const N: usize>(named: [(&str, Job<T>); N]) -> Ways<T> {
    named.into_iter().map(|(name, job)| (name.to_owned(), job)).collect()
}

/// A job that sets each element to the `sample` for its index.
macro_rules! samples {
    (|$rng:ident, $index:pat_param| $sample:expr) => {{
        let mut xoshiro = Xoshiro::new(1);
        Box::new(move |out: &mut [_]| fill!(xoshiro, out, |$rng, $index| $sample))
    }};
}

/// A job that is no plain fill. It too has a type of generator that nothing else uses.
macro_rules! job {
    (|$rng:ident, $out:ident: $T:ty| $work:expr) => {{
        struct Here;
        let mut xoshiro = Xoshiro::new(1);
        Box::new(move |$out: &mut [$T]| xoshiro.run::<Here, _>(|$rng| $work))
    }};
}

pub trait Integer: Sized {
    fn below(end: Self) -> Ways<Self>;
    fn below_each(ends: &'static [Self]) -> Ways<Self>;
    fn shuffle() -> Job<Self>;
    /// Fisher and Yates's loop on `random_range`, which spares the divisions of `rand`'s own shuffle.
    fn shuffle_by_hand() -> Job<Self>;
}

macro_rules! integers {
    ($($T:ty),*) => {$(
        impl Integer for $T {
            #[inline(never)]
            fn below(end: Self) -> Ways<Self> {
                let (uniform, end) = black_box((Uniform::new(0, end).unwrap(), end));
                ways([
                    ("`Uniform`", samples!(|rng, _| uniform.sample(rng))),
                    ("`random_range`", samples!(|rng, _| rng.random_range(0..end))),
                ])
            }

            #[inline(never)]
            fn below_each(ends: &'static [Self]) -> Ways<Self> {
                ways([("`random_range`", samples!(|rng, i| rng.random_range(0..ends[i])))])
            }

            #[inline(never)]
            fn shuffle() -> Job<Self> {
                job!(|rng, items: Self| items.shuffle(rng))
            }

            #[inline(never)]
            fn shuffle_by_hand() -> Job<Self> {
                job!(|rng, items: Self| for i in 1..items.len() {
                    items.swap(i, rng.random_range(0..i as u32 + 1) as usize);
                })
            }
        }
    )*};
}

integers!(u8, u32, u64, usize);

/// Coins as `bool`, and as 0 or 1.
#[inline(never)]
pub fn coins(p: f64) -> (Job<bool>, Job<u32>) {
    let coin = black_box(Bernoulli::new(p).unwrap());
    (samples!(|rng, _| coin.sample(rng)), samples!(|rng, _| u32::from(coin.sample(rng))))
}

#[inline(never)]
pub fn coins_each(p: &'static [f64]) -> Ways<bool> {
    ways([
        ("`random_bool`", samples!(|rng, i| rng.random_bool(p[i]))),
        ("`u < p`", samples!(|rng, i| rng.random::<f64>() < p[i])),
    ])
}

#[inline(never)]
pub fn weighted(weights: &[f64]) -> Ways<usize> {
    let sums = &*Box::leak(Box::new(WeightedIndex::new(weights).unwrap()));
    let aliases = &*Box::leak(Box::new(WeightedAliasIndex::new(weights.to_vec()).unwrap()));
    ways([
        ("`WeightedIndex`", samples!(|rng, _| sums.sample(rng))),
        ("`WeightedAliasIndex`", samples!(|rng, _| aliases.sample(rng))),
    ])
}

/// [`weighted`], with a new table for each call.
#[inline(never)]
pub fn weighted_with_set_up(weights: &'static [f64]) -> Ways<usize> {
    let (mut first, mut second) = (Xoshiro::new(1), Xoshiro::new(1));
    let by_sums = Box::new(move |out: &mut [usize]| {
        let sums = &WeightedIndex::new(weights).unwrap();
        fill!(first, out, |rng, _| sums.sample(rng))
    });
    let by_aliases =
        Box::new(move |out: &mut [usize]| second.fill_by_aliases(weights.to_vec(), out));
    ways([("`WeightedIndex`", by_sums), ("`WeightedAliasIndex`", by_aliases)])
}

/// A choice from each row of weights, by counting the running sums that a uniform reaches.
#[inline(never)]
pub fn weighted_rows(weights: &'static [f64], row_len: usize) -> Job<usize> {
    samples!(|rng, i| {
        let row = &weights[i * row_len..][..row_len];
        let mut point = rng.random::<f64>() * row.iter().sum::<f64>();
        row[..row_len - 1].iter().fold(0, |reached, weight| {
            point -= weight;
            reached + usize::from(point >= 0.0)
        })
    })
}

/// `rand_distr` has no multinomial. A row is binomials of the trials that are left, or a tally of choices.
#[inline(never)]
pub fn multinomial(trials: u64, weights: &[f64]) -> Ways<u64> {
    let row_len = weights.len();
    let chances =
        Vec::from_iter((0..row_len).map(|i| weights[i] / weights[i..].iter().sum::<f64>()));
    let aliases = WeightedAliasIndex::new(weights.to_vec()).unwrap();
    let binomials = job!(|rng, out: u64| {
        for row in out.chunks_exact_mut(row_len) {
            let mut left = trials;
            for (count, &p) in row.iter_mut().zip(&chances) {
                *count = if left == 0 { 0 } else { Binomial::new(left, p).unwrap().sample(rng) };
                left -= *count;
            }
        }
    });
    let tally = job!(|rng, out: u64| {
        out.fill(0);
        for row in out.chunks_exact_mut(row_len) {
            (0..trials).for_each(|_| row[aliases.sample(rng)] += 1);
        }
    });
    let mut all = ways([("binomials", binomials), ("a tally", tally)]);
    // With many trials a tally is hopeless, and slow to time.
    if trials > 100 * row_len as u64 {
        all.pop();
    }
    all
}

#[inline(never)]
pub fn dirichlet(alphas: &[f64]) -> Ways<f64> {
    let (row_len, dirichlet) = (alphas.len(), Dirichlet::new(alphas).unwrap());
    let own = job!(|rng, out: f64| {
        out.chunks_exact_mut(row_len).for_each(|row| dirichlet.sample_to_slice(rng, row));
    });
    let gammas = Vec::from_iter(alphas.iter().map(|&alpha| Gamma::new(alpha, 1.0).unwrap()));
    let mut xoshiro = Xoshiro::new(1);
    let by_hand = Box::new(move |out: &mut [f64]| {
        for row in out.chunks_exact_mut(row_len) {
            let gammas = &gammas[..];
            fill!(xoshiro, row, |rng, i| gammas[i].sample(rng));
            let scale = row.iter().sum::<f64>().recip();
            row.iter_mut().for_each(|share| *share *= scale);
        }
    });
    ways([("`Dirichlet`", own), ("gammas", by_hand)])
}

/// It is spared the copy of its indices to the buffer.
#[inline(never)]
pub fn distinct(n: usize) -> Job<usize> {
    job!(|rng, out: usize| drop(black_box(index::sample(rng, n, out.len()))))
}

/// It is spared the copy too, and does not put its indices in the order of their drawing.
#[inline(never)]
pub fn distinct_weighted(weights: &'static [f64]) -> Job<usize> {
    job!(|rng, out: usize| {
        black_box(index::sample_weighted(rng, weights.len(), |i| weights[i], out.len()).unwrap());
    })
}
