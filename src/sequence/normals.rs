//! Runs a method on the lanes.

use core::ops::Range;

use super::key::{Purpose, Recipe};
use super::lanes::{Lanes, Xoshiro};
use crate::method::layout::{batch_len, row_len};
use crate::method::receiver::Receiver;
use crate::method::{Method, box_muller, inverse_cdf, polar};
use crate::simd::{Aligned, InstructionSet, Pair, Real, Vector, Words, dispatch};

/// The strips of this many rows are filled in turn, while they are in the first cache.
const ROWS_AT_ONCE: usize = 256;

/// Fills `out` with whole batches of one block, of which the first is at `position`.
#[inline]
pub fn generate<T: Real>(recipe: &Recipe, lanes: &mut Lanes, position: u64, out: &mut [T]) {
    let backend = recipe.backend;
    match recipe.method {
        Method::BoxMuller => dispatch!(backend, with_sse2, |isa| {
            by_box_muller(isa, recipe, lanes, position, 0..out.len(), &mut { out })
        }),
        Method::InverseCdf => {
            dispatch!(backend, |isa| by_inverse_cdf(isa, recipe, lanes, position, out))
        }
        Method::Polar => dispatch!(backend, |isa| by_polar(isa, lanes, out)),
    }
}

/// Hands `receiver` whole batches of Box-Muller normals from `position` on, which it knows by the `indices`.
#[inline(always)]
pub fn by_box_muller<I: InstructionSet, T: Real>(
    isa: I,
    recipe: &Recipe,
    lanes: &mut Lanes,
    position: u64,
    indices: Range<usize>,
    receiver: &mut impl Receiver<T>,
) {
    // A strip is as wide as its words, and a vector twice that wide holds the strip of two tiles.
    // Emulating multiply-add is itself a long chain, which takes a wide strip to hide.
    type WideWords<I> = <<I as InstructionSet>::Wide<f64> as Vector>::Words;
    if const { !cfg!(optimized) } {
        by_tiles::<I::Wide<T>>(isa, recipe, lanes, position, indices, receiver);
    } else if const { size_of::<I::Wide<T>>() < size_of::<WideWords<I>>() } {
        by_strips::<Pair<I::Wide<T>>, WideWords<I>>(
            isa, recipe, lanes, position, indices, receiver,
        );
    } else if const { I::MANY_REGISTERS } {
        by_strips::<Pair<I::Register<T>>, I::Words>(
            isa, recipe, lanes, position, indices, receiver,
        );
    } else if const { I::FUSED } {
        by_strips::<I::Register<T>, I::Words>(isa, recipe, lanes, position, indices, receiver);
    } else {
        by_strips::<I::Wide<T>, WideWords<I>>(isa, recipe, lanes, position, indices, receiver);
    }
}

/// A plain loop, for unoptimized builds. In those a pipeline costs more than it saves.
#[inline(always)]
fn by_tiles<V: Vector>(
    isa: V::Isa,
    recipe: &Recipe,
    lanes: &mut Lanes,
    position: u64,
    indices: Range<usize>,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (row, mut bits) = (row_len::<V::Real>(), [0; batch_len::<u64>()]);
    for batch in (0..indices.len()).step_by(batch_len::<V::Real>()) {
        lanes.fill(isa, &mut bits);
        let (mut at, first, position) = (0, indices.start + batch, position + batch as u64);
        while at < const { batch_len::<V::Real>() } {
            let more = move |i| more_bits(recipe, position + (at + i) as u64);
            let [x, y] = box_muller::pair(
                V::load_bits(isa, &bits, at),
                V::load_bits(isa, &bits, at | row),
                more,
            );
            receiver.receive(first + at, x);
            receiver.receive(first + (at | row), y);
            // Past the end of a row of radii, the carry skips the row of angles.
            at = ((at | row) + V::LEN) & !row;
        }
    }
}

#[inline(always)]
fn by_strips<V: Vector, W: Words<Token = <V::Isa as InstructionSet>::Token>>(
    isa: V::Isa,
    recipe: &Recipe,
    lanes: &mut Lanes,
    position: u64,
    indices: Range<usize>,
    receiver: &mut impl Receiver<V::Real>,
) {
    let (row, len) = (row_len::<V::Real>(), indices.len());
    for start in (0..len).step_by(ROWS_AT_ONCE * row) {
        let tiles = ((len - start) / row).min(ROWS_AT_ONCE) / 2;
        for strip in 0..8 / W::LEN {
            let (first_lane, first) = (strip * W::LEN, start + strip * W::LEN * row / 8);
            let xoshiro = Xoshiro::<W>::load(isa.token(), lanes, first_lane);
            let mut strip = LaneStrip { isa, xoshiro, recipe, position: position + first as u64 };
            box_muller::fill_strip::<V, _>(isa, &mut strip, tiles, indices.start + first, receiver);
            strip.xoshiro.store(lanes, first_lane);
        }
    }
}

/// Only this strip's lanes are in registers, which leaves a narrow backend enough for the maths.
#[derive(Clone, Copy)]
struct LaneStrip<'a, I, W> {
    isa: I,
    xoshiro: Xoshiro<W>,
    recipe: &'a Recipe,
    /// The position of the strip's first normal.
    position: u64,
}

impl<V: Vector, W: Words> box_muller::Strip<V> for LaneStrip<'_, V::Isa, W> {
    const TILES_AT_ONCE: usize = size_of::<V>() / size_of::<W>();

    #[inline(always)]
    fn next(&mut self) -> [V; 2] {
        let (mut radii, mut angles) = ([0; 16], [0; 16]);
        for tile in 0..<Self as box_muller::Strip<V>>::TILES_AT_ONCE {
            self.xoshiro.next().store(&mut radii, W::LEN * tile);
            self.xoshiro.next().store(&mut angles, W::LEN * tile);
        }
        [V::load_bits(self.isa, &radii, 0), V::load_bits(self.isa, &angles, 0)]
    }

    fn more_bits(&self, index: usize) -> u32 {
        more_bits(self.recipe, self.position + index as u64)
    }
}

#[inline(always)]
fn by_inverse_cdf<I: InstructionSet, T: Real>(
    isa: I,
    recipe: &Recipe,
    lanes: &mut Lanes,
    position: u64,
    out: &mut [T],
) {
    let Aligned(bits) = &mut Aligned([0; _]);
    for (i, batch) in out.chunks_exact_mut(batch_len::<T>()).enumerate() {
        lanes.fill(isa, bits);
        let more = move |index| more_bits(recipe, position + (i * batch_len::<T>() + index) as u64);
        inverse_cdf::fill_batch::<I::Wide<T>>(isa, bits, more, batch);
    }
}

#[inline(always)]
fn by_polar<I: InstructionSet, T: Real>(isa: I, lanes: &mut Lanes, out: &mut [T]) {
    let (mut points, mut local) = (polar::Points::new(), *lanes);
    for batch in out.chunks_exact_mut(batch_len::<T>()) {
        points.gather::<I::Register<T>>(
            isa,
            #[inline(always)]
            || {
                let mut row = [0; 8];
                local.fill(isa, &mut row);
                row
            },
            batch.len() / 2,
        );
        points.transform::<I::Wide<T>>(isa, batch);
    }
    *lanes = local;
}

/// The further bits of the `f32` normal at `position`, if its uniform is deep. They do not come from
/// the lanes, so no other value moves.
fn more_bits(recipe: &Recipe, position: u64) -> u32 {
    u32::from_le_bytes(recipe.key.derive(Purpose::Tail(recipe.method), position))
}
