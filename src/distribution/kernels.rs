//! The loops that run any distribution over its sequence.

use fearless_simd::Simd;

use super::Write;
use super::base::{Base, Input};
use super::each::each;
use super::sampler::{ItemOf, Map};
use crate::backend::{Backend, dispatch};
use crate::math::{Register, Vector};
use crate::sequence::{Cursors, Float, Item, Lanes, Source};

/// The entry points of one distribution and type.
pub struct Kernels<M: Map<T>, T: Float> {
    many: fn(&M, &Source, &mut Cursors, &mut [T], Write),
    pub(crate) each: fn(&[M], &Source, &mut Cursors, &mut [T]),
    one: fn(&M, &Backend, M::Work) -> T,
}

impl<M: Map<T>, T: Float> Kernels<M, T> {
    pub(super) const NEW: Self = Self { many, each, one };

    #[inline]
    pub(crate) fn write(
        &self,
        map: &M,
        source: &Source,
        cursors: &mut Cursors,
        out: &mut [T],
        write: Write,
    ) {
        if out.len() > M::FEW {
            return (self.many)(map, source, cursors, out, write);
        }
        for out in out {
            write.one(self.draw(map, source, cursors), out);
        }
    }

    #[inline]
    pub(crate) fn draw(&self, map: &M, source: &Source, cursors: &mut Cursors) -> T {
        let variate = M::Base::next(source, cursors);
        map.map_scalar(variate).unwrap_or_else(|| (self.one)(map, &source.backend, variate))
    }
}

fn one<M: Map<T>, T: Float>(map: &M, backend: &Backend, variate: M::Work) -> T {
    dispatch!(backend, |simd| T::nearest(
        map.map_vector(Register::splat(simd, variate)).element(0).into()
    ))
}

fn many<M: Map<T>, T: Float>(
    map: &M,
    source: &Source,
    cursors: &mut Cursors,
    out: &mut [T],
    write: Write,
) {
    ItemOf::<M, T>::cursor(cursors).serve(
        source,
        out,
        |batch, start, out| {
            dispatch!(source.backend, |simd| map_buffered(simd, map, batch, start, out, write))
        },
        |lanes, position, out| map.map_batches(source, lanes, position, out, write),
    );
}

/// Writes the samples of `batch[start..]`. A ragged end maps a whole register and keeps a part.
#[inline(always)]
fn map_buffered<S: Simd, M: Map<T>, T: Float>(
    simd: S,
    map: &M,
    batch: &[ItemOf<M, T>],
    mut start: usize,
    out: &mut [T],
    write: Write,
) {
    let width = Register::<S, M::Work>::WIDTH;
    for out in out.chunks_mut(width) {
        let from = start.min(batch.len() - width);
        let samples = map.map_vector(M::Base::variates(Input::numbers(simd, &batch[from..])));
        if out.len() == width {
            write.vector(samples, out);
        } else {
            write.part(samples, start - from, out);
        }
        start += width;
    }
}

/// Makes the variates a few batches at a time, and maps them while they are in the first cache.
pub(super) fn map_in_two_passes<M: Map<T>, T: Float>(
    map: &M,
    source: &Source,
    lanes: &mut Lanes,
    position: u64,
    out: &mut [T],
    write: Write,
) {
    #[repr(align(64))]
    struct Aligned<W>([W; 1024]);

    #[inline(always)]
    fn second_pass<S: Simd, M: Map<T>, T: Float, const N: usize>(
        simd: S,
        map: M,
        variates: &[M::Work],
        out: &mut [T],
        write: Write,
    ) {
        let len = Vector::<S, M::Work, N>::LEN;
        for (variates, out) in variates.chunks_exact(len).zip(out.chunks_exact_mut(len)) {
            write.vector(map.map_vector::<S, N>(Vector::load(simd, variates)), out);
        }
    }

    let Aligned(scratch) = &mut Aligned([M::Work::default(); 1024]);
    for (i, out) in out.chunks_mut(scratch.len()).enumerate() {
        let position = position + (i * scratch.len()) as u64;
        let variates = &mut scratch[..out.len()];
        M::Base::generate(source, lanes, position, variates);
        dispatch!(source.backend, |simd, WIDTHS| second_pass::<_, M, T, { WIDTHS.chained }>(
            simd, *map, variates, out, write
        ));
    }
}
