//! A generator's place in each of its three sequences.

use super::counter::CounterKey;
use super::cursor::{Cursor, NextValues};
use super::key::{Purpose, Recipe};
use super::value::SequenceValue;

/// How many values a [`Generator`](crate::Generator) has moved past in each of its sequences.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the names are those of the sequences")]
pub struct Positions {
    pub normals_f32: u64,
    pub normals_f64: u64,
    pub words: u64,
}

#[derive(Clone)]
pub struct Sequences {
    pub recipe: Recipe,
    pub singles: Cursor<f32>,
    pub doubles: Cursor<f64>,
    pub words: Cursor<u64>,
    /// It is derived on first use, which spares most generators the cost.
    extra_key: Option<CounterKey>,
}

impl Sequences {
    #[inline]
    pub fn at(recipe: Recipe, [singles, doubles, words]: [u64; 3]) -> Self {
        Self {
            recipe,
            singles: Cursor::at(singles),
            doubles: Cursor::at(doubles),
            words: Cursor::at(words),
            extra_key: None,
        }
    }

    #[inline]
    pub fn positions(&self) -> [u64; 3] {
        [self.singles.position(), self.doubles.position(), self.words.position()]
    }

    /// Moves on those of the three sequences that are `chosen`.
    #[inline(always)]
    pub fn skip_some(&mut self, chosen: [bool; 3], count: u64) {
        if chosen[0] {
            self.singles.skip(count);
        }
        if chosen[1] {
            self.doubles.skip(count);
        }
        if chosen[2] {
            self.words.skip(count);
        }
    }

    /// Overwrites `out` with the next words, little-endian.
    pub fn fill_bytes(&mut self, mut out: &mut [[u8; 8]]) {
        while !out.is_empty() {
            let (len, next) = self.words.take(&self.recipe, out.len());
            match next {
                NextValues::Batches { lanes, .. } => {
                    lanes.fill_bytes(self.recipe.backend, &mut out[..len])
                }
                NextValues::Buffered(words) => {
                    out.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
                }
            }
            out = &mut out[len..];
        }
    }

    /// The key of the bits that a sample needs beyond its one normal and one word.
    #[inline]
    pub fn extra_key(&mut self) -> CounterKey {
        *self
            .extra_key
            .get_or_insert_with(|| CounterKey::new(&self.recipe.key, Purpose::ExtraBits, 0))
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
