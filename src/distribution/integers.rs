use core::fmt;
use core::ops::{Bound, RangeBounds, RangeInclusive};

use super::cast::{Counting, Integer, cast_method};
use super::span::{Span, quick_offset};
use crate::engine::{
    Each, HasEach, Mode, Parameter, Sampler, Sampling, common_length, write_by_words,
};
use crate::error::Error;
use crate::sequence::{Sequences, Uses};

/// The integers of a range, each exactly as likely as any other.
///
/// A value depends on the bounds, and not on the type that holds them.
///
/// ```
/// use gaussfill::{Generator, Integers};
///
/// let mut dice = [0_u8; 100];
/// Generator::new(1).fill_from(&Integers::new(1..=6)?, &mut dice);
/// assert_eq!(i64::from(dice[0]), Generator::new(1).draw(&Integers::new(1..7)?));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Integers<T> {
    low: T,
    span: Span,
}

impl<T: Integer> Integers<T> {
    /// The integers of any kind of range: `0..n`, `1..=6`, or `..` for all of the type.
    ///
    /// # Errors
    ///
    /// If the range is empty.
    #[inline]
    pub fn new(range: impl RangeBounds<T>) -> Result<Self, Error> {
        let low = match range.start_bound() {
            Bound::Included(low) => low.widen(),
            Bound::Excluded(below) => below.widen() + 1,
            Bound::Unbounded => T::LEAST,
        };
        let (high, inclusive) = match range.end_bound() {
            Bound::Included(high) => (high.widen(), true),
            Bound::Excluded(high) => (high.widen(), false),
            Bound::Unbounded => (T::GREATEST, true),
        };
        let last = high - i128::from(!inclusive);
        if last < low {
            return Err(Error::EmptyRange { low, high, inclusive, index: None });
        }
        Ok(Self { low: T::narrow(low), span: Span::up_to((last - low) as u64) })
    }

    /// The integers from `low` up to, but not including, `high`. Each is a [`Parameter`] that may differ
    /// for each element.
    ///
    /// # Errors
    ///
    /// If two slices differ in length, or a range is empty. The error names the first.
    #[inline(always)]
    pub fn each<'a>(
        low: impl Into<Parameter<'a, T>>,
        high: impl Into<Parameter<'a, T>>,
    ) -> Result<Each<'a, Self>, Error> {
        Ranges { low: low.into(), high: high.into(), inclusive: false }.checked().map(Each)
    }

    /// [`each`](Self::each), with `high` included.
    #[inline(always)]
    pub fn each_inclusive<'a>(
        low: impl Into<Parameter<'a, T>>,
        high: impl Into<Parameter<'a, T>>,
    ) -> Result<Each<'a, Self>, Error> {
        Ranges { low: low.into(), high: high.into(), inclusive: true }.checked().map(Each)
    }

    /// The least sample.
    pub fn least(&self) -> T {
        self.low
    }

    /// The greatest sample.
    pub fn greatest(&self) -> T {
        offset_from(self.low, self.span.last)
    }

    cast_method!();
}

#[inline(always)]
fn offset_from<T: Integer>(low: T, offset: u64) -> T {
    T::narrow(low.widen() + i128::from(offset))
}

/// Overwrites `out` with the integers of the `words`, given the least integer and the last offset of each.
/// It returns how many, from the first on, are sure to be right.
#[inline(always)]
pub(super) fn quick_integers<T: Integer>(
    words: &[u64],
    out: &mut [T],
    ranges: impl Iterator<Item = (T, u64)> + Clone,
) -> usize {
    if ranges.clone().next().is_some_and(|(_, last)| last < u32::MAX.into()) {
        let mut doubts = 0;
        for ((place, &word), (low, last)) in out.iter_mut().zip(words).zip(ranges.clone()) {
            let (offset, doubt) = quick_offset(word, last);
            (*place, doubts) = (offset_from(low, offset), doubts | doubt);
        }
        if doubts >> 32 == 0 {
            return words.len();
        }
    }
    for (index, ((place, &word), (low, last))) in out.iter_mut().zip(words).zip(ranges).enumerate()
    {
        let Some(offset) = Span::up_to(last).sure_offset(word) else { return index };
        *place = offset_from(low, offset);
    }
    words.len()
}

