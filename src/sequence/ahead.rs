//! The one cache for single draws. One number is a long chain of dependent steps, which takes as long as a
//! whole vector of them, so numbers that draws keep asking for are made ahead, for a window of positions.
//!
//! Most windows hold inputs: exponentials and extra numbers. Those depend on no parameter, so they stay good
//! whichever distributions are drawn, and in whatever order. One window holds the samples of a long run of draws.

use core::any::TypeId;
use core::ops::Range;

use super::extra::{Form, Slot};
use crate::method::layout::batch_len;
use crate::simd::Real;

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

/// The `len` positions from `start` on.
#[derive(Clone, Copy, Default)]
struct Window {
    start: u64,
    len: usize,
    /// How many requests in a row have come for the same numbers, and not found them.
    misses: u32,
}

impl Window {
    /// Where in the window `position` is. If it is not there, or the request is not for the `same` numbers
    /// as the last, the window is emptied.
    #[inline(always)]
    fn find(&mut self, same: bool, position: u64) -> Option<usize> {
        let index = position.wrapping_sub(self.start);
        if same && index < self.len as u64 {
            return Some(index as usize);
        }
        let in_a_row = same && index <= self.len as u64 + NEAR;
        *self = Self {
            start: position,
            len: 0,
            misses: if in_a_row { self.misses.saturating_add(1) } else { 0 },
        };
        None
    }
}

/// The numbers stay `None`, and cost a new generator nothing, until they are needed.
#[derive(Clone)]
pub struct Ahead {
    input_windows: [Window; 3],
    input_tags: [u8; 3],
    inputs: Option<[[f64; WINDOW]; 6]>,
    sample_window: Window,
    /// The type of the samples' distribution, and the bits of its parameters.
    distribution: (TypeId, [u64; 4]),
    samples: Option<[f64; batch_len::<u64>()]>,
}

impl Ahead {
    #[inline]
    pub fn new() -> Self {
        let (empty, distribution) = (Window::default(), (TypeId::of::<()>(), [0; 4]));
        Self {
            input_windows: [empty; 3],
            input_tags: [0; 3],
            inputs: None,
            sample_window: empty,
            distribution,
            samples: None,
        }
    }

    /// Where the inputs for `position` are in their window, if they are there.
    #[inline(always)]
    pub fn find_inputs<T: Real>(
        &mut self,
        source: Source,
        form: Form,
        position: u64,
    ) -> Option<usize> {
        // The tag tells apart the forms and types that share a window.
        let (window, tag) = (source.place().0, 2 * form as u8 + T::SINGLE as u8);
        let found = self.input_windows[window].find(self.input_tags[window] == tag, position);
        if found.is_none() {
            self.input_tags[window] = tag;
        }
        found
    }

    #[inline(always)]
    pub fn inputs<T: Real, const N: usize>(&self, source: Source, index: usize) -> Option<[T; N]> {
        let columns = &self.inputs.as_ref()?[source.place().1];
        Some(core::array::from_fn(|i| T::rounded(columns[i][index % WINDOW])))
    }

    /// Whether it would pay to make inputs from the last position that was missed.
    #[inline(always)]
    pub fn wants_inputs(&self, source: Source) -> bool {
        self.input_windows[source.place().0].misses >= 2
    }

    /// Has `write` put `len` of those in their columns.
    #[inline(always)]
    pub fn make_inputs(
        &mut self,
        source: Source,
        len: usize,
        write: impl FnOnce(&mut [&mut [f64]]),
    ) {
        let ((window, own), all) =
            (source.place(), self.inputs.get_or_insert_with(|| [[0.0; WINDOW]; 6]));
        self.input_windows[window].len = len;
        write(&mut all.each_mut().map(|column| &mut column[..])[own]);
    }

    /// The sample of a distribution whose word is at `position`, if it is here.
    #[inline(always)]
    pub fn sample(
        &mut self,
        formula: TypeId,
        parameters: &[impl Real],
        position: u64,
    ) -> Option<f64> {
        let (kept_formula, kept) = &mut self.distribution;
        let same = *kept_formula == formula
            && parameters.iter().zip(&*kept).all(|(new, &kept)| new.bits() == kept);
        let Some(index) = self.sample_window.find(same, position) else {
            *kept_formula = formula;
            kept.iter_mut().zip(parameters).for_each(|(kept, new)| *kept = new.bits());
            return None;
        };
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
