//! What a test needs to be written once for `f32` and `f64`.

#![allow(dead_code, reason = "each test program uses a part")]

use std::fmt::Debug;

#[path = "../../src/accuracy/both_types.rs"]
mod both_types;
pub(crate) use both_types::in_both_types;

pub trait Number: gaussfill::Float + Debug {
    const EPSILON: f64;
    const GREATEST: f64;
    const LEAST_NORMAL: f64;
    const LEAST: f64 = Self::LEAST_NORMAL * Self::EPSILON;

    /// The nearest value to `x`.
    fn of(x: f64) -> Self;

    fn wide(self) -> f64 {
        self.into()
    }

    /// `single` for `f32`, and `double` for `f64`.
    fn pick<V>(single: V, double: V) -> V {
        if size_of::<Self>() == 4 { single } else { double }
    }
}

impl Number for f32 {
    const EPSILON: f64 = f32::EPSILON as f64;
    const GREATEST: f64 = f32::MAX as f64;
    const LEAST_NORMAL: f64 = f32::MIN_POSITIVE as f64;

    fn of(x: f64) -> f32 {
        x as f32
    }
}

impl Number for f64 {
    const EPSILON: f64 = f64::EPSILON;
    const GREATEST: f64 = f64::MAX;
    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;

    fn of(x: f64) -> f64 {
        x
    }
}

pub fn rounded<T: Number>(values: &[f64]) -> Vec<T> {
    values.iter().copied().map(T::of).collect()
}

/// The representations, which tell zeros apart and make NaN equal to itself.
pub fn bits<T: Number>(values: &[T]) -> Vec<u64> {
    values.iter().map(|value| value.wide().to_bits()).collect()
}

/// Checks that `result` is an error whose message starts with `expected`.
#[track_caller]
pub fn assert_refused(result: Result<impl Debug, gaussfill::Error>, expected: &str) {
    let message = result.expect_err(expected).to_string();
    assert!(message.starts_with(expected), "expected {expected:?}, not {message:?}");
}
