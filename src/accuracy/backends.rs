//! Runs vector formulas on slices, on the real backends.

use std::vec::Vec;

use super::measure::Tested;
use crate::Backend;

/// What `compute` gives, which must be the same bits on every backend.
#[track_caller]
pub fn agreed<T: Tested>(compute: impl Fn(Backend) -> Vec<T>) -> Vec<T> {
    let values = compute(Backend::detect());
    for backend in Backend::available().skip(1) {
        for (i, (ours, theirs)) in values.iter().zip(compute(backend)).enumerate() {
            let same = ours.representation() == theirs.representation();
            assert!(same, "value {i} is {ours:?}, but {theirs:?} on {backend}");
        }
    }
    values
}

/// The values of `formula` at each `x` of `inputs`: on one backend, or [`agreed`] among them all.
macro_rules! evaluate {
    ($inputs:expr, |$x:ident| $formula:expr) => {
        super::backends::agreed(|backend| evaluate!(backend, $inputs, |$x| $formula))
    };
    ($backend:expr, $inputs:expr, |$x:ident| $formula:expr) => {{
        use crate::backend::dispatch;

        let mut values = super::backends::padded($inputs);
        let slice = &mut values[..];
        dispatch!($backend, |simd| {
            let mut rest = slice;
            while !rest.is_empty() {
                let $x = crate::math::Register::load(simd, rest);
                let result = $formula;
                result.store(rest);
                rest = &mut rest[result.as_slice().len()..];
            }
        });
        values.truncate($inputs.len());
        values
    }};
}
pub(super) use evaluate;

/// `values`, with the last repeated to fill the widest register.
pub fn padded<V: Copy>(values: &[V]) -> Vec<V> {
    let mut padded = values.to_vec();
    padded.resize(values.len().next_multiple_of(16), values[values.len() - 1]);
    padded
}
