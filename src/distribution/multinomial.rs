use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use super::binomial::Binomial;
use super::cast::{Number, check_fits};
use super::weights::{check_weights, greatest_exponent};
use crate::engine::{
    AnyParameter, Mode, Parameter, Parameters, Places, RowSampler, RowSampling, Sampling,
    common_length, fill_per_element,
};
use crate::error::Error;
use crate::memory::{collect, filled};
use crate::sequence::{Float, Sequences, Uses, WordAs};
use crate::simd::power_of_two;

/// Rows run side by side if their words fit in this many, and there are at least [`FEWEST_ROWS`].
const MOST_WORDS: usize = 6144;
const FEWEST_ROWS: usize = 4;
const MOST_ROWS: usize = 256;

/// The multinomial distribution: how many of some `trials` choose each index, when each is a weighted choice.
/// [`Generator::fill_rows`](crate::Generator::fill_rows) draws from it.
///
/// ```
/// use gaussfill::{Generator, Multinomial};
///
/// let mut votes = [[0_u64; 3]; 100];
/// Generator::new(1).fill_rows(&Multinomial::new(1000, &[5.0, 3.0, 2.0])?, votes.as_flattened_mut());
/// assert!(votes.iter().all(|row| row.iter().sum::<u64>() == 1000));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Multinomial<T = u64> {
    /// Each of these two is for one row, which stands for all, or for every row.
    trials: Vec<u64>,
    /// An entry is a binomial count of the trials that are left, whose `p` is its share of the weight that is
    /// left. Near 1 that would lose its accuracy, so there this holds p - 1.
    chances: Vec<f64>,
    row_len: usize,
    row_count: Option<usize>,
    counts: PhantomData<T>,
}

impl Multinomial {
    /// Rows with a count for each weight. The weights need not sum to 1.
    ///
    /// # Errors
    ///
    /// If `trials` exceeds 4e15, a weight is negative or not finite, all are 0, or memory runs out.
    pub fn new<W: Float>(trials: u64, weights: &[W]) -> Result<Self, Error> {
        Self::each(trials, weights, weights.len())
    }

    /// Rows of `row_len` counts, whose trials, weights or both may differ. `trials` is a number, or a slice
    /// with one for each row. `weights` is one row for all, or one for each.
    ///
    /// # Errors
    ///
    /// As `new` for each row, and if the two are not for the same whole number of rows.
    pub fn each<'a, W: Float>(
        trials: impl Into<Parameter<'a, u64>>,
        weights: &[W],
        row_len: usize,
    ) -> Result<Self, Error> {
        let (trials, by_row) = (trials.into(), weights.len() != row_len);
        Binomial::each(trials, 0.0)?;
        check_weights(weights, row_len, by_row)?;
        let row_count = common_length([trials.len(), by_row.then(|| weights.len() / row_len)])?;

        let mut chances = filled(0.0, weights.len())?;
        for (weights, chances) in weights.chunks(row_len).zip(chances.chunks_mut(row_len)) {
            let (scale, mut rest) =
                (if greatest_exponent(weights) < 960 { 1.0 } else { power_of_two(-64) }, 0.0);
            for (&weight, chance) in weights.iter().zip(chances).rev() {
                let weight = weight.into() * scale;
                if weight > 0.0 {
                    *chance = if weight <= rest { weight } else { -rest } / (weight + rest);
                }
                rest += weight;
            }
        }
        let trials = collect((0..trials.len().unwrap_or(1)).map(|row| trials.get(row)))?;
        Ok(Self { trials, chances, row_len, row_count, counts: PhantomData })
    }

    /// The same counts, as another integer or float type.
    ///
    /// # Errors
    ///
    /// If that type cannot hold the trials exactly.
    pub fn cast<T: Number>(self) -> Result<Multinomial<T>, Error> {
        check_fits::<T>(0..=self.trials.iter().fold(0, |most, &trials| trials.max(most)).into())?;
        let Self { trials, chances, row_len, row_count, .. } = self;
        Ok(Multinomial { trials, chances, row_len, row_count, counts: PhantomData })
    }
}

impl<T: Number> Multinomial<T> {
    /// The length of one sample.
    pub fn dimension(&self) -> usize {
        self.row_len
    }

    /// The trials: one number for all rows, or one for each.
    pub fn trials(&self) -> &[u64] {
        &self.trials
    }

