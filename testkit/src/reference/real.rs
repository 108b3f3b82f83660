//! A number that rounds each operation to its type, so that a formula reads as in `docs/sequences.md`.

use std::cmp::Ordering;
use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::Type;

#[derive(Clone, Copy)]
pub struct Real {
    pub value: f64,
    pub t: Type,
}

impl Type {
    pub(super) fn real(self, x: f64) -> Real {
        Real { value: self.round(x), t: self }
    }
}

impl From<Real> for f64 {
    fn from(x: Real) -> f64 {
        x.value
    }
}

/// Each plain number in an operation is first rounded to the type.
macro_rules! operators {
    ($($trait:ident $method:ident),*) => {$(
        impl<X: Into<f64>> $trait<X> for Real {
            type Output = Real;

            fn $method(self, other: X) -> Real {
                self.t.real(self.value.$method(self.t.round(other.into())))
            }
        }

        impl $trait<Real> for f64 {
            type Output = Real;

            fn $method(self, other: Real) -> Real {
                other.t.real(self).$method(other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div);

impl Neg for Real {
    type Output = Real;

    fn neg(self) -> Real {
        self.t.real(-self.value)
    }
}

impl<X: Into<f64> + Copy> PartialEq<X> for Real {
    fn eq(&self, other: &X) -> bool {
        self.value == self.t.round((*other).into())
    }
}

impl<X: Into<f64> + Copy> PartialOrd<X> for Real {
    fn partial_cmp(&self, other: &X) -> Option<Ordering> {
        self.value.partial_cmp(&self.t.round((*other).into()))
    }
}

/// The functions of one number: `f64`'s own, and those of "Functions".
macro_rules! functions {
    ($($own:ident),*; $($specified:ident),*) => {
        $(pub fn $own(self) -> Self {
            self.t.real(self.value.$own())
        })*
        $(pub fn $specified(self) -> Self {
            self.t.real(self.t.$specified(self.value))
        })*
    };
}

impl Real {
    functions!(abs, floor, signum, sqrt; below, exp, exponential, neg_ln, quantile);

    /// It takes -0 to be less than 0.
    pub fn min(self, other: impl Into<f64>) -> Self {
        std::cmp::min_by(self, self.t.real(other.into()), |a, b| a.value.total_cmp(&b.value))
    }

    pub fn max(self, other: impl Into<f64>) -> Self {
        self.t.real(self.value.max(other.into()))
    }

    pub fn polynomial(self, name: &'static str) -> Self {
        self.t.real(self.t.polynomial(name, self.value))
    }

    /// The uniform on (0, 1) that this signed distance stands for.
    pub fn plain(self) -> Self {
        if self < 0.0 { self + 1.0 } else { self }
    }

    /// The sine and cosine of π |self|, times the factor that `sin` and `cos` carry.
    pub fn turn(self) -> (Self, Self) {
        let (x, y) = (2.0 * self.abs(), 1.0 - 2.0 * self.abs());
        let (sin, cos) = self.t.sin_cos(x.min(y).value);
        let (sin, cos) = (self.t.real(sin), self.t.real(cos));
        if x < y { (sin, cos) } else { (cos, sin) }
    }

    pub fn sin_cos_pi(self) -> (Self, Self) {
        let ((sin, cos), unscale) = (self.turn(), 1.0 / self.t.table("COS")[0]);
        (sin * unscale * self.signum(), cos * unscale)
    }
}

pub fn fma(a: Real, b: impl Into<f64>, c: impl Into<f64>) -> Real {
    a.t.real(a.t.fma(a.value, b.into(), c.into()))
}

/// atanh(q) - q, where `ratio` is (1 + q) / (1 - q).
pub fn atanh_rest(q: Real, ratio: Real) -> Real {
    if q.abs() > 0.171 {
        ratio.neg_ln() * -0.5 - q
    } else {
        q * (q * q) * (q * q).polynomial("ATANH")
    }
}
