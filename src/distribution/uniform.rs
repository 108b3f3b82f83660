use super::declare::distribution;
use crate::engine::{Attempt, Check, Formula, Kind, Prepared, input};
use crate::error::Error;
use crate::sequence::Float;
use crate::simd::{Mask, Vector};

/// The uniform distribution on [low, high). It never returns `high`, unless that equals `low`.
///
/// ```
/// use gaussfill::{Generator, Uniform};
///
/// let unit = Uniform::new(0.0, 1.0)?;
/// let u: f64 = Generator::new(1).draw(&unit);
/// assert!((0.0..1.0).contains(&u));
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Uniform<T>(Prepared<T, 2, 4>);

impl<T: Float> Uniform<T> {
    /// The distribution with these bounds.
    ///
    /// # Errors
    ///
    /// If a bound is not finite, `low` exceeds `high`, or `high - low` overflows.
    #[inline]
    pub fn new(low: T, high: T) -> Result<Self, Error> {
        Prepared::new::<Self>([low, high]).map(Self)
    }
}

distribution!(Uniform<T>(low: T, high: T) -> T);

impl<T: Float> Formula for Uniform<T> {
    type Real = T;
    type Sample = T;
    type Parameters<X: Copy> = [X; 2];
    type Constants<X: Copy> = [X; 4];
    type Inputs = input::Uniform;

    const KIND: Kind = Kind::Cheap;

    #[inline(always)]
    fn check<V: Vector>([low, high]: [V; 2], check: &mut Check<V>) {
        check.finite("low", low);
        check.finite("high", high);
        check.ordered(low, high);
        check.bounds(low, high, "high - low must not overflow", (high - low).is_finite());
    }

    #[inline(always)]
    fn set_up<V: Vector>([low, high]: [V; 2]) -> [V; 4] {
        // The greatest sample is the float below `high`.
        let one_step = high.constant_bits(1);
        let below =
            high.gt(0.0).select(high.sub_bits(one_step), (high | V::SIGN).add_bits(one_step));
        [low, high, high - low, low.eq(high).select(low, below)]
    }

    #[inline(always)]
    fn sample<V: Vector, A: Attempt<V>>(
        [low, high, width, greatest]: [V; 4],
        input::Uniform(u): input::Uniform<V>,
        _: &mut A,
    ) -> V {
        (u.lt(0.0).select(high, low) + u * width).min(greatest)
    }
}
