//! The standard variates that distributions are maps of.

use fearless_simd::Simd;

use crate::math::{Log, Real, Vector, word_distance};
use crate::sequence::{Float, Item, Lanes, Source, Store, words};

/// A standard variate of type `T`, of which each value of a sequence gives one.
pub trait Base<T: Real> {
    /// The sequence.
    type Item: Item;

    /// The number that an item stands for.
    fn number(item: Self::Item) -> T;
    /// The numbers that the first of `items` stand for.
    fn numbers<S: Simd, const N: usize>(simd: S, items: &[Self::Item]) -> Vector<S, T, N>;
    /// The variates of such numbers.
    #[inline(always)]
    fn variates<S: Simd, const N: usize>(numbers: Vector<S, T, N>) -> Vector<S, T, N> {
        numbers
    }
    /// The variates of whole batches, which the lanes make from `position` on.
    fn generate(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]);
}

/// Standard normals.
pub struct Normals;

/// Uniforms on (0, 1), as signed distances, from the words.
pub struct Uniforms;

/// Standard exponentials: -ln(1 - u), for the same uniforms u.
pub struct Exponentials;

impl<T: Float> Base<T> for Normals {
    type Item = T;

    #[inline(always)]
    fn number(normal: T) -> T {
        normal
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, normals: &[T]) -> Vector<S, T, N> {
        Vector::load(simd, normals)
    }

    fn generate(source: &Source, lanes: &mut Lanes, position: u64, out: &mut [T]) {
        T::generate_batches(source, lanes, position, out);
    }
}

impl<T: Real> Base<T> for Uniforms {
    type Item = u64;

    #[inline(always)]
    fn number(word: u64) -> T {
        word_distance(word)
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, words: &[u64]) -> Vector<S, T, N> {
        Vector::word_distances(simd, words)
    }

    fn generate(source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T]) {
        words::uniforms(source.backend, lanes, out, Store);
    }
}

impl<T: Real> Base<T> for Exponentials {
    type Item = u64;

    #[inline(always)]
    fn number(word: u64) -> T {
        word_distance(word)
    }

    #[inline(always)]
    fn numbers<S: Simd, const N: usize>(simd: S, words: &[u64]) -> Vector<S, T, N> {
        Vector::word_distances(simd, words)
    }

    #[inline(always)]
    fn variates<S: Simd, const N: usize>(u: Vector<S, T, N>) -> Vector<S, T, N> {
        Log::of_complement(u).neg_ln()
    }

    fn generate(source: &Source, lanes: &mut Lanes, _: u64, out: &mut [T]) {
        words::exponentials(source.backend, lanes, out, Store);
    }
}
