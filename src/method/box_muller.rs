//! The Box-Muller transform: for a uniform u and a uniform angle, r cos and r sin are independent
//! normals when r = sqrt(-2 ln u).
//!
//! A *tile* is two rows. The first row's bits give the radii and the second's the angles, and the
//! two normals of each pair take their places.
//!
//! The angle's fraction bits place it within an eighth of a turn of the first axis, where short
//! polynomials do. One more bit swaps the pair and one negates it, which covers the circle.

use core::f64::consts::SQRT_2;

use fearless_simd::Simd;

use super::{Bits, DEEP, busy, row_len};
use crate::math::{Log, Real, Register, Vector};

/// Makes a column's normals, `N` tiles at a time, and has `emit` put each register of them at the
/// start of its part of `out`.
#[inline(always)]
pub fn fill_column<S: Simd, T: Real, const N: usize>(
    simd: S,
    bits: &mut impl Bits<S, T>,
    out: &mut [T],
    column: usize,
    emit: impl Fn(Register<S, T>, &mut [T]),
) {
    let row = row_len::<T>();
    let count = out.len() / (2 * N * row);
    let mut places = out.chunks_exact_mut(2 * N * row);

    // What each stage leaves for the next. The angle's bits travel along.
    let blank = Vector::<S, T, N>::splat(simd, 1.0);
    let (mut drawn, mut uniform, mut square) = ((blank, blank), (blank, blank), (blank, blank));
    let (mut log, mut polar) = ((Log::of_radius(blank), blank), (blank, blank, blank));

    for pass in 0..count + 5 {
        if busy(pass, 5, count)
            && let Some(tiles) = places.next()
        {
            let [first, second] = turn(polar.0, polar.1, polar.2);
            for i in 0..N {
                emit(first.register(i), &mut tiles[2 * i * row + column..]);
                emit(second.register(i), &mut tiles[(2 * i + 1) * row + column..]);
            }
        }
        if busy(pass, 4, count) {
            polar = (square.0.sqrt(), quarter_turns(square.1), square.1);
        }
        if busy(pass, 3, count) {
            square = (log.0.depth(), log.1);
        }
        if busy(pass, 2, count) {
            log = (Log::of_radius(uniform.0), uniform.1);
            if T::SINGLE && log.0.octaves.gt(f64::from(DEEP - 1) * Log::<S, T, N>::OCTAVE).any() {
                log.0 = Log::of_radius(bits.refine(uniform.0, SQRT_2, 2 * N * (pass - 2), 2));
            }
        }
        if busy(pass, 1, count) {
            uniform = (drawn.0.uniform_within(SQRT_2), drawn.1);
        }
        if busy(pass, 0, count) {
            for i in 0..N {
                (drawn.0.0[i], drawn.1.0[i]) = (bits.next().0[0], bits.next().0[0]);
            }
        }
    }
}

/// The angle from the first axis. An odd fraction keeps it strictly within 1/2, and off 0.
#[inline(always)]
fn quarter_turns<S: Simd, T: Real, const N: usize>(angle: Vector<S, T, N>) -> Vector<S, T, N> {
    ((angle & Vector::<S, T, N>::FRACTION) | (Vector::<S, T, N>::ONE | 1)) - 1.5
}

/// The pair of normals. The angle's top bit negates it, and the next swaps it.
#[inline(always)]
fn turn<S: Simd, T: Real, const N: usize>(
    radius: Vector<S, T, N>,
    quarter_turns: Vector<S, T, N>,
    angle: Vector<S, T, N>,
) -> [Vector<S, T, N>; 2] {
    let (sin, cos) = quarter_turns.scaled_sin_cos();
    let radius = radius ^ (angle & Vector::<S, T, N>::SIGN);
    let swap = (angle << 1).sign_bit();
    [radius * swap.select(sin, cos), radius * swap.select(cos, sin)]
}
