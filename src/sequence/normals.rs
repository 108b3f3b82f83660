//! Runs a method on the lanes. Each function fills `out` with whole batches of one block, of which
//! the first is at `position`.

use fearless_simd::prelude::*;

use super::column::each_column;
use super::item::{BATCH_BYTES, batch_len};
use super::lanes::{AllLanes, Lanes};
use super::{Emit, Source, Store};
use crate::backend::dispatch;
use crate::math::{Real, STAGE_WIDTH};
use crate::method::{Method, box_muller, inverse_cdf, polar};

/// The columns of this many bytes are filled in turn, while they are in the first cache.
const CHUNK_BYTES: usize = 16 * BATCH_BYTES;

#[inline]
pub fn generate<T: Real>(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]) {
    match source.method {
        Method::BoxMuller => by_box_muller(source, lanes, position, out, Store),
        Method::Polar => by_polar(source, lanes, out),
        Method::InverseCdf => by_inverse_cdf(source, lanes, position, out),
    }
}

pub fn by_box_muller<T: Real>(
    source: &Source,
    lanes: &mut Lanes,
    position: u64,
    out: &mut [T],
    emit: impl Emit<T>,
) {
    for (position, chunk) in chunks(position, out) {
        let lanes = &mut *lanes;
        dispatch!(source.backend, |simd, WIDTHS| each_column::<_, T>(
            simd,
            source,
            lanes,
            position,
            #[inline(always)]
            |bits, column| {
                box_muller::fill_column::<_, T, { WIDTHS.tiles }>(
                    simd,
                    bits,
                    chunk,
                    column,
                    #[inline(always)]
                    |normals, out| emit.emit(normals, out),
                );
            }
        ));
    }
}

#[inline(never)]
fn by_inverse_cdf<T: Real>(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]) {
    for (position, chunk) in chunks(position, out) {
        let lanes = &mut *lanes;
        dispatch!(source.backend, |simd| each_column::<_, T>(
            simd,
            source,
            lanes,
            position,
            #[inline(always)]
            |bits, column| inverse_cdf::fill_column::<_, T, STAGE_WIDTH>(simd, bits, chunk, column)
        ));
    }
}

#[inline(never)]
fn by_polar<T: Real>(source: &Source, lanes: &mut Lanes, out: &mut [T]) {
    dispatch!(source.backend, |simd| {
        let mut xoshiro = AllLanes::load(simd, lanes, 0);
        let mut points = polar::Points::new();
        for batch in out.chunks_exact_mut(batch_len::<T>()) {
            points.gather(
                simd,
                #[inline(always)]
                || xoshiro.next().to_array(),
                batch.len() / 2,
            );
            points.transform::<_, STAGE_WIDTH>(simd, batch);
        }
        xoshiro.store(lanes, 0);
    })
}

/// The chunks of `out`, each with its position.
#[inline]
fn chunks<T>(position: u64, out: &mut [T]) -> impl Iterator<Item = (u64, &mut [T])> {
    let len = CHUNK_BYTES / size_of::<T>();
    out.chunks_mut(len).enumerate().map(move |(i, chunk)| (position + (i * len) as u64, chunk))
}
