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

use super::{Bits, DEEP, row_len};
use crate::math::{Log, Real, Register, Vector, busy};

/// Makes a column's normals, `N` tiles at a time, and has `emit` put each register of them at the
/// start of its part of `out`. The loop is a pipeline of six stages, so it reads from the bottom up.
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

    let blank = Vector::<S, T, N>::splat(simd, 1.0);
    let mut held = Held {
        drawn: blank,
        uniform: blank,
        log: Log::of_radius(blank),
        square: blank,
        radius: blank,
        quarter_turns: blank,
    };
    // The angles' bits wait in memory for the last two stages, which spares the registers.
    let mut angles = [blank; 8];

    for pass in 0..count + 5 {
        if busy(pass, 5, count)
            && let Some(tiles) = places.next()
        {
            let [first, second] = turn(held.radius, held.quarter_turns, angles[(pass - 5) % 8]);
            for i in 0..N {
                emit(first.register(i), &mut tiles[2 * i * row + column..]);
                emit(second.register(i), &mut tiles[(2 * i + 1) * row + column..]);
            }
        }
        if busy(pass, 4, count) {
            held.radius = held.square.sqrt();
            held.quarter_turns = quarter_turns(angles[(pass - 4) % 8]);
        }
        if busy(pass, 3, count) {
            held.square = held.log.depth();
        }
        if busy(pass, 2, count) {
            held.log = Log::of_radius(held.uniform);
            let deep = f64::from(DEEP - 1) * Log::<S, T, N>::OCTAVE;
            if T::SINGLE && held.log.octaves.gt(deep).any() {
                (held, *bits) = aside((held, *bits), |(held, bits)| {
                    held.uniform = bits.refine(held.uniform, SQRT_2, 2 * N * (pass - 2), 2);
                });
                held.log = Log::of_radius(held.uniform);
            }
        }
        if busy(pass, 1, count) {
            held.uniform = held.drawn.uniform_within(SQRT_2);
        }
        if busy(pass, 0, count) {
            for i in 0..N {
                held.drawn.0[i] = bits.next().0[0];
                angles[pass % 8].0[i] = bits.next().0[0];
            }
        }
    }
}

/// What each stage of the pipeline leaves for the next.
struct Held<S: Simd, T: Real, const N: usize> {
    /// The radius's bits.
    drawn: Vector<S, T, N>,
    uniform: Vector<S, T, N>,
    log: Log<S, T, N>,
    /// The radius squared.
    square: Vector<S, T, N>,
    radius: Vector<S, T, N>,
    quarter_turns: Vector<S, T, N>,
}

/// Runs `change` with all of a loop's `state` in memory. A plain call, however rare, would have the
/// compiler keep that state out of the registers in every pass.
#[cold]
#[inline(never)]
fn aside<State>(mut state: State, change: impl FnOnce(&mut State)) -> State {
    change(&mut state);
    state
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
