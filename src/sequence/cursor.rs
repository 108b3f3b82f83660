//! The one place that turns positions into values.

use super::Source;
use super::item::{BATCH_BYTES, Item, batch_len};
use super::key::Purpose;
use super::lanes::Lanes;
use crate::copy::copy_short;
use crate::math::Real;
use crate::method::Method;

/// A position in a sequence, with a cache that makes the next values quick to reach.
///
/// Whole batches go straight to the caller's slice. Single draws, short fills and the ragged ends
/// of long ones come from `buffer`.
#[derive(Clone)]
#[repr(C)] // The lanes' alignment then holds for the buffer too.
pub struct Cursor<T: Item> {
    lanes: Lanes,
    /// `buffer[used..]` are the values just before `end`.
    buffer: T::Batch,
    used: usize,
    /// Where the buffer runs out. It is a batch boundary unless the buffer is empty.
    end: u64,
    /// Where the lanes are. At the start of a block they have yet to be seeded for it.
    lanes_at: u64,
    /// What [`next_derived`](Self::next_derived) made of four values of the buffer. It is no larger
    /// than the padding that it replaces.
    derived: [f64; 4],
    /// The index of the first of those, plus 1 for `f32`, or `usize::MAX` for none.
    derived_from: usize,
}

impl<T: Item> Cursor<T> {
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
            derived: [0.0; 4],
            derived_from: usize::MAX,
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

    /// The number of values from here to the end of the block.
    #[inline]
    pub fn rest_of_block(&self) -> usize {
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

    #[inline]
    pub fn next(&mut self, source: &Source) -> T {
        let index = self.advance(source);
        self.buffer.as_ref()[index]
    }

    /// What `derive` makes of the next value. It takes four at once, which costs a vector unit no
    /// more than one, and must be the same function at every call with the same `U`.
    #[inline]
    pub fn next_derived<U: Real>(
        &mut self,
        source: &Source,
        derive: impl FnOnce(&[T; 4]) -> [f64; 4],
    ) -> U {
        let index = self.advance(source);
        let first = index - index % 4;
        if self.derived_from != first + usize::from(U::SINGLE) {
            self.derived = derive(&self.buffer.as_ref().as_chunks().0[index / 4]);
            self.derived_from = first + usize::from(U::SINGLE);
        }
        U::nearest(self.derived[index % 4])
    }

    /// Moves past one value, and returns its index in the buffer.
    #[inline(always)]
    fn advance(&mut self, source: &Source) -> usize {
        let mut index = self.used;
        if index >= Self::BATCH {
            self.refill(source);
            index = self.used % Self::BATCH;
        }
        self.used = index + 1;
        index
    }

    #[inline(always)]
    pub fn fill(&mut self, source: &Source, out: &mut [T]) {
        if let [only] = out {
            *only = self.next(source);
            return;
        }
        let end = self.used + out.len();
        match self.buffer.as_ref().get(self.used..end) {
            Some(values) => {
                copy_short(values, out);
                self.used = end;
            }
            None => self.fill_past_buffer(source, out),
        }
    }

    #[inline(never)]
    fn fill_past_buffer(&mut self, source: &Source, out: &mut [T]) {
        self.serve(
            source,
            out,
            |batch, start, out| copy_short(&batch[start..][..out.len()], out),
            |lanes, position, out| T::generate_batches(source, lanes, position, out),
        );
    }

    /// Moves past one value for each element of `out`, and has each part of `out` filled by one of
    /// two means: `buffered` gets a batch and the index in it to start from, and `fresh` gets the
    /// lanes and their position, and must step them over the whole batches that its part covers.
    #[inline]
    pub fn serve<O>(
        &mut self,
        source: &Source,
        mut out: &mut [O],
        buffered: impl Fn(&[T], usize, &mut [O]),
        fresh: impl Fn(&mut Lanes, u64, &mut [O]),
    ) {
        while !out.is_empty() {
            let len;
            if self.used == Self::BATCH
                && out.len() >= Self::BATCH
                && self.end.is_multiple_of(Self::BATCH as u64)
            {
                len = self.rest_of_block().min(out.len() - out.len() % Self::BATCH);
                self.seek(source, self.end);
                fresh(&mut self.lanes, self.end, &mut out[..len]);
                self.end = self.end.wrapping_add(len as u64);
                self.lanes_at = self.end;
            } else {
                if self.used == Self::BATCH {
                    self.refill(source);
                }
                len = self.buffered().min(out.len());
                buffered(self.buffer.as_ref(), self.used, &mut out[..len]);
                self.used += len;
            }
            out = &mut out[len..];
        }
    }

    /// Computes the batch that holds the position into the empty buffer.
    #[cold]
    #[inline(never)]
    fn refill(&mut self, source: &Source) {
        self.used = (self.end % Self::BATCH as u64) as usize;
        self.derived_from = usize::MAX;
        let start = self.end - self.used as u64;
        self.seek(source, start);
        T::generate_batches(source, &mut self.lanes, start, self.buffer.as_mut());
        self.end = start.wrapping_add(Self::BATCH as u64);
        self.lanes_at = self.end;
    }

    /// Brings the lanes to the batch boundary `target`.
    #[inline]
    fn seek(&mut self, source: &Source, target: u64) {
        if target != self.lanes_at || target.is_multiple_of(Self::BLOCK as u64) {
            self.seek_far(source, target);
        }
    }

    #[cold]
    fn seek_far(&mut self, source: &Source, target: u64) {
        let (block, purpose) = (target / Self::BLOCK as u64, T::purpose(source.method));
        let block_start = block * Self::BLOCK as u64;
        if self.lanes_at <= block_start || self.lanes_at > target {
            self.lanes = Lanes::new(&source.key, purpose, block);
            self.lanes_at = block_start;
        }
        let batches = (target - self.lanes_at) as usize / Self::BATCH;
        if let Purpose::Singles(Method::Polar) | Purpose::Doubles(Method::Polar) = purpose {
            // How many rows a batch rejects is known only by making it.
            for _ in 0..batches {
                T::generate_batches(source, &mut self.lanes, 0, self.buffer.as_mut());
            }
        } else if batches > 0 {
            self.lanes.discard(source.backend, batches * BATCH_BYTES / 64);
        }
    }
}

/// A place in each of the three sequences.
#[derive(Clone)]
pub struct Cursors {
    pub singles: Cursor<f32>,
    pub doubles: Cursor<f64>,
    pub words: Cursor<u64>,
}

impl Cursors {
    #[inline]
    pub fn at([singles, doubles, words]: [u64; 3]) -> Self {
        Self {
            singles: Cursor::at(singles),
            doubles: Cursor::at(doubles),
            words: Cursor::at(words),
        }
    }

    pub fn positions(&self) -> [u64; 3] {
        [self.singles.position(), self.doubles.position(), self.words.position()]
    }

    pub fn skip(&mut self, count: u64) {
        self.singles.skip(count);
        self.doubles.skip(count);
        self.words.skip(count);
    }
}
