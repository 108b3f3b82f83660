//! The random numbers that a formula is given.

use crate::math::{normal_quantile, signed_uniform};
use crate::sequence::{CounterKey, WordAs};
use crate::simd::{InstructionSet, Real, Vector, Words, apart};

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

    /// Whether the thorough attempt `number` takes any numbers that the quick one did not.
    pub const fn needs_renewal(self, number: u32) -> bool {
        number > 0 || !self.uses_normals()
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
    /// Whether to run the exact test. Otherwise the formula may reject what its quick test cannot accept,
    /// and is then given the same numbers again.
    pub thorough: bool,
    key: CounterKey,
    /// Each sample's position among the words, which no other sample has.
    positions: V::Words,
    attempt: u32,
}

impl<V: Vector> Variates<V> {
    /// Each sample's `normal`, and what was made `of_word`, for the quick attempt or a thorough one.
    #[inline(always)]
    pub fn new(
        normal: V,
        of_word: V,
        key: CounterKey,
        positions: V::Words,
        attempt: Option<u32>,
    ) -> Self {
        let (thorough, attempt) = (attempt.is_some(), attempt.unwrap_or(0));
        Self { normal, uniform: of_word, exponential: of_word, thorough, key, positions, attempt }
    }

    /// `variate`, for a formula that takes one and no extra bits.
    #[inline(always)]
    pub fn only(variate: V) -> Self {
        Self::new(
            variate,
            variate,
            CounterKey::default(),
            Words::splat(variate.isa().token(), 0),
            None,
        )
    }

    /// The numbers for a thorough attempt that [needs new ones](Variate::needs_renewal), from slot 0 of
    /// the extra bits. Attempt 0 only adds a second uniform. Later ones replace both numbers.
    #[inline(always)]
    pub fn renewed(self, variate: Variate) -> Self {
        let [uniform, other] = self.extra_uniforms(0);
        match (variate.uses_normals(), self.attempt) {
            (true, _) => Self { uniform, normal: normal_quantile(other), ..self },
            (false, 0) => Self { normal: other, ..self },
            (false, _) => Self { uniform, normal: other, ..self },
        }
    }

    /// Two more signed uniforms for each `slot`, new at each attempt. Retries take slot 0.
    #[inline(always)]
    pub fn extra_uniforms(&self, slot: u32) -> [V; 2] {
        counter_uniforms(
            self.normal.isa(),
            self.key,
            self.positions,
            (slot as u64) << 32 | self.attempt as u64,
        )
    }

    /// In a thorough attempt, a formula that takes no normal gets a second signed uniform in its place.
    #[inline(always)]
    pub fn second_uniform(&self) -> V {
        self.normal
    }
}

/// The two signed uniforms of each counter (position, `place`). Every formula shares this one copy.
#[inline(always)]
fn counter_uniforms<V: Vector>(
    isa: V::Isa,
    key: CounterKey,
    positions: V::Words,
    place: u64,
) -> [V; 2] {
    type Part<V> = <<<V as Vector>::Isa as InstructionSet>::Wide<f64> as Vector>::Words;
    apart(
        isa,
        #[inline(always)]
        move || {
            let token = isa.token();
            if const { V::LEN <= Part::<V>::LEN } {
                let [first, second] = key.words(token, positions, Words::splat(token, place));
                return [signed_uniform(first), signed_uniform(second)];
            }
            // A wide vector of `f32` has more words than the registers can hold Philox's state for.
            let (mut first, mut second) = ([0; 64], [0; 64]);
            positions.store(&mut first, 0);
            for at in (0..V::LEN).step_by(Part::<V>::LEN) {
                let words = key.words::<Part<V>>(
                    token,
                    Words::load(token, &first, at),
                    Words::splat(token, place),
                );
                words[0].store(&mut first, at);
                words[1].store(&mut second, at);
            }
            [
                signed_uniform(Words::load(token, &first, 0)),
                signed_uniform(Words::load(token, &second, 0)),
            ]
        },
    )
}
