//! "Attempts" in `docs/sequences.md`.

use gaussfill::Method;

use super::arithmetic::two_to;
use super::counter::CounterKey;
use super::real::Real;
use super::sequences::{Key, normals, words};
use crate::Type;

/// The random numbers of one attempt at one sample.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub z: Real,
    pub s: Real,
    /// The word whose distance is `s`.
    pub word: u64,
    key: CounterKey,
    position: u64,
    number: u64,
}

impl Attempt {
    pub fn first(z: Real, word: u64, key: CounterKey, position: u64) -> Self {
        Self { z, s: distance(z.t, word), word, key, position, number: 0 }
    }

    /// The first attempts at `count` samples in a row.
    pub fn firsts(key: Key, method: Method, t: Type, position: u64, count: usize) -> Vec<Self> {
        let extra_key = CounterKey::new(key, 5, 0);
        let inputs =
            normals(key, method, t, position, count).into_iter().zip(words(key, position, count));
        let first =
            |(i, (z, word))| Self::first(t.real(z), word, extra_key, position.wrapping_add(i));
        (0..).zip(inputs).map(first).collect()
    }

    pub fn extra(&self, slot: u64) -> [Real; 2] {
        self.key
            .bits(self.position, (slot << 32) + self.number)
            .map(|word| distance(self.s.t, word))
    }

    /// A later attempt at the same sample.
    pub fn numbered(self, number: u64) -> Self {
        let later = Self { number, ..self };
        let ([s, for_normal], [word, _]) = (later.extra(0), self.key.bits(self.position, number));
        Self { s, word, z: for_normal.quantile(), ..later }
    }

    /// The sample of the first attempt, from this one on, that is not rejected.
    pub fn until_accepted<V>(self, sample: impl Fn(&Self) -> Option<V>) -> V {
        sample(&self).unwrap_or_else(|| self.numbered(self.number + 1).until_accepted(sample))
    }
}

/// The word of the first of extra(1), in attempt 0 at `position`.
pub fn extra_word(key: Key, position: u64) -> u64 {
    CounterKey::new(key, 5, 0).bits(position, 1 << 32)[0]
}

fn distance(t: Type, word: u64) -> Real {
    (t.real(word as i64 as f64) + 0.5) / two_to(64)
}
