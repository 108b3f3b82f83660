//! What a distribution provides, and the loops that run it over a sequence.

use fearless_simd::Simd;

use crate::backend::{Backend, dispatch};
use crate::copy::copy_short;
use crate::math::{Real, Register, Vector, word_distance};
use crate::sequence::{Cursors, Float, Item, Lanes, Source};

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

/// A distribution, as a function from one value of a sequence to one sample.
pub trait Map<T: Float>: Copy + Send + Sync + 'static {
    /// The sequence: `T` for the standard normals, or `u64` for the words.
    type Input: Input<Self::Work>;
    /// The type that the function is computed in, before it is rounded to `T`.
    type Work: Real;

    /// The samples for these standard normals, or for uniforms with these signed distances.
    fn map_vector<S: Simd, const N: usize>(
        &self,
        x: Vector<S, Self::Work, N>,
    ) -> Vector<S, Self::Work, N>;

    /// The same function in scalar code, if that is cheaper than a call to the kernel.
    #[inline]
    fn map_scalar(&self, _input: Self::Input) -> Option<T> {
        None
    }

    /// Writes the samples of whole batches, which the lanes make from `position` on.
    fn map_batches(
        &self,
        source: &Source,
        lanes: &mut Lanes,
        position: u64,
        out: &mut [T],
        write: Write,
    ) {
        map_in_chunks(self, source, lanes, position, out, write);
    }
}

/// A value of a sequence, as the number that a map is given.
pub trait Input<W: Real>: Item {
    fn number(self) -> W;
    fn numbers<S: Simd, const N: usize>(simd: S, inputs: &[Self]) -> Vector<S, W, N>;
}

impl<T: Float> Input<T> for T {
    #[inline(always)]
    fn number(self) -> T {
        self
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, normals: &[T]) -> Vector<S, T, N> {
        Vector::load(simd, normals)
    }
}

impl<W: Real> Input<W> for u64 {
    #[inline(always)]
    fn number(self) -> W {
        word_distance(self)
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, words: &[u64]) -> Vector<S, W, N> {
        Vector::word_distances(simd, words)
    }
}

/// What a sample does to its place in the caller's slice.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Write {
    Replace,
    Add,
}

impl Write {
    /// Writes `samples`, rounded to `T`, to the start of `out`.
    #[inline(always)]
    pub(super) fn vector<S: Simd, W: Real, T: Real, const N: usize>(
        self,
        samples: Vector<S, W, N>,
        out: &mut [T],
    ) {
        if W::SINGLE != T::SINGLE {
            for i in 0..N {
                let width = Register::<S, W>::WIDTH;
                self.slice(samples.register(i).as_slice(), &mut out[i * width..][..width]);
            }
        } else if self == Self::Add {
            (Vector::load(samples.simd(), out) + samples.cast::<T>()).store(out);
        } else {
            samples.cast::<T>().store(out);
        }
    }

    #[inline(always)]
    fn slice<W: Real, T: Real>(self, samples: &[W], out: &mut [T]) {
        for (out, &sample) in out.iter_mut().zip(samples) {
            let sample = T::nearest(sample.into());
            *out = if self == Self::Add { *out + sample } else { sample };
        }
    }
}

/// The entry points of one distribution and type.
pub struct Kernels<M: Map<T>, T: Float> {
    pub(crate) many: fn(&M, &Source, &mut Cursors, &mut [T], Write),
    one: fn(&M, Backend, M::Work) -> T,
}

impl<M: Map<T>, T: Float> Kernels<M, T> {
    pub(super) const NEW: Self = Self { many, one };

    #[inline]
    pub(crate) fn draw(&self, map: &M, backend: Backend, input: M::Input) -> T {
        map.map_scalar(input).unwrap_or_else(|| (self.one)(map, backend, input.number()))
    }
}

fn one<M: Map<T>, T: Float>(map: &M, backend: Backend, x: M::Work) -> T {
    dispatch!(backend, |simd| T::nearest(
        map.map_vector(Register::splat(simd, x)).element(0).into()
    ))
}

fn many<M: Map<T>, T: Float>(
    map: &M,
    source: &Source,
    cursors: &mut Cursors,
    out: &mut [T],
    write: Write,
) {
    M::Input::cursor(cursors).serve(
        source,
        out,
        |batch, start, out| map_slice(map, source.backend, batch, start, out, write),
        |lanes, position, out| map.map_batches(source, lanes, position, out, write),
    );
}

/// Makes the inputs a few batches at a time, and maps them while they are in the first cache.
pub(super) fn map_in_chunks<M: Map<T>, T: Float>(
    map: &M,
    source: &Source,
    lanes: &mut Lanes,
    position: u64,
    out: &mut [T],
    write: Write,
) {
    #[repr(align(64))]
    struct Aligned<I>([I; 1024]);

    let Aligned(scratch) = &mut Aligned([M::Input::default(); 1024]);
    for (i, out) in out.chunks_mut(scratch.len()).enumerate() {
        let position = position + (i * scratch.len()) as u64;
        let inputs = &mut scratch[..out.len()];
        M::Input::generate_batches(source, lanes, position, inputs);
        map_slice(map, source.backend, inputs, 0, out, write);
    }
}

/// Writes the samples of `inputs[start..]`. `inputs` is at least a register long, so a short
/// request can map a whole one and keep a part.
#[inline(never)]
fn map_slice<M: Map<T>, T: Float>(
    map: &M,
    backend: Backend,
    inputs: &[M::Input],
    start: usize,
    out: &mut [T],
    write: Write,
) {
    #[inline(always)]
    fn run<S: Simd, M: Map<T>, T: Float, const N: usize>(
        simd: S,
        map: M,
        inputs: &[M::Input],
        start: usize,
        out: &mut [T],
        write: Write,
    ) {
        let (len, width) = (Vector::<S, M::Work, N>::LEN, Register::<S, M::Work>::WIDTH);
        let mut done = 0;
        if N > 1 {
            for (inputs, out) in inputs[start..].chunks_exact(len).zip(out.chunks_exact_mut(len)) {
                write.vector(map.map_vector::<S, N>(Input::numbers(simd, inputs)), out);
                done += len;
            }
        }
        for out in out[done..].chunks_mut(width) {
            let from = (start + done).min(inputs.len() - width);
            let samples = map.map_vector::<S, 1>(Input::numbers(simd, &inputs[from..]));
            if out.len() == width {
                write.vector(samples, out);
            } else if write == Write::Replace && M::Work::SINGLE == T::SINGLE {
                copy_short(
                    &samples.cast::<T>().as_slice()[start + done - from..][..out.len()],
                    out,
                );
            } else {
                write.slice(&samples.as_slice()[start + done - from..], out);
            }
            done += width;
        }
    }
    dispatch!(backend, |simd, N| run::<_, M, T, N>(simd, *map, inputs, start, out, write));
}
