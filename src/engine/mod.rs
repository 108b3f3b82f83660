//! Runs a distribution's [`Formula`] over the sequences: for one set of parameters or a set for each
//! element, for one sample or many, and again for each sample that is rejected.

mod array;
mod attempt;
mod check;
mod constants;
mod draw;
mod fill;
mod formula;
pub(crate) mod input;
mod output;
mod parameters;
mod retry;
mod sampler;

#[cfg(test)]
pub(crate) use array::{Array, splat_each};
pub(crate) use check::Check;
pub(crate) use constants::Prepared;
pub(crate) use formula::{Formula, Kind, REJECTED};
pub(crate) use input::Attempt;
pub(crate) use output::{Mode, Sample};
pub use parameters::Parameter;
pub(crate) use parameters::{AnyParameter, Parameters};
pub(crate) use sampler::{Distribution, HasEach, Sampling};
pub use sampler::{Each, Sampler};
