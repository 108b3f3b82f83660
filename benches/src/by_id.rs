//! Noise that depends on a particle's id and the step alone.

use std::convert::Infallible;

use rand::TryRng;
use rand::rand_core::utils::fill_bytes_via_next_word;

use crate::number::Number;
use crate::other_normals::textbook_pair;
use crate::race::Race;
use crate::setting::generator;
use crate::table::Table;

/// The times are for each normal, so a particle takes three times as long.
pub fn by_id<T: Number>(table: &mut Table) {
    // The first known answer of Random123.
    assert_eq!(philox([0; 4], [0; 2]), [0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8]);

    let count = table.len as u64;
    let ids = Vec::from_iter((0..count).map(|i| i * 7919 % 1_000_003));
    let root = generator();
    table.race(
        Race::<T>::new(format!("three normals for each of {count} ids"), 3 * ids.len())
            .with(
                "gaussfill",
                in_steps(|step, rows| root.fill_normal_at(step, &ids, rows.as_flattened_mut())),
            )
            .with(
                "a xoshiro for each id",
                in_steps(|step, rows| T::fill_normal_at(step, &ids, rows)),
            )
            .with(
                "Philox and Box-Muller",
                in_steps(|step, rows| {
                    rows.iter_mut().zip(&ids).for_each(|(row, &id)| *row = by_philox(step, id))
                }),
            ),
    );
}

fn in_steps<T>(fill: impl Fn(u64, &mut [[T; 3]])) -> impl FnMut(&mut [T]) {
    let mut step = 0;
    move |out| {
        step += 1;
        fill(step, out.as_chunks_mut().0);
    }
}

#[inline(always)]
fn by_philox<T: Number>(step: u64, id: u64) -> [T; 3] {
    let counter = [id as u32, (id >> 32) as u32, step as u32, 0];
    let mut rng = Philox { counter, block: [0; 4], used: 0 };
    let [x, y] = textbook_pair(T::one() - T::unit(&mut rng), T::unit(&mut rng));
    let [z, _] = textbook_pair(T::one() - T::unit(&mut rng), T::unit(&mut rng));
    [x, y, z]
}

/// Philox4x32-10 (Salmon and others, 2011).
#[inline(always)]
fn philox(counter: [u32; 4], key: [u32; 2]) -> [u32; 4] {
    (0..10_u32).fold(counter, |[a, b, c, d], round| {
        let (p, q) = (u64::from(a) * 0xd2511f53, u64::from(c) * 0xcd9e8d57);
        let first_key = key[0].wrapping_add(round.wrapping_mul(0x9e3779b9));
        let second_key = key[1].wrapping_add(round.wrapping_mul(0xbb67ae85));
        [(q >> 32) as u32 ^ b ^ first_key, q as u32, (p >> 32) as u32 ^ d ^ second_key, p as u32]
    })
}

/// The words of successive counters: one block makes four `f32` uniforms, or two `f64`.
struct Philox {
    counter: [u32; 4],
    block: [u32; 4],
    used: usize,
}

impl TryRng for Philox {
    type Error = Infallible;

    #[inline(always)]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        let place = self.used % 4;
        if place == 0 {
            self.block = philox(self.counter, [1, 0]);
            self.counter[3] += 1;
        }
        self.used += 1;
        Ok(self.block[place])
    }

    #[inline(always)]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(u64::from(self.try_next_u32()?) << 32 | u64::from(self.try_next_u32()?))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
