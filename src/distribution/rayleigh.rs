use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::Vector;

/// The Rayleigh distribution: the length of a pair of normals whose standard deviation is `scale`.
/// It has probability exp(-x² / (2 scale²)) of exceeding x.
///
/// ```
/// use gaussfill::{Generator, Rayleigh};
///
/// let mut fades = [0.0_f32; 100];
/// Generator::new(1).fill_from(&Rayleigh::new(0.5)?, &mut fades);
/// assert!(fades.iter().all(|&fade| fade > 0.0));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Rayleigh<T>(Prepared<T, 1, 1>);

impl<T: Float> Rayleigh<T> {
    /// The distribution with its mode at `scale`.
    ///
    /// # Errors
    ///
    /// If `scale` is negative or not finite.
    #[inline]
    pub fn new(scale: T) -> Result<Self, Error> {
        Prepared::new::<Self>([scale]).map(Self)
    }
}

distribution!(Rayleigh<T>(scale: T) -> T);

impl<T: Float> Formula for Rayleigh<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 1];
    type Constants<X: Copy> = [X; 1];
    type Inputs = input::Exponential;

    const KIND: Kind = Kind::Cheap;

    #[inline(always)]
    fn check<V: Vector>([scale]: [V; 1], check: &mut Check<V>) {
        check.not_negative("scale", scale);
    }

    #[inline(always)]
    fn set_up<V: Vector>(parameters: [V; 1]) -> [V; 1] {
        parameters
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [scale]: [V; 1],
        input::Exponential(e): input::Exponential<V>,
        _: &mut A,
    ) -> V {
        (e * 2.0).sqrt() * scale
    }
}
