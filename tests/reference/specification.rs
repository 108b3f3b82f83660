//! `docs/sequences.md`, one value at a time. It shares no code with the library.

use gaussfill::Method;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::arithmetic::{Type, two_to};
use crate::common::Subject;

type Key = [u8; 32];

pub fn key(seed: u64) -> Key {
    std::array::from_fn(|i| *seed.to_le_bytes().get(i).unwrap_or(&0))
}

fn chacha<const LEN: usize>(key: Key, nonce: u64, counter: u64) -> [u8; LEN] {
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
    let methods = [Method::BoxMuller, Method::Polar, Method::InverseCdf];
    purpose + 256 * methods.iter().position(|&other| other == method).unwrap() as u64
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
        let words = self.0.iter_mut().map(|lane| lane.next_u64() as i64);
        match t {
            Type::F32 => words.flat_map(|word| [i64::from(word as i32), word >> 32]).collect(),
            Type::F64 => words.collect(),
        }
    }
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

fn within(key: Key, method: Method, t: Type, n: i64, limit: f64, position: u64) -> f64 {
    let step = t.below(limit) / two_to(t.bits() - 1);
    if t == Type::F32 && (-4096..4096).contains(&n) {
        let more = u32::from_le_bytes(chacha(key, nonce(4, method), position));
        return t.round(t.round(n as f64 + (f64::from(more) + 0.5) / two_to(32)) * step);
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
    /// The angle in quarter turns, as two numbers whose sum would not fit an `f64`.
    pub fn quarter_turns(&self) -> [f64; 2] {
        [if self.negate { 2.0 } else { 0.0 }, if self.swap { 1.0 - self.x } else { self.x }]
    }

    fn normals(&self, t: Type) -> [f64; 2] {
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
            let fraction = angle & ((1 << t.fraction_bits()) - 1) | 1;
            pairs.push(Pair {
                index,
                v: within(key, Method::BoxMuller, t, radius, t.sqrt_2(), position + index as u64),
                x: fraction as f64 / two_to(t.fraction_bits()) - 0.5,
                negate: angle < 0,
                swap: angle >> (t.bits() - 2) & 1 == 1,
            });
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
        .map(|(i, n)| t.quantile(within(key, Method::InverseCdf, t, n, 0.5, position + i as u64)))
        .collect()
}

fn normals(key: Key, method: Method, t: Type, position: u64, count: usize) -> Vec<f64> {
    sequence(key, normals_nonce(t, method), t, position, count, |lanes, at| match method {
        Method::BoxMuller => box_muller(key, t, lanes, at),
        Method::Polar => polar(t, lanes),
        _ => inverse_cdf(key, t, lanes, at),
    })
}

pub fn samples(key: Key, subject: &Subject, position: u64, count: usize) -> Vec<f64> {
    let t = if subject.single { Type::F32 } else { Type::F64 };
    let r = |x| t.round(x);
    let normals = || normals(key, subject.method, t, position, count).into_iter();
    let distances = |t: Type| {
        let distance = move |word: u64| t.round(t.round(word as i64 as f64) + 0.5) / two_to(64);
        words(key, position, count).into_iter().map(distance)
    };
    let exponentials = || distances(t).map(|s| t.exponential(s));
    let uniforms = |low: f64, high: f64| {
        let top = if low == high { low } else { t.below(high) };
        distances(t)
            .map(move |s| r(if s < 0.0 { high } else { low } + r(s * r(high - low))).min(top))
    };

    let parameters: Vec<f64> = subject.parameters.iter().copied().map(r).collect();
    match (subject.name.as_str(), &parameters[..]) {
        ("standard-normal", []) => normals().collect(),
        ("normal", &[mean, std_dev]) => normals().map(|z| r(mean + r(std_dev * z))).collect(),
        ("log-normal", &[mu, sigma]) => normals().map(|z| t.exp(t.fma(z, sigma, mu))).collect(),
        ("uniform", &[low, high]) => uniforms(low, high).collect(),
        ("exponential", &[mean]) => exponentials().map(|e| r(e * mean)).collect(),
        ("rayleigh", &[scale]) => exponentials().map(|e| r(r((2.0 * e).sqrt()) * scale)).collect(),
        ("weibull", &[scale, shape]) => {
            let roots = exponentials().map(|e| t.exp(r(t.neg_ln(e) * r(-0.5 / shape))));
            roots.map(|root| r(r(root * scale) * root)).collect()
        }
        ("cauchy", &[median, scale]) => {
            distances(t).map(|s| t.fma(tangent(t, s), scale, median)).collect()
        }
        ("truncated-normal", &[mean, std_dev, low, high]) => distances(Type::F64)
            .map(|s| r(crate::truncated::sample(mean, std_dev, low, high, s)))
            .collect(),
        ("multivariate-normal", entries) => {
            multivariate(t, entries, &normals().collect::<Vec<_>>())
        }
        ("transform-inverse-cdf", []) => {
            uniforms(0.0, 1.0).map(|u| t.quantile(if u < 0.5 { u } else { u - 1.0 })).collect()
        }
        ("transform-box-muller", []) => {
            let u: Vec<f64> = uniforms(0.0, 1.0).collect();
            let (cosines, sines): (Vec<_>, Vec<_>) =
                u.iter().zip(&u[count / 2..]).map(|(&u1, &u2)| transform(t, u1, u2)).unzip();
            [cosines, sines].concat()
        }
        _ => panic!("unknown subject {subject:?}"),
    }
}

fn tangent(t: Type, s: f64) -> f64 {
    let (x, y) = (2.0 * s.abs(), t.round(1.0 - 2.0 * s.abs()));
    let (sin, cos) = t.sin_cos(x.min(y));
    -s.signum() * t.round(if x < y { cos / sin } else { sin / cos })
}

fn transform(t: Type, u1: f64, u2: f64) -> (f64, f64) {
    let (radius, n) = (t.round(t.depth(u1).sqrt()), (4.0 * u2).round_ties_even());
    let (sin, cos) = t.sin_cos(4.0 * u2 - n);
    let (x, y) = [(cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos)][n as usize % 4];
    (t.round(radius * x), t.round(radius * y))
}

/// For a matrix that Cholesky's elimination factors in order.
fn multivariate(t: Type, entries: &[f64], normals: &[f64]) -> Vec<f64> {
    let d = entries.len().isqrt();
    let (mean, covariance) = entries.split_at(d);
    let mut factor = vec![vec![0.0_f64; d]; d];
    for j in 0..d {
        let residual = |i: usize| {
            (0..j).fold(covariance[i * d + j], |rest, k| rest - factor[i][k] * factor[j][k])
        };
        let column: Vec<f64> = (j..d)
            .map(|i| if residual(j) == 0.0 { 0.0 } else { residual(i) / residual(j).sqrt() })
            .collect();
        factor[j..].iter_mut().zip(column).for_each(|(row, entry)| row[j] = entry);
    }
    let entry = |z: &[f64], i: usize| {
        t.round((0..=i).fold(0.0, |sum, j| t.fma(z[j], t.round(factor[i][j]), sum)) + mean[i])
    };
    normals.chunks(d).flat_map(|z| (0..d).map(move |i| entry(z, i))).collect()
}
