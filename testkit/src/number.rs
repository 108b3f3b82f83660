//! What a test needs to be written once for `f32` and `f64`.

use std::fmt::Debug;

use crate::Type;

/// Makes each generic function a test for `f32` and a test for `f64`.
#[macro_export]
macro_rules! in_both_types {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn f32() {
                super::$test::<f32>();
            }

            #[test]
            fn f64() {
                super::$test::<f64>();
            }
        }
    )*};
}

pub trait Number: gaussfill::Float {
    const TYPE: Type;
    /// The gap from 1 to the next float.
    const EPSILON: f64;
    const GREATEST: f64;
    const LEAST_NORMAL: f64;
    const LEAST: f64 = Self::LEAST_NORMAL * Self::EPSILON;
    /// The values in one step of the lanes.
    const ROW: usize = 64 / size_of::<Self>();

    fn wide(self) -> f64 {
        self.into()
    }

    /// `single` for `f32`, and `double` for `f64`.
    fn pick<V>(single: V, double: V) -> V {
        if Self::TYPE == Type::F32 { single } else { double }
    }
}

impl Number for f32 {
    const TYPE: Type = Type::F32;
    const EPSILON: f64 = f32::EPSILON as f64;
    const GREATEST: f64 = f32::MAX as f64;
    const LEAST_NORMAL: f64 = f32::MIN_POSITIVE as f64;
}

impl Number for f64 {
    const TYPE: Type = Type::F64;
    const EPSILON: f64 = f64::EPSILON;
    const GREATEST: f64 = f64::MAX;
    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;
}

pub fn rounded<T: Number>(values: &[f64]) -> Vec<T> {
    values.iter().copied().map(T::nearest).collect()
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
