//! What a distribution provides.

use fearless_simd::Simd;

use super::Write;
use super::base::Base;
use super::each::Gathered;
use super::kernels::{Kernels, map_in_two_passes};
use crate::math::{Real, Register, Vector};
use crate::sequence::{Emit, Float, Lanes, Source};

/// A distribution that a [`Generator`](crate::Generator) can draw `T` from. This trait is sealed.
///
/// Every one is `Copy`, `Send` and `Sync`. Whatever else its supertrait brings may change.
pub trait Sampler<T: Float>: Map<T> {
    #[doc(hidden)]
    fn kernels() -> &'static Kernels<Self, T>;
}

/// Makes a [`Map`] a [`Sampler`], whose kernels are compiled in this crate.
macro_rules! sampler {
    ($name:ident) => {
        impl<T: Float> super::Sampler<T> for $name<T> {
            #[inline]
            fn kernels() -> &'static super::kernels::Kernels<Self, T> {
                use super::kernels::Kernels;
                crate::compiled::compiled!(T, Kernels<$name<T>, T> = Kernels::NEW)
            }
        }
    };
}
pub(super) use sampler;

/// A distribution, as a function of one standard variate.
pub trait Map<T: Float>: Copy + Send + Sync + 'static {
    /// The variate.
    type Base: Base<Self::Work>;
    /// The type that the function is computed in, before it is rounded to `T`.
    type Work: Real;

    /// A slice up to this long is quickest filled one sample at a time.
    const FEW: usize = 1;

    /// The function.
    fn map_vector<S: Simd, const N: usize>(
        &self,
        variates: Vector<S, Self::Work, N>,
    ) -> Vector<S, Self::Work, N>;

    /// Replaces each of `variates` by the function of its own map. A long function overrides this,
    /// to gather its parameters and run on whole registers.
    #[inline(always)]
    fn map_each<S: Simd>(simd: S, maps: &[Self], variates: &mut Gathered<Self::Work>) {
        for (map, x) in maps.iter().zip(variates) {
            *x = map.map_vector(Register::splat(simd, *x)).element(0);
        }
    }

    /// The same in scalar code, if that is cheaper than a call.
    #[inline]
    fn map_scalar(&self, _variate: Self::Work) -> Option<T> {
        None
    }

    /// Writes the samples of whole batches, which the lanes make from `position` on. A function
    /// that costs less than a second pass overrides this, to be the [`Emit`] of its base's kernel.
    fn map_batches(
        &self,
        source: &Source,
        lanes: &mut Lanes,
        position: u64,
        out: &mut [T],
        write: Write,
    ) {
        map_in_two_passes(self, source, lanes, position, out, write);
    }
}

/// The type of the values of the sequence that `M` draws on.
pub type ItemOf<M, T> = <<M as Map<T>>::Base as Base<<M as Map<T>>::Work>>::Item;

impl<T: Float, M: Map<T, Work = T>> Emit<T> for (M, Write) {
    #[inline(always)]
    fn emit<S: Simd, const N: usize>(self, variates: Vector<S, T, N>, out: &mut [T]) {
        self.1.vector(self.0.map_vector(variates), out);
    }
}
