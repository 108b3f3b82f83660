//! From a key and a position to values. `docs/sequences.md` is the specification.
//!
//! A sequence is cut into *blocks* of 128 KiB, each made by eight xoshiro256++ *lanes* that
//! ChaCha8 seeds, and a block into *batches* of 1 KiB, the least that is ever computed at once.

mod column;
mod cursor;
mod emit;
mod item;
mod key;
mod lanes;
mod normals;
pub mod words;

#[cfg(feature = "rayon")]
pub use cursor::Cursor;
pub use cursor::Cursors;
pub use emit::{Emit, Store};
pub use item::{Float, Item};
pub use key::Key;
pub use lanes::Lanes;
pub use normals::by_box_muller;

use crate::backend::Backend;
use crate::method::Method;

/// All that a sequence depends on, and the backend that computes it.
#[derive(Clone, Copy)]
pub struct Source {
    pub key: Key,
    pub method: Method,
    pub backend: Backend,
}
