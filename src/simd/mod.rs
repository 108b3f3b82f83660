//! The vector that all formulas are written on, and its three forms: a [`Scalar`], a SIMD register,
//! and a [`Pair`] of vectors. A [`Backend`] chooses the registers when the program runs.

mod backend;
mod emulated_fma;
mod operations;
mod pair;
mod paired;
mod part;
mod real;
mod register;
mod scalar;
mod scalar_set;
mod scratch;
mod words;

pub use backend::Backend;
#[allow(unused_imports, reason = "some builds have only scalar code")]
pub(crate) use backend::{BackendKind, Enable, Scalars, Vectors, dispatch, out_of_line};
pub(crate) use emulated_fma::plain_horner;
pub(crate) use operations::{InstructionSet, Mask, Register, RegisterOf, Vector};
pub(crate) use pair::Pair;
pub(crate) use part::{WIDEST, WIDEST_REGISTER, copy_short};
pub(crate) use real::{Real, power_of_two};
pub(crate) use scalar::Scalar;
#[allow(unused_imports, reason = "some builds have only `Scalars`")]
pub(crate) use scalar_set::FusedScalars;
pub(crate) use scratch::{Aligned, Lazy, in_parts};
#[cfg(feature = "alloc")]
pub(crate) use scratch::{MOST_SCRATCH, with_scratch};
pub(crate) use words::Words;
