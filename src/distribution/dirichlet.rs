use alloc::vec::Vec;

use super::gamma::Gamma;
use super::standard_gamma::least_shape;
use super::weights::{check_some_positive, row_count};
use crate::engine::{AnyParameter, Mode, Parameters, RowSampler, RowSampling, Sampling};
use crate::error::Error;
use crate::memory::collect;
use crate::sequence::{Float, Sequences, Uses};
use crate::simd::{MOST_SCRATCH, dispatch, in_parts, with_scratch};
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

/// Overwrites whole `rows` with samples. `alphas` has one for each entry.
#[inline(always)]
fn write_group<T: Float>(sequences: &mut Sequences, alphas: &[T], rows: &mut [T], row_len: usize) {
    let one = T::nearest(1.0);
    if alphas.iter().fold(true, |all, &alpha| all & (alpha >= one)) {
        write_gammas(sequences, alphas, rows);
    } else {
        // An alpha under 1 gets the gamma of alpha + 1, times a factor that makes up for that.
        write_factors(sequences, alphas, rows, row_len);
        in_parts(
            rows,
            #[inline(always)]
            |start, part, gammas: &mut [T]| {
                with_scratch(
                    gammas.len(),
                    #[inline(always)]
                    |shapes: &mut [T]| {
                        for (shape, &alpha) in shapes.iter_mut().zip(&alphas[start..]) {
                            *shape = if alpha < one { alpha + one } else { alpha };
                        }
                        write_gammas(sequences, shapes, gammas);
                    },
                );
                part.iter_mut().zip(gammas).for_each(|(factor, gamma)| *factor *= *gamma);
            },
        );
    }
    for row in rows.chunks_exact_mut(row_len) {
        let sum: f64 = row.iter().map(|&gamma| gamma.into()).sum();
        row.iter_mut().for_each(|share| *share = T::nearest((*share).into() / sum));
    }
}

fn write_gammas<T: Float>(sequences: &mut Sequences, shapes: &[T], out: &mut [T]) {
    let parameters = [AnyParameter::Reals(shapes), AnyParameter::Number(1.0)];
    Parameters::<Gamma<T>>::known_valid(&parameters).write(sequences, 0, out, Mode::Overwrite);
}

/// Only the ratios of a row's factors matter, so this writes each over the greatest. That one cannot underflow.
#[inline(always)]
fn write_factors<T: Float>(
    sequences: &mut Sequences,
    alphas: &[T],
    rows: &mut [T],
    row_len: usize,
) {
    let [zero, one, least, never] =
        [0.0, 1.0, least_shape::<T>(), f64::NEG_INFINITY].map(T::nearest);
    let greater = |x: T, y: T| if x > y { x } else { y };
    sequences.peek_extra_exponentials(rows);
    for (log, &alpha) in rows.iter_mut().zip(alphas) {
        let raised = if alpha == zero { never } else { -*log / greater(alpha, least) };
        *log = if alpha < one { raised } else { zero };
    }
    for row in rows.chunks_exact_mut(row_len) {
        let greatest = row.iter().copied().fold(never, greater);
        row.iter_mut().for_each(|log| *log -= greatest);
    }
    apply_on::<T, Exp>(sequences.recipe.backend, rows);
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

    #[inline(never)]
    fn write_rows(&self, sequences: &mut Sequences, first: usize, out: &mut [T]) {
        let row_len = self.dimension;
        let group_len = (MOST_SCRATCH / row_len).max(1) * row_len;
        let mut write_groups = |alphas: &[T], out: &mut [T]| {
            for (rows, alphas) in out.chunks_mut(group_len).zip(alphas.chunks(group_len).cycle()) {
                let (sequences, alphas) = (&mut *sequences, &alphas[..rows.len()]);
                dispatch!(sequences.recipe.backend, |_isa| write_group(
                    sequences, alphas, rows, row_len
                ));
            }
        };
        match (self.row_count, out.len().min(group_len)) {
            (Some(_), _) => write_groups(&self.alphas[first * row_len..][..out.len()], out),
            (None, len) if len <= row_len => write_groups(&self.alphas, out),
            (None, len) => with_scratch(len, |repeated| {
                let alphas = self.alphas.iter().cycle();
                repeated.iter_mut().zip(alphas).for_each(|(place, &alpha)| *place = alpha);
                write_groups(repeated, out);
            }),
        }
    }
}
