use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::cast::{Counting, cast_method};
use super::weights::{Scale, check_weights, point};
use crate::engine::{Mode, Sampler, Sampling, write_by_words, write_draws};
use crate::error::Error;
use crate::memory::{collect, filled};
use crate::sequence::{Float, Sequences, Uses};
use crate::simd::power_of_two;

/// Up to this many weights need no guide: a word is compared with them all.
const FEW: usize = 16;

/// A weighted choice: each index has a probability in proportion to its weight.
///
/// The weights need not sum to 1, and their sum may overflow. One of 0 is never chosen. Among n weights, a
/// probability p is right to within (1 + n p) 2⁻⁶⁰.
///
/// ```
/// use gaussfill::{Categorical, Generator};
///
/// let mut ancestors = [0; 100];
/// Generator::new(1).fill_from(&Categorical::new(&[3.0, 0.0, 1.0])?, &mut ancestors);
/// assert!(ancestors.iter().all(|&index| index == 0 || index == 2));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Categorical {
    /// The running sums of the integer weights. A word's index is the number of those that its point reaches.
    sums: Vec<u64>,
    /// That number for each point that is a multiple of 2^`shift`, from where a search has few steps left.
    guide: Vec<u32>,
    shift: u32,
}

impl Categorical {
    /// The choice among these weights. It takes time and memory in proportion to their number.
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, all are 0, there are none or over 2³¹, or memory runs out.
    pub fn new<W: Float>(weights: &[W]) -> Result<Self, Error> {
        check_weights(weights, weights.len(), false)?;
        let (scale, mut total) = (Scale::of(weights), 0);
        let sums = collect(weights.iter().map(|&weight| {
            total += scale.integer(weight);
            total
        }))?;

        if weights.len() <= FEW {
            return Ok(Self { sums, guide: Vec::new(), shift: 0 });
        }

        // The guide has one to two entries for each weight.
        let shift = (total / weights.len() as u64).max(1).ilog2();
        let mut guide = filled(0, (total >> shift) as usize + 2)?;
        for (count, sum) in (1..).zip(&sums) {
            guide[((sum + (1 << shift) - 1) >> shift) as usize] = count;
        }
        let mut reached = 0;
        for entry in &mut guide {
            reached = reached.max(*entry);
            *entry = reached;
        }
        Ok(Self { sums, guide, shift })
    }

    /// A choice for each element, from a row of `row_len` weights of its own. It gives the values of `new`
    /// and `draw`, and builds no table.
    ///
    /// ```
    /// use gaussfill::{Categorical, Generator};
    ///
    /// let (rows, mut states) = ([[0.0_f32, 1.0, 0.0], [0.0, 0.0, 0.2]], [0; 2]);
    /// Generator::new(1).fill_from(&Categorical::each(rows.as_flattened(), 3)?, &mut states);
    /// assert_eq!(states, [1, 2]);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As `new` for each row, and if the weights are not whole rows.
    pub fn each<W: Float>(weights: &[W], row_len: usize) -> Result<CategoricalEach<'_, W>, Error> {
        check_weights(weights, row_len, true)?;
        Ok(CategoricalEach { weights, row_len })
    }

    /// The probability of each index.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = f64> + '_ {
        let before = |i: usize| if i == 0 { 0 } else { self.sums[i - 1] };
        (0..self.sums.len()).map(move |i| (self.sums[i] - before(i)) as f64 / self.total() as f64)
    }

    cast_method!();

    #[inline(always)]
    fn total(&self) -> u64 {
        self.sums[self.sums.len() - 1]
    }

    /// The index of a `point`, which is at least `index`.
    #[inline(always)]
    fn search_from(sums: &[u64], mut index: usize, point: u64) -> usize {
        // The first steps take no branch, which the CPU would often guess wrong.
        index += usize::from(sums[index] <= point);
        index += usize::from(sums[index] <= point);
        while sums[index] <= point {
            index += 1;
        }
        index
    }

    /// Counts for each of the `words` how many of the sums it reaches, given the last word that stays under
    /// each. The first `zeros` of them are 0, which no word stays under.
    #[inline(always)]
    fn compare_all(zeros: usize, lasts: &[u64], words: &[u64], out: &mut [usize]) {
        out.fill(zeros);
        for &last in lasts {
            out.iter_mut().zip(words).for_each(|(index, &word)| *index += usize::from(word > last));
        }
    }

    /// Looks all the `words` up in the guide before it searches on, so that many loads are under way at once.
    #[inline(always)]
    fn search_all(&self, words: &[u64], out: &mut [usize]) {
        let (sums, guide, shift, total) =
            (&self.sums[..], &self.guide[..], self.shift, self.total());
        for (index, &word) in out.iter_mut().zip(words) {
            *index = guide[(point(word, total) >> shift) as usize] as usize;
        }
        for (index, &word) in out.iter_mut().zip(words) {
            *index = Self::search_from(sums, *index, point(word, total));
        }
    }
}

