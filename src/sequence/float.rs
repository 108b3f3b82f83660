//! The two types that normals come in.

use core::fmt::{Debug, Display};
use core::iter::{Product, Sum};
use core::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use super::sequences::HasNormals;
use crate::simd::Real;

/// `f32` or `f64`. This trait is sealed.
///
/// ```
/// use gaussfill::{Float, Generator};
///
/// fn jitter<T: Float>(rng: &mut Generator, x: T) -> T {
///     let mut z = [T::default()];
///     rng.fill_normal(&mut z);
///     x + T::nearest(0.1) * z[0]
/// }
/// assert_ne!(jitter(&mut Generator::new(1), 5.0_f32), 5.0);
/// ```
#[expect(private_bounds, reason = "private supertraits show users none of their items")]
pub trait Float:
    Real
    + HasNormals
    + Copy
    + Default
    + Debug
    + Display
    + PartialOrd
    + Into<f64>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Neg<Output = Self>
    + AddAssign
    + SubAssign
    + MulAssign
    + DivAssign
    + RemAssign
    + Sum
    + Product
    + Send
    + Sync
    + 'static
{
    /// The value nearest to `x`, as `x as Self` gives it. `into` goes the other way.
    #[inline]
    fn nearest(x: f64) -> Self {
        Self::rounded(x)
    }
}

impl Float for f32 {}
impl Float for f64 {}
