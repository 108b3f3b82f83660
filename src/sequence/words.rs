//! Turns words into uniforms or standard exponentials as the lanes make them. The lanes mostly wait
//! on themselves, which leaves time for that. `out` is whole batches.

use fearless_simd::prelude::*;

use super::Emit;
use super::lanes::{AllLanes, Lanes};
use crate::backend::{Backend, dispatch};
use crate::math::{Log, Real, STAGE_WIDTH, Vector, busy};

type Stage<S, T> = Vector<S, T, STAGE_WIDTH>;

/// Emits the signed distance of each word's uniform.
pub fn uniforms<T: Real>(backend: Backend, lanes: &mut Lanes, out: &mut [T], emit: impl Emit<T>) {
    dispatch!(backend, |simd| uniforms_on(simd, lanes, out, emit))
}

/// Emits -ln(1 - u) for each word's uniform u.
pub fn exponentials<T: Real>(
    backend: Backend,
    lanes: &mut Lanes,
    out: &mut [T],
    emit: impl Emit<T>,
) {
    dispatch!(backend, |simd| exponentials_on(simd, lanes, out, emit))
}

#[inline(always)]
fn uniforms_on<S: Simd, T: Real>(simd: S, lanes: &mut Lanes, out: &mut [T], emit: impl Emit<T>) {
    let mut xoshiro = AllLanes::load(simd, lanes, 0);
    for out in out.chunks_exact_mut(Stage::<S, T>::LEN) {
        emit.emit(distances(simd, &mut xoshiro), out);
    }
    xoshiro.store(lanes, 0);
}

#[inline(always)]
fn exponentials_on<S: Simd, T: Real>(
    simd: S,
    lanes: &mut Lanes,
    out: &mut [T],
    emit: impl Emit<T>,
) {
    let mut xoshiro = AllLanes::load(simd, lanes, 0);
    let (len, count) = (Stage::<S, T>::LEN, out.len() / Stage::<S, T>::LEN);

    let blank = Stage::<S, T>::splat(simd, 0.25);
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

/// The signed distances of the next words. A stage holds one to eight rows' worth.
#[inline(always)]
fn distances<S: Simd, T: Real>(simd: S, xoshiro: &mut AllLanes<S>) -> Stage<S, T> {
    let mut rows = [[0; 8]; 8];
    for row in &mut rows[..Stage::<S, T>::LEN / 8] {
        *row = xoshiro.next().to_array();
    }
    Vector::word_distances(simd, rows.as_flattened())
}
