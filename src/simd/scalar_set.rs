//! The scalar operations that not every CPU has an instruction for.

use fearless_simd::prelude::*;

use super::backend::{Enable, Scalars};
use super::pair::{PairHalf, with_simd};
use super::real::Real;

/// A set of scalar instructions. Each of these operations has one right answer.
pub(crate) trait ScalarSet: Enable + PairHalf {
    /// Whether `mul_add` is one instruction.
    const HAS_MUL_ADD: bool;

    fn mul_add<T: Real>(self, x: T, a: T, b: T) -> T;
    fn sqrt<T: Real>(self, x: T) -> T;
    fn floor<T: Real>(self, x: T) -> T;
    fn ceil<T: Real>(self, x: T) -> T;
}

impl PairHalf for Scalars {}

impl ScalarSet for Scalars {
    const HAS_MUL_ADD: bool = cfg!(scalar_fma);

    #[inline(always)]
    fn mul_add<T: Real>(self, x: T, a: T, b: T) -> T {
        #[cfg(scalar_fma)]
        return if T::SINGLE {
            let [x, a, b] = [x, a, b].map(|operand| operand.widened() as f32);
            T::rounded(x.mul_add(a, b).into())
        } else {
            T::rounded(x.widened().mul_add(a.widened(), b.widened()))
        };
        #[cfg(not(scalar_fma))]
        super::emulated_fma::mul_add(x, a, b)
    }

    /// The root of an `f32` is the same when it is taken in `f64` and rounded again.
    #[inline(always)]
    fn sqrt<T: Real>(self, x: T) -> T {
        // On these targets it is one instruction, and never a call to the platform's maths library.
        #[cfg(all(feature = "std", any(target_arch = "x86_64", scalar_fma)))]
        return T::rounded(x.widened().sqrt());
        #[cfg(not(all(feature = "std", any(target_arch = "x86_64", scalar_fma))))]
        T::rounded(libm::sqrt(x.widened()))
    }

    #[inline(always)]
    fn floor<T: Real>(self, x: T) -> T {
        T::rounded(libm::floor(x.widened()))
    }

    #[inline(always)]
    fn ceil<T: Real>(self, x: T) -> T {
        T::rounded(libm::ceil(x.widened()))
    }
}

/// The scalar instructions of a backend that has fused multiply-add.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "some builds have only `Scalars`")]
pub(crate) struct FusedScalars<S>(pub S);

impl<S: Simd> Enable for FusedScalars<S> {
    #[inline(always)]
    fn enable<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.vectorize(body)
    }
}

impl<S: Simd> PairHalf for FusedScalars<S> {
    #[inline(always)]
    fn with_instructions<R>(&self, step: impl FnOnce() -> R) -> R {
        with_simd(self.0, step)
    }
}

/// An operation on registers that are full of its operands, of whose result only the first element is
/// kept. The compiler makes that one scalar instruction.
macro_rules! by_register {
    ($($method:ident($($operand:ident),*)),*) => {$(
        #[inline(always)]
        #[allow(clippy::disallowed_methods, reason = "`mul_add` is known to fuse here")]
        fn $method<T: Real>(self, x: T $(, $operand: T)*) -> T {
            T::elements::<S>(&x.splat_simd(self.0).$method($($operand.splat_simd(self.0)),*))[0]
        }
    )*};
}

impl<S: Simd> ScalarSet for FusedScalars<S> {
    const HAS_MUL_ADD: bool = true;

    by_register!(mul_add(a, b), sqrt(), floor(), ceil());
}
