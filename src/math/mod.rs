//! Elementary functions, each written once for both types and every vector width.
//!
//! They are built from correctly rounded operations alone, so they give the same bits on every
//! backend. None checks its argument: each states the range that it is right for.

mod exp;
mod fused;
mod hazard;
mod log;
mod pipeline;
mod polynomial;
mod quantile;
mod real;
mod sin_cos;
mod uniform;
mod vector;

pub use log::Log;
pub use pipeline::{STAGE_WIDTH, busy};
pub use real::{Real, power_of_two};
pub use uniform::word_distance;
pub use vector::{Register, Vector};
