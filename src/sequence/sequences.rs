//! A generator's place in each of its three sequences.

use super::ahead::{Ahead, Source, WINDOW};
use super::counter::CounterKey;
use super::cursor::Cursor;
use super::extra::{AttemptBits, Extra, Form, Slot};
use super::key::{Purpose, Recipe};
use super::value::SequenceValue;
use crate::simd::{Backend, InstructionSet, Real, Vector, dispatch};

/// How many values a [`Generator`](crate::Generator) has moved past in each of its sequences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are those of the sequences")]
pub struct Positions {
    pub normals_f32: u64,
    pub normals_f64: u64,
    pub words: u64,
}

/// Which sequences a sample moves on.
#[derive(Clone, Copy)]
pub struct Uses {
    pub normals_f32: bool,
    pub normals_f64: bool,
    pub words: bool,
}

impl Uses {
    pub const ALL: Self = Self { normals_f32: true, normals_f64: true, words: true };
    pub const WORDS: Self = Self { normals_f32: false, normals_f64: false, words: true };

    pub const fn normals<T: Real>() -> Self {
        Self { normals_f32: T::SINGLE, normals_f64: !T::SINGLE, words: false }
    }
}

#[derive(Clone)]
pub struct Sequences {
    pub recipe: Recipe,
    pub singles: Cursor<f32>,
    pub doubles: Cursor<f64>,
    pub words: Cursor<u64>,
    /// It is derived on first use, which spares most generators the cost.
    extra_key: Option<CounterKey>,
    pub ahead: Ahead,
}

impl Sequences {
    #[inline]
    pub fn at(recipe: Recipe, positions: Positions) -> Self {
        Self {
            recipe,
            singles: Cursor::at(positions.normals_f32),
            doubles: Cursor::at(positions.normals_f64),
            words: Cursor::at(positions.words),
            extra_key: None,
            ahead: Ahead::new(),
        }
    }

    #[inline]
    pub fn positions(&self) -> Positions {
        Positions {
            normals_f32: self.singles.position(),
            normals_f64: self.doubles.position(),
            words: self.words.position(),
        }
    }

    /// Moves on the sequences that something `uses`.
    #[inline(always)]
    pub fn skip(&mut self, uses: Uses, count: u64) {
        if uses.normals_f32 {
            self.singles.skip(count);
        }
        if uses.normals_f64 {
            self.doubles.skip(count);
        }
        if uses.words {
            self.words.skip(count);
        }
    }

    #[inline]
    pub fn attempt_bits(&mut self, attempt: u32) -> AttemptBits<'_> {
        attempt_bits(&mut self.extra_key, &self.recipe, attempt)
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u64 {
        self.words.next(&self.recipe)
    }

    /// Overwrites `out` with the extra exponential of each of the next samples' first attempt.
    #[cfg(feature = "alloc")]
    pub fn peek_extra_exponentials<T: Real>(&mut self, out: &mut [T]) {
        let (backend, origin) = (self.recipe.backend, self.words.position());
        if out.len() <= WINDOW {
            return dispatch!(backend, for_one, |isa| self
                .draw_extra_exponentials(isa, origin, out));
        }
        let (Extra(slot, form), bits) = (super::extra::EXPONENTIAL, self.attempt_bits(0));
        let [first, second] = &mut [[T::default(); 128]; 2];
        for (start, part) in (0..).step_by(128).zip(out.chunks_mut(128)) {
            let positions: [u64; 128] =
                core::array::from_fn(|i| origin.wrapping_add(start + i as u64));
            bits.write_words(backend, slot, &positions, part.len(), &mut [first, second]);
            form.apply::<T, T>(backend, part.len(), &mut [first]);
            part.copy_from_slice(&first[..part.len()]);
        }
    }

