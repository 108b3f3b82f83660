//! Single draws, and fills so short that the loop would cost more than their samples.

use core::any::TypeId;

use super::fill::{extra_key, fill_shared};
use super::formula::{Array, Formula, splat_each};
use super::lookahead::{Lookahead, MOST_AHEAD, Request};
use super::output::{Mode, Sample};
use super::retry::MOST_ATTEMPTS;
use super::variates::{Variate, Variates};
use crate::math::signed_uniform;
use crate::sequence::{CounterKey, HasNormals, Sequences};
use crate::simd::{InstructionSet, Mask, Real, Scalar, Scalars, Vector, Words, dispatch};

/// A fill up to this long is quickest by [`draw_few`].
pub const SHORT_FILL: usize = 8;

/// With parameters for each element, a fill up to this long is quickest by [`draw_one`].
pub const fn short_fill_by_each<F: Formula>() -> usize {
    if F::INLINE { 24 } else { 4 }
}

/// The next sample.
#[inline(always)]
pub fn draw_one<F: Formula>(
    parameters: &[F::Real],
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    lookahead: &mut Lookahead,
) -> F::Sample {
    if const { F::ONLY_SCALES } {
        let unit = Array::from_fn(|_| F::Real::rounded(1.0));
        let unscaled = draw_ahead::<F>(parameters, &unit, sequences, lookahead).to_word();
        return F::Sample::of(F::Real::with_bits(unscaled) * constants.as_ref()[0]);
    } else if const { !F::INLINE } {
        return draw_ahead::<F>(parameters, constants, sequences, lookahead);
    }
    let (normal, word) = next_inputs::<F>(sequences);
    let variate = if F::VARIATE.uses_words() { signed_uniform(word) } else { Scalar(normal) };
    F::Sample::of(F::sample(splat_each(Scalars, constants.as_ref()), Variates::only(variate)).0)
}

/// Writes the next samples to `out`, which is not empty.
#[inline(always)]
pub fn draw_few<F: Formula>(
    parameters: &[F::Real],
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    lookahead: &mut Lookahead,
    out: &mut [F::Sample],
    mode: Mode,
) {
    if const { F::INLINE } {
        for place in out {
            draw_one::<F>(parameters, constants, sequences, lookahead).write_to(place, mode);
        }
    } else if !take_ready::<F>(parameters, sequences, lookahead, out, mode) {
        draw_unready::<F>(parameters, constants, sequences, lookahead, out, mode);
    }
}

#[inline(always)]
fn draw_ahead<F: Formula>(
    parameters: &[F::Real],
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    lookahead: &mut Lookahead,
) -> F::Sample {
    // `made` is passed to a call and has to be in memory, but `ready` can stay in a register.
    let mut ready = [F::Sample::default()];
    if take_ready::<F>(parameters, sequences, lookahead, &mut ready, Mode::Overwrite) {
        return ready[0];
    }
    let mut made = [F::Sample::default()];
    draw_unready::<F>(parameters, constants, sequences, lookahead, &mut made, Mode::Overwrite);
    made[0]
}

/// Writes the next samples to `out` if `lookahead` has them all, and says whether it did.
#[inline(always)]
fn take_ready<F: Formula>(
    parameters: &[F::Real],
    sequences: &mut Sequences,
    lookahead: &Lookahead,
    out: &mut [F::Sample],
    mode: Mode,
) -> bool {
    let Some(samples) = lookahead.get(request::<F>(parameters, sequences), out.len()) else {
        return false;
    };
    for (place, &sample) in out.iter_mut().zip(samples) {
        F::Sample::from_word(sample).write_to(place, mode);
    }
    sequences.skip_some(const { F::VARIATE.sequences::<F::Real>() }, out.len() as u64);
    true
}

#[cold]
#[inline(never)]
fn draw_unready<F: Formula>(
    parameters: &[F::Real],
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    lookahead: &mut Lookahead,
    out: &mut [F::Sample],
    mode: Mode,
) {
    let wanted = lookahead.miss(request::<F>(parameters, sequences));
    if wanted > 0 {
        compute_ahead::<F>(constants, sequences, lookahead, wanted);
        if take_ready::<F>(parameters, sequences, lookahead, out, mode) {
            return;
        }
        // Only the end of a batch cuts them short, so a second try has the start of the next.
        let (head, rest) = out.split_at_mut(lookahead.len());
        take_ready::<F>(parameters, sequences, lookahead, head, mode);
        return draw_unready::<F>(parameters, constants, sequences, lookahead, rest, mode);
    }
    match out {
        [place] => draw_alone::<F>(constants, sequences).write_to(place, mode),
        _ => fill_shared::<F>(constants, sequences, out, mode),
    }
}

