//! What the tables share with `cargo bench`: the means to race, and the races of normals.

pub mod mkl;
pub mod normals;
pub mod number;
pub mod other_normals;
pub mod race;
pub mod setting;
pub mod table;
mod wide_normals;
