//! Other ways to make normals in Rust.

use peers::Xoshiro;
use rand::RngExt;
use wide::u64x4;

use crate::number::Number;

pub fn ziggurat<T: Number>() -> impl FnMut(&mut [T]) {
    let mut xoshiro = Xoshiro::new(1);
    move |out| T::fill_normal(&mut xoshiro, out)
}

/// Box-Muller as textbooks have it, on the platform's `ln` and `sin_cos`.
#[inline(always)]
pub fn textbook_pair<T: Number>(u1: T, u2: T) -> [T; 2] {
    let radius = (T::nearest(-2.0) * u1.ln()).sqrt();
    let (sin, cos) = (T::TAU() * u2).sin_cos();
    [radius * cos, radius * sin]
}

pub fn textbook<T: Number>() -> impl FnMut(&mut [T]) {
    let mut rng = Xoshiro::new(1);
    move |out| {
        for pair in out.as_chunks_mut().0 {
            *pair = textbook_pair(T::one() - T::unit(&mut rng), T::unit(&mut rng));
        }
    }
}

/// Only a baseline: it stops at 6 sigma, and its tails are wrong well before that.
pub fn twelve_uniforms<T: Number>() -> impl FnMut(&mut [T]) {
    let mut xoshiro = Xoshiro::new(1);
    move |out| {
        peers::fill!(xoshiro, out, |rng, _| (0..12)
            .fold(T::nearest(-6.0), |sum, _| sum + T::unit(rng)))
    }
}

/// Box-Muller on `wide`'s vectors and its general `ln` and `sin_cos`, under `multiversion`.
pub fn wide<T: Number>() -> impl FnMut(&mut [T]) {
    let mut rng = Xoshiro::new(1);
    let mut state = [(); 4].map(|()| u64x4::from(rng.random::<[u64; 4]>()));
    move |out| T::wide_box_muller(&mut state, out)
}
