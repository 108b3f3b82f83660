//! The random numbers that a formula is given.

use crate::math::{InstructionSet, Real, Vector, Words, normal_quantile, signed_uniform};
use crate::sequence::{CounterKey, WordAs};

/// What each sample takes from the sequences. It moves each that it uses on by exactly one.
#[derive(Clone, Copy)]
pub enum Variate {
    Normal,
    /// One word, as a signed uniform.
    Uniform,
    /// One word, as a standard exponential.
    Exponential,
    NormalAndUniform,
}

impl Variate {
    pub const fn uses_normals(self) -> bool {
        matches!(self, Self::Normal | Self::NormalAndUniform)
    }

    pub const fn uses_words(self) -> bool {
        !matches!(self, Self::Normal)
    }

    /// What it makes of a word, if it uses one.
    pub const fn word_as(self) -> WordAs {
        if let Self::Exponential = self { WordAs::Exponential } else { WordAs::Uniform }
    }

    /// Whether it uses the `f32` normals, the `f64` normals and the words, when computing in `T`.
    pub const fn sequences<T: Real>(self) -> [bool; 3] {
        [self.uses_normals() && T::SINGLE, self.uses_normals() && !T::SINGLE, self.uses_words()]
    }
}

/// The random numbers for one attempt at a vector of samples. Only those that the formula's
/// [`Variate`] names mean anything.
#[derive(Clone, Copy)]
pub struct Variates<V: Vector> {
    pub normal: V,
    /// A signed uniform.
    pub uniform: V,
    pub exponential: V,
    /// Whether the formula has to decide every sample. Otherwise it may reject those that a quick test
    /// cannot accept, and is then given the same numbers again.
    pub thorough: bool,
    key: CounterKey,
    /// Each sample's position among the words, which no other sample has.
    positions: V::Words,
    attempt: u32,
}

impl<V: Vector> Variates<V> {
    /// The first attempt's numbers: each sample's `normal`, and what was made `of_word`.
    #[inline(always)]
    pub fn new(normal: V, of_word: V, key: CounterKey, positions: V::Words) -> Self {
        Self {
            normal,
            uniform: of_word,
            exponential: of_word,
            thorough: false,
            key,
            positions,
            attempt: 0,
        }
    }

    /// `variate`, for a formula that takes one and no extra bits.
    #[inline(always)]
    pub fn only(variate: V) -> Self {
        Self::new(variate, variate, CounterKey::default(), Words::splat(variate.isa().token(), 0))
    }

    /// The numbers for a thorough `attempt`. After attempt 0 they come from slot 0 of the extra bits.
    #[inline(always)]
    pub fn thorough(self, variate: Variate, attempt: u32) -> Self {
        let same = Self { thorough: true, attempt, ..self };
        let [uniform, other] = same.extra_uniforms(0);
        if attempt == 0 {
            return same;
        }
        let normal = if variate.uses_normals() { normal_quantile(other) } else { other };
        Self { normal, uniform, ..same }
    }

    /// Two more signed uniforms for each `slot` from 1 up, new at each attempt.
    #[inline(always)]
    pub fn extra_uniforms(&self, slot: u32) -> [V; 2] {
        let token = self.normal.isa().token();
        let place = V::Words::splat(token, (slot as u64) << 32 | self.attempt as u64);
        let [first, second] = self.key.words(token, self.positions, place);
        [signed_uniform(first), signed_uniform(second)]
    }

    /// One more signed uniform, for a formula that takes no normal: the half of slot 0 that is spare.
    #[inline(always)]
    pub fn second_uniform(&self) -> V {
        self.extra_uniforms(0)[1]
    }
}
