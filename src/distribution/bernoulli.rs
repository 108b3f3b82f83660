use core::fmt;
use core::ops::RangeInclusive;

use super::cast::{Counting, cast_method};
use crate::engine::{Each, HasEach, Mode, Parameter, Sampler, Sampling, write_by_words};
use crate::error::Error;
use crate::sequence::{Sequences, Uses};
use crate::simd::power_of_two;

/// A coin, which is `true` with probability `p`.
///
/// It is `true` if the next word is below p 2⁶⁴. So a `p` of 0 never comes up, and a `p` of 1 always does.
///
/// ```
/// use gaussfill::{Bernoulli, Generator};
///
/// let (mut kept, mut mask) = ([false; 100], [0.0_f32; 100]);
/// Generator::new(1).fill_from(&Bernoulli::new(0.9)?, &mut kept);
/// Generator::new(1).fill_from(&Bernoulli::new(0.9)?.cast::<f32>()?, &mut mask);
/// assert_eq!(mask, kept.map(f32::from));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Bernoulli {
    p: f64,
    /// The words below this come up. All do if `p` is 1.
    threshold: u64,
}

const REQUIREMENT: &str = "from 0 to 1";

impl Bernoulli {
    /// The coin with this probability.
    ///
    /// # Errors
    ///
    /// If `p` is not from 0 to 1.
    #[inline]
    pub fn new(p: f64) -> Result<Self, Error> {
        // From 2⁻⁶⁴ up to 1, p 2⁶⁴ is the digits of p shifted right, which has to round up.
        let (digits, shift) =
            (p.to_bits() << 11 | 1 << 63, 1022_u64.wrapping_sub(p.to_bits() >> 52));
        let threshold = match p {
            _ if shift < 64 => ((digits - 1) >> shift) + 1,
            1.0 => u64::MAX,
            0.0..1.0 => u64::from(p > 0.0),
            _ => return Err(Error::Parameter { name: "p", value: p, requirement: REQUIREMENT }),
        };
        Ok(Self { p, threshold })
    }

    /// [`new`](Self::new) with a [`Parameter`] that may differ for each element. An error names the
    /// first bad element.
    #[inline]
    pub fn each<'a>(p: impl Into<Parameter<'a, f64>>) -> Result<Each<'a, Self>, Error> {
        let p = p.into();
        match p {
            Parameter::Number(p) => Self::new(p).map(drop)?,
            Parameter::Slice(all) => {
                Error::unless_all("p", all, REQUIREMENT, |p| (0.0..=1.0).contains(&p))?
            }
        }
        Ok(Each(Coins(p)))
    }

    /// The parameter `p`.
    pub fn p(&self) -> f64 {
        self.p
    }

    #[inline(always)]
    fn comes_up(self, word: u64) -> bool {
        (word < self.threshold) | (self.threshold == u64::MAX)
    }

    cast_method!();
}

impl fmt::Debug for Bernoulli {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bernoulli").field("p", &self.p).finish()
    }
}

impl Sampler<bool> for Bernoulli {}

impl Sampling<bool> for Bernoulli {
    const USES: Uses = Uses::WORDS;

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, _: usize) -> bool {
        self.comes_up(sequences.next_word())
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [bool], mode: Mode) {
        let coin = *self;
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            move |_, words, out| {
                out.iter_mut().zip(words).for_each(|(place, &word)| *place = coin.comes_up(word));
                words.len()
            },
        );
    }
}

impl Counting for Bernoulli {
    type Count = bool;

    fn range(&self) -> RangeInclusive<i128> {
        0..=1
    }
}

/// The probability of each element.
#[derive(Clone, Copy)]
pub(crate) struct Coins<'a>(Parameter<'a, f64>);

impl HasEach for Bernoulli {
    type Output = bool;
    type Borrowed<'a> = Coins<'a>;
}

/// Whether `word` is below p 2⁶⁴, with no conversion of `p`, which vectors are slow at. The difference is
/// exact wherever the word's low half decides.
#[inline(always)]
fn is_below(word: u64, p: f64) -> bool {
    let half = |bits: u64| f64::from_bits(bits | power_of_two(52).to_bits()) - power_of_two(52);
    half(word & 0xffff_ffff) < p * power_of_two(64) - half(word >> 32) * power_of_two(32)
}

impl Sampling<bool> for Coins<'_> {
    const USES: Uses = Uses::WORDS;

    #[inline]
    fn element_count(&self) -> Option<usize> {
        self.0.len()
    }

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> bool {
        is_below(sequences.next_word(), self.0.get(element))
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [bool], mode: Mode) {
        let mut spare = None;
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            |first, words, out| {
                let chances = self.0.values(first..first + out.len(), &mut spare);
                for ((place, &word), &p) in out.iter_mut().zip(words).zip(chances) {
                    *place = is_below(word, p);
                }
                words.len()
            },
        );
    }
}

impl Counting for Coins<'_> {
    type Count = bool;

    fn range(&self) -> RangeInclusive<i128> {
        0..=1
    }
}
