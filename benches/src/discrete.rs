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

const WEIGHT_COUNTS: [usize; 7] = [3, 10, 100, 1000, 10_000, 100_000, 1_000_000];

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
    // A quarter of the words are rejected.
    integers_below::<u64>(table, 3 << 62);
}

fn integers_below<T: Integer>(table: &mut Table, end: u64) {
    let (zero, integers) =
        (T::default(), black_box(Integers::new(T::default()..T::of(end)).unwrap()));
    let ends = scattered::<f64>(1, 0.5 * end as f64, end as f64, LEN);
    let ends = &*Vec::from_iter(ends.iter().map(|&end| T::of(end as u64))).leak();
    let (mut first, mut second) = (generator(), generator());
    let race = |how| Race::<T>::new(format!("below {end}, {how}"), LEN);
    let fill = race("a fill").with("gaussfill", fill_from(integers));
    table.race(fill.with_best("`rand`", T::below(T::of(end))).with_best("MKL", mkl::integers(end)));

    let each = |out: &mut [T]| first.fill_from(&Integers::each(zero, ends).unwrap(), out);
    let new_and_draw = |out: &mut [T]| {
        for (x, &end) in out.iter_mut().zip(ends) {
            *x = second.draw(&Integers::new(zero..end).unwrap());
        }
    };
    for (race, theirs) in [
        (race("`each`").with("gaussfill", each), T::below_each(ends)),
        (race("`draw`").with("gaussfill", draw(integers)), T::below(T::of(end))),
        (race("`new` and `draw`").with("gaussfill", new_and_draw), T::below_each(ends)),
    ] {
        table.race(race.with_best("`rand`", theirs).with_best("MKL", Vec::new()));
    }
}

/// MKL gives its coins only as 32-bit integers.
pub fn coins(table: &mut Table) {
    let (coin, chances) =
        (black_box(Bernoulli::new(0.3).unwrap()), &*scattered(1, 0.0, 1.0, LEN).leak());
    let (mut first, mut second) = (generator(), generator());
    let each = |out: &mut [bool]| first.fill_from(&Bernoulli::each(chances).unwrap(), out);
    let new_and_draw = |out: &mut [bool]| {
        for (x, &p) in out.iter_mut().zip(chances) {
            *x = second.draw(&Bernoulli::new(p).unwrap());
        }
    };
    let race = |how| Race::<bool>::new(how, LEN);
    let (fixed, changing) = (|| peer::coins(coin.p()), || peer::coins_each(chances));
    for race in [
        race("a fill").with("gaussfill", fill_from(coin)).with("`rand`", fixed().0),
        race("`each`").with("gaussfill", each).with_best("`rand`", changing()),
        race("`draw`").with("gaussfill", draw(coin)).with("`rand`", fixed().0),
        race("`new` and `draw`").with("gaussfill", new_and_draw).with_best("`rand`", changing()),
    ] {
        table.race(race.with_best("MKL", Vec::new()));
    }
    table.race(
        Race::new("a fill, by `cast`", LEN)
            .with("gaussfill", fill_from(coin.cast::<u32>().unwrap()))
            .with("`rand`", fixed().1)
            .with_best("MKL", mkl::coins(coin.p())),
    );
}

pub fn shuffles<T: Integer>(table: &mut Table) {
    for len in [1000, LEN, 30_000, 200_000, 1_000_000] {
        let mut rng = generator();
        let race = Race::<T>::new(len, len).with("gaussfill", |items| rng.shuffle(items));
        table.race(
            race.with("`rand`", T::shuffle())
                .with("a loop on `random_range`", T::shuffle_by_hand()),
        );
    }
}

/// With its set-up, a table serves as many choices as it has weights.
pub fn weighted(table: &mut Table) {
    for count in WEIGHT_COUNTS {
        let (weights, mut rng) = (weights(count), generator());
        let new = || Categorical::new(black_box(weights)).unwrap();
        let race = |how, len| Race::new(format!("{count} weights, {how}"), len);
        let with_set_up = |out: &mut [usize]| rng.fill_from(&new(), out);
        for (race, [sums, aliases]) in [
            (race("a fill", LEN).with("gaussfill", fill_from(new())), peer::weighted(weights)),
            (race("`draw`", LEN).with("gaussfill", draw(new())), peer::weighted(weights)),
            (
                race("with set-up", count).with("gaussfill", with_set_up),
                peer::weighted_with_set_up(weights),
            ),
        ] {
            table.race(race.with("`WeightedIndex`", sums).with("`WeightedAliasIndex`", aliases));
        }
    }
}

/// One choice from each row of weights.
pub fn weighted_rows(table: &mut Table) {
    for row_len in [3, 10, 100] {
        let (weights, mut rng) = (weights(1000 * row_len), generator());
        table.race(
            Race::new(format!("rows of {row_len}"), 1000)
                .with("gaussfill", |out| {
                    rng.fill_from(&Categorical::each(weights, row_len).unwrap(), out)
                })
                .with("a scan on `rand`", peer::weighted_rows(weights, row_len)),
        );
    }
}

/// The times are for each entry of a row.
pub fn multinomial(table: &mut Table) {
    for (trials, row_len, rows) in
        [(20, 4, 1000), (1000, 10, 400), (100_000, 100, 100), (1000, 10, 1), (10_000, 1000, 10)]
    {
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
        for (row_len, rows) in [(3, 1000), (100, 40), (10, 1)] {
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
    for (wanted, n) in
        [(6, 49), (500, 1000), (10, 1_000_000), (1000, 1_000_000), (100_000, 1_000_000)]
    {
        let (weights, mut rng) = (weights(n), generator());
        table.race(
            Race::new(format!("{wanted} of {n}"), wanted)
                .with("gaussfill", |out| rng.choose_distinct(n, out).unwrap())
                .with("`rand`", peer::distinct(n)),
        );
        table.race(
            Race::new(format!("{wanted} of {n}, weighted"), wanted)
                .with("gaussfill", |out| rng.choose_distinct_weighted(weights, out).unwrap())
                .with("`rand`", peer::distinct_weighted(weights)),
        );
    }
}
