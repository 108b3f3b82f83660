//! The distributions: for each, its parameters, their checks, and its formula. The engine gives them
//! every verb.

mod beta;
pub(crate) mod binomial;
mod catalogue;
mod cauchy;
mod chi_squared;
mod count_by_inversion;
pub(crate) mod count_by_rejection;
mod exponential;
mod gamma;
mod log_normal;
#[cfg(feature = "alloc")]
mod multivariate_normal;
mod noncentral_chi_squared;
mod normal;
mod poisson;
mod rayleigh;
mod standard_gamma;
mod student_t;
mod truncated_normal;
mod truncation;
mod uniform;
mod weibull;

#[cfg(feature = "alloc")]
pub use multivariate_normal::MultivariateNormal;

use crate::engine::{Fixed, Sampler};
use crate::sequence::Float;

/// Exports each distribution of the catalogue, and makes it a [`Sampler`].
macro_rules! export {
    (
        floats { $($(#[$float_doc:meta])* $float_file:ident = $float:ident::$_a:tt $_b:tt;)* }
        counts { $($(#[$count_doc:meta])* $count_file:ident = $count:ident::$_c:tt $_d:tt;)* }
    ) => {
        $(pub use $float_file::$float;)*
        $(pub use $count_file::$count;)*
        $(export!([T: Float] $float<T>, T);)*
        $(export!([] $count, u64);)*
    };
    ([$($generics:tt)*] $distribution:ty, $sample:ty) => {
        impl<$($generics)*> Sampler<$sample> for $distribution {}

        impl<$($generics)*> Fixed for $distribution {
            #[inline(always)]
            fn parameters(&self) -> &[Self::Real] {
                &self.0.parameters
            }

            #[inline(always)]
            fn constants(&self) -> &Self::Constants<Self::Real> {
                &self.0.constants
            }
        }
    };
}

crate::catalogue!(export);