impl fmt::Debug for Categorical {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Categorical")
            .field("probabilities", &Vec::from_iter(self.probabilities()))
            .finish()
    }
}

impl Sampler<usize> for Categorical {}

impl Sampling<usize> for Categorical {
    const USES: Uses = Uses::WORDS;

    #[inline(always)]
    fn draw_one(&self, sequences: &mut Sequences, _: usize) -> usize {
        let point = point(sequences.next_word(), self.total());
        match self.guide.get((point >> self.shift) as usize) {
            Some(&index) => Self::search_from(&self.sums, index as usize, point),
            None => self.sums[..self.sums.len() - 1].iter().filter(|&&sum| sum <= point).count(),
        }
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [usize], mode: Mode) {
        let (mut zeros, mut lasts) = (0, [0; FEW]);
        let others = &self.sums[..self.sums.len() - 1];
        if self.guide.is_empty() {
            if out.len() <= 2 * FEW {
                return write_draws(self, sequences, first, out, mode);
            }
            zeros = others.iter().filter(|&&sum| sum == 0).count();
            for (last, &sum) in lasts.iter_mut().zip(others).skip(zeros) {
                *last = (((u128::from(sum) << 64) - 1) / u128::from(self.total())) as u64;
            }
        }
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            move |_, words, out| {
                match self.guide[..] {
                    [] => Self::compare_all(zeros, &lasts[zeros..others.len()], words, out),
                    _ => self.search_all(words, out),
                }
                words.len()
            },
        );
    }
}

impl Counting for Categorical {
    type Count = usize;

    fn range(&self) -> RangeInclusive<i128> {
        0..=self.sums.len() as i128 - 1
    }
}

/// A weighted choice for each element, from a row of weights of its own. [`Categorical::each`] makes it.
#[derive(Clone, Copy, Debug)]
pub struct CategoricalEach<'a, W> {
    weights: &'a [W],
    row_len: usize,
}

impl<W: Float> CategoricalEach<'_, W> {
    cast_method!();
}

impl<W: Float> Sampler<usize> for CategoricalEach<'_, W> {}

impl<W: Float> Sampling<usize> for CategoricalEach<'_, W> {
    const USES: Uses = Uses::WORDS;

    fn element_count(&self) -> Option<usize> {
        Some(self.weights.len() / self.row_len)
    }

    fn draw_one(&self, sequences: &mut Sequences, element: usize) -> usize {
        let row = &self.weights[element * self.row_len..][..self.row_len];
        let word = sequences.next_word();
        choose_by_floats(row, word).unwrap_or_else(|| choose_by_integers(row, word))
    }

    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [usize], mode: Mode) {
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            |first, words, out| {
                let rows = self.weights[first * self.row_len..].chunks_exact(self.row_len);
                for (done, ((place, &word), row)) in out.iter_mut().zip(words).zip(rows).enumerate()
                {
                    let Some(index) = choose_by_floats(row, word) else { return done };
                    *place = index;
                }
                words.len()
            },
        );
    }
}

/// The index of a `word`, by the definition.
#[cold]
fn choose_by_integers<W: Float>(weights: &[W], word: u64) -> usize {
    let scale = Scale::of(weights);
    let integers = weights.iter().map(|&weight| scale.integer(weight));
    let (point, mut sum) = (point(word, integers.clone().sum()), 0);
    integers
        .take_while(|integer| {
            sum += integer;
            sum <= point
        })
        .count()
}

/// The same index by plain sums, unless the word falls so near one that their roundings might matter.
#[inline(always)]
fn choose_by_floats<W: Float>(weights: &[W], word: u64) -> Option<usize> {
    // At this scale no sum overflows.
    let scaled = |weight: W| weight.into() * power_of_two(-32);
    // Four sums at once spare a long row most of its waiting.
    let ((fours, rest), mut sums) = (weights.as_chunks::<4>(), [0.0; 4]);
    for four in fours {
        sums.iter_mut().zip(four).for_each(|(sum, &weight)| *sum += scaled(weight));
    }
    let total = (sums[0] + sums[2]) + (sums[1] + sums[3]);
    let total = rest.iter().fold(total, |total, &weight| total + scaled(weight));
    if !(1e-200..1e300).contains(&total) {
        return None;
    }
    let mut beyond = (word >> 1) as i64 as f64 * power_of_two(-63) * total;
    let (mut reached, mut nearest) = (0, total);
    for &weight in &weights[..weights.len() - 1] {
        beyond -= scaled(weight);
        reached += (!beyond.to_bits() >> 63) as usize;
        nearest = if nearest < beyond.abs() { nearest } else { beyond.abs() };
    }
    (nearest > (weights.len() as i64 + 4) as f64 * power_of_two(-50) * total).then_some(reached)
}

impl<W: Float> Counting for CategoricalEach<'_, W> {
    type Count = usize;

    fn range(&self) -> RangeInclusive<i128> {
        0..=self.row_len as i128 - 1
    }
}
