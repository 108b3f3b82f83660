//! The random numbers that a sample needs beyond its one normal and one word.
//!
//! They come from counter bits, so they move no sequence. The position of the sample's word, the number
//! of its attempt and a [`Slot`] give two signed uniforms, and those are given a [`Form`].

use super::counter::CounterKey;
use crate::math::{normal_quantile, signed_uniform_of, sin_cos_pi, standard_exponential};
use crate::simd::{Backend, InstructionSet, Pair, Real, Vector, Words, dispatch};

/// `N` random numbers, which a formula asks for by one of the names below. Those of one slot are made of
/// the same bits, so a formula uses no more than one of them.
#[derive(Clone, Copy)]
pub struct Extra<const N: usize>(pub Slot, pub Form);

/// The signed uniform that replaces a rejected one, and a second signed uniform.
pub const RETRY_UNIFORMS: Extra<2> = Extra(Slot::Retry, Form::Uniforms);
/// The signed uniform and the normal that replace rejected ones.
pub const RETRY_UNIFORM_AND_NORMAL: Extra<2> = Extra(Slot::Retry, Form::UniformAndNormal);
/// A standard exponential.
pub const EXPONENTIAL: Extra<1> = Extra(Slot::First, Form::Exponential);
/// That standard exponential, and another.
pub const TWO_EXPONENTIALS: Extra<2> = Extra(Slot::First, Form::Exponentials);
/// The sine of a uniform angle.
pub const SINE: Extra<1> = Extra(Slot::First, Form::Sine);
/// A signed uniform and a normal.
pub const UNIFORM_AND_NORMAL: Extra<2> = Extra(Slot::Second, Form::UniformAndNormal);
/// Two normals, as the radius, the sine and the cosine of Box-Muller. The cosine is never negative.
pub const RADIUS_SINE_COSINE: Extra<3> = Extra(Slot::Second, Form::RadiusSineCosine);

/// Which of an attempt's pairs of words. `docs/sequences.md` knows them by these numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Retry = 0,
    First = 1,
    Second = 2,
}

/// What is made of two signed uniforms.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Uniforms,
    UniformAndNormal,
    Exponential,
    Exponentials,
    Sine,
    RadiusSineCosine,
}

/// The counter bits of one attempt.
#[derive(Clone, Copy)]
pub struct AttemptBits<'a> {
    pub key: &'a CounterKey,
    pub attempt: u32,
}

impl AttemptBits<'_> {
    /// The two words in `slot` of the samples at these `positions`.
    #[inline(always)]
    pub fn words<W: Words>(self, token: W::Token, slot: Slot, positions: W) -> [W; 2] {
        self.key.words(token, positions, W::splat(token, (slot as u64) << 32 | self.attempt as u64))
    }

    /// Writes them to the first two `columns` as rounded signed integers, for [`Form::apply`]. It goes on
    /// past `len` to the end of a vector.
    #[inline(never)]
    pub fn write_words<U: Real>(
        self,
        backend: Backend,
        slot: Slot,
        positions: &[u64],
        len: usize,
        columns: &mut [&mut [U]],
    ) {
        let [first, second, ..] = columns else { unreachable!("there is a column for each word") };
        dispatch!(backend, |isa| self.write_words_on(isa, slot, positions, len, [first, second]));
    }

    #[inline(always)]
    fn write_words_on<I: InstructionSet, U: Real>(
        self,
        isa: I,
        slot: Slot,
        positions: &[u64],
        len: usize,
        columns: [&mut [U]; 2],
    ) {
        // Philox keeps four registers for each register of counters.
        if const { I::MANY_REGISTERS } {
            self.write_words_in::<I::Wide<f64>, U>(isa, slot, positions, len, columns);
        } else {
            self.write_words_in::<Pair<I::Register<f64>>, U>(isa, slot, positions, len, columns);
        }
    }

    #[inline(always)]
    fn write_words_in<V: Vector, U: Real>(
        self,
        isa: V::Isa,
        slot: Slot,
        positions: &[u64],
        len: usize,
        [first, second]: [&mut [U]; 2],
    ) {
        for at in (0..len).step_by(V::LEN) {
            let words = self.words(isa.token(), slot, Words::load(isa.token(), positions, at));
            V::round_words(isa, words[0]).store(first, at);
            V::round_words(isa, words[1]).store(second, at);
        }
    }
}

impl Form {
    /// This form's numbers, of rounded `words`. Those after its last mean nothing.
    #[inline(always)]
    pub fn of<V: Vector>(self, words: [V; 2]) -> [V; 3] {
        let (u, v) = (signed_uniform_of(words[0]), signed_uniform_of(words[1]));
        match self {
            Self::Uniforms => [u, v, v],
            Self::UniformAndNormal => [u, normal_quantile(v), v],
            Self::Exponential => [standard_exponential(u), v, v],
            Self::Exponentials => [standard_exponential(u), standard_exponential(v), v],
            Self::Sine => [sin_cos_pi(u).0, v, v],
            Self::RadiusSineCosine => {
                let (sin, cos) = sin_cos_pi(v);
                [(standard_exponential(u) * 2.0).sqrt(), sin, cos]
            }
        }
    }

    /// Turns the first `len` rounded words of the `columns` into this form's numbers, computing in `T`.
    #[inline(never)]
    pub fn apply<T: Real, U: Real>(self, backend: Backend, len: usize, columns: &mut [&mut [U]]) {
        dispatch!(backend, |isa| self.apply_on::<_, T, U>(isa, len, columns));
    }

    #[inline(always)]
    fn apply_on<I: InstructionSet, T: Real, U: Real>(
        self,
        isa: I,
        len: usize,
        columns: &mut [&mut [U]],
    ) {
        for at in (0..len).step_by(<I::Wide<T>>::LEN) {
            let (first, second) = (&*columns[0], &*columns[columns.len().min(2) - 1]);
            let [x, y, z] = self
                .of([<I::Wide<T>>::load_part(isa, first, at), Vector::load_part(isa, second, at)]);
            x.store_part(columns[0], at);
            if let [_, second, rest @ ..] = columns {
                y.store_part(second, at);
                if let [third] = rest {
                    z.store_part(third, at);
                }
            }
        }
    }

    /// This form's numbers, of one sample's two words.
    #[inline(always)]
    pub fn for_one_sample<V: Vector>(self, isa: V::Isa, first: u64, second: u64) -> [V; 3] {
        let rounded = |word: u64| V::Real::rounded(word as i64 as f64);
        self.of([V::splat(isa, rounded(first)), V::splat(isa, rounded(second))])
    }
}
