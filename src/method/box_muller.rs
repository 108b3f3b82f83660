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

use super::{Bits, row_len};
use crate::math::{RadiusLog, Real, Register};

/// The angle from the first axis. An odd fraction keeps it strictly within 1/2, and off 0.
#[inline(always)]
fn quarter_turns<S: Simd, T: Real>(angle: Register<S, T>) -> Register<S, T> {
    ((angle & Register::<S, T>::FRACTION) | (Register::<S, T>::ONE | 1)) - 1.5
}

/// The angle's top bit negates the pair, and the next swaps it.
#[inline(always)]
fn turn<S: Simd, T: Real>(
    radius: Register<S, T>,
    quarter_turns: Register<S, T>,
    angle: Register<S, T>,
) -> [Register<S, T>; 2] {
    let (sin, cos) = quarter_turns.scaled_sin_cos();
    let radius = radius ^ (angle & Register::<S, T>::SIGN);
    let swap = (angle << 1).sign_bit();
    [radius * swap.select(sin, cos), radius * swap.select(cos, sin)]
}

/// Makes a column's normals, for whole tiles, and has `emit` put each register of them at the start
/// of its part of `out`.
///
/// A pair is one long chain of dependent operations, and a CPU does not look far enough ahead to
/// overlap enough of them. So the loop is a pipeline: each pass takes six tiles one stage further.
#[inline(always)]
pub fn fill_column<S: Simd, T: Real>(
    simd: S,
    bits: &mut impl Bits<S, T>,
    out: &mut [T],
    column: usize,
    emit: impl Fn(Register<S, T>, &mut [T]),
) {
    let row = row_len::<T>();
    let count = out.len() / (2 * row);
    let mut tiles = out.chunks_exact_mut(2 * row);

    // What each stage leaves for the next. The angle's bits travel along.
    let blank = Register::<S, T>::splat(simd, 1.0);
    let (mut drawn, mut uniform, mut square) = ((blank, blank), (blank, blank), (blank, blank));
    let mut log = (RadiusLog::new(blank), blank);
    let mut polar = (blank, blank, blank);

    for pass in 0..count + 5 {
        let busy = |stage: usize| pass.wrapping_sub(stage) < count;
        if pass >= 5
            && let Some(tile) = tiles.next()
        {
            let [first, second] = turn(polar.0, polar.1, polar.2);
            emit(first, &mut tile[column..]);
            emit(second, &mut tile[row + column..]);
        }
        if busy(4) {
            polar = (square.0.sqrt(), quarter_turns(square.1), square.1);
        }
        if busy(3) {
            square = (log.0.finish(), log.1);
        }
        if busy(2) {
            log = (RadiusLog::new(uniform.0), uniform.1);
        }
        if busy(1) {
            uniform = (bits.uniform(drawn.0, SQRT_2, 2 * (pass - 1)), drawn.1);
        }
        if busy(0) {
            drawn = (bits.next(), bits.next());
        }
    }
}
