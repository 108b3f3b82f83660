//! Seeded inputs: dense where they are random, and complete around the edges.

use core::marker::PhantomData;
use std::env;
use std::vec::Vec;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::measure::Tested;

/// A source of runs of inputs for a test in `T`. Each random run has the same length.
pub struct Inputs<T> {
    rng: Xoshiro256PlusPlus,
    len: usize,
    float: PhantomData<T>,
}

impl<T: Tested> Inputs<T> {
    /// Runs of `len` for `f64`. The reference for `f32` is quicker, so its runs are longer.
    pub fn new(len: usize) -> Self {
        let density = env::var("GAUSSFILL_DENSITY")
            .map_or(1, |text| text.parse().expect("GAUSSFILL_DENSITY is a whole number"));
        let len = len * density * T::pick(16, 1);
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(0), len, float: PhantomData }
    }

    pub fn run<V>(&mut self, mut draw: impl FnMut(&mut Xoshiro256PlusPlus) -> V) -> Vec<V> {
        (0..self.len).map(|_| draw(&mut self.rng)).collect()
    }

    /// Spread evenly from `low` to `high`.
    pub fn linear(&mut self, low: f64, high: f64) -> Vec<T> {
        self.run(|rng| T::nearest(rng.random_range(low..high)))
    }

    /// Spread evenly over the floats from a positive `low` to `high`, so alike in every binade.
    pub fn binades(&mut self, low: f64, high: f64) -> Vec<T> {
        let [low, high] = [low, high].map(|end| T::nearest(end).bits());
        self.run(|rng| T::with_bits(rng.random_range(low..=high)))
    }

    /// Signed integers of `bits` bits, in four runs: even, near 0 at every depth, near the two ends
    /// at every depth, and each power of two with its neighbours. The last is short.
    pub fn integers(&mut self, bits: usize) -> Vec<i64> {
        let (unused, greatest) = (64 - bits, i64::MAX >> (64 - bits));
        let deep =
            |rng: &mut Xoshiro256PlusPlus| rng.random::<i64>() >> rng.random_range(unused..64);
        let powers = (0..bits).map(|depth| greatest >> depth);
        [
            self.run(|rng| rng.random::<i64>() >> unused),
            self.run(deep),
            self.run(|rng| deep(rng) ^ greatest),
            powers.flat_map(|n| [n, !n, n ^ greatest, !n ^ greatest]).collect(),
        ]
        .concat()
    }

    /// Each of `values` with a random one of `partners`.
    pub fn paired<V: Copy>(&mut self, values: &[V], partners: &[V]) -> Vec<[V; 2]> {
        values.iter().map(|&v| [v, partners[self.rng.random_range(0..partners.len())]]).collect()
    }
}

/// Each of the positive `edges` and the 32 floats either side, as far as those are finite.
pub fn around<T: Tested>(edges: &[f64]) -> Vec<T> {
    let greatest = T::nearest(T::GREATEST).bits();
    let middles = edges.iter().map(|&edge| T::nearest(edge).bits());
    middles
        .flat_map(|middle| middle.saturating_sub(32).max(1)..=greatest.min(middle + 32))
        .map(T::with_bits)
        .collect()
}

/// `values`, and their negatives.
pub fn either_sign<T: Tested>(values: &[T]) -> Vec<T> {
    values.iter().flat_map(|&value| [value, T::nearest(-value.wide())]).collect()
}

/// Those of `runs` that `allowed` accepts.
pub fn joined<T: Tested>(runs: &[Vec<T>], allowed: impl Fn(f64) -> bool) -> Vec<T> {
    runs.iter().flatten().copied().filter(|value| allowed(value.wide())).collect()
}
