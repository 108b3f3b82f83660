//! The standard variates that distributions are maps of.

use fearless_simd::Simd;

use crate::backend::{Backend, dispatch};
use crate::compiled::compiled;
use crate::math::{Log, Real, Vector, word_distance};
use crate::sequence::{Cursors, Float, Item, Lanes, Source, Store, words};

/// A standard variate of type `T`, of which each value of a sequence gives one.
pub trait Base<T: Real> {
    /// The sequence.
    type Item: Input<T>;

    /// The variates of the numbers that its values stand for.
    #[inline(always)]
    fn variates<S: Simd, const N: usize>(numbers: Vector<S, T, N>) -> Vector<S, T, N> {
        numbers
    }

    /// The next variate alone. A base that overrides `variates` overrides this too.
    #[inline]
    fn next(source: &Source, cursors: &mut Cursors) -> T {
        Self::Item::cursor(cursors).next(source).number()
    }

    /// The variates of whole batches, which the lanes make from `position` on.
    fn generate(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]);
}

/// Standard normals.
pub struct Normals;

impl<T: Float> Base<T> for Normals {
    type Item = T;

    fn generate(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]) {
        T::generate_batches(source, lanes, position, out);
    }
}

/// Uniforms on (0, 1), as signed distances, from the words.
pub struct Uniforms;

impl<T: Real> Base<T> for Uniforms {
    type Item = u64;

    fn generate(source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T]) {
        words::uniforms(source.backend, lanes, out, Store);
    }
}

/// Standard exponentials: -ln(1 - u), for the same uniforms u.
pub struct Exponentials;

impl<T: Real> Base<T> for Exponentials {
    type Item = u64;

    #[inline(always)]
    fn variates<S: Simd, const N: usize>(u: Vector<S, T, N>) -> Vector<S, T, N> {
        Log::of_complement(u).neg_ln()
    }

    #[inline]
    fn next(source: &Source, cursors: &mut Cursors) -> T {
        let four = compiled!(T, fn(&Backend, &[u64; 4]) -> [f64; 4] = four_exponentials::<T>);
        cursors.words.next_derived(source, |words| four(&source.backend, words))
    }

    fn generate(source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T]) {
        words::exponentials(source.backend, lanes, out, Store);
    }
}

fn four_exponentials<T: Real>(backend: &Backend, words: &[u64; 4]) -> [f64; 4] {
    dispatch!(backend, |simd| {
        // Two registers hold four on any backend.
        let repeated = [*words; 8];
        let all = Exponentials::variates(Vector::<_, T, 2>::word_distances(
            simd,
            repeated.as_flattened(),
        ));
        core::array::from_fn(|i| all.element(i).into())
    })
}

/// A value of a sequence, which stands for a number: a normal for itself, and a word for the signed
/// distance of its uniform.
pub trait Input<T: Real>: Item {
    fn number(self) -> T;
    /// Those of the first of `items`.
    fn numbers<S: Simd, const N: usize>(simd: S, items: &[Self]) -> Vector<S, T, N>;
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

impl<T: Real> Input<T> for u64 {
    #[inline(always)]
    fn number(self) -> T {
        word_distance(self)
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, words: &[u64]) -> Vector<S, T, N> {
        Vector::word_distances(simd, words)
    }
}
