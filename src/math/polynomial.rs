//! Polynomials, and their coefficients from `coefficients/*.txt`.

use super::vector::{InstructionSet, Real, RegisterOf, Vector};

/// Constants for each type. A polynomial's lowest power comes first.
#[derive(Clone, Copy)]
pub struct Coefficients {
    f32: &'static [f64],
    f64: &'static [f64],
}

#[allow(clippy::approx_constant, reason = "these are Sollya's digits")]
pub mod table {
    use super::Coefficients;

    include!(concat!(env!("OUT_DIR"), "/coefficients.rs"));
}

impl Coefficients {
    #[inline(always)]
    pub const fn of<T: Real>(self) -> &'static [f64] {
        if T::SINGLE { self.f32 } else { self.f64 }
    }
}

/// Horner's rule, fused. It serves polynomials of up to 12 terms.
#[inline(always)]
pub fn polynomial<V: Vector>(x: V, coefficients: Coefficients) -> V {
    horner(x, coefficients.of::<V::Real>(), 1)
}

/// A polynomial with so many terms that the wait for each step of Horner's rule is worth an
/// operation to halve: the odd and the even powers are then summed apart.
#[inline(always)]
pub fn long_polynomial<V: Vector>(x: V, coefficients: Coefficients) -> V {
    let terms = coefficients.of::<V::Real>();
    if terms.len() <= 12 {
        return horner(x, terms, 1);
    }
    // Given the terms, LLVM unrolls the loops and then does one register after another.
    let wide = V::LEN > RegisterOf::<V>::LEN;
    let (square, terms) = (x * x, if wide { core::hint::black_box(terms) } else { terms });
    horner(square, &terms[1..], 2).mul_add(x, horner(square, terms, 2))
}

/// The polynomial whose coefficients are every `step`th of `terms`.
#[inline(always)]
fn horner<V: Vector>(x: V, terms: &[f64], step: usize) -> V {
    let terms = &terms[..(terms.len() - 1) / step * step + 1];
    if const { V::Isa::FUSED || !cfg!(optimized) } {
        horner_steps(x, terms, step)
    } else {
        emulated(x, terms, step)
    }
}

/// Where multiply-add is emulated, one copy serves every polynomial: each would be a lot of code. Such
/// instructions are the target's own, and need no enabling.
#[inline(never)]
fn emulated<V: Vector>(x: V, terms: &[f64], step: usize) -> V {
    horner_steps(x, terms, step)
}

#[inline(always)]
fn horner_steps<V: Vector>(x: V, terms: &[f64], step: usize) -> V {
    let mut index = terms.len() - 1;
    let mut sum = x.constant(terms[index]);
    while index > 0 {
        index -= step;
        sum = sum.mul_add_in_range(x, terms[index]);
    }
    sum
}
