//! The Box-Muller transform: for a uniform u and a uniform angle, r cos and r sin are independent
//! normals when r = sqrt(-2 ln u).
//!
//! A *tile* is two rows. The first row's bits give the radii and the second's the angles, and the
//! two normals of each pair take their places.
//!
//! The angle's fraction bits place it within an eighth of a turn of the first axis, where short
//! polynomials do. One more bit swaps the pair and one negates it, which covers the circle.

use core::f64::consts::SQRT_2;

use super::deep::{self, MoreBits};
use super::layout::row_len;
use super::pipeline::stage_is_active;
use super::receiver::Receiver;
use crate::math::{Log, scaled_sin_cos, uniform_within};
use crate::simd::{Mask, Real, Vector};

/// The random bits of one *strip*: the same part of every row, as wide as a register or a few.
pub(crate) trait Strip<V>: Copy {
    /// The number of tiles whose parts are side by side in one vector.
    const TILES_AT_ONCE: usize;

    /// The bits of the next radii, and those of their angles.
    fn next(&mut self) -> [V; 2];
    /// The further bits of the normal that is `index` after the strip's first.
    fn more_bits(&self, index: usize) -> u32;
}

/// Makes the normals of one strip of this many `tiles`. The `receiver` knows the first of them by the
/// index `first`.
///
/// The loop is a [pipeline](super::pipeline) of six stages, so it reads from the bottom up.
#[inline(always)]
pub fn fill_strip<V: Vector, C: Strip<V>>(
    isa: V::Isa,
    strip: &mut C,
    tiles: usize,
    first: usize,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (row, width) = (row_len::<V::Real>(), V::LEN / C::TILES_AT_ONCE);
    // The index of element `i` of the strip's vector of radii with this `number`.
    let index = move |number: usize, i: usize| {
        2 * row * (number * C::TILES_AT_ONCE + i / width) + i % width
    };
    let blank = V::splat(isa, V::Real::rounded(1.0));
    let mut held = Held::all(blank);
    // The angles' bits wait in memory for the later stages, which spares the registers.
    let mut angle_bits = [blank; 8];

    let (count, mut pass) = (tiles / C::TILES_AT_ONCE, 0);
    while pass < count + 5 {
        if stage_is_active(5, pass, count) {
            let [x, y] = turn(held.radius, held.sin_cos, angle_bits[(pass - 5) % 8]);
            for (normals, start) in [(x, first), (y, first + row)] {
                if const { C::TILES_AT_ONCE == 1 } {
                    receiver.receive(start + index(pass - 5, 0), normals);
                } else {
                    normals.for_each_register(
                        0,
                        #[inline(always)]
                        |i, part| receiver.receive(start + index(pass - 5, i), part),
                    );
                }
            }
        }
        if stage_is_active(4, pass, count) {
            held.radius = held.square.sqrt();
            held.sin_cos = scaled_sin_cos(held.angle);
        }
        if stage_is_active(3, pass, count) {
            held.angle = quarter_turns(angle_bits[(pass - 3) % 8]);
            held.square = held.log.scaled_neg_log2();
        }
        if stage_is_active(2, pass, count) {
            held.log = Log::of_radius(held.uniform);
            if const { V::Real::SINGLE }
                && held.log.octaves.gt(DEEP_OCTAVES * Log::<V>::OCTAVE).any()
            {
                (held, *strip) = with_state_in_memory((held, *strip), move |(held, strip)| {
                    held.uniform = deep::refined(held.uniform, SQRT_2, &|i| {
                        strip.more_bits(index(pass - 2, i))
                    });
                });
                held.log = Log::of_radius(held.uniform);
            }
        }
        if stage_is_active(1, pass, count) {
            held.uniform = uniform_within(held.bits, SQRT_2);
        }
        if stage_is_active(0, pass, count) {
            [held.bits, angle_bits[pass % 8]] = strip.next();
        }
        pass += 1;
    }
}

/// The pair of normals of one vector of bits, with no pipeline. `more` is asked by the index in it.
#[inline(always)]
pub fn pair<V: Vector>(radius_bits: V, angle_bits: V, more: impl MoreBits) -> [V; 2] {
    let log = Log::of_radius(deep::whole_uniform(radius_bits, SQRT_2, more));
    turn(log.scaled_neg_log2().sqrt(), scaled_sin_cos(quarter_turns(angle_bits)), angle_bits)
}

/// Every deep uniform is more than this many powers of two below 1.
const DEEP_OCTAVES: f64 = 18.0;

/// What each stage of the pipeline leaves for the next.
struct Held<V> {
    /// The radius's bits.
    bits: V,
    uniform: V,
    log: Log<V>,
    /// The radius squared.
    square: V,
    radius: V,
    angle: V,
    sin_cos: (V, V),
}

impl<V: Copy> Held<V> {
    #[inline(always)]
    fn all(x: V) -> Self {
        let log = Log { q: x, octaves: x };
        Self { bits: x, uniform: x, log, square: x, radius: x, angle: x, sin_cos: (x, x) }
    }
}

/// Runs `change` with all of a loop's `state` in memory. A plain call, however rare, would have the
/// compiler keep that state out of the registers in every pass.
#[cold]
#[inline(never)]
fn with_state_in_memory<State>(mut state: State, change: impl FnOnce(&mut State)) -> State {
    change(&mut state);
    state
}

/// The angle from the first axis. An odd fraction keeps it strictly within 1/2, and off 0.
#[inline(always)]
fn quarter_turns<V: Vector>(angle_bits: V) -> V {
    ((angle_bits & V::FRACTION) | (V::ONE | 1)) - 1.5
}

/// The pair of normals. The angle's top bit negates it, and the next swaps it.
#[inline(always)]
fn turn<V: Vector>(radius: V, (sin, cos): (V, V), angle_bits: V) -> [V; 2] {
    let radius = radius ^ (angle_bits & V::SIGN);
    let swap = (angle_bits << 1).sign_bit();
    [radius * swap.select(sin, cos), radius * swap.select(cos, sin)]
}
