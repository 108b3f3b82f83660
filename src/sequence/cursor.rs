//! The one place that turns positions into values.

use core::ops::Range;

use super::key::{Purpose, Recipe};
use super::lanes::Lanes;
use super::normals::by_box_muller;
use super::value::SequenceValue;
use super::words::WordAs;
use crate::method::Method;
use crate::method::layout::{batch_len, row_len};
use crate::method::receiver::Receiver;
use crate::simd::{InstructionSet, Pair, Real, Vector, Words, copy_short, dispatch};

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

/// Some of the values that [`Cursor::for_each_piece`] moves past.
enum Piece<'a, T> {
    /// Whole batches of one block, from `position` on. The `lanes` have to be stepped over exactly these.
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

    /// Undoes the last `count` steps, which were all within the buffered batch.
    #[inline]
    pub fn step_back(&mut self, count: usize) {
        self.used -= count;
    }

    #[inline(always)]
    pub fn next(&mut self, recipe: &Recipe) -> T {
        let index = self.used;
        let Some(&value) = self.buffer.as_ref().get(index) else {
            return self.next_of_new_batch(recipe);
        };
        self.used = index + 1;
        value
    }

    #[cold]
    #[inline(never)]
    fn next_of_new_batch(&mut self, recipe: &Recipe) -> T {
        self.next_run(recipe, 1)[0]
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

    /// Up to `most` of the next values: as many as are left of their batch.
    #[inline(always)]
    pub fn next_run(&mut self, recipe: &Recipe, most: usize) -> &[T] {
        let len = self.peek(recipe).len().min(most);
        self.used += len;
        &self.buffer.as_ref()[self.used - len..self.used]
    }

    #[inline(never)]
    fn fill_past_buffer(&mut self, recipe: &Recipe, out: &mut [T]) {
        self.for_each_piece(recipe, out.len(), true, |indices, piece| match piece {
            Piece::Batches { lanes, position } => {
                T::generate_batches(recipe, lanes, position, &mut out[indices])
            }
            Piece::Buffered(values) => copy_short(&values[..indices.len()], &mut out[indices]),
        });
    }

    /// Moves past `len` values, and hands them to `take` in pieces, each with its indices among those.
    /// Whole batches come `from_lanes`, if that is asked for.
    #[inline(always)]
    fn for_each_piece(
        &mut self,
        recipe: &Recipe,
        len: usize,
        from_lanes: bool,
        mut take: impl FnMut(Range<usize>, Piece<T>),
    ) {
        let mut done = 0;
        while done < len {
            let (position, left) = (self.end, len - done);
            let at_boundary =
                self.used == Self::BATCH && position.is_multiple_of(Self::BATCH as u64);
            let (count, piece) = if from_lanes && at_boundary && left >= Self::BATCH {
                let count = self.rest_of_block().min(left - left % Self::BATCH);
                self.seek(recipe, position);
                self.end = position.wrapping_add(count as u64);
                self.lanes_at = self.end;
                (count, Piece::Batches { lanes: &mut self.lanes, position })
            } else {
                let count = self.next_run(recipe, left).len();
                (count, Piece::Buffered(&self.buffer.as_ref()[self.used - count..]))
            };
            take(done..done + count, piece);
            done += count;
        }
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

impl<T: SequenceValue + Real> Cursor<T> {
    /// Hands `receiver` the next `len` normals.
    #[inline(always)]
    pub fn stream_normals<I: InstructionSet>(
        &mut self,
        isa: I,
        recipe: &Recipe,
        len: usize,
        receiver: &mut impl Receiver<T>,
    ) {
        self.for_each_piece(
            recipe,
            len,
            recipe.method == Method::BoxMuller,
            #[inline(always)]
            |indices, piece| match piece {
                Piece::Batches { lanes, position } => {
                    by_box_muller(isa, recipe, lanes, position, indices, receiver)
                }
                Piece::Buffered(normals) => {
                    for at in (0..indices.len()).step_by(2 * <I::Register<T>>::LEN) {
                        let normals = Pair::<I::Register<T>>::load_part(isa, normals, at);
                        receiver.receive_part(indices.start + at, indices.end, normals);
                    }
                }
            },
        );
    }
}

impl Cursor<u64> {
    /// Hands `receiver` the next `len` words, as uniforms or exponentials.
    #[inline(always)]
    pub fn stream_words<I: InstructionSet, T: Real>(
        &mut self,
        isa: I,
        recipe: &Recipe,
        word_as: WordAs,
        len: usize,
        receiver: &mut impl Receiver<T>,
    ) {
        self.for_each_piece(
            recipe,
            len,
            true,
            #[inline(always)]
            |indices, piece| match piece {
                Piece::Batches { lanes, .. } => word_as.of_batches(isa, lanes, indices, receiver),
                Piece::Buffered(words) => {
                    for at in (0..indices.len()).step_by(2 * <I::Register<T>>::LEN) {
                        let values: Pair<I::Register<T>> =
                            word_as.of(isa, Words::load_part(isa.token(), words, at));
                        receiver.receive_part(indices.start + at, indices.end, values);
                    }
                }
            },
        );
    }

    /// Overwrites `out` with the next words, as uniforms or exponentials.
    #[inline(never)]
    pub fn fill_as<T: Real>(&mut self, recipe: &Recipe, word_as: WordAs, out: &mut [T]) {
        dispatch!(recipe.backend, |isa| self
            .stream_words(isa, recipe, word_as, out.len(), &mut { out }));
    }
}
