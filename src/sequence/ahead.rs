//! The one cache for single draws: their exponentials and extra numbers, made ahead.
//!
//! One such number is a long chain of dependent steps, which takes as long as a whole vector of them. They
//! depend on no parameter, so they stay good whichever distributions are drawn, and in whatever order.

use core::ops::Range;

use super::extra::{Shape, Slot};
use crate::simd::{Backend, Real};

/// Numbers are made for this many positions at once.
pub const WINDOW: usize = 32;

/// A window is made only if it is asked for within this many positions of the last. A program that asks
/// less often would throw most of it away.
const NEAR: u64 = 6;

/// The bits that a window's numbers are made of. Each source has a window of its own.
#[derive(Clone, Copy)]
pub enum Source {
    Word,
    Counter(Slot),
}

impl Source {
    /// The index of its window, and the columns that hold that.
    #[inline(always)]
    fn place(self) -> (usize, Range<usize>) {
        match self {
            Self::Word => (0, 0..1),
            Self::Counter(Slot::First) => (1, 1..3),
            Self::Counter(_) => (2, 3..6),
        }
    }
}

/// The `len` positions from `start` on, and what has been made for them.
#[derive(Clone, Copy)]
struct Window {
    start: u64,
    len: u64,
    holds: u8,
}

/// Tells apart the shapes and types that share a window.
#[inline(always)]
fn tag<T: Real>(shape: Shape) -> u8 {
    2 * shape as u8 + T::SINGLE as u8
}

#[derive(Clone)]
pub struct Ahead {
    windows: [Window; 3],
    /// It stays `None`, and costs a new generator nothing, until it is needed.
    columns: Option<[[f64; WINDOW]; 6]>,
}

impl Ahead {
    #[inline]
    pub fn new() -> Self {
        Self { windows: [Window { start: 0, len: 0, holds: u8::MAX }; 3], columns: None }
    }

    /// The numbers for `position`, if they are here.
    #[inline(always)]
    pub fn get<T: Real, const N: usize>(
        &self,
        source: Source,
        shape: Shape,
        position: u64,
    ) -> Option<[T; N]> {
        let (window, own) = source.place();
        let Window { start, len, holds } = self.windows[window];
        let (index, columns) = (position.wrapping_sub(start), self.columns.as_ref()?);
        (index < len && holds == tag::<T>(shape)).then(|| {
            core::array::from_fn(|i| T::rounded(columns[own.start + i][index as usize % WINDOW]))
        })
    }

    /// Makes the numbers of `len` positions from `position` on, of what `write_words` puts in the columns,
    /// and gives the first. It makes none if that would not pay.
    #[inline(always)]
    pub fn make<T: Real>(
        &mut self,
        backend: Backend,
        source: Source,
        shape: Shape,
        position: u64,
        len: usize,
        write_words: impl FnOnce(&mut [&mut [f64]]),
    ) -> Option<[T; 3]> {
        let (window, own) = source.place();
        let last = self.windows[window];
        let pays =
            last.holds == tag::<T>(shape) && position.wrapping_sub(last.start) <= last.len + NEAR;
        let len = if pays { len } else { 0 };
        self.windows[window] = Window { start: position, len: len as u64, holds: tag::<T>(shape) };
        if !pays {
            return None;
        }
        let all = self.columns.get_or_insert_with(|| [[0.0; WINDOW]; 6]);
        let columns = &mut all.each_mut().map(|column| &mut column[..])[own];
        write_words(columns);
        shape.apply::<T, f64>(backend, len, columns);
        Some(core::array::from_fn(|i| T::rounded(columns[i.min(columns.len() - 1)][0])))
    }
}
