//! Other ways to make normals in Rust.

use std::hint::black_box;

use multiversion::multiversion;
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::num_traits;
use rand_distr::{Distribution, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus;
use wide::{f32x8, f64x4, u64x4};

/// `f32` or `f64`, with the peers that have to be written for each.
pub trait Number: gaussfill::Float + num_traits::Float + num_traits::FloatConst {
    fn of(x: f64) -> Self;
    fn ziggurat(rng: &mut impl Rng) -> Self;
    fn unit(rng: &mut impl Rng) -> Self;
    fn wide_box_muller(state: &mut [u64x4; 4], out: &mut [Self]);
}

pub fn xoshiro() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(1)
}

/// Scalar code at its best: a function of its own, with the generator in a local variable.
#[inline(never)]
pub fn scalar_loop<T>(
    rng: &mut Xoshiro256PlusPlus,
    out: &mut [T],
    mut sample: impl FnMut(&mut Xoshiro256PlusPlus) -> T,
) {
    let mut local = rng.clone();
    for x in out {
        *x = sample(&mut local);
    }
    *rng = local;
}

pub fn ziggurat<T: Number>() -> impl FnMut(&mut [T]) {
    formula(T::ziggurat)
}

/// Fills from a formula that is sure to be inlined, which `rand_distr`'s own types are not.
pub fn formula<T>(sample: impl Fn(&mut Xoshiro256PlusPlus) -> T + Copy) -> impl FnMut(&mut [T]) {
    let mut rng = xoshiro();
    move |out| scalar_loop(&mut rng, out, sample)
}

/// Box-Muller as textbooks have it, on the platform's `ln` and `sin_cos`.
pub fn textbook_pair<T: Number>(u1: T, u2: T) -> [T; 2] {
    let radius = (T::of(-2.0) * u1.ln()).sqrt();
    let (sin, cos) = (T::TAU() * u2).sin_cos();
    [radius * cos, radius * sin]
}

pub fn textbook<T: Number>() -> impl FnMut(&mut [T]) {
    let mut rng = xoshiro();
    move |out| {
        for pair in out.as_chunks_mut().0 {
            *pair = textbook_pair(T::one() - T::unit(&mut rng), T::unit(&mut rng));
        }
    }
}

/// Only a baseline: it stops at 6 sigma, and its tails are wrong well before that.
pub fn twelve_uniforms<T: Number>() -> impl FnMut(&mut [T]) {
    let mut rng = xoshiro();
    move |out| {
        scalar_loop(&mut rng, out, |rng| (0..12).fold(T::of(-6.0), |sum, _| sum + T::unit(rng)))
    }
}

/// Box-Muller on `wide`'s vectors and its general `ln` and `sin_cos`, under `multiversion`.
pub fn wide<T: Number>() -> impl FnMut(&mut [T]) {
    let mut rng = xoshiro();
    let mut state = [(); 4].map(|()| u64x4::from(rng.random::<[u64; 4]>()));
    move |out| T::wide_box_muller(&mut state, out)
}

#[inline(always)]
fn wide_words(s: &mut [u64x4; 4]) -> [u64; 4] {
    let rotate = |x: u64x4, count: u32| (x << count) | (x >> (64 - count));
    let (words, mixed) = (rotate(s[0] + s[3], 23) + s[0], s[3] ^ s[1]);
    *s = [s[0] ^ mixed, s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ (s[1] << 17_u32), rotate(mixed, 45)];
    words.to_array()
}

/// Plain stores of a constant: the rate at which the memory takes writes.
pub fn stores<T: Number>() -> impl FnMut(&mut [T]) {
    #[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
    fn fill<T: Copy>(out: &mut [T], value: T) {
        out.fill(value);
    }
    |out| fill(out, black_box(T::of(0.1)))
}

macro_rules! number {
    ($float:ident, $vector:ident, |$words:ident, $i:ident| $fraction:expr) => {
        impl Number for $float {
            fn of(x: f64) -> Self {
                x as Self
            }

            #[inline(always)]
            fn ziggurat(rng: &mut impl Rng) -> Self {
                StandardNormal.sample(rng)
            }

            #[inline(always)]
            fn unit(rng: &mut impl Rng) -> Self {
                rng.random()
            }

            fn wide_box_muller(state: &mut [u64x4; 4], out: &mut [Self]) {
                #[multiversion(targets("x86_64+avx512f", "x86_64+avx2+fma"))]
                fn fill(state: &mut [u64x4; 4], out: &mut [$float]) {
                    let one_to_two = |$words: [u64; 4]| {
                        let one = <$float>::to_bits(1.0);
                        $vector::from_array(std::array::from_fn(|$i| <$float>::from_bits(one | $fraction)))
                    };
                    for pair in out.chunks_exact_mut(64 / size_of::<$float>()) {
                        let radius = ((2.0 - one_to_two(wide_words(state))).ln() * -2.0).sqrt();
                        let (sin, cos) = (one_to_two(wide_words(state)) * $vector::TAU).sin_cos();
                        pair.copy_from_slice([radius * cos, radius * sin].map(|z| z.to_array()).as_flattened());
                    }
                }
                fill(state, out);
            }
        }
    };
}

number!(f32, f32x8, |words, i| (words[i / 2] >> (i % 2 * 32)) as u32 >> 9);
number!(f64, f64x4, |words, i| words[i] >> 12);
