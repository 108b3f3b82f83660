//! Turns words into uniforms or standard exponentials as the lanes make them. The lanes mostly wait
//! on themselves, which leaves time for that. `out` is whole batches.

use fearless_simd::Simd;

use super::Emit;
use super::lanes::{AllLanes, Lanes};
use crate::backend::{Backend, dispatch};
use crate::math::{Log, Real, Vector};
use crate::method::busy;

/// Emits the signed distance of each word's uniform.
pub fn uniforms<T: Real>(backend: Backend, lanes: &mut Lanes, out: &mut [T], emit: impl Emit<T>) {
    dispatch!(backend, |simd, WIDTHS| {
        let mut xoshiro = AllLanes::load(simd, lanes, 0);
        for out in out.chunks_exact_mut(distances_len::<_, T, { WIDTHS.staged }>(simd)) {
            emit.emit(distances::<_, T, { WIDTHS.staged }>(simd, &mut xoshiro), out);
        }
        xoshiro.store(lanes, 0);
    })
}

#[inline(always)]
fn distances_len<S: Simd, T: Real, const N: usize>(_: S) -> usize {
    Vector::<S, T, N>::LEN
}

/// Emits -ln(1 - u) for each word's uniform u.
pub fn exponentials<T: Real>(
    backend: Backend,
    lanes: &mut Lanes,
    out: &mut [T],
    emit: impl Emit<T>,
) {
    dispatch!(backend, |simd, WIDTHS| exponentials_on::<_, T, { WIDTHS.staged }>(
        simd, lanes, out, emit
    ))
}

#[inline(always)]
fn exponentials_on<S: Simd, T: Real, const N: usize>(
    simd: S,
    lanes: &mut Lanes,
    out: &mut [T],
    emit: impl Emit<T>,
) {
    let mut xoshiro = AllLanes::load(simd, lanes, 0);
    let len = Vector::<S, T, N>::LEN;
    let count = out.len() / len;

    let blank = Vector::<S, T, N>::splat(simd, 0.25);
    let (mut u, mut log, mut exponential) = (blank, Log::of_radius(blank), blank);
    for pass in 0..count + 3 {
        if busy(pass, 3, count) {
            emit.emit(exponential, &mut out[(pass - 3) * len..]);
        }
        if busy(pass, 2, count) {
            exponential = log.neg_ln();
        }
        if busy(pass, 1, count) {
            log = Log::of_complement(u);
        }
        if busy(pass, 0, count) {
            u = distances(simd, &mut xoshiro);
        }
    }
    xoshiro.store(lanes, 0);
}

/// The signed distances of the next words. A vector holds one to eight rows' worth.
#[inline(always)]
fn distances<S: Simd, T: Real, const N: usize>(
    simd: S,
    xoshiro: &mut AllLanes<S>,
) -> Vector<S, T, N> {
    let mut rows = [[0; 8]; 8];
    for row in &mut rows[..Vector::<S, T, N>::LEN / 8] {
        *row = fearless_simd::SimdBase::to_array(xoshiro.next());
    }
    Vector::word_distances(simd, rows.as_flattened())
}
