//! Integers, coins, shuffles, weighted choices and rows, beside `rand`'s and MKL's.

use std::hint::black_box;

use gaussfill::{Bernoulli, Categorical, Dirichlet, Integers, Multinomial};
use peers::discrete as peer;

use crate::catalogue::{draw, fill_from};
use crate::mkl;
use crate::number::scattered;
use crate::race::{Race, Value};
use crate::setting::{LEN, generator};
use crate::table::Table;

const WEIGHT_COUNTS: [usize; 5] = [3, 10, 100, 10_000, 1_000_000];

pub trait Integer: gaussfill::Integer + peer::Integer + Value + TryFrom<u64> {
    fn of(x: u64) -> Self {
        Self::try_from(x).ok().expect("the bound fits its type")
    }
}

impl<T: gaussfill::Integer + peer::Integer + Value + TryFrom<u64>> Integer for T {}

/// Weights as uneven as a particle filter's: most are well below their mean.
fn weights(count: usize) -> &'static [f64] {
    Vec::from_iter(scattered::<f64>(1, -3.0, 3.0, count).iter().map(|x| (-x * x / 2.0).exp()))
        .leak()
}

pub fn integers(table: &mut Table) {
    integers_below::<u8>(table, 6);
    integers_below::<u32>(table, 1000);
    integers_below::<u32>(table, 2_000_000_000);
    integers_below::<usize>(table, 1_000_003);
    integers_below::<u64>(table, 1_000_000_000_000);
    // A quarter of the words are rejected.
    integers_below::<u64>(table, 3 << 62);
}

/// The ends of `len` ranges, from half of `end` up to it.
fn ends<T: Integer>(end: u64, len: usize) -> &'static [T] {
    let ends = scattered::<f64>(1, 0.5 * end as f64, end as f64, len);
    Vec::from_iter(ends.iter().map(|&end| T::of(end as u64))).leak()
}

fn integers_below<T: Integer>(table: &mut Table, end: u64) {
    let (zero, len, mut rng) = (T::default(), table.len, generator());
    let (integers, ends) = (black_box(Integers::new(zero..T::of(end)).unwrap()), ends(end, len));
    let race = |how| Race::<T>::new(format!("below {end}, {how} of {len}"), len);
    let fill = race("a fill").with("gaussfill", fill_from(integers));
    table.race(fill.with_best("`rand`", T::below(T::of(end))).with_best("MKL", mkl::integers(end)));
    table.race(
        race("`each`")
            .with("gaussfill", |out| rng.fill_from(&Integers::each(zero, ends).unwrap(), out))
            .with_best("`rand`", T::below_each(ends))
            .with_best("MKL", Vec::new()),
    );
}

/// MKL gives its coins only as 32-bit integers.
pub fn coins(table: &mut Table) {
    let (len, mut rng) = (table.len, generator());
    let (coin, chances) =
        (black_box(Bernoulli::new(0.3).unwrap()), &*scattered(1, 0.0, 1.0, len).leak());
    let each = |out: &mut [bool]| rng.fill_from(&Bernoulli::each(chances).unwrap(), out);
    let race = |how| Race::<bool>::new(format!("{how} of {len}"), len);
    for race in [
        race("a fill").with("gaussfill", fill_from(coin)).with("`rand`", peer::coins(coin.p()).0),
        race("`each`").with("gaussfill", each).with_best("`rand`", peer::coins_each(chances)),
    ] {
        table.race(race.with_best("MKL", Vec::new()));
    }
    table.race(
        Race::new(format!("a fill of {len}, by `cast`"), len)
            .with("gaussfill", fill_from(coin.cast::<u32>().unwrap()))
            .with("`rand`", peer::coins(coin.p()).1)
            .with_best("MKL", mkl::coins(coin.p())),
    );
}

/// Integers, coins and choices, one at a time.
pub fn discrete_draws(table: &mut Table) {
    integer_draws::<u32>(table, 1000);
    integer_draws::<usize>(table, 1_000_003);

    let (coin, mut rng) = (black_box(Bernoulli::new(0.3).unwrap()), generator());
    let chances = &*scattered(1, 0.0, 1.0, LEN).leak();
    let race = Race::new("a coin, `draw`", LEN).with("gaussfill", draw(coin));
    table.race(race.with("`rand`", peer::coins(coin.p()).0));
    let race = Race::new("a coin, `new` and `draw`", LEN).with("gaussfill", |out| {
        for (x, &p) in out.iter_mut().zip(chances) {
            *x = rng.draw(&Bernoulli::new(p).unwrap());
        }
    });
    table.race(race.with_best("`rand`", peer::coins_each(chances)));

    for weights in WEIGHT_COUNTS.map(weights) {
        let race = Race::new(format!("{} weights, `draw`", weights.len()), LEN)
            .with("gaussfill", draw(Categorical::new(weights).unwrap()));
        table.race(race.with_best("`rand`", peer::weighted(weights)));
    }
}

