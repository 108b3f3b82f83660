//! A Poisson or binomial count with a large mean, by Hörmann's transformed rejection ("The generation of
//! binomial random variates", 1993). A Poisson count is the limit of a binomial one, so one hat serves both.
//!
//! A uniform u on (-1/2, 1/2) proposes the whole part of mean + 1/2 + u (b + 2 a / (1/2 - |u|)), and
//! a second uniform v accepts it if v times the *hat*, a multiple of that proposal's density, is under
//! the count's probability. Most pairs (u, v) lie in a *box* that is always accepted, and there one
//! uniform does for both.

use core::f64::consts::TAU;

use crate::engine::{Attempt, REJECTED};
use crate::math::{atanh_excess, exp_up_to, from_signed_uniform, stirling_error};
use crate::sequence::extra::RETRY_UNIFORMS;
use crate::simd::{Mask, Vector, power_of_two};

/// The largest mean or number of trials. Every count then stays below 2^52.
pub const MOST_COUNTED: f64 = 4e15;

/// The box reaches this far to either side of u = 0.
pub const BOX_REACH: f64 = 0.43;

/// The shape of the proposals. A test checks that it is above every probability, and that the box is below.
#[derive(Clone, Copy)]
pub struct Hat<V> {
    pub a: V,
    pub b: V,
    /// 1 over the box's height in v.
    pub box_scale: V,
}

impl<V: Vector> Hat<V> {
    /// For a mean of 32 or more, and a chance `p` of at most 1/2, which is 0 for a Poisson count.
    #[inline(always)]
    pub fn new(variance: V, p: V) -> Self {
        let b = variance.sqrt() * 2.53 + 1.15;
        Self { a: b * 0.0248 + (p * 0.01 - 0.0873), b, box_scale: b / (b * 0.925 - 3.9) }
    }

    /// The proposal of `u`, less the mean and 1/2, where `margin` is 1/2 - |u|.
    #[inline(always)]
    fn offset(self, u: V, margin: V) -> V {
        ((self.a + self.a) / margin + self.b) * u
    }

    /// The hat over the u with this `margin`.
    #[inline(always)]
    pub fn height(self, margin: V) -> V {
        let square = margin * margin;
        self.b.mul_add(1.125, 1.5) * square / (self.b.mul_add(square, self.a) * self.b)
    }

    /// A count from 0 to `most`, or [`REJECTED`]. The mean is `whole + rest`, where the rest is small.
    /// `probability` is given a count, and how much that exceeds the mean.
    #[inline(always)]
    pub fn propose<A: Attempt<V>>(
        self,
        (whole, rest): (V, V),
        most: V,
        probability: impl Fn(V, V) -> V,
        uniform: V,
        attempt: &mut A,
    ) -> V {
        // This, and v below, are in units of the box's height.
        let scaled = from_signed_uniform(uniform) * self.box_scale;
        let in_box = scaled.lt(2.0 * BOX_REACH);
        if !A::EXACT || in_box.all() {
            let u = in_box.select(scaled - BOX_REACH, 0.0);
            let steps = (self.offset(u, u.constant(0.5) - u.abs()) + (rest + 0.5)).floor();
            return in_box.select(whole + steps, REJECTED);
        }

        // Beside the box the first uniform gives u and the second v. Above it they change places.
        let (second, above) = (attempt.extra(RETRY_UNIFORMS)[1], scaled.ge(1.0));
        let beside = scaled - (0.5 + BOX_REACH);
        let beside = (beside.constant(0.5) | (beside & V::SIGN)) - beside;
        let u = in_box.select(scaled - BOX_REACH, above.select(second, beside));
        let v = above.select(scaled, from_signed_uniform(second));

        let margin = (u.constant(0.5) - u.abs()).max(power_of_two(-60));
        let steps = (self.offset(u, margin) + (rest + 0.5)).floor();
        let possible = (whole + steps).ge(0.0) & (whole + steps).le(most);
        let steps = possible.select(steps, 0.0);
        let probability = probability(whole + steps, steps - rest);
        let under = (v * self.height(margin)).lt(probability * self.box_scale);
        (in_box | (possible & under)).select(whole + steps, REJECTED)
    }
}

/// A Poisson probability, in a form that neither overflows nor cancels (Loader, "Fast and accurate
/// computation of binomial probabilities", 2000). It is e^-`drop` sqrt(`next` / 2π) / mean.
pub struct PoissonTerm<V> {
    pub drop: V,
    /// The count plus 1, which is what the form is written in, so that 0 is no special case.
    pub next: V,
}

impl<V: Vector<Real = f64>> PoissonTerm<V> {
    /// For a `count` that exceeds the `mean` by `excess`.
    #[inline(always)]
    pub fn new(count: V, mean: V, excess: V) -> Self {
        let (next, excess) = (count + 1.0, excess + 1.0);
        let q = excess / (next + mean);
        let deviance = (next + next).mul_add(atanh_excess(q, next / mean), excess * q);
        Self { drop: deviance + stirling_error(next), next }
    }

    /// The probability times the mean.
    #[inline(always)]
    pub fn times_mean(self) -> V {
        // No uniform times the hat is under 1e-70, so a greater drop is rejected just the same.
        exp_up_to(-self.drop.min(500.0), self.drop.constant(500.0))
            * (self.next * (1.0 / TAU)).sqrt()
    }
}
