//! Runs a distribution's [`Formula`] over the sequences: for one set of parameters or a set for each
//! element, for one sample or many, and again for each sample that is rejected.

mod attempt;
mod check;
mod constants;
mod draw;
mod each;
mod fill;
mod formula;
mod job;
mod lookahead;
mod one_pass;
mod output;
mod parameter;
mod prepared;
mod retry;
mod sampler;
mod variates;

pub(crate) use check::Check;
pub(crate) use each::Each;
#[cfg(test)]
pub(crate) use formula::splat_each;
pub(crate) use formula::{Formula, REJECTED};
pub(crate) use lookahead::Lookahead;
pub(crate) use output::Mode;
pub(crate) use parameter::AnyParameter;
pub use parameter::Parameter;
pub(crate) use prepared::{Fixed, Prepared};
pub use sampler::Sampler;
pub(crate) use variates::{Variate, Variates};
