//! The units that the methods work in.
//!
//! One step of the lanes gives a *row* of 64 bytes, and as many bytes of normals come of it. A *batch*
//! is 16 rows.

/// The random bits of one batch.
pub type BatchBits = [u64; batch_len::<u64>()];

/// The number of `T` in a row.
pub const fn row_len<T>() -> usize {
    64 / size_of::<T>()
}

/// The number of `T` in a batch.
pub const fn batch_len<T>() -> usize {
    16 * row_len::<T>()
}
