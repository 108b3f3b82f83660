//! "Attempts" in `docs/sequences.md`.

use super::arithmetic::two_to;
use super::counter::CounterKey;
use super::real::Real;
use crate::Type;

/// The random numbers of one attempt at one sample.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub z: Real,
    pub s: Real,
    key: CounterKey,
    position: u64,
    number: u64,
}

impl Attempt {
    pub fn first(z: Real, word: u64, key: CounterKey, position: u64) -> Self {
        Self { z, s: distance(z.t, word), key, position, number: 0 }
    }

    pub fn extra(&self, slot: u64) -> [Real; 2] {
        self.key
            .bits(self.position, (slot << 32) + self.number)
            .map(|word| distance(self.s.t, word))
    }

    pub fn next(self) -> Self {
        let next = Self { number: self.number + 1, ..self };
        let [s, for_normal] = next.extra(0);
        Self { s, z: for_normal.quantile(), ..next }
    }
}

fn distance(t: Type, word: u64) -> Real {
    (t.real(word as i64 as f64) + 0.5) / two_to(64)
}
