//! The distributions: for each, its parameters, their checks, and its formula. The engine gives them
//! every verb.

mod bernoulli;
mod beta;
pub(crate) mod binomial;
mod cast;
mod catalogue;
#[cfg(feature = "alloc")]
mod categorical;
mod cauchy;
mod chi_squared;
mod count_by_inversion;
pub(crate) mod count_by_rejection;
mod declare;
#[cfg(feature = "alloc")]
mod dirichlet;
#[cfg(feature = "alloc")]
pub(crate) mod distinct;
mod exponential;
mod gamma;
mod geometric;
mod gumbel;
mod integers;
mod laplace;
mod log_normal;
#[cfg(feature = "alloc")]
mod multinomial;
#[cfg(feature = "alloc")]
mod multivariate_normal;
mod negative_binomial;
mod noncentral_chi_squared;
mod normal;
pub(crate) mod order;
mod poisson;
mod rayleigh;
mod span;
mod standard_gamma;
mod student_t;
mod truncated_normal;
mod truncation;
mod uniform;
mod weibull;
#[cfg(feature = "alloc")]
mod weights;

pub use bernoulli::Bernoulli;
pub use cast::{Cast, Integer, Number};
pub use integers::Integers;
#[cfg(feature = "alloc")]
pub use {
    categorical::{Categorical, CategoricalEach},
    dirichlet::Dirichlet,
    multinomial::Multinomial,
    multivariate_normal::MultivariateNormal,
};

/// Exports each distribution of the catalogue.
macro_rules! export {
    ($($group:ident { $($(#[$doc:meta])* $file:ident = $type:ident::$new:tt $parameters:tt;)* })*) => {
        $($(pub use $file::$type;)*)*
    };
}

crate::catalogue!(export);
