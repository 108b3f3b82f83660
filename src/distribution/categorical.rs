use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::weights::{Scale, check_weights, point};
use crate::engine::{Counting, Mode, Sampler, Sampling, cast_method, write_by_words, write_draws};
use crate::error::Error;
use crate::memory::{collect, filled};
use crate::sequence::{Float, Sequences, Uses};

/// A weighted choice: each index has a probability in proportion to its weight.
///
/// The weights need not sum to 1, and their sum may overflow. One of 0 is never chosen. Every probability is
/// right to within 2⁻⁶⁰.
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

        // The guide has one to two entries for each weight, and a few more.
        let shift = (total / (weights.len() as u64 + 8)).max(1).ilog2();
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
        (0..self.sums.len())
            .map(move |i| (self.sums[i] - before(i)) as f64 / self.sums[self.sums.len() - 1] as f64)
    }

    cast_method!();

    /// A function from a word to its index.
    #[inline(always)]
    fn search(&self) -> impl Fn(u64) -> usize + Copy {
        let (sums, guide, shift) = (&self.sums[..], &self.guide[..], self.shift);
        let total = sums[sums.len() - 1];
        #[inline(always)]
        move |word| {
            let point = point(word, total);
            let mut index = guide[(point >> shift) as usize] as usize;
            // The first steps take no branch, which the CPU would often guess wrong.
            index += usize::from(sums[index] <= point);
            index += usize::from(sums[index] <= point);
            while sums[index] <= point {
                index += 1;
            }
            index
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
        self.search()(sequences.next_word())
    }

    #[inline]
    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [usize], mode: Mode) {
        let search = self.search();
        write_by_words(
            self,
            sequences,
            first,
            out,
            mode,
            #[inline(always)]
            move |_, words, out| {
                out.iter_mut().zip(words).for_each(|(place, &word)| *place = search(word));
                true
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
        let scale = Scale::of(row);
        let integers = row.iter().map(|&weight| scale.integer(weight));
        let (point, mut sum) = (point(sequences.next_word(), integers.clone().sum()), 0);
        integers.fold(0, |reached, integer| {
            sum += integer;
            reached + usize::from(sum <= point)
        })
    }

    fn write(&self, sequences: &mut Sequences, first: usize, out: &mut [usize], mode: Mode) {
        write_draws(self, sequences, first, out, mode);
    }
}

impl<W: Float> Counting for CategoricalEach<'_, W> {
    type Count = usize;

    fn range(&self) -> RangeInclusive<i128> {
        0..=self.row_len as i128 - 1
    }
}
