use alloc::vec::Vec;

use super::gamma::Gamma;
use super::standard_gamma::least_shape;
use super::weights::{check_some_positive, row_count};
use crate::engine::{
    AnyParameter, Mode, Parameters, RowSampler, RowSampling, Sampling, with_scratch,
};
use crate::error::Error;
use crate::memory::collect;
use crate::sequence::{Float, Sequences, Uses};
use crate::transform::{Exp, apply_on};

/// The Dirichlet distribution: rows of shares that sum to 1, whose means are in proportion to the `alphas`.
/// [`Generator::fill_rows`](crate::Generator::fill_rows) draws from it.
///
/// A row is a gamma for each alpha, over their sum. It stays right where every gamma would underflow.
///
/// ```
/// use gaussfill::{Dirichlet, Generator};
///
/// let mut mixes = [[0.0_f64; 3]; 100];
/// Generator::new(1).fill_rows(&Dirichlet::new(&[0.5, 2.0, 9.0])?, mixes.as_flattened_mut());
/// assert!(mixes.iter().all(|row| (row.iter().sum::<f64>() - 1.0).abs() < 1e-15));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Dirichlet<T> {
    alphas: Vec<T>,
    dimension: usize,
    row_count: Option<usize>,
}

impl<T: Float> Dirichlet<T> {
    /// Rows with a share for each alpha. An alpha of 0 gives a share of 0.
    ///
    /// # Errors
    ///
    /// If an alpha is neither 0 nor from 1e-30 to 1e30 (in `f64`, 1e-300 to 1e290), all are 0, or memory runs out.
    pub fn new(alphas: &[T]) -> Result<Self, Error> {
        Self::checked(alphas, alphas.len(), None)
    }

    /// Rows that each have `row_len` alphas of their own.
    ///
    /// # Errors
    ///
    /// As `new` for each row, and if the alphas are not whole rows.
    pub fn each(alphas: &[T], row_len: usize) -> Result<Self, Error> {
        Self::checked(alphas, row_len, alphas.len().checked_div(row_len))
    }

    fn checked(alphas: &[T], dimension: usize, rows: Option<usize>) -> Result<Self, Error> {
        row_count("alphas", alphas.len(), dimension)?;
        // Below the greatest, no row's sum overflows.
        let [least, greatest] = [least_shape::<T>(), if T::SINGLE { 1e30 } else { 1e290 }]
            .map(|x| T::nearest(x).into());
        let requirement = "0, or from 1e-30 to 1e30 (in f64, 1e-300 to 1e290)";
        Error::unless_all("alphas", alphas, requirement, |alpha| {
            alpha == 0.0 || (least..=greatest).contains(&alpha)
        })?;
        check_some_positive("alphas", alphas, dimension, rows.is_some())?;
        Ok(Self { alphas: collect(alphas.iter().copied())?, dimension, row_count: rows })
    }

    /// The length of one sample.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// The alphas: one row for all, or one for each.
    pub fn alphas(&self) -> &[T] {
        &self.alphas
    }
}

/// An alpha under 1 gets the gamma of alpha + 1, times a factor that makes up for that. Only the ratios of a
/// row's factors matter, so this overwrites whole `rows` with each factor over the greatest.
fn write_factors<T: Float>(
    sequences: &mut Sequences,
    alphas: &[T],
    rows: &mut [T],
    row_len: usize,
) {
    let (zero, never) = (T::default(), T::nearest(f64::NEG_INFINITY));
    sequences.peek_extra_exponentials(rows);
    for (row, alphas) in rows.chunks_mut(row_len).zip(alphas.chunks(row_len).cycle()) {
        let mut greatest = never;
        for (log, &alpha) in row.iter_mut().zip(alphas) {
            let raised = if alpha == zero {
                never
            } else {
                -*log / at_least(alpha, T::nearest(least_shape::<T>()))
            };
            *log = if alpha.into() < 1.0 { raised } else { zero };
            greatest = at_least(*log, greatest);
        }
        row.iter_mut().for_each(|log| *log -= greatest);
    }
    apply_on::<T, Exp>(sequences.recipe.backend, rows);
}

#[inline(always)]
fn at_least<T: Float>(x: T, least: T) -> T {
    if x > least { x } else { least }
}

/// Multiplies each of `out` by the next gamma of its alpha, raised if that is under 1. The `alphas` repeat.
fn multiply_by_gammas<T: Float>(sequences: &mut Sequences, alphas: &[T], out: &mut [T]) {
    let (one, mut next) = (T::nearest(1.0), alphas.iter().cycle());
    with_scratch(out, |_, out, shapes: &mut [T]| {
        shapes
            .iter_mut()
            .zip(&mut next)
            .for_each(|(shape, &alpha)| *shape = if alpha < one { alpha + one } else { alpha });
        with_scratch(out, |start, out, gammas| {
            let parameters = Parameters::<Gamma<T>>::known_valid(&[
                AnyParameter::Reals(shapes),
                AnyParameter::Number(1.0),
            ]);
            parameters.write(sequences, start, gammas, Mode::Overwrite);
            out.iter_mut().zip(&*gammas).for_each(|(place, &gamma)| *place *= gamma);
        });
    });
}

impl<T: Float> RowSampler<T> for Dirichlet<T> {}

impl<T: Float> RowSampling<T> for Dirichlet<T> {
    const USES: Uses = <Gamma<T>>::USES;

    fn row_len(&self) -> usize {
        self.dimension
    }

    fn row_count(&self) -> Option<usize> {
        self.row_count
    }

    fn write_rows(&self, sequences: &mut Sequences, first: usize, out: &mut [T]) {
        let (row_len, rows) = (self.dimension, (2048 / self.dimension).max(1));
        for (first, group) in (first..).step_by(rows).zip(out.chunks_mut(rows * row_len)) {
            let alphas = if self.row_count.is_some() {
                &self.alphas[first * row_len..][..group.len()]
            } else {
                &self.alphas
            };
            if alphas.iter().any(|&alpha| alpha.into() < 1.0) {
                write_factors(sequences, alphas, group, row_len);
            } else {
                group.fill(T::nearest(1.0));
            }
            multiply_by_gammas(sequences, alphas, group);
            for row in group.chunks_mut(row_len) {
                let sum: f64 = row.iter().map(|&gamma| gamma.into()).sum();
                row.iter_mut().for_each(|share| *share = T::nearest((*share).into() / sum));
            }
        }
    }
}
