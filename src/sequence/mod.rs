//! From a key and a position to values. `docs/sequences.md` is the specification.
//!
//! A sequence is cut into *blocks* of 128 KiB, each made by eight xoshiro256++ *lanes* that
//! ChaCha8 seeds, and a block into *batches* of 1 KiB, the least that is ever computed at once.

mod by_id;
mod counter;
mod cursor;
mod float;
mod key;
mod lanes;
mod normals;
mod sequences;
mod uniforms;
mod value;

pub(crate) use by_id::fill_by_id;
pub(crate) use counter::CounterKey;
#[cfg(feature = "rayon")]
pub(crate) use cursor::Cursor;
pub(crate) use cursor::NextValues;
pub use float::Float;
pub(crate) use key::{Key, Recipe};
pub(crate) use normals::by_box_muller;
pub use sequences::Positions;
pub(crate) use sequences::{HasNormals, Sequences};
pub(crate) use uniforms::WordAs;
#[cfg(test)]
pub(crate) use {lanes::Lanes, value::SequenceValue};
