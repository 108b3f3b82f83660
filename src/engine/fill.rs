//! Fills a slice chunk by chunk. A chunk's variates are made first, and turned into samples while they
//! are in the first cache.

use super::attempt::{Attempt, MOST_SAMPLES};
use super::constants::{ConstantProvider, Elements, PerElement, Shared, with_columns};
use super::formula::Formula;
use super::job::Job;
use super::one_pass::fill_in_one_pass;
use super::output::Mode;
use super::retry::{Rejected, RetrySpace};
use crate::method::Method;
use crate::method::layout::Aligned;
use crate::sequence::{CounterKey, HasNormals, Sequences};
use crate::simd::Real;

/// The room past a chunk's end that its last vector may reach into.
const SPARE: usize = 64;

/// 0, 1, 2, and so on.
static INDICES: Aligned<[u64; MOST_SAMPLES]> = {
    let (mut indices, mut i) = ([0; _], 0);
    while i < MOST_SAMPLES {
        indices[i] = i as u64;
        i += 1;
    }
    Aligned(indices)
};

/// Writes the next samples to `out`, all with the same `constants`.
#[inline]
pub fn fill_shared<F: Formula>(
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    out: &mut [F::Sample],
    mode: Mode,
) {
    if const { F::INLINE }
        && (F::VARIATE.uses_words() || sequences.recipe.method == Method::BoxMuller)
    {
        return fill_in_one_pass::<F>(constants, sequences, out, mode);
    }
    fill::<F>(Shared(*constants), sequences, 0, out, mode);
}

/// Writes the next samples to `out`, which holds the elements of `per_element` from `first` on.
#[inline]
pub fn fill_per_element<F: Formula>(
    per_element: &dyn PerElement<F>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let with_columns =
        if out.len() <= 256 { with_columns::<F, 64> } else { with_columns::<F, 256> };
    with_columns(per_element, &mut |constants| fill(constants, sequences, first, out, mode));
}

/// The key of the extra bits. It takes time to derive, so a formula that uses none gets a blank one.
#[inline(always)]
pub fn extra_key<F: Formula>(sequences: &mut Sequences) -> CounterKey {
    if F::EXTRA_BITS { sequences.extra_key() } else { CounterKey::default() }
}

/// Writes the next samples to `out`, which holds the elements from `first` on.
#[inline(never)]
pub fn fill<F: Formula>(
    constants: impl ConstantProvider<F>,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let key = extra_key::<F>(sequences);
    let (backend, origin) =
        (sequences.recipe.backend, sequences.words.position().wrapping_sub(first as u64));
    let job = &mut Job { backend, constants, key, origin, first, out, mode };
    // Scratch space has to be written once before it is used, which a short fill must not pay much for.
    match job.out.len() {
        0..=128 => with_scratch::<F, { 128 + SPARE }, 64>(job, sequences),
        129..512 => with_scratch::<F, { 256 + SPARE }, 64>(job, sequences),
        _ => with_scratch::<F, { MOST_SAMPLES + SPARE }, 256>(job, sequences),
    }
}

/// Runs the `job` with room for `N` variates of each kind, and for this many `RETRIES`.
#[inline(never)]
fn with_scratch<F: Formula, const N: usize, const RETRIES: usize>(
    job: &mut Job<F, impl ConstantProvider<F>>,
    sequences: &mut Sequences,
) {
    let blank = F::Real::default();
    let normals: &mut [_] =
        if F::VARIATE.uses_normals() { &mut Aligned([blank; N]).0 } else { &mut [] };
    let of_words: &mut [_] =
        if F::VARIATE.uses_words() { &mut Aligned([blank; N]).0 } else { &mut [] };
    if const { F::REJECTS } {
        in_chunks(job, sequences, normals, of_words, &mut RetrySpace::<F, RETRIES>::new().queue());
    } else {
        in_chunks(job, sequences, normals, of_words, &mut RetrySpace::<F, 0>::new().queue());
    }
}

/// `normals` and `of_words` are scratch space. One that `F` does not use is empty.
#[inline(never)]
fn in_chunks<F: Formula>(
    job: &mut Job<F, impl ConstantProvider<F>>,
    sequences: &mut Sequences,
    normals: &mut [F::Real],
    of_words: &mut [F::Real],
    waiting: &mut Rejected<F>,
) {
    let (recipe, normal_cursor, word_cursor) = F::Real::cursors(sequences);
    let chunk_len = normals.len().max(of_words.len()) - SPARE;
    let mut start = 0;
    while start < job.out.len() {
        // A chunk that ends with a batch lets the next go straight from the lanes to the scratch space.
        let into_batch = if F::VARIATE.uses_normals() {
            normal_cursor.index_in_batch()
        } else {
            word_cursor.index_in_batch()
        };
        let left = job.out.len() - start;
        let len = if left <= chunk_len { left } else { chunk_len - into_batch };
        if F::VARIATE.uses_normals() {
            normal_cursor.fill(recipe, &mut normals[..len]);
        }
        if F::VARIATE.uses_words() {
            F::VARIATE.word_as().fill(word_cursor, recipe, len, of_words);
            // The last vector's unused elements get a valid variate, which 0 is not.
            of_words[len..len.next_multiple_of(SPARE)].fill(F::Real::rounded(0.25));
        }
        let normals = if F::VARIATE.uses_normals() { &*normals } else { &*of_words };
        let of_words = if F::VARIATE.uses_words() { &*of_words } else { normals };
        let part_len = job.constants.capacity().min(len);
        for at in (0..len).step_by(part_len) {
            quick_attempt(
                job,
                start + at,
                part_len.min(len - at),
                &normals[at..],
                &of_words[at..],
                waiting,
            );
        }
        start += len;
    }
    if const { F::REJECTS } {
        waiting.settle(job);
    }
}

/// Writes `len` samples to the output from `start` on, and adds those that are rejected to the `waiting`.
#[inline(always)]
fn quick_attempt<F: Formula>(
    job: &mut Job<F, impl ConstantProvider<F>>,
    start: usize,
    len: usize,
    normals: &[F::Real],
    of_words: &[F::Real],
    waiting: &mut Rejected<F>,
) {
    let (first, rejected) = (job.first + start, &mut [0; _]);
    let constants = job.constants.select(job.backend, Elements::Run { first, len });
    let origin = job.origin.wrapping_add(first as u64);
    let attempt =
        Attempt { normals, of_words, offsets: &INDICES.0, origin, key: job.key, number: 0 };
    attempt.run::<F, false>(
        job.backend,
        constants,
        (&mut job.out[start..][..len], job.mode),
        rejected,
    );
    if const { F::REJECTS } {
        for (at, &rejected) in (0..len).step_by(64).zip(&*rejected).filter(|(_, bits)| **bits != 0)
        {
            waiting.add(job, &attempt, first, at, rejected);
        }
    }
}
