//! Short requests, threads, and the other things that a simulation asks of a generator.

use std::hint::black_box;

use gaussfill::{Generator, Weibull, transform};
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::normals::fill;
use super::peers::{self, Number, scalar_loop, xoshiro};
use super::{Judge, LEN, Race, generator};

/// Ziggurat is spared the calls: it fills the whole buffer in one loop.
pub fn short<T: Number>(judge: &mut impl Judge) {
    for len in [1, 3, 16, 17, 100, 252] {
        let (mut rng, len) = (generator(), black_box(len));
        let race = |how| Race::<T>::new(format!("{len}, {how}"), 1024_usize.next_multiple_of(len));
        let own = race("`Generator`").with("gaussfill", |out| {
            out.chunks_exact_mut(len).for_each(|out| rng.fill_normal(out))
        });
        judge.race(own.with("Ziggurat", peers::ziggurat()));
        let free = race("free function")
            .with("gaussfill", |out| out.chunks_exact_mut(len).for_each(gaussfill::fill_normal));
        judge.race(free.with("Ziggurat", peers::ziggurat()));
    }
}

pub fn parallel<T: Number>(judge: &mut impl Judge) {
    for mebibytes in [1, 2, 8, 256] {
        let mut rng = generator();
        judge.race(
            Race::<T>::new(format!("{mebibytes} MiB"), (mebibytes << 20) / size_of::<T>())
                .with(format!("{} threads", rayon::current_num_threads()), |out| {
                    rng.par_fill_normal(out)
                })
                .with("one thread", fill(generator())),
        );
    }
}

/// `par_fill_from`, and `fill_each` with a shape of its own for each element.
pub fn other_verbs<T: Number>(judge: &mut impl Judge) {
    let weibull = |i: usize| Weibull::new(T::one(), T::of(0.5 + i as f64 / 1000.0)).unwrap();
    let (mut first, mut second, each) =
        (generator(), generator(), Vec::from_iter((0..1000).map(weibull)));
    judge.race(
        Race::new("`par_fill_from` against `fill_from`, 1,000,003", 1_000_003)
            .with("the verb", |out| first.par_fill_from(&each[0], out))
            .with("the plain way", |out| second.fill_from(&each[0], out)),
    );
    judge.race(
        Race::new("`fill_each` against `draw`, 1,000", each.len())
            .with("the verb", |out| first.fill_each(&each, out))
            .with("the plain way", |out| {
                out.iter_mut().zip(&each).for_each(|(out, own)| *out = second.draw(own))
            }),
    );
}

/// The times include a copy of the uniforms, which each call overwrites.
pub fn transforms<T: Number>(judge: &mut impl Judge) {
    let mut rng = xoshiro();
    for len in [8, LEN] {
        let uniforms: Vec<T> = (0..len).map(|_| T::unit(&mut rng).max(T::epsilon())).collect();
        let on_uniforms = |transform: fn(&mut [T], &mut [T])| {
            let uniforms = &uniforms;
            move |out: &mut [T]| {
                out.copy_from_slice(uniforms);
                let (u1, u2) = out.split_at_mut(len / 2);
                transform(u1, u2);
            }
        };
        judge.race(
            Race::new(len, len)
                .with("`box_muller`", on_uniforms(|u1, u2| transform::box_muller(u1, u2).unwrap()))
                .with("`inverse_cdf`", |out| {
                    out.copy_from_slice(&uniforms);
                    transform::inverse_cdf(out).unwrap();
                })
                .with(
                    "textbook Box-Muller",
                    on_uniforms(|u1, u2| {
                        u1.iter_mut()
                            .zip(u2)
                            .for_each(|(u1, u2)| [*u1, *u2] = peers::textbook_pair(*u1, *u2))
                    }),
                ),
        );
    }
}

pub fn simulation(judge: &mut impl Judge) {
    let (mut ours, mut theirs) = (generator(), xoshiro());
    judge.race(
        Race::new("`normal()` in a loop", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal()))
            .with("`rand_distr`", peers::ziggurat()),
    );
    judge.race(
        Race::new("`normal_f32()` in a loop", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal_f32()))
            .with("`rand_distr`", peers::ziggurat()),
    );
    judge.race(
        Race::new("a normal and a uniform in turn", LEN)
            .with("gaussfill", |out| out.fill_with(|| ours.normal() + ours.random::<f64>()))
            .with("`rand_distr`", |out| {
                scalar_loop(&mut theirs, out, |rng| f64::ziggurat(rng) + rng.random::<f64>())
            }),
    );

    let (mut id, mut seed) = (0, 0);
    judge.race(
        Race::new("a new substream and 252 values", 252)
            .with("gaussfill", |out| {
                id += 1;
                ours.substream(id).fill_normal(out);
            })
            .with("`rand_distr`", |out| {
                seed += 1;
                scalar_loop(&mut Xoshiro256PlusPlus::seed_from_u64(seed), out, f64::ziggurat);
            }),
    );

    // From the last value of a block to the last of another is the most work that a skip can be.
    let mut draws = [0.0; 2000];
    for (label, distance) in [("the worst distance", (1 << 40) - 1), ("1,000", 1000)] {
        let mut rng: Generator = generator();
        rng.skip(u64::MAX - distance);
        judge.race(
            Race::new(format!("`skip` by {label} and a draw, against 2,000 draws"), 1)
                .with("gaussfill", |out| {
                    rng.skip(distance);
                    out[0] = rng.normal();
                })
                .with("`rand_distr`", |_| {
                    scalar_loop(&mut theirs, black_box(&mut draws), f64::ziggurat)
                }),
        );
    }

    let (mut our_bytes, mut their_bytes) = (vec![0; 8 * LEN], vec![0; 8 * LEN]);
    judge.race(
        Race::<f64>::new("`fill_bytes`, for each 8 bytes", LEN)
            .with("gaussfill", |_| ours.fill_bytes(black_box(&mut our_bytes)))
            .with("`rand_distr`", |_| theirs.fill_bytes(black_box(&mut their_bytes))),
    );
}
