//! What gaussfill's tests and examples share.
//!
//! A [`Family`] is one distribution of the catalogue in one type, and a [`Subject`] is anything that gives
//! values. Both hide their types, so a test of all of them is a plain loop, and is compiled once.

#![cfg_attr(
    not(feature = "verbs"),
    allow(dead_code, unused_variables, reason = "they serve the verbs")
)]

#[cfg(feature = "battery")]
pub mod battery;
mod discrete;
mod family;
mod known_answers;
mod number;
#[cfg(feature = "reference")]
pub mod reference;
mod subject;
mod values;
mod verb;

pub use family::{AnySampler, Column, Family};
pub use known_answers::{KnownAnswer, check_known_answers};
pub use number::{Number, assert_refused, bits, rounded};
pub use subject::{METHODS, Subject};
pub use values::{Type, Values};
pub use verb::Verb;
