//! Checks of parameters, written once for a number and for a vector of them. NaN fails every one.

use crate::error::Error;
use crate::simd::{Mask, Real, Vector};

/// The verdict so far on a vector of parameters.
pub struct Check<V: Vector> {
    /// The elements that have met every requirement.
    pub passed: V::Mask,
    /// The first requirement that was not met, if that was asked for.
    pub error: Option<Error>,
    explains: bool,
}

impl<V: Vector> Check<V> {
    /// Only a vector of one element can be one that `explains`.
    #[inline(always)]
    pub fn new(isa: V::Isa, explains: bool) -> Self {
        Self { passed: V::splat(isa, V::Real::default()).eq(0.0), error: None, explains }
    }

    /// The parameter `name` must be as the `requirement` says, which it is where `holds`.
    #[inline(always)]
    pub fn require(
        &mut self,
        name: &'static str,
        value: V,
        requirement: &'static str,
        holds: V::Mask,
    ) {
        if self.first_failure(holds) {
            self.error =
                Some(Error::Parameter { name, value: value.first().widened(), requirement });
        }
    }

    /// The same for a requirement on two bounds.
    #[inline(always)]
    pub fn bounds(&mut self, low: V, high: V, requirement: &'static str, holds: V::Mask) {
        if self.first_failure(holds) {
            let (low, high) = (low.first().widened(), high.first().widened());
            self.error = Some(Error::Bounds { low, high, requirement });
        }
    }

    #[inline(always)]
    pub fn finite(&mut self, name: &'static str, value: V) {
        self.require(name, value, "finite", value.is_finite());
    }

    /// A scale of 0 is allowed, and makes a distribution constant.
    #[inline(always)]
    pub fn not_negative(&mut self, name: &'static str, value: V) {
        let holds = value.ge(0.0) & value.is_below_infinity();
        self.require(name, value, "finite and not negative", holds);
    }

    #[inline(always)]
    pub fn positive(&mut self, name: &'static str, value: V) {
        self.require(name, value, "finite and positive", value.gt(0.0) & value.is_below_infinity());
    }

    /// Where `value` is positive, and not so small that 1 / `value` overflows.
    #[inline(always)]
    pub fn has_reciprocal(value: V) -> V::Mask {
        // That is over a quarter of the least normal float.
        value.gt(value.constant_bits(1 << (V::Real::FRACTION_BITS - 2)))
    }

    #[inline(always)]
    pub fn ordered(&mut self, low: V, high: V) {
        self.bounds(low, high, "low must not exceed high", low.le(high));
    }

    #[inline(always)]
    fn first_failure(&mut self, holds: V::Mask) -> bool {
        let first = V::LEN == 1 && self.explains && (self.passed & !holds).any();
        self.passed = self.passed & holds;
        first
    }
}
