//! Runs a distribution's [`Formula`] over the sequences: for one set of parameters or a set for each
//! element, for one sample or many, and again for each sample that is rejected.

mod array;
mod attempt;
mod check;
mod constants;
mod draw;
mod few;
mod fill;
mod formula;
pub(crate) mod input;
mod output;
mod parameters;
mod retry;
mod rows;
mod sampler;
mod words;

#[cfg(test)]
pub(crate) use array::{Array, splat_each};
pub(crate) use attempt::Places;
pub(crate) use check::Check;
pub(crate) use constants::{Prepared, set_up_on_backend};
pub(crate) use draw::draw_until_accepted;
pub(crate) use fill::fill_per_element;
pub(crate) use formula::{Formula, Kind, REJECTED};
pub(crate) use input::{Attempt, attempt_until_accepted};
pub(crate) use output::{Mode, Output, Sample};
pub use parameters::Parameter;
pub(crate) use parameters::{AnyParameter, Parameters, common_length};
pub use rows::RowSampler;
#[cfg(feature = "alloc")]
pub(crate) use rows::RowSampling;
pub(crate) use sampler::{Distribution, HasEach, Sampling, write_draws};
pub use sampler::{Each, Sampler};
pub(crate) use words::write_by_words;
