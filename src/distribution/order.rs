//! Shuffles, by the method of Fisher and Yates.

use super::integers::quick_integers;
use super::span::Span;
use crate::engine::{Mode, Sampling, write_by_words};
use crate::sequence::{Sequences, Uses};

/// Up to this many integers are quicker drawn one by one than in a chunk, which has to be cleared.
const MOST_DRAWS: usize = 12;

/// For each element, an integer from 0 to this function of its index.
struct Offsets<F>(F);

impl<F: Fn(usize) -> u64 + Copy> Sampling<u64> for Offsets<F> {
    const USES: Uses = Uses::WORDS;

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> u64 {
        Span::up_to(self.0(element)).draw(sequences)
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [u64], mode: Mode) {
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            |first, words, out| {
                let last = self.0;
                quick_integers(words, out, (first..first + words.len()).map(move |i| (0, last(i))))
            },
        );
    }
}

/// Hands `step` each index below `len` in turn, with an integer from 0 to `last(index)`. The integers are
/// made a chunk at a time, which lets the steps' loads start early.
#[inline(always)]
pub fn for_each_offset(
    sequences: &mut Sequences,
    len: usize,
    last: impl Fn(usize) -> u64 + Copy,
    mut step: impl FnMut(usize, u64),
) {
    let offsets = Offsets(last);
    if len <= MOST_DRAWS {
        return (0..len).for_each(|index| step(index, offsets.draw_one(sequences, index)));
    }
    const AT_ONCE: usize = 128;
    let mut chunk = [0; AT_ONCE];
    for first in (0..len).step_by(AT_ONCE) {
        let chunk = &mut chunk[..(len - first).min(AT_ONCE)];
        offsets.write(sequences, first, chunk, Mode::Overwrite);
        (first..).zip(&*chunk).for_each(|(index, &offset)| step(index, offset));
    }
}

/// Each item in turn changes places with one of those up to itself.
#[inline(always)]
pub fn shuffle(sequences: &mut Sequences, len: usize, mut swap: impl FnMut(usize, usize)) {
    for_each_offset(
        sequences,
        len,
        |index| index as u64,
        |index, other| swap(index, other as usize),
    );
}
