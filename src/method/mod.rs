//! The ways to turn random bits into standard normals.
//!
//! Each step of the lanes gives a *row* of 64 bytes, and as many bytes of normals come of it.
//! A backend with narrower registers works on one *column* of the rows at a time.

pub(crate) mod box_muller;
pub(crate) mod inverse_cdf;
pub(crate) mod polar;

use fearless_simd::Simd;

use crate::math::{Real, Register, Vector};

/// An `f32` uniform nearer to 0 than 2^-`DEEP` of its range has too few bits, and is refined.
pub(crate) const DEEP: i32 = 19;

/// The random bits of one column.
pub(crate) trait Bits<S: Simd, T: Real>: Copy {
    /// Those of the next row.
    fn next(&mut self) -> Register<S, T>;

    /// Gives more bits to those `uniforms`, from [`Vector::uniform_within`] this `limit`, that are
    /// [`DEEP`]. Their registers came from every `stride`th row from `row` on.
    fn refine<const N: usize>(
        &self,
        uniforms: Vector<S, T, N>,
        limit: f64,
        row: usize,
        stride: usize,
    ) -> Vector<S, T, N>;
}

/// The number of `T` in a row.
pub(crate) const fn row_len<T>() -> usize {
    64 / size_of::<T>()
}

/// How a [`Generator`](crate::Generator) makes its normals, and so everything built on them.
///
/// Each method has sequences of its own, unrelated to the others'.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A radius and an angle give two normals. It is the fastest, and within 5 ULP.
    #[default]
    BoxMuller,
    /// Marsaglia's form of Box-Muller: points in the unit disc, found by rejection, stand in for
    /// the sine and cosine.
    Polar,
    /// The normal's quantile of one uniform.
    InverseCdf,
}

impl Method {
    /// The number that stands for this method in nonces and checkpoints.
    pub(crate) fn code(self) -> u8 {
        match self {
            Self::BoxMuller => 0,
            Self::Polar => 1,
            Self::InverseCdf => 2,
        }
    }

    pub(crate) fn from_code(code: u8) -> Option<Self> {
        [Self::BoxMuller, Self::Polar, Self::InverseCdf].into_iter().find(|m| m.code() == code)
    }
}