    /// The same for a few samples, as draws get them.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn draw_extra_exponentials<I: InstructionSet, T: Real>(
        &mut self,
        isa: I,
        origin: u64,
        out: &mut [T],
    ) {
        for (i, place) in (0..).zip(out) {
            let [exponential]: [I::Register<T>; 1] =
                self.extra(isa, super::extra::EXPONENTIAL, origin.wrapping_add(i), 0);
            *place = exponential.first();
        }
    }

    /// The next word, as a standard exponential.
    #[inline(always)]
    pub fn next_exponential<T: Real>(&mut self) -> T {
        match self.made_ahead(Source::Word, Form::Exponential, self.words.position()) {
            Some([exponential]) => {
                self.next_word();
                exponential
            }
            None => exponential_of(self.recipe.backend, self.next_word()),
        }
    }

    /// Extra numbers for an `attempt` at the one sample whose word is at `position`.
    #[inline(always)]
    pub fn extra<V: Vector, const N: usize>(
        &mut self,
        isa: V::Isa,
        Extra(slot, form): Extra<N>,
        position: u64,
        attempt: u32,
    ) -> [V; N] {
        // Few samples need a retry, so nothing is made ahead for one.
        if attempt == 0
            && slot != Slot::Retry
            && let Some(numbers) =
                self.made_ahead::<V::Real, N>(Source::Counter(slot), form, position)
        {
            return numbers.map(
                #[inline(always)]
                |number| V::splat(isa, number),
            );
        }
        let (first, second) = self.counter_words(slot, position, attempt);
        let numbers = form.for_one_sample::<V>(isa, first, second);
        core::array::from_fn(|i| numbers[i])
    }

    /// The two words in `slot`, for an `attempt` at the sample whose word is at `position`.
    #[inline(never)]
    pub fn counter_words(&mut self, slot: Slot, position: u64, attempt: u32) -> (u64, u64) {
        self.attempt_bits(attempt).words((), slot, position).into()
    }

    /// The inputs for `position`, if they are in the cache, or are asked for often enough to put them there.
    #[inline(always)]
    fn made_ahead<T: Real, const N: usize>(
        &mut self,
        source: Source,
        form: Form,
        position: u64,
    ) -> Option<[T; N]> {
        match self.ahead.find_inputs::<T>(source, form, position) {
            Some(index) => self.ahead.inputs(source, index),
            None if self.ahead.wants_inputs(source) => {
                self.make_ahead::<T>(source, form, position);
                self.ahead.inputs(source, 0)
            }
            None => None,
        }
    }

    #[cold]
    #[inline(never)]
    fn make_ahead<T: Real>(&mut self, source: Source, form: Form, position: u64) {
        let (backend, words) = (self.recipe.backend, self.words.peek(&self.recipe));
        let len = if let Source::Word = source { words.len().min(WINDOW) } else { WINDOW };
        self.ahead.make_inputs(source, len, |columns| {
            if let Source::Counter(slot) = source {
                let positions: [u64; WINDOW] =
                    core::array::from_fn(|i| position.wrapping_add(i as u64));
                attempt_bits(&mut self.extra_key, &self.recipe, 0)
                    .write_words(backend, slot, &positions, len, columns);
            } else {
                columns[0]
                    .iter_mut()
                    .zip(words)
                    .for_each(|(place, &word)| *place = word as i64 as f64);
            }
            form.apply::<T, f64>(backend, len, columns);
        });
    }
}

#[inline(never)]
fn exponential_of<T: Real>(backend: Backend, word: u64) -> T {
    #[inline(always)]
    fn on<I: InstructionSet, T: Real>(isa: I, word: u64) -> T {
        Form::Exponential.for_one_sample::<I::Register<T>>(isa, word, word)[0].first()
    }
    dispatch!(backend, for_one, |isa| on(isa, word))
}

#[inline]
fn attempt_bits<'a>(
    key: &'a mut Option<CounterKey>,
    recipe: &Recipe,
    attempt: u32,
) -> AttemptBits<'a> {
    AttemptBits {
        key: key.get_or_insert_with(|| CounterKey::new(&recipe.key, Purpose::ExtraBits, 0)),
        attempt,
    }
}

/// A type that has a sequence of standard normals.
pub(crate) trait HasNormals: SequenceValue {
    /// Its cursor, beside the other parts of `sequences` that a sample may need at the same time.
    fn cursors(sequences: &mut Sequences) -> (&Recipe, &mut Cursor<Self>, &mut Cursor<u64>);
}

impl HasNormals for f32 {
    #[inline(always)]
    fn cursors(sequences: &mut Sequences) -> (&Recipe, &mut Cursor<f32>, &mut Cursor<u64>) {
        (&sequences.recipe, &mut sequences.singles, &mut sequences.words)
    }
}

impl HasNormals for f64 {
    #[inline(always)]
    fn cursors(sequences: &mut Sequences) -> (&Recipe, &mut Cursor<f64>, &mut Cursor<u64>) {
        (&sequences.recipe, &mut sequences.doubles, &mut sequences.words)
    }
}
