//! The loops that fill a slice.
//!
//! A chunk's variates are made first, and turned into samples while they are in the first cache. A formula
//! that is cheaper than that second pass is run by the variates' own kernel instead.

use super::constants::Constants;
use super::formula::Formula;
use super::job::{Fused, Job};
use super::output::{Mode, Sample};
use super::retry::Rejected;
use super::variates::Variates;
use crate::backend::{Backend, dispatch};
use crate::copy::padded;
use crate::math::{InstructionSet, Mask, Real, Vector, Words};
use crate::method::Method;
use crate::method::layout::Aligned;
use crate::sequence::{CounterKey, HasNormals, Sequences, by_box_muller};

/// The longest chunk, and the room past a chunk's end that its last vector may reach into.
const CHUNK: usize = 1024;
const SPARE: usize = 64;

/// 0, 1, 2, and so on.
const INDICES: [u64; 64] = {
    let (mut indices, mut i) = ([0; 64], 0);
    while i < 64 {
        indices[i] = i as u64;
        i += 1;
    }
    indices
};

/// Writes the next samples to `out`, which holds the elements from `first` on.
#[inline(never)]
pub fn fill<F: Formula, C: Constants<F>>(
    constants: &C,
    sequences: &mut Sequences,
    first: usize,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let key = if F::EXTRA_BITS { sequences.extra_key() } else { CounterKey::default() };
    let origin = sequences.words.position().wrapping_sub(first as u64);
    let job = &mut Job { constants, key, origin, first, out, mode };
    // Scratch space has to be written once before it is used, which a short fill must not pay much for.
    match job.out.len() {
        _ if F::INLINE && fuses::<F>(sequences) => fill_fused(job, sequences),
        ..=64 => in_chunks::<F, C, { 64 + SPARE }>(job, sequences),
        ..=CHUNK => in_chunks::<F, C, { 256 + SPARE }>(job, sequences),
        _ => in_chunks::<F, C, { CHUNK + SPARE }>(job, sequences),
    }
}

/// Only Box-Muller's kernel and those of the words take a formula along.
fn fuses<F: Formula>(sequences: &Sequences) -> bool {
    F::VARIATE.uses_words() || sequences.source.method == Method::BoxMuller
}

#[inline]
fn fill_fused<F: Formula, C: Constants<F>>(job: &mut Job<F, C>, sequences: &mut Sequences) {
    if const { F::INLINE } {
        dispatch!(sequences.source.backend, |isa| fill_fused_on(isa, job, sequences));
    }
}

#[inline(always)]
fn fill_fused_on<I: InstructionSet, F: Formula, C: Constants<F>>(
    isa: I,
    job: &mut Job<F, C>,
    sequences: &mut Sequences,
) {
    let (source, normals, words) = F::Real::cursors(sequences);
    let mut done = 0;
    while done < job.out.len() {
        let (out, first) = (&mut job.out[done..], job.first + done);
        let (wanted, position) = (out.len(), normals.position());
        let fused = &mut Fused { constants: *job.constants, first, out, mode: job.mode };
        done += if const { F::VARIATE.uses_words() } {
            if let Some((lanes, len)) = words.lend_lanes(source, wanted) {
                const { F::VARIATE.word_as() }.stream(isa, lanes, len, fused);
                len
            } else {
                let buffered = words.peek(source);
                let len = buffered.len().min(wanted);
                fused.receive_part::<I::Wide<F::Real>>(
                    len,
                    #[inline(always)]
                    |at, width| {
                        const { F::VARIATE.word_as() }.of(Words::load(
                            isa.token(),
                            padded(buffered, at, width, &mut None),
                            0,
                        ))
                    },
                );
                words.skip(len as u64);
                len
            }
        } else if let Some((lanes, len)) = normals.lend_lanes(source, wanted) {
            by_box_muller(isa, source, lanes, position, len, fused);
            len
        } else {
            let buffered = normals.peek(source);
            let len = buffered.len().min(wanted);
            fused.receive_part::<I::Wide<F::Real>>(
                len,
                #[inline(always)]
                |at, width| Vector::load(isa, padded(buffered, at, width, &mut None), 0),
            );
            normals.skip(len as u64);
            len
        };
    }
}

