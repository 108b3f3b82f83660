//! Normals that depend on a step and an id, and on no position.
//!
//! An id's row is cut into *groups* of 16 bytes: two `f64` or four `f32`. The counter (id, group) gives
//! a word of radius bits and a word of angle bits, and Box-Muller makes the group of those.

use super::counter::CounterKey;
use super::key::{Purpose, Recipe};
use crate::method::box_muller;
use crate::simd::{Aligned, InstructionSet, Pair, Real, Vector, Words, copy_short, dispatch};

/// This many groups are made at a time.
const GROUPS: usize = 64;

/// Set in a group's number, this bit asks for the further bits of its deep uniforms.
const DEEP_BITS: u64 = 1 << 63;

/// Overwrites `out` with a row for each of `ids`. Neither is empty.
#[inline(never)]
pub fn fill_by_id<T: Real>(recipe: &Recipe, step: u64, ids: &[u64], out: &mut [T]) {
    let purpose = if T::SINGLE { Purpose::SinglesById } else { Purpose::DoublesById };
    let key = &CounterKey::new(&recipe.key, purpose, step);
    let (row_len, group_len) = (out.len() / ids.len(), 16 / size_of::<T>());
    let groups_in_row = row_len.div_ceil(group_len);
    let mut scratch = Scratch::<T>::new();

    // Short rows share a run of groups, and a long row is cut into several runs.
    let rows_in_run = (GROUPS / groups_in_row).max(1);
    if groups_in_row <= GROUPS {
        for (place, group) in scratch
            .groups
            .0
            .iter_mut()
            .zip((0..groups_in_row as u64).cycle())
            .take(ids.len() * groups_in_row)
        {
            *place = group;
        }
        for (ids, rows) in ids.chunks(rows_in_run).zip(out.chunks_mut(rows_in_run * row_len)) {
            let scratch = &mut scratch;
            dispatch!(recipe.backend, |isa| match row_len {
                // With the length of the commonest rows as a constant, their copies are plain moves.
                1 => scratch.short_rows(isa, key, ids, rows, 1),
                2 => scratch.short_rows(isa, key, ids, rows, 2),
                3 => scratch.short_rows(isa, key, ids, rows, 3),
                _ => scratch.short_rows(isa, key, ids, rows, row_len),
            });
        }
        return;
    }
    for (&id, row) in ids.iter().zip(out.chunks_mut(row_len)) {
        scratch.ids.0.fill(id);
        for (run, part) in row.chunks_mut(GROUPS * group_len).enumerate() {
            scratch.groups.0 = core::array::from_fn(|i| (run * GROUPS + i) as u64);
            let (count, to) = (part.len().div_ceil(group_len), &mut scratch);
            dispatch!(recipe.backend, |isa| to.make_normals(isa, key, count));
            part.copy_from_slice(&scratch.normals.0[..part.len()]);
        }
    }
}

/// A run of groups on its way from counters to normals.
struct Scratch<T> {
    ids: Aligned<[u64; GROUPS]>,
    groups: Aligned<[u64; GROUPS]>,
    radius_bits: Aligned<[u64; GROUPS]>,
    angle_bits: Aligned<[u64; GROUPS]>,
    normals: Aligned<[T; 4 * GROUPS]>,
}

impl<T: Real> Scratch<T> {
    fn new() -> Self {
        let words = Aligned([0; GROUPS]);
        let normals = Aligned([T::default(); _]);
        Self { ids: words, groups: words, radius_bits: words, angle_bits: words, normals }
    }

    /// Fills whole `rows`, whose group numbers are already in place.
    #[inline(always)]
    fn short_rows<I: InstructionSet>(
        &mut self,
        isa: I,
        key: &CounterKey,
        ids: &[u64],
        rows: &mut [T],
        row_len: usize,
    ) {
        let group_len = 16 / size_of::<T>();
        let groups_in_row = row_len.div_ceil(group_len);
        for (places, &id) in self.ids.0.chunks_exact_mut(groups_in_row).zip(ids) {
            places.fill(id);
        }
        self.make_normals(isa, key, ids.len() * groups_in_row);
        let padded_rows = self.normals.0.chunks_exact(groups_in_row * group_len);
        for (row, padded) in rows.chunks_exact_mut(row_len).zip(padded_rows) {
            copy_short(&padded[..row_len], row);
        }
    }

    /// Makes the normals of the first `count` counters.
    #[inline(never)]
    fn make_normals<I: InstructionSet>(&mut self, isa: I, key: &CounterKey, count: usize) {
        isa.enable(
            #[inline(always)]
            || {
                if count <= 2 * I::Words::LEN {
                    self.make_bits::<I::Words>(isa.token(), key, count);
                    return self.transform::<I::Register<T>>(isa, key, count);
                }
                if const { I::MANY_REGISTERS } {
                    self.make_bits::<Pair<Pair<I::Words>>>(isa.token(), key, count);
                } else {
                    self.make_bits::<Pair<I::Words>>(isa.token(), key, count);
                }
                self.transform::<I::Wide<T>>(isa, key, count);
            },
        );
    }

    #[inline(always)]
    fn make_bits<W: Words>(&mut self, token: W::Token, key: &CounterKey, count: usize) {
        for at in (0..count.min(GROUPS)).step_by(W::LEN) {
            let (ids, groups) =
                (W::load(token, &self.ids.0, at), W::load(token, &self.groups.0, at));
            let [radius_bits, angle_bits] = key.words(token, ids, groups);
            radius_bits.store(&mut self.radius_bits.0, at);
            angle_bits.store(&mut self.angle_bits.0, at);
        }
    }

    #[inline(always)]
    fn transform<V: Vector<Real = T>>(&mut self, isa: V::Isa, key: &CounterKey, count: usize) {
        let (ids, groups) = (&self.ids.0, &self.groups.0);
        let more = move |pair: usize| {
            let [word, _] = key.words((), ids[pair / 2], groups[pair / 2] | DEEP_BITS);
            (word >> (pair % 2 * 32)) as u32
        };
        for first in (0..count.min(GROUPS) * 8 / size_of::<T>()).step_by(V::LEN) {
            let radius_bits = V::load_bits(isa, &self.radius_bits.0, first);
            let angle_bits = V::load_bits(isa, &self.angle_bits.0, first);
            let [x, y] = box_muller::pair(radius_bits, angle_bits, move |i| more(first + i));
            x.interleave(y).store(&mut self.normals.0, 2 * first);
        }
    }
}
