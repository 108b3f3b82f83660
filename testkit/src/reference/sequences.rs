//! The words and the normals of `docs/sequences.md`.

use gaussfill::Method;
use gaussfill::rand_core::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::arithmetic::two_to;
use crate::{METHODS, Type};

pub type Key = [u8; 32];

pub fn key(seed: u64) -> Key {
    std::array::from_fn(|i| *seed.to_le_bytes().get(i).unwrap_or(&0))
}

pub fn chacha<const LEN: usize>(key: Key, nonce: u64, counter: u64) -> [u8; LEN] {
    let mut chacha = ChaCha8Rng::from_seed(key);
    chacha.set_stream(nonce);
    chacha.set_word_pos(16 * u128::from(counter));
    let mut bytes = [0; LEN];
    chacha.fill_bytes(&mut bytes);
    bytes
}

pub fn substream(key: Key, id: u64) -> Key {
    chacha(key, 0, id)
}

fn nonce(purpose: u64, method: Method) -> u64 {
    purpose + 256 * METHODS.iter().position(|&other| other == method).unwrap() as u64
}

struct Lanes([Xoshiro256PlusPlus; 8]);

impl Lanes {
    fn new(key: Key, nonce: u64, block: u64) -> Self {
        let bytes: [u8; 256] = chacha(key, nonce, 4 * block);
        let state = |lane: usize| std::array::from_fn(|i| bytes[64 * (i / 8) + 8 * lane + i % 8]);
        Self(std::array::from_fn(|lane| Xoshiro256PlusPlus::from_seed(state(lane))))
    }

    /// The next row, as signed integers as wide as `t`.
    fn row(&mut self, t: Type) -> Vec<i64> {
        self.0.iter_mut().flat_map(|lane| integers(t, lane.next_u64())).collect()
    }
}

/// A word as signed integers as wide as `t`.
pub fn integers(t: Type, word: u64) -> Vec<i64> {
    if t == Type::F32 { vec![i64::from(word as i32), word as i64 >> 32] } else { vec![word as i64] }
}

/// Values of the sequence in which `batch(lanes, position)` makes each batch.
fn sequence<V>(
    key: Key,
    nonce: u64,
    t: Type,
    position: u64,
    count: usize,
    batch: impl Fn(&mut Lanes, u64) -> Vec<V>,
) -> Vec<V> {
    let block = 128 * t.batch() as u64;
    let skipped = (position % block) as usize;
    let (mut values, mut at) = (Vec::new(), position - position % block);
    let mut lanes = Lanes::new(key, nonce, at / block);
    while values.len() < skipped + count {
        values.extend(batch(&mut lanes, at));
        at = at.wrapping_add(t.batch() as u64);
        if at % block == 0 {
            lanes = Lanes::new(key, nonce, at / block);
        }
    }
    values.into_iter().skip(skipped).take(count).collect()
}

pub fn words(key: Key, position: u64, count: usize) -> Vec<u64> {
    let batch = |lanes: &mut Lanes, _| {
        (0..16).flat_map(|_| lanes.row(Type::F64)).map(|word| word as u64).collect()
    };
    sequence(key, 1, Type::F64, position, count, batch)
}

/// The further bits for a deep uniform of the sequence at `position`.
fn more(key: Key, method: Method, position: u64) -> impl Fn() -> u32 {
    move || u32::from_le_bytes(chacha(key, nonce(4, method), position))
}

fn within(t: Type, n: i64, limit: f64, more: impl Fn() -> u32) -> f64 {
    let step = t.below(limit) / two_to(t.bits() - 1);
    if t == Type::F32 && (-4096..4096).contains(&n) {
        return t.round(t.round(n as f64 + (f64::from(more()) + 0.5) / two_to(32)) * step);
    }
    t.fma(t.round(n as f64), step, step / 2.0)
}

/// What Box-Muller makes of one place in two rows.
pub struct Pair {
    /// The first normal's place in the batch.
    pub index: usize,
    pub v: f64,
    x: f64,
    negate: bool,
    swap: bool,
}

