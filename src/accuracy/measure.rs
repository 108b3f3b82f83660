//! Errors in units in the last place, and the check that holds the worst of them to a bound.

use core::any::type_name;
use core::fmt::Debug;
use std::println;

use rayon::prelude::*;

use super::precise::{Big, Precise};
use crate::sequence::Float;
use crate::simd::power_of_two;

/// A float under test.
pub trait Tested: Float + Debug {
    /// What its exact values are computed in.
    type Exact: Precise;

    const LEAST_NORMAL: f64;
    const LEAST: f64 = Self::LEAST_NORMAL * power_of_two(-(Self::FRACTION_BITS as i32));
    const GREATEST: f64;

    /// The next value towards minus infinity.
    fn below(self) -> Self;

    fn wide(self) -> f64 {
        self.into()
    }

    fn exact(self) -> Self::Exact {
        Self::Exact::of(self)
    }

    /// `single` for `f32`, and `double` for `f64`.
    fn pick<V>(single: V, double: V) -> V {
        if Self::SINGLE { single } else { double }
    }

    /// The gap between floats of this `size`.
    fn ulp(size: f64) -> f64 {
        let size = size.abs().clamp(Self::LEAST_NORMAL, Self::GREATEST);
        f64::from_bits(size.to_bits() >> 52 << 52) * power_of_two(-(Self::FRACTION_BITS as i32))
    }

    /// The error, in ULP of the `exact` value.
    fn ulps_from(self, exact: Self::Exact) -> f64 {
        self.error_in(Self::ulp(exact.to_f64()), exact)
    }

    /// The error, in this `unit`. Infinity is right for any value that rounds to it.
    fn error_in(self, unit: f64, exact: Self::Exact) -> f64 {
        if self.wide().is_finite() {
            ((self.exact() - exact) / unit).to_f64().abs()
        } else if Self::nearest(exact.to_f64()) == self {
            0.0
        } else {
            f64::INFINITY
        }
    }
}

impl Tested for f32 {
    type Exact = f64;

    const LEAST_NORMAL: f64 = f32::MIN_POSITIVE as f64;
    const GREATEST: f64 = f32::MAX as f64;

    fn below(self) -> Self {
        self.next_down()
    }
}

impl Tested for f64 {
    type Exact = Big;

    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;
    const GREATEST: f64 = f64::MAX;

    fn below(self) -> Self {
        self.next_down()
    }
}

/// Holds the `error` of each input's output to the `bound`.
#[track_caller]
pub fn hold<T: Tested, I: Copy + Debug + Send + Sync, O: Copy + Sync>(
    name: &str,
    bound: f64,
    (inputs, outputs): (&[I], &[O]),
    error: impl Fn(I, O) -> f64 + Sync,
) {
    assert_eq!(inputs.len(), outputs.len());
    let errors = inputs.par_iter().zip(outputs).map(|(&i, &o)| (error(i, o), i));
    report::<T>(name, bound, inputs.len(), errors.reduce_with(worse).expect("there are inputs"));
}

/// Of two errors with their inputs, the greater. NaN is the greatest.
pub fn worse<I>(a: (f64, I), b: (f64, I)) -> (f64, I) {
    if a.0 >= b.0 || a.0.is_nan() { a } else { b }
}

/// Prints the `worst` error of `count`, and fails unless it is within the `bound`.
#[track_caller]
pub fn report<T>(name: &str, bound: f64, count: usize, (worst, input): (f64, impl Debug)) {
    let float = type_name::<T>();
    println!("{name}, {float}: {worst:.3} (bound {bound}) at {input:?}, of {count} inputs");
    assert!(worst <= bound, "{name} in {float} is off by {worst} at {input:?}");
}
