//! The one cache for single draws. One number is a long chain of dependent steps, which takes as long as a
//! whole vector of them, so numbers that draws keep asking for are made ahead, for a window of positions.
//!
//! Most windows hold inputs: exponentials and extra numbers. Those depend on no parameter, so they stay good
//! whichever distributions are drawn, and in whatever order. One window holds the samples of a long run of draws.

use core::any::TypeId;
use core::ops::Range;

use super::extra::{Shape, Slot};
use crate::method::layout::batch_len;
use crate::simd::{Backend, Real};

/// Inputs are made for this many positions at once.
pub const WINDOW: usize = 32;

/// Samples are made ahead once this many draws in a row have asked for the same distribution.
const LONG_RUN: u32 = 24;

/// Requests are in a row if each is within this many positions of the last. A program that asks less
/// often would throw most of a window away.
const NEAR: u64 = 4;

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
struct Window<Tag> {
    holds: Tag,
    start: u64,
    len: usize,
    /// How many requests in a row have come for that before, and not found it.
    misses: u32,
}

impl<Tag: PartialEq> Window<Tag> {
    #[inline(always)]
    fn new(holds: Tag) -> Self {
        Self { holds, start: 0, len: 0, misses: 0 }
    }

    /// Where in the window `position` is. If it is not there, or the window holds something else, that is
    /// noted, and the window is emptied.
    #[inline(always)]
    fn find(&mut self, wanted: Tag, position: u64) -> Option<usize> {
        let (index, same) = (position.wrapping_sub(self.start), self.holds == wanted);
        if same && index < self.len as u64 {
            return Some(index as usize);
        }
        let in_a_row = same && index <= self.len as u64 + NEAR;
        *self = Self {
            holds: wanted,
            start: position,
            len: 0,
            misses: if in_a_row { self.misses.saturating_add(1) } else { 0 },
        };
        None
    }
}

/// Tells apart the shapes and types that share a window.
#[inline(always)]
fn tag<T: Real>(shape: Shape) -> u8 {
    2 * shape as u8 + T::SINGLE as u8
}

/// A distribution's type, and the bits of its parameters.
pub type DistributionTag = (TypeId, [u64; 4]);

/// The numbers stay `None`, and cost a new generator nothing, until they are needed.
#[derive(Clone)]
pub struct Ahead {
    input_windows: [Window<u8>; 3],
    inputs: Option<[[f64; WINDOW]; 6]>,
    sample_window: Window<DistributionTag>,
    samples: Option<[f64; batch_len::<u64>()]>,
}

impl Ahead {
    #[inline]
    pub fn new() -> Self {
        let (input_windows, sample_window) =
            ([Window::new(u8::MAX); 3], Window::new((TypeId::of::<()>(), [0; 4])));
        Self { input_windows, inputs: None, sample_window, samples: None }
    }

    /// The inputs for `position`, if they are here.
    #[inline(always)]
    pub fn inputs<T: Real, const N: usize>(
        &mut self,
        source: Source,
        shape: Shape,
        position: u64,
    ) -> Option<[T; N]> {
        let (window, own) = source.place();
        let (index, columns) =
            (self.input_windows[window].find(tag::<T>(shape), position)?, self.inputs.as_ref()?);
        Some(core::array::from_fn(|i| T::rounded(columns[own.start + i][index % WINDOW])))
    }

    /// Makes the inputs of `len` positions from the last that was missed, of what `write_words` puts in the
    /// columns, and gives the first. It makes none if that would not pay.
    #[inline(always)]
    pub fn make_inputs<T: Real>(
        &mut self,
        backend: Backend,
        source: Source,
        shape: Shape,
        len: usize,
        write_words: impl FnOnce(&mut [&mut [f64]]),
    ) -> Option<[T; 3]> {
        let (window, own) = source.place();
        if self.input_windows[window].misses < 2 {
            return None;
        }
        self.input_windows[window].len = len;
        let all = self.inputs.get_or_insert_with(|| [[0.0; WINDOW]; 6]);
        let columns = &mut all.each_mut().map(|column| &mut column[..])[own];
        write_words(columns);
        shape.apply::<T, f64>(backend, len, columns);
        Some(core::array::from_fn(|i| T::rounded(columns[i.min(columns.len() - 1)][0])))
    }

    /// The sample of a distribution whose word is at `position`, if it is here.
    #[inline(always)]
    pub fn sample(&mut self, distribution: DistributionTag, position: u64) -> Option<f64> {
        let index = self.sample_window.find(distribution, position)?;
        self.samples.as_ref()?.get(index).copied()
    }

    /// Whether it would pay to make samples from the last position that was missed.
    #[inline(always)]
    pub fn wants_samples(&self) -> bool {
        self.sample_window.misses >= LONG_RUN
    }

    /// Keeps up to a batch of those.
    #[inline]
    pub fn keep_samples(&mut self, samples: impl ExactSizeIterator<Item = f64>) {
        self.sample_window.len = samples.len();
        self.samples
            .get_or_insert_with(|| [0.0; _])
            .iter_mut()
            .zip(samples)
            .for_each(|(kept, sample)| *kept = sample);
    }
}
