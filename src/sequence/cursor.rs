//! The one place that turns positions into values.

use super::key::{Purpose, Recipe};
use super::lanes::Lanes;
use super::value::SequenceValue;
use crate::copy::copy_short;
use crate::method::Method;
use crate::method::layout::{batch_len, row_len};

/// A position in a sequence, with a cache that makes the next values quick to reach.
///
/// Whole batches go straight to the caller's slice. Single draws, short fills and the ragged ends
/// of long ones come from `buffer`.
#[derive(Clone)]
#[repr(C)] // The lanes' alignment then holds for the buffer too.
pub struct Cursor<T: SequenceValue> {
    lanes: Lanes,
    /// `buffer[used..]` are the values just before `end`.
    buffer: T::BatchArray,
    used: usize,
    /// Where the buffer runs out. It is a batch boundary unless the buffer is empty.
    end: u64,
    /// Where the lanes are. At the start of a block they have yet to be seeded for it.
    lanes_at: u64,
}

/// How to get the values that [`Cursor::take`] has moved past.
pub enum NextValues<'a, T> {
    /// Whole batches of one block, from `position` on. The caller has to step the `lanes` over exactly these.
    Batches { lanes: &'a mut Lanes, position: u64 },
    /// They are at the start of this slice.
    Buffered(&'a [T]),
}

impl<T: SequenceValue> Cursor<T> {
    pub const BATCH: usize = batch_len::<T>();
    pub const BLOCK: usize = 128 * Self::BATCH;

    #[inline]
    pub fn at(position: u64) -> Self {
        Self {
            lanes: Lanes::BLANK,
            buffer: T::BLANK_BATCH,
            used: Self::BATCH,
            end: position,
            lanes_at: 0,
        }
    }

    #[inline]
    fn buffered(&self) -> usize {
        Self::BATCH - self.used
    }

    #[inline]
    pub fn position(&self) -> u64 {
        self.end.wrapping_sub(self.buffered() as u64)
    }

    #[inline]
    pub fn index_in_batch(&self) -> usize {
        (self.position() % Self::BATCH as u64) as usize
    }

    /// The number of values from here to the end of the block.
    #[inline]
    fn rest_of_block(&self) -> usize {
        Self::BLOCK - (self.position() % Self::BLOCK as u64) as usize
    }

    #[inline]
    pub fn skip(&mut self, count: u64) {
        if count <= self.buffered() as u64 {
            self.used += count as usize;
        } else {
            self.end = self.position().wrapping_add(count);
            self.used = Self::BATCH;
        }
    }

    /// Undoes the last `count` steps, which were all within one batch.
    #[inline]
    pub fn step_back(&mut self, count: usize) {
        self.used -= count;
    }

    #[inline(always)]
    pub fn next(&mut self, recipe: &Recipe) -> T {
        let mut index = self.used;
        if index >= Self::BATCH {
            self.refill(recipe);
            index = self.used % Self::BATCH;
        }
        self.used = index + 1;
        self.buffer.as_ref()[index]
    }

    /// The values from here to the end of the batch.
    #[inline(always)]
    pub fn peek(&mut self, recipe: &Recipe) -> &[T] {
        if self.used >= Self::BATCH {
            self.refill(recipe);
        }
        &self.buffer.as_ref()[self.used..]
    }

    #[inline(always)]
    pub fn fill(&mut self, recipe: &Recipe, out: &mut [T]) {
        if let [only] = out {
            *only = self.next(recipe);
            return;
        }
        let end = self.used + out.len();
        match self.buffer.as_ref().get(self.used..end) {
            Some(values) => {
                copy_short(values, out);
                self.used = end;
            }
            None => self.fill_past_buffer(recipe, out),
        }
    }

    #[inline(never)]
    fn fill_past_buffer(&mut self, recipe: &Recipe, mut out: &mut [T]) {
        while !out.is_empty() {
            let (len, next) = self.take(recipe, out.len());
            match next {
                NextValues::Batches { lanes, position } => {
                    T::generate_batches(recipe, lanes, position, &mut out[..len])
                }
                NextValues::Buffered(values) => copy_short(&values[..len], &mut out[..len]),
            }
            out = &mut out[len..];
        }
    }

    /// Moves past as many of the `wanted` values as can be had in one way, and says how many and which way.
    #[inline(always)]
    pub fn take(&mut self, recipe: &Recipe, wanted: usize) -> (usize, NextValues<'_, T>) {
        let position = self.end;
        let at_boundary = self.used == Self::BATCH && position.is_multiple_of(Self::BATCH as u64);
        if !at_boundary || wanted < Self::BATCH {
            let len = self.peek(recipe).len().min(wanted);
            self.used += len;
            return (len, NextValues::Buffered(&self.buffer.as_ref()[self.used - len..]));
        }
        let len = self.rest_of_block().min(wanted - wanted % Self::BATCH);
        self.seek(recipe, position);
        self.end = position.wrapping_add(len as u64);
        self.lanes_at = self.end;
        (len, NextValues::Batches { lanes: &mut self.lanes, position })
    }

    /// Computes the batch that holds the position into the empty buffer.
    #[cold]
    #[inline(never)]
    fn refill(&mut self, recipe: &Recipe) {
        self.used = (self.end % Self::BATCH as u64) as usize;
        let start = self.end - self.used as u64;
        self.seek(recipe, start);
        T::generate_batches(recipe, &mut self.lanes, start, self.buffer.as_mut());
        self.end = start.wrapping_add(Self::BATCH as u64);
        self.lanes_at = self.end;
    }

    /// Brings the lanes to the batch boundary `target`.
    #[inline]
    fn seek(&mut self, recipe: &Recipe, target: u64) {
        if target != self.lanes_at || target.is_multiple_of(Self::BLOCK as u64) {
            self.seek_far(recipe, target);
        }
    }

    #[cold]
    fn seek_far(&mut self, recipe: &Recipe, target: u64) {
        let (block, purpose) = (target / Self::BLOCK as u64, T::purpose(recipe.method));
        let block_start = block * Self::BLOCK as u64;
        if self.lanes_at <= block_start || self.lanes_at > target {
            self.lanes = Lanes::new(&recipe.key, purpose, block);
            self.lanes_at = block_start;
        }
        let batches = (target - self.lanes_at) as usize / Self::BATCH;
        if let Purpose::Singles(Method::Polar) | Purpose::Doubles(Method::Polar) = purpose {
            // How many rows a batch rejects is known only by making it.
            for _ in 0..batches {
                T::generate_batches(recipe, &mut self.lanes, 0, self.buffer.as_mut());
            }
        } else if batches > 0 {
            self.lanes.discard(recipe.backend, batches * Self::BATCH / row_len::<T>());
        }
    }
}
