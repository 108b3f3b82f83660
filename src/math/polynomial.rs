//! Polynomials, and their coefficients from `coefficients/*.txt`.

use fearless_simd::Simd;

use super::{Real, Vector};
use crate::backend::has_fma;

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
    pub fn of<T: Real>(self) -> &'static [f64] {
        if T::SINGLE { self.f32 } else { self.f64 }
    }
}

/// Past this many terms, the wait for each step of Horner's rule is worth an operation to halve.
const LONGEST_CHAIN: usize = 12;

impl<S: Simd, T: Real, const N: usize> Vector<S, T, N> {
    /// Horner's rule, fused. A long polynomial runs it on the odd and the even powers apart.
    #[inline(always)]
    pub fn polynomial(self, coefficients: Coefficients) -> Self {
        let terms = coefficients.of::<T>();
        if terms.len() <= LONGEST_CHAIN {
            return self.horner(terms, 1);
        }
        let square = self * self;
        square.horner(&terms[1..], 2).mul_add(self, square.horner(terms, 2))
    }

    /// The polynomial whose coefficients are every `step`th of `terms`.
    #[inline(always)]
    fn horner(self, terms: &[f64], step: usize) -> Self {
        if !has_fma(self.simd()) {
            self.emulated_horner(terms, step)
        } else if N >= 4 && terms.len() > LONGEST_CHAIN {
            // Given the terms, LLVM unrolls the loop and then does one register after another.
            self.horner_steps(core::hint::black_box(terms), step)
        } else {
            self.horner_steps(terms, step)
        }
    }

    /// One copy serves every polynomial, where each would be a great deal of code.
    #[inline(never)]
    fn emulated_horner(self, terms: &[f64], step: usize) -> Self {
        self.simd().vectorize(
            #[inline(always)]
            || self.horner_steps(terms, step),
        )
    }

    #[inline(always)]
    fn horner_steps(self, terms: &[f64], step: usize) -> Self {
        let degree = (terms.len() - 1) / step;
        let mut sum = self.like(terms[degree * step]);
        for power in (0..degree).rev() {
            sum = sum.tame_mul_add(self, terms[power * step]);
        }
        sum
    }
}
