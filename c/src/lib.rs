//! The C interface of gaussfill. It checks and converts arguments, and holds no sampling logic.
//!
//! Each function is declared through `export!`, which also records its signature and its docs.
//! `generate/` writes the headers and the Fortran module from those records.
//!
//! Every `unsafe` block here relies on the contract at the top of `gaussfill.h`: a pointer is null or
//! valid for its length, and no other thread writes what a call reads, or touches what it writes.

mod argument;
mod categorical;
mod constant;
mod distribution;
mod generator;
mod handle;
mod last_error;
mod memory;
mod multivariate;
mod normal;
mod order;
mod recent;
mod rows;
pub mod signature;
mod status;
mod transform;

pub use constant::Constant;
pub use distribution::FUNCTIONS as DISTRIBUTIONS;
pub use generator::{CHECKPOINT_CAPACITY, METHODS};
pub use status::STATUSES;

/// The release, which is that of the Rust library.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The whole interface, in groups under the headings of `gaussfill.h`.
pub const SECTIONS: &[(&str, &[&[&[signature::Function]]])] = &[
    ("Errors", &[&[last_error::FUNCTIONS]]),
    ("Generators", &[&[generator::FUNCTIONS]]),
    ("Standard normals", &[normal::FUNCTIONS]),
    ("Distributions", &[distribution::FUNCTIONS]),
    ("Tables for weighted choices", &[categorical::TABLES, &[categorical::FREE]]),
    ("Weighted choices", &[categorical::FROM_TABLES, categorical::FROM_WEIGHTS]),
    ("Shuffles and distinct choices", &[&[order::SHUFFLE], order::DISTINCT, order::WEIGHTED]),
    ("Rows of counts and of shares", &[rows::MULTINOMIAL, rows::DIRICHLET]),
    ("Multivariate normals", &[multivariate::FUNCTIONS]),
    ("Transforms, in place and with the same bits on every machine", &[transform::FUNCTIONS]),
];
