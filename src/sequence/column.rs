//! The random bits of one column of a run of rows, and more of them for the far `f32` tails.
//!
//! The uniform behind an `f32` normal has 31 bits, which would end the tails near 6.6 sigma. When
//! 12 or fewer of them are significant, 32 more come from ChaCha8, with the value's position as the
//! counter. The lanes are not touched, so no other value moves.

use fearless_simd::prelude::*;

use super::Source;
use super::key::Purpose;
use super::lanes::{Lanes, Xoshiro};
use crate::math::{Real, Register, Vector, power_of_two};
use crate::method::{Bits, row_len};

/// Bits are refined when, as a signed integer, they are from `-DEEP` up to `DEEP`.
const DEEP: i32 = 1 << 12;

/// Only this column's lanes are in registers, which leaves a narrow backend enough for the maths.
pub struct Column<'a, S: Simd> {
    xoshiro: Xoshiro<S, S::u64s>,
    source: &'a Source,
    /// The position of the column's first value.
    position: u64,
}

impl<S: Simd, T: Real> Bits<S, T> for Column<'_, S> {
    #[inline(always)]
    fn next(&mut self) -> Register<S, T> {
        Register::from_words(self.xoshiro.next())
    }

    #[inline(always)]
    fn uniform<const N: usize>(
        &self,
        bits: Vector<S, T, N>,
        limit: f64,
        row: usize,
    ) -> Vector<S, T, N> {
        let mut uniforms = bits.uniform_within(limit);
        // Moves the deep integers to those that have no high bits.
        if T::SINGLE && (bits.add_bits(DEEP as u64) & !(2 * DEEP as u64 - 1)).is_zero().any() {
            for i in 0..N {
                let position = self.position + ((row + i) * row_len::<T>()) as u64;
                let (bits, mut register) =
                    (bits.register(i).cast::<f32>(), uniforms.register(i).cast::<f32>());
                let step = Register::<S, T>::step_within(limit) as f32;
                refine(self.source, position, bits.as_slice(), step, register.0[0].as_mut_slice());
                uniforms.0[i] = register.cast::<T>().0[0];
            }
        }
        uniforms
    }
}

/// Replaces the uniforms whose bits are deep. The first is that of the value at `position`.
#[cold]
#[inline(never)]
fn refine(source: &Source, position: u64, bits: &[f32], step: f32, uniforms: &mut [f32]) {
    for (i, (bits, uniform)) in bits.iter().zip(uniforms).enumerate() {
        let steps = bits.to_bits() as i32;
        if (-DEEP..DEEP).contains(&steps) {
            let more = source.key.derive(Purpose::Tail(source.method), position + i as u64);
            let fraction = (f64::from(u32::from_le_bytes(more)) + 0.5) * power_of_two(-32);
            *uniform = (f64::from(steps) + fraction) as f32 * step;
        }
    }
}

/// Calls `fill` for each column in turn, with its bits and its start within a row. The first row
/// is at `position`.
#[inline(always)]
pub fn each_column<S: Simd, T: Real>(
    simd: S,
    source: &Source,
    lanes: &mut Lanes,
    position: u64,
    mut fill: impl FnMut(&mut Column<S>, usize),
) {
    for group in 0..8 / S::u64s::LEN {
        let (first_lane, start) = (group * S::u64s::LEN, group * Register::<S, T>::WIDTH);
        let xoshiro = Xoshiro::load(simd, lanes, first_lane);
        let mut column = Column { xoshiro, source, position: position + start as u64 };
        fill(&mut column, start);
        column.xoshiro.store(lanes, first_lane);
    }
}
