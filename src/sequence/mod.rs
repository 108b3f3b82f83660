//! From a key and a position to values. `docs/sequences.md` is the specification.
//!
//! A sequence is cut into *blocks* of 128 KiB, each made by eight xoshiro256++ *lanes* that
//! ChaCha8 seeds, and a block into *batches* of 1 KiB, the least that is ever computed at once.

mod ahead;
mod by_id;
mod counter;
mod cursor;
pub(crate) mod extra;
mod float;
mod key;
mod lanes;
mod normals;
mod sequences;
mod value;
mod words;

pub(crate) use by_id::fill_by_id;
#[cfg(feature = "rayon")]
pub(crate) use cursor::Cursor;
pub use float::Float;
pub(crate) use key::{Key, Recipe};
pub use sequences::Positions;
pub(crate) use sequences::{HasNormals, Sequences, Uses};
pub(crate) use words::WordAs;
#[cfg(test)]
pub(crate) use {lanes::Lanes, value::SequenceValue};