fn integer_draws<T: Integer>(table: &mut Table, end: u64) {
    let (zero, ends, mut rng) = (T::default(), ends(end, LEN), generator());
    let race = |how| Race::<T>::new(format!("below {end}, {how}"), LEN);
    let fixed = draw(black_box(Integers::new(zero..T::of(end)).unwrap()));
    table.race(race("`draw`").with("gaussfill", fixed).with_best("`rand`", T::below(T::of(end))));
    let changing = race("`new` and `draw`").with("gaussfill", |out| {
        for (x, &end) in out.iter_mut().zip(ends) {
            *x = rng.draw(&Integers::new(zero..end).unwrap());
        }
    });
    table.race(changing.with_best("`rand`", T::below_each(ends)));
}

pub fn shuffles<T: Integer>(table: &mut Table) {
    let mut rng = generator();
    let race = Race::<T>::new(table.len, table.len).with("gaussfill", |items| rng.shuffle(items));
    table.race(
        race.with("`rand`", T::shuffle()).with("a loop on `random_range`", T::shuffle_by_hand()),
    );
}

/// With its set-up, a table serves as many choices as it has weights.
pub fn weighted(table: &mut Table) {
    let len = table.len;
    for weights in WEIGHT_COUNTS.map(weights) {
        let race = Race::new(format!("{} weights, a fill of {len}", weights.len()), len)
            .with("gaussfill", fill_from(Categorical::new(weights).unwrap()));
        table.race(race.with_best("`rand`", peer::weighted(weights)));
    }
    let (weights, mut rng) = (weights(len), generator());
    table.race(
        Race::new(format!("{len} weights, with set-up"), len)
            .with("gaussfill", |out| rng.fill_from(&Categorical::new(weights).unwrap(), out))
            .with_best("`rand`", peer::weighted_with_set_up(weights)),
    );
}

/// One choice from each row of weights.
pub fn weighted_rows(table: &mut Table) {
    for row_len in [3, 10, 100] {
        let rows = table.len.div_ceil(row_len);
        let (weights, mut rng) = (weights(rows * row_len), generator());
        table.race(
            Race::new(format!("{rows} × {row_len}"), rows)
                .with("gaussfill", |out| {
                    rng.fill_from(&Categorical::each(weights, row_len).unwrap(), out)
                })
                .with("a scan on `rand`", peer::weighted_rows(weights, row_len)),
        );
    }
}

/// The times are for each entry of a row.
pub fn multinomial(table: &mut Table) {
    for (trials, row_len) in [(20, 4), (1000, 10), (100_000, 100), (10_000, 1000)] {
        let rows = table.len.div_ceil(row_len);
        let (weights, mut rng) = (weights(row_len), generator());
        let multinomial = Multinomial::new(trials, weights).unwrap();
        table.race(
            Race::new(format!("{trials} trials, {rows} × {row_len}"), rows * row_len)
                .with("gaussfill", |out| rng.fill_rows(&multinomial, out))
                .with_best("`rand_distr`", peer::multinomial(trials, weights))
                .with_best("MKL", mkl::multinomial(trials, weights)),
        );
    }
}

/// The times are for each entry of a row.
pub fn dirichlet(table: &mut Table) {
    for (least, most) in [(1.5, 9.0), (0.2, 3.0), (0.02, 0.08)] {
        for row_len in [3, 10, 100] {
            let rows = table.len.div_ceil(row_len);
            let (alphas, mut rng) = (scattered::<f64>(1, least, most, row_len), generator());
            let dirichlet = Dirichlet::new(&alphas).unwrap();
            table.race(
                Race::new(
                    format!("alphas from {least} to {most}, {rows} × {row_len}"),
                    rows * row_len,
                )
                .with("gaussfill", |out| rng.fill_rows(&dirichlet, out))
                .with_best("`rand_distr`", peer::dirichlet(&alphas)),
            );
        }
    }
}

/// The times are for each index chosen.
pub fn distinct(table: &mut Table) {
    let (wanted, mut rng) = (table.len, generator());
    for n in [2, 8, 1000].map(|times| times * wanted) {
        table.race(
            Race::new(format!("{wanted} of {n}"), wanted)
                .with("gaussfill", |out| rng.choose_distinct(n, out).unwrap())
                .with("`rand`", peer::distinct(n)),
        );
    }
    // The time goes by the number of weights.
    let weights = weights(table.len);
    for wanted in [2, 100].map(|share| table.len.div_ceil(share)) {
        table.race(
            Race::new(format!("{wanted} of {}, weighted", weights.len()), wanted)
                .with("gaussfill", |out| rng.choose_distinct_weighted(weights, out).unwrap())
                .with("`rand`", peer::distinct_weighted(weights)),
        );
    }
}
