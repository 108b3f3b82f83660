//! Arithmetic in which the error of a float can be seen: `f64` for `f32`, and 128 bits for `f64`.

use core::cell::RefCell;
use core::ops::{Add, Div, Mul, Neg, Sub};

use astro_float::{BigFloat, Consts, RoundingMode, Sign, WORD_BIT_SIZE};

use crate::simd::power_of_two;

/// The four operations, with `R` on the right.
pub trait Arithmetic<R>:
    Sized
    + Add<R, Output = Self>
    + Sub<R, Output = Self>
    + Mul<R, Output = Self>
    + Div<R, Output = Self>
{
}

impl<R> Arithmetic<R> for Big where Big: From<R> {}
impl Arithmetic<f64> for f64 {}

/// A number that stands in for the reals.
pub trait Precise:
    Arithmetic<Self> + Arithmetic<f64> + Neg<Output = Self> + From<f64> + Copy + Send + Sync
{
    /// The number of significant bits.
    const DIGITS: i32;

    fn pi() -> Self;
    fn sqrt(self) -> Self;
    fn ln(self) -> Self;
    fn ln_1p(self) -> Self;
    fn exp(self) -> Self;
    fn exp_m1(self) -> Self;
    fn sin(self) -> Self;
    fn cos(self) -> Self;
    /// Rounded towards zero, so that it keeps its binade.
    fn to_f64(self) -> f64;

    fn of(x: impl Into<f64>) -> Self {
        Self::from(x.into())
    }
}

macro_rules! from_std {
    ($($function:ident),*) => {$(
        fn $function(self) -> f64 {
            f64::$function(self)
        }
    )*};
}

impl Precise for f64 {
    const DIGITS: i32 = 53;

    from_std!(sqrt, ln, ln_1p, exp, exp_m1, sin, cos);

    fn pi() -> f64 {
        core::f64::consts::PI
    }

    fn to_f64(self) -> f64 {
        self
    }
}

/// A finite `astro_float` number, unpacked so that it is `Copy` and formulas read as formulas.
/// Its size is `mantissa` * 2^(`exponent` - 128).
#[derive(Clone, Copy)]
pub struct Big {
    sign: Sign,
    mantissa: u128,
    exponent: i32,
}

const BITS: usize = 128;
const ROUNDING: RoundingMode = RoundingMode::None;
/// Below this, three terms of a series are better than adding 1.
const TINY: f64 = power_of_two(-40);

impl Big {
    fn new(sign: Sign, mantissa: u128, exponent: i32) -> Self {
        let shift = mantissa.leading_zeros() % 128;
        Self { sign, mantissa: mantissa << shift, exponent: exponent - shift as i32 }
    }

    fn pack(self) -> BigFloat {
        let mut packed = BigFloat::from_u128(self.mantissa, BITS);
        packed.set_exponent(self.exponent);
        packed.set_sign(self.sign);
        packed
    }

    fn unpack(packed: &BigFloat) -> Self {
        let (words, _, sign, exponent, _) = packed.as_raw_parts().expect("a reference is finite");
        let places = (0..BITS).step_by(WORD_BIT_SIZE).rev();
        let mantissa = words.iter().rev().zip(places).map(|(&word, at)| u128::from(word) << at);
        Self::new(sign, mantissa.sum(), exponent)
    }

    fn with_constants(function: impl FnOnce(&mut Consts) -> BigFloat) -> Self {
        std::thread_local! {
            static CONSTANTS: RefCell<Consts> = RefCell::new(Consts::new().unwrap());
        }
        Self::unpack(&CONSTANTS.with_borrow_mut(function))
    }
}

/// `BigFloat::from_f64` would halve a subnormal.
impl From<f64> for Big {
    fn from(x: f64) -> Self {
        assert!(x.is_finite(), "{x} has no precise value");
        let sign = if x < 0.0 { Sign::Neg } else { Sign::Pos };
        let bits = x.abs().to_bits();
        let field = (bits >> 52).max(1);
        Self::new(sign, (bits - ((field - 1) << 52)).into(), field as i32 - 1075 + 128)
    }
}

impl Neg for Big {
    type Output = Self;

    fn neg(self) -> Self {
        Self { sign: self.sign.invert(), ..self }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<R> $operator<R> for Big where Big: From<R> {
            type Output = Self;

            fn $method(self, other: R) -> Self {
                Self::unpack(&BigFloat::$method(&self.pack(), &Self::from(other).pack(), BITS, ROUNDING))
            }
        }
    )*};
}

operators!(Add::add, Sub::sub, Mul::mul, Div::div);

macro_rules! from_astro_float {
    ($($function:ident),*) => {$(
        fn $function(self) -> Self {
            Self::with_constants(|constants| self.pack().$function(BITS, ROUNDING, constants))
        }
    )*};
}

impl Precise for Big {
    const DIGITS: i32 = BITS as i32;

    from_astro_float!(ln, exp, sin, cos);

    fn pi() -> Self {
        Self::with_constants(|constants| constants.pi(BITS, ROUNDING))
    }

    fn sqrt(self) -> Self {
        Self::unpack(&self.pack().sqrt(BITS, ROUNDING))
    }

    fn ln_1p(self) -> Self {
        let x = self;
        if x.to_f64().abs() < TINY { x + x * x * (x / 3.0 - 0.5) } else { (x + 1.0).ln() }
    }

    fn exp_m1(self) -> Self {
        let x = self;
        if x.to_f64().abs() < TINY { x + x * x * (x / 6.0 + 0.5) } else { x.exp() - 1.0 }
    }

    fn to_f64(self) -> f64 {
        let fraction = (self.mantissa >> 75) as f64 * power_of_two(-53);
        let exponent = self.exponent.clamp(-2000, 2000);
        let size = fraction * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
        size * f64::from(self.sign.to_int())
    }
}

#[test]
fn big_numbers_hold_every_kind_of_float() {
    for x in [0.0, 1.0, -0.1, f64::MAX, f64::MIN_POSITIVE, f64::MIN_POSITIVE / 3.0, -5e-324] {
        assert_eq!((Big::of(x) * 3.0 - x - x).to_f64(), x);
    }
}
