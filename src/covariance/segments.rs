//! Storage that the kernels can load whole registers from.

use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

use super::memory;
use crate::error::Error;
use crate::simd::Real;

/// The number of rows in a panel.
pub const HEIGHT: usize = 16;
const CACHE_LINE: usize = 64;

/// The part of one column that lies in one panel.
pub type Segment<T> = [T; HEIGHT];

/// Segments that start at a cache line. Asking the allocator for that alignment would take longer
/// than factoring a small matrix.
#[derive(Debug)]
pub struct Segments<T> {
    entries: Vec<T>,
    start: usize,
}

impl<T: Real> Segments<T> {
    pub fn with_capacity(len: usize) -> Result<Self, Error> {
        let mut entries = memory::with_capacity(len * HEIGHT + CACHE_LINE / size_of::<T>())?;
        let start = first_aligned(&entries);
        entries.resize(start, T::rounded(0.0));
        Ok(Self { entries, start })
    }

    /// Adds `count` segments of zeros, within the capacity, and returns them.
    pub fn grow(&mut self, count: usize) -> &mut [Segment<T>] {
        let old_len = self.entries.len();
        self.entries.resize(old_len + count * HEIGHT, T::rounded(0.0));
        self.entries[old_len..].as_chunks_mut().0
    }
}

fn first_aligned<T>(entries: &[T]) -> usize {
    entries.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>()
}

impl<T> Deref for Segments<T> {
    type Target = [Segment<T>];

    #[inline(always)]
    fn deref(&self) -> &[Segment<T>] {
        self.entries[self.start..].as_chunks().0
    }
}

impl<T> DerefMut for Segments<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Segment<T>] {
        self.entries[self.start..].as_chunks_mut().0
    }
}

impl<T: Clone> Clone for Segments<T> {
    fn clone(&self) -> Self {
        let mut entries = Vec::with_capacity(self.entries.capacity());
        let start = first_aligned(&entries);
        entries.extend(self.entries.iter().cycle().take(start).cloned());
        entries.extend_from_slice(self.as_flattened());
        Self { entries, start }
    }
}

impl<T: PartialEq> PartialEq for Segments<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}
