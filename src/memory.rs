//! Allocation that fails with an error, where `vec!` would abort.

use alloc::vec::Vec;

use crate::error::Error;

pub fn with_capacity<T>(len: usize) -> Result<Vec<T>, Error> {
    let mut vector = Vec::new();
    let bytes = len.saturating_mul(size_of::<T>());
    vector.try_reserve_exact(len).map_err(|_| Error::OutOfMemory { bytes })?;
    Ok(vector)
}

pub fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut vector = with_capacity(items.len())?;
    vector.extend(items);
    Ok(vector)
}

pub fn filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, Error> {
    collect(core::iter::repeat_n(value, len))
}
