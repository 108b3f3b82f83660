//! The truncated normal, by inversion and in `f64`.
//!
//! The interval is first put in standard units, and mirrored if need be so that it leans to the
//! right: it runs from `a` to `b`, with `b` at least `-a`. A uniform is squeezed into the share of
//! (0, 1) that the interval covers, and then inverted in one of two ways.
//!
//! - Near the mean, by the normal's quantile.
//! - Far from the mean that would underflow, and on a narrow interval it would round to a handful
//!   of values. There the sample is found as an offset from `a`, in log space: see [`Edge`].

use core::f64::consts::{FRAC_1_SQRT_2, FRAC_2_SQRT_PI};
use core::marker::PhantomData;

use fearless_simd::Simd;

use super::base::Uniforms;
use super::check;
use super::sampler::{Map, sampler};
use crate::backend::{Backend, dispatch};
use crate::error::Error;
use crate::math::{Log, Register, Vector, power_of_two};
use crate::sequence::Float;

/// The quantile serves intervals that start before `FAR` and are wider than `NARROW`.
const FAR: f64 = 8.0;
const NARROW: f64 = 1.0 / 64.0;
/// This many standard deviations on, no probability is left that an `f64` can hold.
const ENDLESS: f64 = 40.0;

/// The normal distribution, given that it lies in the closed interval [low, high].
///
/// It stays right however narrow the interval is, and however far from the mean. Each sample takes
/// one word: there is no rejection.
///
/// ```
/// use gaussfill::{Generator, TruncatedNormal};
///
/// let far = TruncatedNormal::new(0.0, 1.0, 1000.0, f64::INFINITY)?;
/// let x = Generator::new(1).draw(&far);
/// assert!(1000.0 < x && x < 1000.05);
/// # Ok::<(), gaussfill::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TruncatedNormal<T> {
    interval: Interval,
    float: PhantomData<T>,
}

impl<T: Float> TruncatedNormal<T> {
    /// `mean` and `std_dev` are those before truncation, and the bounds are in the sample's own
    /// units. Either may be infinite. A `std_dev` of 0 gives the point nearest to `mean`.
    ///
    /// # Errors
    ///
    /// If `mean` or `std_dev` is not finite, `std_dev` is negative, a bound is NaN, or no finite
    /// number lies between the bounds.
    #[inline]
    pub fn new(mean: T, std_dev: T, low: T, high: T) -> Result<Self, Error> {
        check::finite("mean", mean)?;
        check::scale("std_dev", std_dev)?;
        check::require("low", low, "less than infinity", |x| x < f64::INFINITY)?;
        check::require("high", high, "greater than minus infinity", |x| x > f64::NEG_INFINITY)?;
        check::ordered(low, high)?;
        let interval = Interval::new(mean.into(), std_dev.into(), low.into(), high.into());
        Ok(Self { interval, float: PhantomData })
    }
}

impl<T: Float> Map<T> for TruncatedNormal<T> {
    type Base = Uniforms;
    type Work = f64;

    #[inline(always)]
    fn map_vector<S: Simd, const N: usize>(&self, u: Vector<S, f64, N>) -> Vector<S, f64, N> {
        let Interval { low, high, origin, unit, share, edge } = self.interval;
        // A mirrored interval takes 1 - u, so that the sample still rises with u.
        let u = share.squeeze(u ^ (u.like(unit) & Vector::<S, f64, N>::SIGN));
        let standard = match edge {
            None => u.normal_quantile(),
            Some(edge) => edge.offset(Log::of_complement(u).neg_ln()),
        };
        let x = standard.mul_add(unit, origin);
        let x = x.gt(low).select(x, low);
        x.lt(high).select(x, high)
    }
}

sampler!(TruncatedNormal);

/// A sample is `origin + unit * standard`. A negative `unit` mirrors the interval.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Interval {
    low: f64,
    high: f64,
    origin: f64,
    unit: f64,
    share: Share,
    edge: Option<Edge>,
}

impl Interval {
    fn new(mean: f64, std_dev: f64, low: f64, high: f64) -> Self {
        // (x - y) / std_dev, also where only the difference overflows.
        let standardize = |x: f64, y: f64| match x - y {
            difference if difference.is_finite() => difference / std_dev,
            _ => (x / 2.0 - y / 2.0) / std_dev * 2.0,
        };
        let (a, b) = (standardize(low, mean), standardize(high, mean));
        let (mut a, b, near, mut unit) =
            if b < -a { (-b, -a, high, -std_dev) } else { (a, b, low, std_dev) };
        if std_dev == 0.0 || low == high || a == f64::INFINITY {
            return Self { low, high, origin: mean, unit: 0.0, share: Share::ALL, edge: None };
        }

        let mut width = standardize(high, low);
        if a < FAR && width > NARROW {
            let share = dispatch!(Backend::detect(), |simd| Share::between(simd, a, b));
            return Self { low, high, origin: mean, unit, share, edge: None };
        }
        // On so narrow an interval only `a * width` matters. A smaller unit keeps that, and keeps
        // the offsets from underflowing.
        let least = power_of_two(-600);
        if width < least {
            (a, width, unit) = (a * (width / least), least, ((high - low) / least).copysign(unit));
        }
        let (edge, share) = dispatch!(Backend::detect(), |simd| Edge::new(simd, a, width));
        Self { low, high, origin: near, unit, share, edge: Some(edge) }
    }
}

