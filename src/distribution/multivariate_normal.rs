use alloc::vec::Vec;

use fearless_simd::Simd;

use super::covariance::{Rounding, factor};
use crate::backend::dispatch;
use crate::compiled::compiled;
use crate::copy::copy_short;
use crate::error::Error;
use crate::math::{Register, Vector};
use crate::method::row_len;
use crate::sequence::{Cursors, Float, Source};

/// This many samples are summed side by side, and share each load of the factor.
const GROUP: usize = 8;

/// The multivariate normal distribution. [`Generator::fill_rows`](crate::Generator::fill_rows)
/// draws from it.
///
/// A sample is mean + L z, for the next `dimension` standard normals z and a lower triangular
/// factor L of the covariance. L is Cholesky's wherever that reproduces the matrix, so a small
/// change to a correlation makes a small change to the samples.
///
/// ```
/// use gaussfill::{Generator, MultivariateNormal};
///
/// let twins = MultivariateNormal::new(&[0.0, 0.0], &[4.0, 4.0, 4.0, 4.0])?;
/// let mut points = [[0.0_f64; 2]; 100];
/// Generator::new(1).fill_rows(&twins, points.as_flattened_mut());
/// assert!(points.iter().all(|[x, y]| x == y));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct MultivariateNormal<T> {
    dimension: usize,
    /// One for each 64 bytes of a sample: that part of the mean, then of each column of L that
    /// reaches it, all padded with zeros.
    panels: Vec<Vec<T>>,
}

impl<T: Float> MultivariateNormal<T> {
    /// `covariance` is row-major. It may be singular, and asymmetric or indefinite by rounding. It
    /// is refused if the factor would miss an entry by more than 1e-8 (`f32`: 1e-4) of the product
    /// of its two standard deviations, where each variance counts as at least 1e-5 (`f32`: 0.1) of
    /// the largest.
    ///
    /// This takes time cubic in the dimension, so build it once.
    ///
    /// # Errors
    ///
    /// If the sizes do not match, an entry is not finite, or the matrix is not a covariance.
    pub fn new(mean: &[T], covariance: &[T]) -> Result<Self, Error> {
        let dimension = mean.len();
        if dimension == 0 || dimension.checked_mul(dimension) != Some(covariance.len()) {
            return Err(Error::CovarianceSize { dimension, len: covariance.len() });
        }
        Error::unless_all("mean", mean, "finite", f64::is_finite)?;
        Error::unless_all("covariance", covariance, "finite", f64::is_finite)?;
        let rounding = if T::SINGLE { Rounding::SINGLE } else { Rounding::DOUBLE };
        let columns = factor(covariance.iter().map(|&x| x.into()).collect(), dimension, rounding)?;

        // Adding 0 makes a mean of -0 positive, so the sign of a sum that is 0 cannot show.
        let mean: Vec<f64> = mean.iter().map(|&x| x.into() + 0.0).collect();
        let panel = |start: usize| {
            let end = start + row_len::<T>();
            let parts = [&mean].into_iter().chain(columns.iter().take(end));
            parts
                .flat_map(|part| (start..end).map(|i| T::nearest(*part.get(i).unwrap_or(&0.0))))
                .collect()
        };
        Ok(Self { dimension, panels: (0..dimension).step_by(row_len::<T>()).map(panel).collect() })
    }

    /// The length of one sample.
    pub fn dimension(&self) -> usize {
        self.dimension
    }

    /// Overwrites whole `rows` with samples.
    pub(crate) fn fill(&self, source: &Source, cursors: &mut Cursors, rows: &mut [T]) {
        compiled!(T, fn(&MultivariateNormal<T>, &Source, &mut Cursors, &mut [T]) = fill)(
            self, source, cursors, rows,
        );
    }

    /// Turns the first `N` rows of standard normals into samples, in place. An entry needs the normals up to
    /// its own, so the work goes from the last to the first. Each sum goes from the first normal on.
    #[inline(always)]
    fn correlate<S: Simd, const N: usize>(&self, simd: S, rows: &mut [T]) {
        let (d, row, width) = (self.dimension, row_len::<T>(), Register::<S, T>::WIDTH);
        for start in (0..d.div_ceil(width)).rev().map(|register| register * width) {
            let (mean, columns) = self.panels[start / row].split_at(row);
            let (within, end) = (start % row, d.min(start + width));
            let count = end.min(columns.len() / row);
            let normals: [&[T]; N] = core::array::from_fn(|i| &rows[i * d..][..count]);
            let mut sums = Vector::<S, T, N>::splat(simd, 0.0);
            for (j, column) in (0..count).zip(columns.chunks_exact(row)) {
                let column = Register::load(simd, &column[within..]);
                let z = Vector::<S, T, N>::from_registers(
                    #[inline(always)]
                    |i| Register::splat(simd, normals[i][j]),
                );
                sums = z.mul_add(column.repeated::<N>(), sums);
            }
            let mut samples = sums + Register::<S, T>::load(simd, &mean[within..]).repeated::<N>();
            if (N - 1) * d + start + width > rows.len() {
                for i in 0..N {
                    let out = &mut rows[i * d..][start..end];
                    copy_short(&samples.register(i).as_slice()[..out.len()], out);
                }
                continue;
            }
            if end - start < width {
                // A register reaches into the next row, so it takes along what is there.
                let place = Register::<S, T>::indices(simd);
                let old = Vector::<S, T, N>::from_registers(
                    #[inline(always)]
                    |i| Register::load(simd, &rows[i * d + start..]),
                );
                samples = place.repeated::<N>().lt((end - start) as f64).select(samples, old);
            }
            for i in 0..N {
                samples.register(i).store(&mut rows[i * d + start..]);
            }
        }
    }

    /// Correlates the first `rows`, `N` at a time, and returns those left over.
    #[inline(always)]
    fn correlate_by<'a, S: Simd, const N: usize>(
        &self,
        simd: S,
        mut rows: &'a mut [T],
    ) -> &'a mut [T] {
        while rows.len() >= N * self.dimension {
            self.correlate::<S, N>(simd, rows);
            rows = &mut rows[N * self.dimension..];
        }
        rows
    }
}

fn fill<T: Float>(
    normal: &MultivariateNormal<T>,
    source: &Source,
    cursors: &mut Cursors,
    rows: &mut [T],
) {
    let group = GROUP * normal.dimension;
    // About 16 KiB at a time, so that the normals are still in the first cache.
    for chunk in rows.chunks_mut((16384 / size_of::<T>()).next_multiple_of(group)) {
        T::cursor(cursors).fill(source, chunk);
        dispatch!(source.backend, |simd| {
            let rest = normal.correlate_by::<_, GROUP>(simd, chunk);
            let rest = normal.correlate_by::<_, { GROUP / 2 }>(simd, rest);
            normal.correlate_by::<_, 1>(simd, rest);
        });
    }
}
