//! Checks of parameters. NaN fails every one.

use crate::error::Error;
use crate::math::Real;

/// `value`, if it passes `test`.
#[inline]
pub fn require<T: Real>(
    name: &'static str,
    value: T,
    requirement: &'static str,
    test: impl Fn(f64) -> bool,
) -> Result<T, Error> {
    if test(value.into()) {
        Ok(value)
    } else {
        Err(Error::Parameter { name, value: value.into(), requirement })
    }
}

#[inline]
pub fn finite<T: Real>(name: &'static str, value: T) -> Result<T, Error> {
    require(name, value, "finite", f64::is_finite)
}

/// A scale of 0 is allowed, and makes a distribution constant.
#[inline]
pub fn scale<T: Real>(name: &'static str, value: T) -> Result<T, Error> {
    require(name, value, "finite and not negative", |x| (0.0..f64::INFINITY).contains(&x))
}

#[inline]
pub fn bounds<T: Real>(
    low: T,
    high: T,
    requirement: &'static str,
    holds: bool,
) -> Result<(), Error> {
    if holds {
        Ok(())
    } else {
        Err(Error::Bounds { low: low.into(), high: high.into(), requirement })
    }
}

#[inline]
pub fn ordered<T: Real>(low: T, high: T) -> Result<(), Error> {
    bounds(low, high, "low must not exceed high", low <= high)
}
