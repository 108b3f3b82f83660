//! What a simulation relies on a generator for.

mod allocation;
mod checkpoint;
#[path = "../common/mod.rs"]
mod common;
mod environment;
mod splits;
mod streams;
