use super::declare::distribution;
use super::standard_gamma::StandardGamma;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::sequence::extra::EXPONENTIAL;
use crate::simd::Vector;

/// The chi-squared distribution: for a whole `df`, the sum of that many squared standard normals.
/// Its samples are those of a [`Gamma`](crate::Gamma) with shape `df / 2` and scale 2.
///
/// ```
/// use gaussfill::{ChiSquared, Generator};
///
/// let statistic: f64 = Generator::new(1).draw(&ChiSquared::new(3.0)?);
/// assert!(statistic > 0.0);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct ChiSquared<T>(Prepared<T, 1, 3>);

impl<T: Float> ChiSquared<T> {
    /// The distribution with `df` degrees of freedom, which need not be whole.
    ///
    /// # Errors
    ///
    /// If `df` is not positive and finite.
    #[inline]
    pub fn new(df: T) -> Result<Self, Error> {
        Prepared::new::<Self>([df]).map(Self)
    }
}

distribution!(ChiSquared<T>(df: T) -> T);

impl<T: Float> Formula for ChiSquared<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 3];
    type Inputs = input::NormalAndUniform;

    const KIND: Kind = Kind::Rejecting;

    #[inline(always)]
    fn check<V: Vector>([df]: [V; 1], check: &mut Check<V>) {
        check.positive("df", df);
    }

    #[inline(always)]
    fn set_up<V: Vector>([df]: [V; 1]) -> [V; 3] {
        let StandardGamma { d, c, power } = StandardGamma::new(df * 0.5);
        [d, c, power]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [d, c, power]: [V; 3],
        input::NormalAndUniform(z, u): input::NormalAndUniform<V>,
        attempt: &mut A,
    ) -> V {
        StandardGamma { d, c, power }.sample(d.constant(2.0), z, u, attempt, EXPONENTIAL)
    }
}
