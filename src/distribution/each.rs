//! Samples from a distribution for each element.

use fearless_simd::Simd;

use super::base::{Base, Input};
use super::sampler::{ItemOf, Map};
use crate::backend::dispatch;
use crate::math::{Real, Register};
use crate::sequence::{Cursors, Float, Item, Source};

/// Enough values that the first have reached the cache by the time that they are loaded as vectors.
const GATHERED: usize = 128;

pub type Gathered<W> = [W; GATHERED];

/// The `value` of each of `items`, padded with a number that every function takes.
#[inline(always)]
pub(super) fn gather<I, W: Real>(items: &[I], mut value: impl FnMut(&I) -> W) -> Gathered<W> {
    let mut values = [W::nearest(0.25); _];
    for (place, item) in values.iter_mut().zip(items) {
        *place = value(item);
    }
    values
}

pub(super) fn each<M: Map<T>, T: Float>(
    maps: &[M],
    source: &Source,
    cursors: &mut Cursors,
    out: &mut [T],
) {
    let cursor = ItemOf::<M, T>::cursor(cursors);
    for (maps, out) in maps.chunks(GATHERED).zip(out.chunks_mut(GATHERED)) {
        let mut values = gather(maps, |_| Input::number(cursor.next(source)));
        let numbers = &mut values;
        dispatch!(source.backend, |simd| map_numbers(simd, maps, numbers));
        for (out, sample) in out.iter_mut().zip(values) {
            *out = T::nearest(sample.into());
        }
    }
}

#[inline(always)]
fn map_numbers<S: Simd, M: Map<T>, T: Float>(simd: S, maps: &[M], values: &mut Gathered<M::Work>) {
    for i in (0..maps.len()).step_by(Register::<S, M::Work>::WIDTH) {
        M::Base::variates(Register::load(simd, &values[i..])).store(&mut values[i..]);
    }
    M::map_each(simd, maps, values);
}