/// The probabilities below, inside and above the interval. Each is accurate if it is small.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Share {
    below: f64,
    inside: f64,
    above: f64,
}

impl Share {
    const ALL: Self = Self { below: 0.0, inside: 1.0, above: 0.0 };

    /// The standard normal's share of the interval from `a` to `b`.
    #[inline(always)]
    fn between<S: Simd>(simd: S, a: f64, b: f64) -> Self {
        // The tail beyond a bound is the density over the hazard. Both bounds share a register.
        let finite = |z: f64| if z.abs() < ENDLESS { z.abs() } else { 0.0 };
        let z = Register::<S, f64>::alternate(simd, finite(a), finite(b));
        let density = (z * z * -0.5).exp() * (FRAC_2_SQRT_PI * FRAC_1_SQRT_2 / 2.0);
        let tails = density / (z + z.hazard_excess());
        let tail = |z: f64, i| if z.abs() < ENDLESS { tails.element(i) } else { 0.0 };
        let (beyond_a, above) = (tail(a, 0), tail(b, 1));
        let (below, from_a) =
            if a < 0.0 { (beyond_a, 1.0 - beyond_a) } else { (1.0 - beyond_a, beyond_a) };
        Self { below, inside: from_a - above, above }
    }

    /// Maps (0, 1) onto the inside, from one signed distance to another.
    #[inline(always)]
    fn squeeze<S: Simd, const N: usize>(self, u: Vector<S, f64, N>) -> Vector<S, f64, N> {
        let upper_half = u.sign_bit();
        let from_0 = (upper_half.select(1.0, 0.0) + u).mul_add(self.inside, self.below);
        let from_1 = (upper_half.select(0.0, 1.0) - u).mul_add(self.inside, self.above);
        from_0.lt(from_1).select(from_0, -from_1)
    }
}

/// The standard normal beyond `a`.
///
/// Its tail falls by a factor of e^drop from `a` to `a + offset`, where the drop is the integral of
/// the hazard. So a sample is the offset whose drop is a standard exponential.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Edge {
    a: f64,
    /// The hazard at `a`, less `a`.
    excess: f64,
}

impl Edge {
    /// The edge at `a`, and the share of what is beyond it that lies within `width`.
    #[inline(always)]
    fn new<S: Simd>(simd: S, a: f64, width: f64) -> (Self, Share) {
        let edge = Self { a, excess: Register::splat(simd, a).hazard_excess().element(0) };
        if width > ENDLESS {
            return (edge, Share::ALL);
        }
        let width = Register::splat(simd, width);
        let log_above = -edge.drop_to(width, (width + a).hazard_excess());
        let (inside, above) = (-log_above.exp_m1().element(0), log_above.exp().element(0));
        (edge, Share { below: 0.0, inside, above })
    }

    /// The drop to `offset`, where the hazard has this `excess`.
    #[inline(always)]
    fn drop_to<S: Simd, const N: usize>(
        self,
        offset: Vector<S, f64, N>,
        excess: Vector<S, f64, N>,
    ) -> Vector<S, f64, N> {
        let hazard = self.a + self.excess;
        let of_hazard = Log::of(offset.like(hazard) / (offset + self.a + excess), 0).neg_ln();
        let exact = offset.mul_add(offset * 0.5 + self.a, of_hazard);
        // For a short offset, rounding in that logarithm outweighs the curve of the hazard.
        let bend = offset * self.excess;
        bend.lt(power_of_two(-16)).select(offset * hazard * (bend * 0.5 + 1.0), exact)
    }

    /// The offset with this `drop`. The hazard is so nearly straight that two steps find it.
    #[inline(always)]
    fn offset<S: Simd, const N: usize>(self, drop: Vector<S, f64, N>) -> Vector<S, f64, N> {
        let first = straight_step(drop, drop.like(self.a), drop.like(self.excess));
        let z = first + self.a;
        let excess = z.hazard_excess();
        first + straight_step(drop - self.drop_to(first, excess), z, excess)
    }
}

/// How far past `z` the tail has this `drop`, if the hazard keeps to its tangent there. The
/// tangent's slope is the hazard times its `excess`.
#[inline(always)]
fn straight_step<S: Simd, const N: usize>(
    drop: Vector<S, f64, N>,
    z: Vector<S, f64, N>,
    excess: Vector<S, f64, N>,
) -> Vector<S, f64, N> {
    let flat = drop / (z + excess);
    flat / ((flat * excess * 0.5 + 0.25).sqrt() + 0.5)
}
