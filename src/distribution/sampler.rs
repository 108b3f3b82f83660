//! What a distribution provides, and the loops that run it over a sequence.

use fearless_simd::Simd;

use super::Write;
use super::base::Base;
use crate::backend::{Backend, dispatch};
use crate::math::{Real, Register, Vector};
use crate::sequence::{Cursors, Emit, Float, Item, Lanes, Source};

/// A distribution that a [`Generator`](crate::Generator) can draw `T` from. This trait is sealed.
pub trait Sampler<T: Float>: Map<T> {
    #[doc(hidden)]
    fn kernels() -> &'static Kernels<Self, T>;
}

/// Makes a [`Map`] a [`Sampler`], whose kernels are compiled in this crate.
macro_rules! sampler {
    ($name:ident) => {
        impl<T: Float> super::Sampler<T> for $name<T> {
            #[inline]
            fn kernels() -> &'static super::sampler::Kernels<Self, T> {
                use super::sampler::Kernels;
                crate::compiled::compiled!(T, Kernels<$name<T>, T> = Kernels::NEW)
            }
        }
    };
}
pub(super) use sampler;

/// A distribution, as a function of one standard variate.
pub trait Map<T: Float>: Copy + Send + Sync + 'static {
    /// The variate.
    type Base: Base<Self::Work>;
    /// The type that the function is computed in, before it is rounded to `T`.
    type Work: Real;

    /// A slice up to this long is quickest filled one sample at a time.
    const FEW: usize = 1;

    /// The function.
    fn map_vector<S: Simd, const N: usize>(
        &self,
        variates: Vector<S, Self::Work, N>,
    ) -> Vector<S, Self::Work, N>;

    /// Replaces each of `variates` by the function of its own map. A long function overrides this,
    /// to gather its parameters and run on whole registers.
    #[inline(always)]
    fn map_each<S: Simd>(simd: S, maps: &[Self], variates: &mut Gathered<Self::Work>) {
        for (map, x) in maps.iter().zip(variates) {
            *x = map.map_vector(Register::splat(simd, *x)).element(0);
        }
    }

    /// The same in scalar code, from the number that a value of the sequence stands for, if that is
    /// cheaper than a call.
    #[inline]
    fn map_scalar(&self, _number: Self::Work) -> Option<T> {
        None
    }

    /// Writes the samples of whole batches, which the lanes make from `position` on. A function
    /// that costs less than a second pass overrides this, to be the [`Emit`] of its base's kernel.
    fn map_batches(
        &self,
        source: &Source,
        lanes: &mut Lanes,
        position: u64,
        out: &mut [T],
        write: Write,
    ) {
        map_in_two_passes(self, source, lanes, position, out, write);
    }
}

/// The type of the values of the sequence that `M` draws on.
pub type ItemOf<M, T> = <<M as Map<T>>::Base as Base<<M as Map<T>>::Work>>::Item;

impl<T: Float, M: Map<T, Work = T>> Emit<T> for (M, Write) {
    #[inline(always)]
    fn emit<S: Simd, const N: usize>(self, variates: Vector<S, T, N>, out: &mut [T]) {
        self.1.vector(self.0.map_vector(variates), out);
    }
}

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
        let number = M::Base::number(ItemOf::<M, T>::cursor(cursors).next(source));
        map.map_scalar(number).unwrap_or_else(|| (self.one)(map, &source.backend, number))
    }
}

fn one<M: Map<T>, T: Float>(map: &M, backend: &Backend, number: M::Work) -> T {
    dispatch!(backend, |simd| {
        let variate = M::Base::variates(Register::splat(simd, number));
        T::nearest(map.map_vector(variate).element(0).into())
    })
}

/// Enough values that the first have reached the cache by the time that they are loaded as vectors.
pub type Gathered<W> = [W; 128];

/// The `value` of each of `items`, padded with a number that every function takes.
#[inline(always)]
pub(super) fn gather<I, W: Real>(items: &[I], mut value: impl FnMut(&I) -> W) -> Gathered<W> {
    let mut values = [W::nearest(0.25); _];
    for (place, item) in values.iter_mut().zip(items) {
        *place = value(item);
    }
    values
}

fn each<M: Map<T>, T: Float>(maps: &[M], source: &Source, cursors: &mut Cursors, out: &mut [T]) {
    let (cursor, len) = (ItemOf::<M, T>::cursor(cursors), size_of::<Gathered<u8>>());
    for (maps, out) in maps.chunks(len).zip(out.chunks_mut(len)) {
        let mut values = gather(maps, |_| M::Base::number(cursor.next(source)));
        let numbers = &mut values;
        dispatch!(source.backend, |simd| map_numbers(simd, maps, numbers));
        for (out, sample) in out.iter_mut().zip(values) {
            *out = T::nearest(sample.into());
        }
    }
}

#[inline(always)]
fn map_numbers<S: Simd, M: Map<T>, T: Float>(simd: S, maps: &[M], values: &mut Gathered<M::Work>) {
    for i in (0..maps.len()).step_by(Register::<S, M::Work>::WIDTH) {
        M::Base::variates(Register::load(simd, &values[i..])).store(&mut values[i..]);
    }
    M::map_each(simd, maps, values);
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
        let samples = map.map_vector(M::Base::variates(M::Base::numbers(simd, &batch[from..])));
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
