//! A uniform offset into a span of integers, by Lemire's method ("Fast random integer generation in an
//! interval", 2019). It is the high word of a word times the span. Some offsets would then have one word
//! more than the rest, so a product whose low word is under 2⁶⁴ mod the span is rejected.

use crate::engine::attempt_until_accepted;
use crate::sequence::Sequences;
use crate::sequence::extra::Slot;

/// The offsets from 0 to `last`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub last: u64,
    /// No product is rejected whose low word is at least this.
    safe: u64,
}

impl Span {
    #[inline(always)]
    pub fn up_to(last: u64) -> Self {
        // The remainder takes a division, and a low word is hardly ever as small as a narrow span.
        Self { last, safe: if last >> 56 == 0 { last } else { remainder(last) } }
    }

    /// The offset of the next word.
    #[inline(always)]
    pub fn draw(self, sequences: &mut Sequences) -> u64 {
        let word = sequences.next_word();
        self.sure_offset(word).unwrap_or_else(|| draw_until_accepted(sequences, word, self.last))
    }

    /// The offset of a `word`, unless that might be rejected.
    #[inline(always)]
    pub fn sure_offset(self, word: u64) -> Option<u64> {
        let (offset, low) = product(word, self.last);
        (low >= self.safe).then_some(offset)
    }
}

/// The offset from 0 to `last` of a `word`, by products of 32 bits, which vectors have. It may be wrong or
/// rejected only if the second result has over 32 bits: where the span has, and else once in 2³² words.
#[inline(always)]
pub fn quick_offset(word: u64, last: u64) -> (u64, u64) {
    let (span, low_half) = (u64::from(last.wrapping_add(1) as u32), 0xffff_ffff);
    let upper_96_bits = (word >> 32) * span + (((word & low_half) * span) >> 32);
    (upper_96_bits >> 32, (upper_96_bits & low_half).wrapping_sub(1) | last)
}

/// The high and the low word of `word` times the span.
#[inline(always)]
fn product(word: u64, last: u64) -> (u64, u64) {
    let product = u128::from(word) * u128::from(last) + u128::from(word);
    ((product >> 64) as u64, product as u64)
}

/// 2⁶⁴ mod the span.
#[inline]
fn remainder(last: u64) -> u64 {
    last.checked_add(1).map_or(0, |span| span.wrapping_neg() % span)
}

/// The offset of the `word` that has just been taken, or else of the first retry that is accepted.
#[cold]
#[inline(never)]
fn draw_until_accepted(sequences: &mut Sequences, mut word: u64, last: u64) -> u64 {
    let (position, least) = (sequences.words.position().wrapping_sub(1), remainder(last));
    attempt_until_accepted(0, |number| {
        if number > 0 {
            (word, _) = sequences.counter_words(Slot::Retry, position, number);
        }
        product(word, last).1 >= least
    });
    product(word, last).0
}
