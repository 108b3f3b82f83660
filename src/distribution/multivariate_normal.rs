use alloc::vec::Vec;

use crate::covariance::{
    CovarianceOptions, GROUP, Progress, Triangle, correlate, factor, padded_mean,
};
use crate::engine::{RowSampler, RowSampling};
use crate::error::Error;
use crate::sequence::{Float, Sequences, Uses};
use crate::simd::Backend;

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
    mean: Vec<T>,
    factor: Triangle<T>,
}

impl<T: Float> MultivariateNormal<T> {
    /// `covariance` is row-major. It may be singular, and asymmetric or indefinite by rounding:
    /// [`CovarianceOptions::tolerance`] says by how much.
    ///
    /// This takes time cubic in the dimension, so build it once.
    ///
    /// # Errors
    ///
    /// If the sizes do not match, an entry is not finite, the matrix is not a covariance, or memory
    /// runs out.
    pub fn new(mean: &[T], covariance: &[T]) -> Result<Self, Error> {
        Self::with_options(mean, covariance, CovarianceOptions::new())
    }

    /// As [`new`](Self::new), with options. The covariance need not have the type of the samples.
    /// Pass it in the type that it was computed in, which tells how much rounding it may hold.
    ///
    /// ```
    /// use gaussfill::{CovarianceOptions, MultivariateNormal};
    ///
    /// // Singular, but printed to six places.
    /// let (mean, covariance) = ([0.0; 2], [1.0, 0.666667, 0.666667, 0.444444]);
    /// assert!(MultivariateNormal::new(&mean, &covariance).is_err());
    /// let options = CovarianceOptions::new().tolerance(1e-6);
    /// assert!(MultivariateNormal::with_options(&mean, &covariance, options).is_ok());
    /// ```
    ///
    /// # Errors
    ///
    /// As `new`, and if a tolerance is negative or NaN, or the work is interrupted.
    pub fn with_options<C: Float>(
        mean: &[T],
        covariance: &[C],
        options: CovarianceOptions<'_>,
    ) -> Result<Self, Error> {
        let (dimension, len) = (mean.len(), covariance.len());
        check_mean(mean, len)?;
        if dimension.checked_mul(dimension) != Some(len) {
            return Err(Error::CovarianceSize { dimension, len });
        }
        if T::SINGLE && !C::SINGLE {
            let fits = |entry: f64| (entry as f32).is_finite();
            Error::unless_all("covariance", covariance, "finite in the type of the samples", fits)?;
        }
        let factor = factor(covariance, dimension, T::SINGLE, options)?.rounded()?;
        Ok(Self { mean: padded_mean(mean)?, factor })
    }

    /// The distribution whose samples are mean + L z, for a factor L that you already have. `lower`
    /// is L: square, row-major, and zero above its diagonal. The covariance is L Lᵀ. A factor that is
    /// stored by columns, as nalgebra's and LAPACK's are, has to be transposed first.
    ///
    /// ```
    /// use gaussfill::MultivariateNormal;
    ///
    /// let from_factor = MultivariateNormal::from_factor(&[0.0; 2], &[2.0, 0.0, 1.0, 3.0])?;
    /// assert_eq!(from_factor, MultivariateNormal::new(&[0.0; 2], &[4.0, 2.0, 2.0, 10.0])?);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes do not match, an entry is not finite, one above the diagonal is not 0, or memory
    /// runs out.
    pub fn from_factor(mean: &[T], lower: &[T]) -> Result<Self, Error> {
        let (dimension, len) = (mean.len(), lower.len());
        check_mean(mean, len)?;
        if dimension.checked_mul(dimension) != Some(len) {
            return Err(Error::FactorSize { dimension, len });
        }
        Error::unless_all("lower", lower, "finite", f64::is_finite)?;
        let mut above = (0..dimension).flat_map(|i| i * dimension + i + 1..(i + 1) * dimension);
        if let Some(index) = above.find(|&index| lower[index].into() != 0.0) {
            let mut below = (0..dimension).flat_map(|i| &lower[i * dimension..][..i]);
            let requirement = if below.all(|&entry| entry.into() == 0.0) {
                "0, as it is above the diagonal. The factor is upper triangular, as one that is \
                 stored by columns (nalgebra's, LAPACK's) looks when read by rows: transpose it"
            } else {
                "0, as it is above the diagonal"
            };
            let value = lower[index].into();
            return Err(Error::Element { name: "lower", index, value, requirement });
        }
        let entry = |i, j| lower[i * dimension + j];
        let factor = Triangle::from_fn(dimension, &mut Progress::new(None), entry)?;
        Ok(Self { mean: padded_mean(mean)?, factor })
    }

    /// The length of one sample.
    pub fn dimension(&self) -> usize {
        self.factor.dimension()
    }

    /// Turns rows of your own standard normals into samples, in place: each row z becomes
    /// mean + L z, as in [`Generator::fill_rows`](crate::Generator::fill_rows).
    ///
    /// The normals should be finite. One that is not may make any entry of its own row NaN.
    ///
    /// ```
    /// let normal = gaussfill::MultivariateNormal::new(&[10.0, 20.0], &[4.0, 2.0, 2.0, 10.0])?;
    /// let mut rows = [1.0, 0.0, 0.0, -1.0];
    /// normal.correlate(&mut rows);
    /// assert_eq!(rows, [12.0, 21.0, 10.0, 17.0]);
    /// # Ok::<(), gaussfill::Error>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `rows` does not hold a whole number of samples.
    #[track_caller]
    pub fn correlate(&self, rows: &mut [T]) {
        self.assert_whole(rows);
        correlate(Backend::detect(), &self.mean, &self.factor, rows);
    }

    #[track_caller]
    fn assert_whole(&self, rows: &[T]) {
        let (len, d) = (rows.len(), self.dimension());
        assert!(len % d == 0, "a slice of length {len} does not hold whole rows of {d}");
    }
}

impl<T: Float> RowSampler<T> for MultivariateNormal<T> {}

impl<T: Float> RowSampling<T> for MultivariateNormal<T> {
    const USES: Uses = Uses::normals::<T>();

    fn row_len(&self) -> usize {
        self.dimension()
    }

    fn row_count(&self) -> Option<usize> {
        None
    }

    fn write_rows(&self, sequences: &mut Sequences, _: usize, rows: &mut [T]) {
        // About 16 KiB at a time, so that the normals are still in the first cache.
        let len = (16384 / size_of::<T>()).next_multiple_of(GROUP * self.dimension());
        for chunk in rows.chunks_mut(len) {
            let (recipe, normals, _) = T::cursors(sequences);
            normals.fill(recipe, chunk);
            correlate(recipe.backend, &self.mean, &self.factor, chunk);
        }
    }
}

fn check_mean<T: Float>(mean: &[T], len: usize) -> Result<(), Error> {
    if mean.is_empty() {
        return Err(Error::CovarianceSize { dimension: 0, len });
    }
    Error::unless_all("mean", mean, "finite", f64::is_finite)
}