impl Pair {
    pub(super) fn new(t: Type, radius: i64, angle: i64, more: impl Fn() -> u32) -> Self {
        let fraction = angle & ((1 << t.fraction_bits()) - 1) | 1;
        Self {
            index: 0,
            v: within(t, radius, t.sqrt_2(), more),
            x: fraction as f64 / two_to(t.fraction_bits()) - 0.5,
            negate: angle < 0,
            swap: angle >> (t.bits() - 2) & 1 == 1,
        }
    }

    /// The angle in quarter turns, as two numbers whose sum would not fit an `f64`.
    pub fn quarter_turns(&self) -> [f64; 2] {
        [if self.negate { 2.0 } else { 0.0 }, if self.swap { 1.0 - self.x } else { self.x }]
    }

    pub(super) fn normals(&self, t: Type) -> [f64; 2] {
        let ((m, k), c) = (Type::normalize(self.v.abs(), 1.0), t.sqrt_2());
        let radius = t.round(t.series(t.round((c - m) / t.round(m + c)), k).sqrt());
        let (sin, cos) = t.sin_cos(self.x);
        let units = if self.swap { [sin, cos] } else { [cos, sin] };
        units.map(|unit| t.round(if self.negate { -radius } else { radius } * unit))
    }
}

fn batch_of_pairs(key: Key, t: Type, lanes: &mut Lanes, position: u64) -> Vec<Pair> {
    let mut pairs = Vec::new();
    for tile in 0..8 {
        for (i, (radius, angle)) in lanes.row(t).into_iter().zip(lanes.row(t)).enumerate() {
            let index = 2 * t.row() * tile + i;
            let more = more(key, Method::BoxMuller, position + index as u64);
            pairs.push(Pair { index, ..Pair::new(t, radius, angle, more) });
        }
    }
    pairs
}

fn normals_nonce(t: Type, method: Method) -> u64 {
    nonce(if t == Type::F32 { 2 } else { 3 }, method)
}

/// The pairs of the batch that starts at `position`.
pub fn pairs(key: Key, t: Type, position: u64) -> Vec<Pair> {
    let padded = |lanes: &mut Lanes, at| {
        batch_of_pairs(key, t, lanes, at).into_iter().flat_map(|pair| [Some(pair), None]).collect()
    };
    let nonce = normals_nonce(t, Method::BoxMuller);
    sequence(key, nonce, t, position, t.batch(), padded).into_iter().flatten().collect()
}

fn box_muller(key: Key, t: Type, lanes: &mut Lanes, position: u64) -> Vec<f64> {
    let mut batch = vec![0.0; t.batch()];
    for pair in batch_of_pairs(key, t, lanes, position) {
        [batch[pair.index], batch[pair.index + t.row()]] = pair.normals(t);
    }
    batch
}

fn polar(t: Type, lanes: &mut Lanes) -> Vec<f64> {
    let coordinate = |n: i64| t.round(t.round(n as f64) + 0.5) / two_to(t.bits() - 1);
    let (mut first, mut second) = (Vec::new(), Vec::new());
    while first.len() < t.batch() / 2 {
        for (x, y) in lanes.row(t).into_iter().zip(lanes.row(t)) {
            let (x, y) = (coordinate(x), coordinate(y));
            let s = t.round(t.round(x * x) + t.round(y * y));
            if s < 1.0 && first.len() < t.batch() / 2 {
                let factor = t.round(t.round(t.neg_ln(s) / (s / 2.0)).sqrt());
                first.push(t.round(x * factor));
                second.push(t.round(y * factor));
            }
        }
    }
    [first, second].concat()
}

fn inverse_cdf(key: Key, t: Type, lanes: &mut Lanes, position: u64) -> Vec<f64> {
    let integers = (0..16).flat_map(|_| lanes.row(t)).enumerate();
    integers
        .map(|(i, n)| {
            t.quantile(within(t, n, 0.5, more(key, Method::InverseCdf, position + i as u64)))
        })
        .collect()
}

pub fn normals(key: Key, method: Method, t: Type, position: u64, count: usize) -> Vec<f64> {
    sequence(key, normals_nonce(t, method), t, position, count, |lanes, at| match method {
        Method::BoxMuller => box_muller(key, t, lanes, at),
        Method::Polar => polar(t, lanes),
        _ => inverse_cdf(key, t, lanes, at),
    })
}
