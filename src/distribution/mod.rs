//! The distributions: for each, its parameters, their checks, and its formula. The engine gives them
//! every verb.

mod beta;
pub(crate) mod binomial;
mod catalogue;
mod cauchy;
mod chi_squared;
mod count_by_inversion;
pub(crate) mod count_by_rejection;
mod declare;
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

/// Exports each distribution of the catalogue.
macro_rules! export {
    ($($group:ident { $($(#[$doc:meta])* $file:ident = $type:ident::$new:tt $parameters:tt;)* })*) => {
        $($(pub use $file::$type;)*)*
    };
}

crate::catalogue!(export);
