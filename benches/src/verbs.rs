//! Short requests, threads, and the other things that a simulation asks of a generator.

use std::hint::black_box;

use gaussfill::{Generator, Weibull, transform};
use peers::{Xoshiro, Ziggurat};
use rand::{Rng, RngExt};

use crate::functions::in_place;
use crate::normals::fill;
use crate::number::{Number, scattered};
use crate::other_normals;
use crate::race::Race;
use crate::setting::{LEN, generator};
use crate::table::Table;

/// Ziggurat is spared the calls: it fills the whole buffer in one loop.
pub fn short<T: Number>(table: &mut Table) {
    for len in [1, 3, 16, 17, 100, 252] {
        let (mut rng, len) = (generator(), black_box(len));
        let race = |how| Race::<T>::new(format!("{len}, {how}"), 1024_usize.next_multiple_of(len));
        let own = race("`Generator`").with("gaussfill", |out| {
            out.chunks_exact_mut(len).for_each(|out| rng.fill_normal(out))
        });
        table.race(own.with("Ziggurat", other_normals::ziggurat()));
        let free = race("free function")
            .with("gaussfill", |out| out.chunks_exact_mut(len).for_each(gaussfill::fill_normal));
        table.race(free.with("Ziggurat", other_normals::ziggurat()));
    }
}

pub fn parallel<T: Number>(table: &mut Table) {
    for mebibytes in [1, 2, 8, 256] {
        let mut rng = generator();
        table.race(
            Race::<T>::new(format!("{mebibytes} MiB"), (mebibytes << 20) / size_of::<T>())
                .with(format!("{} threads", rayon::current_num_threads()), |out| {
                    rng.par_fill_normal(out)
                })
                .with("one thread", fill(generator())),
        );
    }
}

/// `par_fill_from`, and `fill_each` with a shape of its own for each element.
pub fn other_verbs<T: Number>(table: &mut Table) {
    let weibull = |i: usize| Weibull::new(T::one(), T::nearest(0.5 + i as f64 / 1000.0)).unwrap();
    let (mut first, mut second, each) =
        (generator(), generator(), Vec::from_iter((0..1000).map(weibull)));
    table.race(
        Race::new("`par_fill_from` against `fill_from`, 1,000,003", 1_000_003)
            .with("the verb", |out| first.par_fill_from(&each[0], out))
            .with("the plain way", |out| second.fill_from(&each[0], out)),
    );
    table.race(
        Race::new("`fill_each` against `draw`, 1,000", each.len())
            .with("the verb", |out| first.fill_each(&each, out))
            .with("the plain way", |out| {
                out.iter_mut().zip(&each).for_each(|(out, own)| *out = second.draw(own))
            }),
    );
}

/// The times include a copy of the uniforms, which each call overwrites.
pub fn transforms<T: Number>(table: &mut Table) {
    let len = table.len.next_multiple_of(2);
    let uniforms = scattered::<T>(1, 1e-7, 1.0, len);
    table.race(
        Race::new(len, len)
            .with(
                "`box_muller`",
                in_place(&uniforms, |u| {
                    let (u1, u2) = u.split_at_mut(len / 2);
                    transform::box_muller(u1, u2).unwrap();
                }),
            )
            .with("`inverse_cdf`", in_place(&uniforms, |u| transform::inverse_cdf(u).unwrap()))
            .with(
                "textbook Box-Muller",
                in_place(&uniforms, |u| {
                    for pair in u.as_chunks_mut().0 {
                        *pair = other_normals::textbook_pair(pair[0], pair[1]);
                    }
                }),
            ),
    );
}

pub fn simulation(table: &mut Table) {
    let (mut ours, mut theirs) = (generator(), Xoshiro::new(1));
    table.race(
        Race::new("`normal()` in a loop", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal()))
            .with("`rand_distr`", other_normals::ziggurat()),
    );
    table.race(
        Race::new("`normal_f32()` in a loop", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal_f32()))
            .with("`rand_distr`", other_normals::ziggurat()),
    );
    table.race(
        Race::new("a normal and a uniform in turn", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal() + ours.random::<f64>()))
            .with("`rand_distr`", |out| {
                peers::fill!(theirs, out, |rng, _| f64::ziggurat(rng) + rng.random::<f64>())
            }),
    );

    let (mut id, mut seed) = (0, 0);
    table.race(
        Race::new("a new substream and 252 values", 252)
            .with("gaussfill", |out| {
                id += 1;
                ours.substream(id).fill_normal(out);
            })
            .with("`rand_distr`", |out| {
                seed += 1;
                f64::fill_normal(&mut Xoshiro::new(seed), out);
            }),
    );

    // From the last value of a block to the last of another is the most work that a skip can be.
    let (mut draws, mut ziggurat) = ([0.0_f64; 2000], other_normals::ziggurat());
    for (label, distance) in [("the worst distance", (1 << 40) - 1), ("1,000", 1000)] {
        let mut rng: Generator = generator();
        rng.skip(u64::MAX - distance);
        table.race(
            Race::new(format!("`skip` by {label} and a draw, against 2,000 draws"), 1)
                .with("gaussfill", |out| {
                    rng.skip(distance);
                    out[0] = rng.normal();
                })
                .with("`rand_distr`", |_| ziggurat(black_box(&mut draws))),
        );
    }

    let (mut our_bytes, mut their_bytes) = (vec![0; 8 * LEN], vec![0; 8 * LEN]);
    table.race(
        Race::<f64>::new("`fill_bytes`, for each 8 bytes", LEN)
            .with("gaussfill", |_| ours.fill_bytes(black_box(&mut our_bytes)))
            .with("`rand_distr`", |_| theirs.fill_bytes(black_box(&mut their_bytes))),
    );
}
