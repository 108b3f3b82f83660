//! The gamma of scale 1, which the chi-squared and the beta are made of too.
//!
//! Marsaglia and Tsang ("A simple method for generating gamma variables", 2000) propose d (1 + t)³,
//! where t is c times a normal, and accept it with probability e^-drop. The *drop* is 3 d times what
//! ln(1 + t) lacks of the first three terms of its series.
//!
//! That needs a shape of 1 or more. A smaller one is *raised* by 1, and the sample is then multiplied
//! by a uniform to the power 1 / shape.

use crate::engine::{Attempt, REJECTED};
use crate::math::{atanh_excess, exp, from_signed_uniform, standard_exponential};
use crate::sequence::extra::Extra;
use crate::simd::{Mask, Real, Vector, power_of_two};

/// The least shape by which any standard exponential can be divided without overflow, in round figures.
pub const fn least_shape<T: Real>() -> f64 {
    if T::SINGLE { 1e-30 } else { 1e-300 }
}

#[derive(Clone, Copy)]
pub struct StandardGamma<V> {
    /// The shape, after any raising, less 1/3.
    pub d: V,
    /// 1 / sqrt(9 d)
    pub c: V,
    /// -1 / (2 shape) if the shape was raised, and otherwise 0. Times a standard exponential, that is half
    /// the logarithm of the factor that makes up for the raising.
    pub power: V,
}

impl<V: Vector> StandardGamma<V> {
    #[inline(always)]
    pub fn new(shape: V) -> Self {
        let raised = shape.lt(1.0);
        let d = shape + raised.select(2.0 / 3.0, -1.0 / 3.0);
        let mut power = shape.constant(0.0);
        if raised.any() {
            // Below the least shape, all but a share of 1e-27 of the samples underflow to 0 anyway.
            power = raised.select(shape.constant(-0.5) / shape.max(least_shape::<V::Real>()), 0.0);
        }
        Self { d, c: d.constant(1.0 / 3.0) / d.sqrt(), power }
    }

    /// `scale` times a sample, or [`REJECTED`]. A raised shape takes the first of the `exponentials`.
    #[inline(always)]
    pub fn sample<A: Attempt<V>, const N: usize>(
        self,
        scale: V,
        normal: V,
        uniform: V,
        attempt: &mut A,
        exponentials: Extra<N>,
    ) -> V {
        let (x, accepted) = self.propose(normal, uniform, A::EXACT);
        let sample = if self.is_raised().any() {
            // By way of its square root, the power does not underflow where the scale would bring it back.
            let root = exp(attempt.extra(exponentials)[0] * self.power);
            (x * root) * (scale * root)
        } else {
            x * scale
        };
        accepted.select(sample, REJECTED)
    }

    #[inline(always)]
    pub fn is_raised(self) -> V::Mask {
        self.power.lt(0.0)
    }

    /// A positive proposal for the raised shape, and where it is accepted.
    #[inline(always)]
    pub fn propose(self, normal: V, uniform: V, exact: bool) -> (V, V::Mask) {
        let t = normal * self.c;
        let base = t + 1.0;
        // The drop is at most (normal t)² / (12 min(1, base)), and an exponential is at least its uniform.
        let bound = normal * t;
        let mut accepted = (from_signed_uniform(uniform) * base.min(1.0) * 12.0).gt(bound * bound);
        let (possible, base) =
            (base.gt(0.0), base.max(power_of_two(-1 - V::Real::FRACTION_BITS as i32)));
        if exact && !accepted.all() {
            let q = t / (base + 1.0);
            let lack =
                (t * t).mul_add(t.mul_add(1.0 / 3.0, q * -0.5), atanh_excess(q, base) * -2.0);
            accepted =
                accepted | (possible & standard_exponential(uniform).gt(lack * 3.0 * self.d));
        }
        // Near t = 0 the rounding of the base would leave gaps between the samples.
        let rise = (t + 3.0).mul_add(t, 3.0) * t;
        (t.gt(-0.25).select(rise.mul_add(self.d, self.d), base * base * base * self.d), accepted)
    }
}