impl<T: Integer> fmt::Debug for Integers<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Integers")
            .field("least", &self.least())
            .field("greatest", &self.greatest())
            .finish()
    }
}

impl<T: Integer> Sampler<T> for Integers<T> {}

impl<T: Integer> Sampling<T> for Integers<T> {
    const USES: Uses = Uses::WORDS;

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, _: usize) -> T {
        offset_from(self.low, self.span.draw(sequences))
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [T], mode: Mode) {
        let range = (self.low, self.span.last);
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            move |_, words, out| quick_integers(words, out, words.iter().map(|_| range)),
        );
    }
}

impl<T: Integer> Counting for Integers<T> {
    type Count = T;

    fn range(&self) -> RangeInclusive<i128> {
        self.least().widen()..=self.greatest().widen()
    }
}

/// The range of each element.
#[derive(Clone, Copy)]
pub(crate) struct Ranges<'a, T> {
    low: Parameter<'a, T>,
    high: Parameter<'a, T>,
    inclusive: bool,
}

impl<T: Integer> HasEach for Integers<T> {
    type Output = T;
    type Borrowed<'a> = Ranges<'a, T>;
}

impl<T: Integer> Ranges<'_, T> {
    #[inline(always)]
    fn checked(self) -> Result<Self, Error> {
        let (len, inclusive) = (common_length([self.low.len(), self.high.len()])?, self.inclusive);
        let is_empty = |(low, high): (T, T)| (low > high) | ((low == high) & !inclusive);
        let bounds = |i| (self.low.get(i), self.high.get(i));
        // A pass with no early exit is vectorized.
        let any_empty = match (self.low, self.high) {
            (Parameter::Number(low), Parameter::Slice(highs)) => {
                highs.iter().fold(false, |any, &high| any | is_empty((low, high)))
            }
            _ => true,
        };
        let first_empty =
            (0..len.unwrap_or(1)).take_while(|_| any_empty).find(|&i| is_empty(bounds(i)));
        let Some(i) = first_empty else { return Ok(self) };
        Err(Error::EmptyRange {
            low: bounds(i).0.widen(),
            high: bounds(i).1.widen(),
            inclusive,
            index: len.and(Some(i)),
        })
    }

    /// The least sample of an element, and its last offset.
    #[inline(always)]
    fn get(self, element: usize) -> (T, u64) {
        self.between(self.low.get(element), self.high.get(element))
    }

    #[inline(always)]
    fn between(self, low: T, high: T) -> (T, u64) {
        (low, (high.widen() - low.widen() - i128::from(!self.inclusive)) as u64)
    }
}

impl<T: Integer> Sampling<T> for Ranges<'_, T> {
    const USES: Uses = Uses::WORDS;

    #[inline]
    fn element_count(&self) -> Option<usize> {
        self.low.len().or(self.high.len())
    }

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> T {
        let (low, last) = self.get(element);
        offset_from(low, Span::up_to(last).draw(sequences))
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [T], mode: Mode) {
        let (mut low_spare, mut high_spare) = (None, None);
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            |first, words, out| {
                let lows = self.low.values(first..first + out.len(), &mut low_spare);
                let highs = self.high.values(first..first + out.len(), &mut high_spare);
                quick_integers(
                    words,
                    out,
                    lows.iter().zip(highs).map(|(&low, &high)| self.between(low, high)),
                )
            },
        );
    }
}

impl<T: Integer> Counting for Ranges<'_, T> {
    type Count = T;

    fn range(&self) -> RangeInclusive<i128> {
        let ranges = (0..self.element_count().unwrap_or(1)).map(|i| self.get(i));
        // Every type holds 0.
        ranges.fold(0..=0, |all, (low, last)| {
            low.widen().min(*all.start())..=offset_from(low, last).widen().max(*all.end())
        })
    }
}
