//! Runs the methods and the distributions on chosen bits in place of the lanes'.

use std::vec::Vec;

use super::backends::{agreed, evaluate};
use super::measure::Tested;
use super::precise::Precise;
use crate::engine::input::Inputs;
use crate::engine::{Array, Distribution, splat_each};
use crate::math::{signed_uniform, standard_exponential, uniform_within};
use crate::method::layout::{batch_len, row_len};
use crate::method::{box_muller, inverse_cdf, polar};
use crate::simd::{InstructionSet, Scalar, Scalars, Vector, dispatch, power_of_two};
use crate::{Backend, Method};

/// The further bits that leave a deep uniform in the middle of its step, where the others are.
pub const HALFWAY: u32 = 1 << 31;

/// One strip of chosen rows.
#[derive(Clone, Copy)]
struct Strip<'a, I> {
    isa: I,
    words: &'a [u64],
    /// The element that the strip's next row starts at.
    at: usize,
    more: u32,
}

impl<V: Vector> box_muller::Strip<V> for Strip<'_, V::Isa> {
    const TILES_AT_ONCE: usize = 1;

    #[inline(always)]
    fn next(&mut self) -> [V; 2] {
        let (first, row) = (self.at, row_len::<V::Real>());
        self.at += 2 * row;
        [V::load_bits(self.isa, self.words, first), V::load_bits(self.isa, self.words, first + row)]
    }

    fn more_bits(&self, _: usize) -> u32 {
        self.more
    }
}

/// The normals that `method` makes of each pair of signed integers, which are a radius and an angle,
/// a point, or two uniforms. The polar method goes round again to make up for the points it rejects.
/// Every deep uniform gets the further bits `more`.
pub fn normals<T: Tested>(method: Method, pairs: &[[i64; 2]], more: u32) -> Vec<[T; 2]> {
    let (row, mut tiles) = (row_len::<T>(), pairs.to_vec());
    tiles.resize(pairs.len().next_multiple_of(batch_len::<T>()), pairs[pairs.len() - 1]);
    let rows = tiles.chunks(row).flat_map(|tile| [0, 1].map(|i| tile.iter().map(move |p| p[i])));
    let bits: Vec<T> = rows.flatten().map(|n| T::with_bits(n as u64)).collect();
    let word = |parts: &[T]| (0..).zip(parts).map(|(i, part)| part.bits() << (32 * i)).sum();
    let words: Vec<u64> = bits.chunks(T::pick(2, 1)).map(word).collect();
    let normals = agreed(|backend: Backend| {
        let mut normals = bits.clone();
        let (words, out) = (&words[..], &mut normals[..]);
        dispatch!(backend, with_sse2, |isa| run(isa, method, words, more, out));
        normals
    });
    let untiled = normals.chunks(2 * row).flat_map(|t| (0..row).map(move |i| [t[i], t[row + i]]));
    untiled.take(pairs.len()).collect()
}

#[inline(always)]
fn run<I: InstructionSet, T: Tested>(
    isa: I,
    method: Method,
    words: &[u64],
    more: u32,
    out: &mut [T],
) {
    match method {
        Method::BoxMuller => {
            for at in (0..row_len::<T>()).step_by(<I::Register<T>>::LEN) {
                let (strip, tiles) = (&mut Strip { isa, words, at, more }, words.len() / 16);
                box_muller::fill_strip::<I::Register<T>, _>(isa, strip, tiles, at, &mut &mut *out);
            }
        }
        Method::InverseCdf => {
            for (bits, batch) in words.as_chunks().0.iter().zip(out.chunks_mut(batch_len::<T>())) {
                inverse_cdf::fill_batch::<I::Register<T>>(isa, bits, |_| more, batch);
            }
        }
        Method::Polar => {
            let (mut rows, mut points) = (words.as_chunks().0.iter().cycle(), polar::Points::new());
            for tile in out.chunks_mut(2 * row_len::<T>()) {
                points.gather::<I::Register<T>>(isa, || *rows.next().unwrap(), row_len::<T>());
                points.transform::<I::Register<T>>(isa, tile);
            }
        }
    }
}

/// The uniforms within `limit` that the methods make of signed integers.
pub fn uniforms_within<T: Tested>(limit: f64, integers: impl Iterator<Item = i64>) -> Vec<T> {
    let bits: Vec<T> = integers.map(|n| T::with_bits(n as u64)).collect();
    evaluate!(&bits, |bits| uniform_within(bits, limit))
}

/// The signed distance of (`word` + 1/2) / 2^64, where `word` is read as a signed integer.
pub fn exact_distance<P: Precise>(word: i64) -> P {
    let (high, low) = ((word >> 32) as f64, f64::from(word as u32));
    (P::of(high * power_of_two(32)) + (low + 0.5)) * power_of_two(-64)
}

/// The signed uniforms of `words`.
pub fn uniforms<T: Tested>(words: &[i64]) -> Vec<T> {
    words.iter().map(|&word| signed_uniform::<Scalar<T>>(Scalars, word as u64).0).collect()
}

/// The standard exponentials of `words`.
pub fn exponentials<T: Tested>(words: &[i64]) -> Vec<T> {
    let u = uniforms::<T>(words);
    evaluate!(&u, |u| standard_exponential(u))
}

/// The samples of a distribution that takes one variate, at these `variates`.
pub fn samples<T: Tested, D: Distribution<Sample = T, Real: Tested>>(
    distribution: &D,
    variates: &[D::Real],
) -> Vec<T> {
    results(distribution, variates).into_iter().map(|sample| T::nearest(sample.wide())).collect()
}

/// The same, in the type that its formula works in.
pub fn results<D: Distribution<Real: Tested>>(
    distribution: &D,
    variates: &[D::Real],
) -> Vec<D::Real> {
    let constants = distribution.constants().as_ref();
    evaluate!(variates, |x| D::sample(
        splat_each(x.isa(), constants),
        D::Inputs::from_array(Array::from_fn(|_| x)),
        &mut ()
    ))
}
