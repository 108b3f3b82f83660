//! The multivariate normal distribution, which is an object because its factor is costly.

use gaussfill::{CovarianceOptions, Error, Float, MultivariateNormal};

use crate::argument::whole_rows;
use crate::handle::Handle;
use crate::memory::{Array, NewObject, Place, hand_over, required};
use crate::signature::{Function, export_for};
use crate::status::Failure;

pub const FUNCTIONS: &[&[Function]] = export_for! { T in [f32, f64]:
    /// Makes the distribution with this mean and covariance. The covariance is a full square matrix. It
    /// may be singular, and asymmetric or indefinite by rounding. This takes time cubic in mean_len.
    fn gaussfill_multivariate_new(
        mean: *const T,
        mean_len: usize,
        covariance: *const T,
        covariance_len: usize,
        made: NewObject<MultivariateNormal<T>>,
    ) {
        let covariance = Array::new("covariance", covariance, covariance_len)?;
        unsafe { make(Array::new("mean", mean, mean_len)?, covariance, made, MultivariateNormal::new) }
    }

    /// Makes the distribution of a covariance that may be this far from a valid one, and not only the
    /// default of 1e-8.
    fn gaussfill_multivariate_with_tolerance(
        mean: *const T,
        mean_len: usize,
        covariance: *const T,
        covariance_len: usize,
        tolerance: f64,
        made: NewObject<MultivariateNormal<T>>,
    ) {
        let covariance = Array::new("covariance", covariance, covariance_len)?;
        let options = CovarianceOptions::new().tolerance(tolerance);
        let new = |mean: &[T], matrix: &[T]| MultivariateNormal::with_options(mean, matrix, options);
        unsafe { make(Array::new("mean", mean, mean_len)?, covariance, made, new) }
    }

    /// Makes the distribution whose samples are mean + L z. The matrix lower is L: square, row-major, and
    /// zero above its diagonal.
    fn gaussfill_multivariate_from_factor(
        mean: *const T,
        mean_len: usize,
        lower: *const T,
        lower_len: usize,
        made: NewObject<MultivariateNormal<T>>,
    ) {
        let (mean, lower) = (Array::new("mean", mean, mean_len)?, Array::new("lower", lower, lower_len)?);
        unsafe { make(mean, lower, made, MultivariateNormal::from_factor) }
    }

    /// Frees a distribution. NULL is allowed.
    fn gaussfill_multivariate_free(distribution: Option<Box<MultivariateNormal<T>>>) -> () {
        drop(distribution);
    }

    /// Sets *dimension to the length of one sample.
    fn gaussfill_multivariate_dimension(
        distribution: Option<&MultivariateNormal<T>>,
        dimension: Place<usize>,
    ) {
        let dimension = unsafe { dimension.checked("dimension") }?;
        dimension.write(required("distribution", distribution)?.dimension());
        Ok(())
    }

    /// Overwrites the n elements of rows with samples, one after another, so n is a multiple of the
    /// dimension. Each sample takes as many standard normals as it has entries.
    fn gaussfill_fill_rows(
        rng: Option<&mut Handle>,
        rows: *mut T,
        n: usize,
        distribution: Option<&MultivariateNormal<T>>,
    ) {
        let (rng, distribution) = (required("rng", rng)?, required("distribution", distribution)?);
        let (rows, _) = whole_rows(rows, n, distribution.dimension())?;
        rng.generator.fill_rows(distribution, unsafe { rows.write() });
        Ok(())
    }

    /// Turns rows of your own standard normals into samples: each row z becomes mean + L z. There are n
    /// elements in all.
    fn gaussfill_correlate(rows: *mut T, n: usize, distribution: Option<&MultivariateNormal<T>>) {
        let distribution = required("distribution", distribution)?;
        let (rows, _) = whole_rows(rows, n, distribution.dimension())?;
        distribution.correlate(unsafe { rows.write() });
        Ok(())
    }
};

/// # Safety
///
/// The arrays may be read.
unsafe fn make<T: Float>(
    mean: Array<T>,
    matrix: Array<T>,
    made: NewObject<MultivariateNormal<T>>,
    new: impl FnOnce(&[T], &[T]) -> Result<MultivariateNormal<T>, Error>,
) -> Result<(), Failure> {
    hand_over("made", made, || unsafe { new(mean.read(), matrix.read()) })
}
