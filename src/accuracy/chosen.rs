//! Runs the methods and the distributions on chosen bits in place of the lanes'.

use std::vec::Vec;

use fearless_simd::Simd;

use super::backends::{agreed, evaluate, padded};
use super::measure::Tested;
use super::precise::Precise;
use crate::backend::dispatch;
use crate::math::{Log, Register, Vector, power_of_two, word_distance};
use crate::method::{Bits, DEEP, box_muller, inverse_cdf, polar, row_len};
use crate::{Backend, Method, Sampler};

/// One column of chosen rows.
#[derive(Clone, Copy)]
struct Column<'a, S, T> {
    simd: S,
    /// The column's next row is at the start of these.
    bits: &'a [T],
    /// Stands in for refinement, which takes the innermost uniforms up to 2^32 times nearer to 0.
    shrink: f64,
}

impl<S: Simd, T: Tested> Bits<S, T> for Column<'_, S, T> {
    #[inline(always)]
    fn next(&mut self) -> Register<S, T> {
        let register = Register::load(self.simd, self.bits);
        self.bits = self.bits.get(row_len::<T>()..).unwrap_or_default();
        register
    }

    #[inline(always)]
    fn refine<const N: usize>(
        &self,
        uniforms: Vector<S, T, N>,
        limit: f64,
        _: usize,
        _: usize,
    ) -> Vector<S, T, N> {
        uniforms.abs().lt(limit * power_of_two(-DEEP)).select(uniforms * self.shrink, uniforms)
    }
}

/// The normals that `method` makes of each pair of signed integers, which are a radius and an angle,
/// a point, or two uniforms. The polar method goes round again to make up for the points it rejects.
pub fn normals<T: Tested>(method: Method, pairs: &[[i64; 2]], shrink: f64) -> Vec<[T; 2]> {
    let row = row_len::<T>();
    let tiles = padded(pairs);
    let rows = tiles.chunks(row).flat_map(|tile| [0, 1].map(|i| tile.iter().map(move |p| p[i])));
    let bits: Vec<T> = rows.flatten().map(|n| T::with_bits(n as u64)).collect();
    let normals = agreed(|backend| run(backend, method, &bits, shrink));
    let untiled = normals.chunks(2 * row).flat_map(|t| (0..row).map(move |i| [t[i], t[row + i]]));
    untiled.take(pairs.len()).collect()
}

fn run<T: Tested>(backend: Backend, method: Method, bits: &[T], shrink: f64) -> Vec<T> {
    let mut normals = bits.to_vec();
    let out = &mut normals[..];
    dispatch!(backend, |simd| match method {
        Method::Polar => by_polar(simd, bits, out),
        _ => by_columns(simd, method, bits, shrink, out),
    });
    normals
}

#[inline(always)]
fn by_columns<S: Simd, T: Tested>(simd: S, method: Method, bits: &[T], shrink: f64, out: &mut [T]) {
    for start in (0..row_len::<T>()).step_by(Register::<S, T>::WIDTH) {
        let column = &mut Column { simd, bits: &bits[start..], shrink };
        if method == Method::BoxMuller {
            box_muller::fill_column::<S, T, 1>(simd, column, out, start, Register::store);
        } else {
            inverse_cdf::fill_column::<S, T, 1>(simd, column, out, start);
        }
    }
}

#[inline(always)]
fn by_polar<S: Simd, T: Tested>(simd: S, bits: &[T], out: &mut [T]) {
    let word = |parts: &[T]| (0..).zip(parts).map(|(i, p)| p.representation() << (32 * i)).sum();
    let words: Vec<u64> = bits.chunks(T::pick(2, 1)).map(word).collect();
    let (mut rows, mut points) = (words.as_chunks().0.iter().cycle(), polar::Points::new());
    for tile in out.chunks_mut(2 * row_len::<T>()) {
        points.gather(simd, || *rows.next().unwrap(), row_len::<T>());
        points.transform::<S, 1>(simd, tile);
    }
}

/// The uniforms within `limit` that the methods make of signed integers.
pub fn uniforms_within<T: Tested>(limit: f64, integers: impl Iterator<Item = i64>) -> Vec<T> {
    let bits: Vec<T> = integers.map(|n| T::with_bits(n as u64)).collect();
    evaluate!(&bits, |bits| bits.uniform_within(limit))
}

/// The signed distance of (`word` + 1/2) / 2^64, where `word` is read as a signed integer.
pub fn exact_distance<P: Precise>(word: i64) -> P {
    let (high, low) = ((word >> 32) as f64, f64::from(word as u32));
    (P::of(high * power_of_two(32)) + (low + 0.5)) * power_of_two(-64)
}

/// The variates of the base `Uniforms`.
pub fn uniforms<T: Tested>(words: &[i64]) -> Vec<T> {
    words.iter().map(|&word| word_distance(word as u64)).collect()
}

/// The variates of the base `Exponentials`.
pub fn exponentials<T: Tested>(words: &[i64]) -> Vec<T> {
    let u = uniforms::<T>(words);
    evaluate!(&u, |u| Log::of_complement(u).neg_ln())
}

/// The samples of a distribution at these `variates` of its base.
pub fn samples<T: Tested, W: Tested>(map: &impl Sampler<T, Work = W>, variates: &[W]) -> Vec<T> {
    let samples = evaluate!(variates, |variates| map.map_vector(variates));
    samples.into_iter().map(|sample| T::nearest(sample.wide())).collect()
}
