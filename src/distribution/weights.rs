//! Weights: their checks, and the integers that stand for them in a weighted choice.

use crate::error::Error;
use crate::sequence::Float;
use crate::simd::{Backend, dispatch, power_of_two};

/// The most entries in one row. Their integers' sum then fits a word.
const LONGEST_ROW: usize = 1 << 31;

/// The number of rows of `row_len` in the `len` values of the slice `name`.
pub fn row_count(name: &'static str, len: usize, row_len: usize) -> Result<usize, Error> {
    if row_len == 0 || row_len > LONGEST_ROW || !len.is_multiple_of(row_len) {
        return Err(Error::RowLength { name, len, row_len });
    }
    Ok(len / row_len)
}

/// Checks each row of `row_len` weights. An error names a row only if they are `by_row`.
pub fn check_weights<W: Float>(weights: &[W], row_len: usize, by_row: bool) -> Result<(), Error> {
    row_count("weights", weights.len(), row_len)?;
    let is_valid = |weight: f64| (0.0..=f64::MAX).contains(&weight);
    dispatch!(Backend::detect(), |_isa| Error::unless_all(
        "weights",
        weights,
        "finite and not negative",
        is_valid
    ))?;
    check_some_positive("weights", weights, row_len, by_row)
}

pub fn check_some_positive<W: Float>(
    name: &'static str,
    values: &[W],
    row_len: usize,
    by_row: bool,
) -> Result<(), Error> {
    match values.chunks(row_len).position(|row| row.iter().all(|&value| value.into() == 0.0)) {
        Some(row) => Err(Error::AllZero { name, row: by_row.then_some(row) }),
        None => Ok(()),
    }
}

/// The power of two in the greatest of some valid `weights`. It is -1023 if that is subnormal.
#[inline(always)]
pub fn greatest_exponent<W: Float>(weights: &[W]) -> i32 {
    let field = |&weight: &W| (weight.into().to_bits() >> 52) as i32 & 0x7ff;
    weights.iter().map(field).fold(0, i32::max) - 1023
}

/// A power of two, as two factors, since one `f64` may not hold it.
#[derive(Clone, Copy)]
pub struct Scale(f64, f64);

impl Scale {
    fn two_to(exponent: i32) -> Self {
        Self(power_of_two(exponent / 2), power_of_two(exponent - exponent / 2))
    }

    /// The scale at which a row of valid `weights` sums to a little under 2⁶³. It is found from an integer
    /// sum at a coarser scale, so it does not depend on the order of that sum.
    pub fn of<W: Float>(weights: &[W]) -> Self {
        dispatch!(Backend::detect(), |_isa| Self::find(weights))
    }

    #[inline(always)]
    fn find<W: Float>(weights: &[W]) -> Self {
        let exponent = 30 - greatest_exponent(weights);
        let coarse = Self::two_to(exponent);
        let rounded = |&weight: &W| {
            (coarse.times(weight) + power_of_two(52)).to_bits() - power_of_two(52).to_bits()
        };
        let bound = weights.iter().map(rounded).fold(weights.len() as u64, u64::wrapping_add);
        Self::two_to(exponent + bound.leading_zeros() as i32 - 1)
    }

    #[inline(always)]
    fn times(self, weight: impl Float) -> f64 {
        weight.into() * self.0 * self.1
    }

    /// The integer that stands for `weight`.
    #[inline(always)]
    pub fn integer(self, weight: impl Float) -> u64 {
        self.times(weight) as i64 as u64
    }
}

/// Where a `word` falls among integer weights with this `total`.
#[inline(always)]
pub fn point(word: u64, total: u64) -> u64 {
    ((u128::from(word) * u128::from(total)) >> 64) as u64
}
