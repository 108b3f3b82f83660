//! Fills for samples that are a function of one word, in integers: they need no formula.

use super::output::{Mode, Output};
use super::sampler::{Sampling, write_draws};
use crate::sequence::Sequences;
use crate::simd::dispatch;

/// Fewer samples are drawn one by one. It is below `SHORT_FILL`, since there is no scratch space to clear here.
const FEWEST_IN_VECTORS: usize = 8;

/// Writes the next samples of a `distribution` to `out`, which holds the elements from `first` on.
///
/// `quick` is a plain loop, which the compiler turns into the backend's vectors. It is given up to a batch of words,
/// the element of the first, and their part of `out`. It says whether its samples are sure to be right, and
/// if they are not, that run is drawn one by one.
#[inline(always)]
pub fn write_by_words<T: Output>(
    distribution: &impl Sampling<T>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [T],
    mode: Mode,
    mut quick: impl FnMut(usize, &[u64], &mut [T]) -> bool,
) {
    if out.len() < FEWEST_IN_VECTORS || matches!(mode, Mode::Add) {
        return write_draws(distribution, sequences, first, out, mode);
    }
    dispatch!(sequences.recipe.backend, |_isa| {
        let mut done = 0;
        while done < out.len() {
            let words = sequences.words.peek(&sequences.recipe);
            let len = words.len().min(out.len() - done);
            let part = &mut out[done..][..len];
            if quick(first + done, &words[..len], part) {
                sequences.words.skip(len as u64);
            } else {
                write_draws(distribution, sequences, first + done, part, mode);
            }
            done += len;
        }
    });
}
