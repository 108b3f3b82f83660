//! Fills for samples that are a function of one word, in integers: they need no formula.

use super::output::{Mode, Output};
use super::sampler::{Sampling, write_draws};
use crate::sequence::Sequences;
use crate::simd::dispatch;

/// Fewer samples are drawn one by one.
const FEWEST_IN_VECTORS: usize = 8;

/// Writes the next samples of a `distribution` to `out`, which holds the elements from `first` on.
///
/// `quick` is a plain loop, which the compiler turns into the backend's vectors. It is given up to a batch of words,
/// the element of the first, and their part of `out`. It returns how many of its samples, from the first on, are sure
/// to be right. If that is not all, the next is drawn by itself.
#[inline(always)]
pub fn write_by_words<T: Output>(
    distribution: &impl Sampling<T>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [T],
    mode: Mode,
    mut quick: impl FnMut(usize, &[u64], &mut [T]) -> usize,
) {
    if out.len() < FEWEST_IN_VECTORS || matches!(mode, Mode::Add) {
        return write_draws(distribution, sequences, first, out, mode);
    }
    dispatch!(sequences.recipe.backend, |_isa| {
        let mut done = 0;
        while done < out.len() {
            let words = sequences.words.peek(&sequences.recipe);
            let len = words.len().min(out.len() - done);
            let sure = quick(first + done, &words[..len], &mut out[done..][..len]);
            sequences.words.skip(sure as u64);
            done += sure;
            if sure < len {
                out[done] = distribution.draw_one(sequences, first + done);
                done += 1;
            }
        }
    });
}
