//! The vector that all formulas are written on, and its three forms: a [`Scalar`], a SIMD register,
//! and a [`Pair`] of vectors.

mod emulated_fma;
mod operations;
mod pair;
mod paired;
mod real;
mod scalar;
mod simd;
mod words;

pub(crate) use operations::{InstructionSet, Mask, Register, RegisterOf, Vector};
pub(crate) use pair::Pair;
pub(crate) use real::{Real, power_of_two};
pub(crate) use scalar::Scalar;
pub(crate) use words::Words;