    fn trials_of(&self, row: usize) -> u64 {
        self.trials[row.min(self.trials.len() - 1)]
    }

    fn chances_of(&self, row: usize) -> &[f64] {
        &self.chances[if self.chances.len() == self.row_len { 0 } else { row * self.row_len }..]
            [..self.row_len]
    }

    fn write_row(&self, sequences: &mut Sequences, row: usize, out: &mut [T]) {
        let mut left = self.trials_of(row);
        for (place, &chance) in out.iter_mut().zip(self.chances_of(row)) {
            let mut count = 0;
            if left == 0 || chance == 0.0 {
                sequences.words.skip(1);
            } else {
                let parameters =
                    [AnyParameter::Number(left as f64), AnyParameter::Number(chance.abs())];
                count = Parameters::<Binomial>::known_valid(&parameters).draw_one(sequences, 0);
            }
            *place = take(&mut left, count, chance);
        }
    }

    /// Writes rows from `first` on, by one fill of binomials for each entry.
    #[inline(never)]
    fn write_side_by_side(&self, sequences: &mut Sequences, first: usize, out: &mut [T]) {
        let uniforms = &mut [0.0; MOST_WORDS][..out.len()];
        let (row_len, rows, origin) =
            (self.row_len, out.len() / self.row_len, sequences.words.position());
        sequences.words.fill_as(&sequences.recipe, WordAs::Uniform, uniforms);
        let (lefts, counts) = (&mut [0; MOST_ROWS][..rows], &mut [0; MOST_ROWS][..rows]);
        let chances = &mut [0.0; MOST_ROWS][..rows];
        lefts.iter_mut().zip(first..).for_each(|(left, row)| *left = self.trials_of(row));
        for entry in 0..row_len {
            chances
                .iter_mut()
                .zip(first..)
                .for_each(|(chance, row)| *chance = self.chances_of(row)[entry].abs());
            let parameters = Parameters::<Binomial>::known_valid(&[
                AnyParameter::Counts(lefts),
                AnyParameter::Reals(chances),
            ]);
            let places = Places {
                origin: origin.wrapping_add(entry as u64),
                stride: row_len as u64,
                first_attempt: 0,
            };
            let write_inputs = |_: &mut _, _, start: usize, column: &mut [f64]| {
                let own = uniforms[start * row_len + entry..].iter().step_by(row_len);
                column.iter_mut().zip(own).for_each(|(place, &uniform)| *place = uniform);
            };
            fill_per_element(
                sequences,
                (&parameters, 0),
                places,
                &write_inputs,
                counts,
                Mode::Overwrite,
            );
            for (row, (left, &count)) in lefts.iter_mut().zip(&*counts).enumerate() {
                out[row * row_len + entry] = take(left, count, self.chances_of(first + row)[entry]);
            }
        }
    }
}

/// Takes an entry's count from the trials that are `left`, given the binomial `count` of its `chance`.
#[inline(always)]
fn take<T: Number>(left: &mut u64, count: u64, chance: f64) -> T {
    let count = if chance.is_sign_negative() { *left - count } else { count };
    *left -= count;
    T::narrow(count.into())
}

impl<T> fmt::Debug for Multinomial<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Multinomial")
            .field("trials", &self.trials)
            .field("dimension", &self.row_len)
            .finish_non_exhaustive()
    }
}

impl<T: Number> RowSampler<T> for Multinomial<T> {}

impl<T: Number> RowSampling<T> for Multinomial<T> {
    const USES: Uses = Uses::WORDS;

    fn row_len(&self) -> usize {
        self.row_len
    }

    fn row_count(&self) -> Option<usize> {
        self.row_count
    }

    fn write_rows(&self, sequences: &mut Sequences, first: usize, out: &mut [T]) {
        let rows = (MOST_WORDS / self.row_len).clamp(1, MOST_ROWS);
        for (first, group) in (first..).step_by(rows).zip(out.chunks_mut(rows * self.row_len)) {
            if group.len() >= FEWEST_ROWS * self.row_len {
                self.write_side_by_side(sequences, first, group);
            } else {
                (first..)
                    .zip(group.chunks_mut(self.row_len))
                    .for_each(|(row, out)| self.write_row(sequences, row, out));
            }
        }
    }
}