#[inline(always)]
fn request<'a, F: Formula>(
    parameters: &'a [F::Real],
    sequences: &mut Sequences,
) -> Request<'a, F::Real> {
    let (_, normals, words) = F::Real::cursors(sequences);
    let (normal, word) = (normals.position(), words.position());
    let position = if F::VARIATE.uses_words() { word } else { normal };
    let offset = matches!(F::VARIATE, Variate::NormalAndUniform).then(|| normal.wrapping_sub(word));
    let parameters = &parameters[..if F::ONLY_SCALES { 0 } else { <F::Parameters<()>>::LEN }];
    Request { formula: TypeId::of::<F>(), parameters, position, offset }
}

/// Gives `lookahead` up to `wanted` samples, and leaves the positions as they are.
#[inline]
fn compute_ahead<F: Formula>(
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
    lookahead: &mut Lookahead,
    mut wanted: usize,
) {
    // A cursor can step back only within its batch.
    let (recipe, normals, words) = F::Real::cursors(sequences);
    if F::VARIATE.uses_normals() {
        wanted = wanted.min(normals.peek(recipe).len());
    }
    if F::VARIATE.uses_words() {
        wanted = wanted.min(words.peek(recipe).len());
    }
    let samples = &mut [F::Sample::default(); MOST_AHEAD][..wanted];
    fill_shared::<F>(constants, sequences, samples, Mode::Overwrite);
    lookahead.keep(samples.iter().map(|sample| sample.to_word()));

    let (_, normals, words) = F::Real::cursors(sequences);
    if F::VARIATE.uses_normals() {
        normals.step_back(wanted);
    }
    if F::VARIATE.uses_words() {
        words.step_back(wanted);
    }
}

#[inline]
fn draw_alone<F: Formula>(
    constants: &F::Constants<F::Real>,
    sequences: &mut Sequences,
) -> F::Sample {
    let key = extra_key::<F>(sequences);
    let position = sequences.words.position();
    let inputs = next_inputs::<F>(sequences);
    dispatch!(sequences.recipe.backend, |isa| one_sample::<F, _>(
        isa, constants, inputs, key, position
    ))
}

#[inline(always)]
fn one_sample<F: Formula, I: InstructionSet>(
    isa: I,
    constants: &F::Constants<F::Real>,
    (normal, word): (F::Real, u64),
    key: CounterKey,
    position: u64,
) -> F::Sample {
    let (word, position) = (Words::splat(isa.token(), word), Words::splat(isa.token(), position));
    let normal = <I::Register<F::Real>>::splat(isa, normal);
    let of_word = const { F::VARIATE.word_as() }.of(word);
    for tries in 0..=MOST_ATTEMPTS {
        // The quick attempt comes before the thorough one of the same number.
        let attempt = if F::REJECTS { tries.checked_sub(1) } else { None };
        let mut variates = Variates::new(normal, of_word, key, position, attempt);
        if attempt.is_some_and(|attempt| F::VARIATE.needs_renewal(attempt)) {
            variates = variates.renewed(F::VARIATE);
        }
        let sample = F::sample(splat_each(isa, constants.as_ref()), variates);
        if const { !F::REJECTS } || sample.eq(sample).any() {
            return F::Sample::of(sample.first());
        }
    }
    unreachable!("a sample was rejected for ever");
}

/// The next normal and the next word, of those that `F` uses.
#[inline(always)]
fn next_inputs<F: Formula>(sequences: &mut Sequences) -> (F::Real, u64) {
    let (recipe, normals, words) = F::Real::cursors(sequences);
    (
        if const { F::VARIATE.uses_normals() } { normals.next(recipe) } else { F::Real::default() },
        if const { F::VARIATE.uses_words() } { words.next(recipe) } else { 0 },
    )
}
