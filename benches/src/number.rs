//! What the races ask of `f32` and `f64`.

use peers::{Xoshiro, Ziggurat};
use rand::{Rng, RngExt};
use rand_distr::num_traits::{Float, FloatConst};
use rand_distr::{Distribution, StandardNormal};

use crate::race::Value;
use crate::wide_normals::Wide;

pub trait Number: gaussfill::Float + Float + FloatConst + Value + Wide + Ziggurat {
    fn ziggurat(rng: &mut impl Rng) -> Self;
    /// A uniform on [0, 1).
    fn unit(rng: &mut impl Rng) -> Self;
}

macro_rules! number {
    ($float:ident) => {
        impl Number for $float {
            #[inline(always)]
            fn ziggurat(rng: &mut impl Rng) -> Self {
                StandardNormal.sample(rng)
            }

            #[inline(always)]
            fn unit(rng: &mut impl Rng) -> Self {
                rng.random()
            }
        }
    };
}

number!(f32);
number!(f64);

/// Values scattered at random between two bounds.
pub fn scattered<T: Number>(seed: u64, low: f64, high: f64, len: usize) -> Vec<T> {
    let mut rng = Xoshiro::new(seed);
    Vec::from_iter((0..len).map(|_| T::nearest(rng.random_range(low..high))))
}