/// Fills by way of scratch space for `N` variates of each kind that `F` takes.
#[inline(never)]
fn in_chunks<F: Formula, C: Constants<F>, const N: usize>(
    job: &mut Job<F, C>,
    sequences: &mut Sequences,
) {
    // This is a valid variate of every kind, so the unused elements of a vector come to no harm.
    let blank = || Aligned([F::Real::rounded(0.25); N]);
    let (mut normals, mut of_words) =
        (F::VARIATE.uses_normals().then(blank), F::VARIATE.uses_words().then(blank));
    let mut waiting = None;
    for start in (0..job.out.len()).step_by(N - SPARE) {
        let len = (job.out.len() - start).min(N - SPARE);
        let (source, normal_cursor, word_cursor) = F::Real::cursors(sequences);
        if let Some(Aligned(normals)) = &mut normals {
            normal_cursor.fill(source, &mut normals[..len]);
        }
        if let Some(Aligned(of_words)) = &mut of_words {
            word_cursor.fill_as(F::VARIATE.word_as(), source, len, of_words);
        }
        let chunk = Chunk {
            start,
            len,
            normals: normals.as_ref().map_or(&[], |normals| &normals.0),
            of_words: of_words.as_ref().map_or(&[], |of_words| &of_words.0),
        };
        sample_chunk(source.backend, job, &chunk, &mut waiting);
    }
    if const { F::REJECTS }
        && let Some(waiting) = &mut waiting
    {
        waiting.settle(sequences.source.backend, job);
    }
}

/// The variates for the `len` places of the output from `start` on. A kind that is not used is empty.
struct Chunk<'a, T> {
    start: usize,
    len: usize,
    normals: &'a [T],
    of_words: &'a [T],
}

/// Writes the samples that a quick attempt accepts, and adds the others to those `waiting`.
#[inline(never)]
fn sample_chunk<F: Formula, C: Constants<F>>(
    backend: Backend,
    job: &mut Job<F, C>,
    chunk: &Chunk<F::Real>,
    waiting: &mut Option<Rejected<F::Real>>,
) {
    let rejected = &mut [0; CHUNK / 64];
    let (job_now, rejected_now) = (&mut *job, &mut *rejected);
    dispatch!(backend, |isa| first_attempt(isa, job_now, chunk, rejected_now));
    if const { F::REJECTS } {
        for (at, &rejected) in
            (0..chunk.len).step_by(64).zip(&*rejected).filter(|(_, bits)| **bits != 0)
        {
            let waiting = waiting.get_or_insert_with(Rejected::new);
            if !waiting.has_room() {
                waiting.settle(backend, job);
            }
            let normals = F::VARIATE.uses_normals().then(|| &chunk.normals[at..]);
            let in_chunk = u64::MAX >> (at + 64).saturating_sub(chunk.len);
            waiting.add(
                rejected & in_chunk,
                job.first + chunk.start + at,
                normals,
                &chunk.of_words[at..],
            );
        }
    }
}

/// Makes the quick attempt at a chunk, and sets a bit of `rejected` for each sample that needs another.
#[inline(always)]
fn first_attempt<I: InstructionSet, F: Formula, C: Constants<F>>(
    isa: I,
    job: &mut Job<F, C>,
    chunk: &Chunk<F::Real>,
    rejected: &mut [u64; CHUNK / 64],
) {
    let (token, constants, width) = (isa.token(), *job.constants, <I::Wide<F::Real>>::LEN);
    let (out, first, mode, key) =
        (&mut job.out[chunk.start..][..chunk.len], job.first + chunk.start, job.mode, job.key);
    let position = job.origin.wrapping_add(first as u64);
    let normals = if F::VARIATE.uses_normals() { chunk.normals } else { chunk.of_words };
    let of_words = if F::VARIATE.uses_words() { chunk.of_words } else { chunk.normals };
    let mut at = 0;
    while at < out.len() {
        let positions = Words::splat(token, position.wrapping_add(at as u64));
        let positions = Words::add(positions, Words::load(token, &INDICES, 0));
        let variates = Variates::new(
            <I::Wide<F::Real>>::load(isa, normals, at),
            Vector::load(isa, of_words, at),
            key,
            positions,
        );
        let mut samples = F::sample(constants.starting_at(isa, first + at), variates);
        if const { F::REJECTS } {
            // A rejected sample writes -0, which adds nothing and is overwritten later.
            let accepted = samples.eq(samples);
            samples = accepted.select(samples, -0.0);
            rejected[at / 64] |= (!accepted).bits() << (at % 64);
        }
        F::Sample::write_what_fits(samples, out, at, mode);
        at += width;
    }
}
