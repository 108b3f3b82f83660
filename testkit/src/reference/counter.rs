//! "Counter bits" and "Normals by id" in `docs/sequences.md`.

use std::array;

use super::sequences::{Key, Pair, chacha, integers};
use crate::Type;

/// Philox4x32-10, as Salmon, Moraes, Dror and Shaw define it (2011).
pub fn philox(mut key: [u32; 2], mut counter: [u32; 4]) -> [u32; 4] {
    let high_and_low = |multiplier: u64, x: u32| {
        let product = multiplier * u64::from(x);
        ((product >> 32) as u32, product as u32)
    };
    for _ in 0..10 {
        let (high_0, low_0) = high_and_low(0xD251_1F53, counter[0]);
        let (high_1, low_1) = high_and_low(0xCD9E_8D57, counter[2]);
        counter = [high_1 ^ counter[1] ^ key[0], low_1, high_0 ^ counter[3] ^ key[1], low_0];
        key = [key[0].wrapping_add(0x9E37_79B9), key[1].wrapping_add(0xBB67_AE85)];
    }
    counter
}

#[derive(Clone, Copy)]
pub struct CounterKey([u32; 4]);

impl CounterKey {
    pub fn new(key: Key, nonce: u64, counter: u64) -> Self {
        let bytes: [u8; 16] = chacha(key, nonce, counter);
        Self(array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i])))
    }

    pub fn bits(self, a: u64, b: u64) -> [u64; 2] {
        let [k0, k1, k2, k3] = self.0;
        let counter = [a as u32, (a >> 32) as u32, b as u32 ^ k2, (b >> 32) as u32 ^ k3];
        let [x0, x1, x2, x3] = philox([k0, k1], counter).map(u64::from);
        [x0 | x1 << 32, x2 | x3 << 32]
    }
}

/// The endless row of an id.
pub fn normals_at(key: Key, t: Type, step: u64, id: u64) -> impl Iterator<Item = f64> {
    let key = CounterKey::new(key, if t == Type::F32 { 6 } else { 7 }, step);
    (0..).flat_map(move |group: u64| {
        let [radii, angles] = key.bits(id, group).map(|word| integers(t, word));
        let more = integers(Type::F32, key.bits(id, group + (1 << 63))[0]);
        (0..radii.len())
            .flat_map(move |i| Pair::new(t, radii[i], angles[i], || more[i] as u32).normals(t))
    })
}
