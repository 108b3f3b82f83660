//! Distributions. Each is only a map over one of a generator's sequences, so it gets splitting,
//! skipping, threads and checkpoints with no code of its own.

mod base;
mod cauchy;
mod check;
mod each;
mod exponential;
mod kernels;
mod log_normal;
#[cfg(feature = "alloc")]
mod multivariate_normal;
mod normal;
mod rayleigh;
mod sampler;
mod truncated_normal;
mod uniform;
mod weibull;
mod write;

pub use cauchy::Cauchy;
pub use exponential::Exponential;
pub use log_normal::LogNormal;
#[cfg(feature = "alloc")]
pub use multivariate_normal::MultivariateNormal;
pub use normal::Normal;
pub use rayleigh::Rayleigh;
#[cfg(feature = "rayon")]
pub use sampler::ItemOf;
pub use sampler::Sampler;
pub use truncated_normal::TruncatedNormal;
pub use uniform::Uniform;
pub use weibull::Weibull;
pub use write::Write;
