//! Runs vector formulas on slices, on the real backends.

use std::vec::Vec;

use super::measure::Tested;
use crate::Backend;
use crate::simd::{InstructionSet, Vector};

/// What `compute` gives, which must be the same bits on every backend.
#[track_caller]
pub fn agreed<T: Tested>(compute: impl Fn(Backend) -> Vec<T>) -> Vec<T> {
    let values = compute(Backend::detect());
    for backend in Backend::available().skip(1) {
        for (i, (ours, theirs)) in values.iter().zip(compute(backend)).enumerate() {
            let same = ours.bits() == theirs.bits();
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
        use crate::simd::{Vector, dispatch};

        let mut values = super::backends::padded($inputs);
        let slice = &mut values[..];
        dispatch!($backend, with_sse2, |isa| {
            let mut at = 0;
            while at < slice.len() {
                let ($x, len) = super::backends::register_at(isa, slice, at);
                Vector::store($formula, slice, at);
                at += len;
            }
        });
        values.truncate($inputs.len());
        values
    }};
}
pub(super) use evaluate;

/// The register of `values` from `at` on, and its length.
#[inline(always)]
pub fn register_at<I: InstructionSet, T: Tested>(
    isa: I,
    values: &[T],
    at: usize,
) -> (I::Register<T>, usize) {
    (Vector::load(isa, values, at), <I::Register<T>>::LEN)
}

/// `values`, with the last repeated to fill the widest register.
pub fn padded<V: Copy>(values: &[V]) -> Vec<V> {
    let mut padded = values.to_vec();
    padded.resize(values.len().next_multiple_of(16), values[values.len() - 1]);
    padded
}
