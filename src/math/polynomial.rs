//! Polynomials, and their coefficients from `coefficients/*.txt`.

use crate::simd::{
    InstructionSet, Pair, Real, RegisterOf, Scalars, Vector, out_of_line, plain_horner,
};

/// A polynomial of up to this many terms is summed by Horner's rule alone.
const MOST_HORNER_TERMS: usize = 12;

/// Constants for each type. A polynomial's lowest power comes first.
pub struct Coefficients {
    f32: &'static [f64],
    f64: &'static [f64],
    /// For each of the first terms, the bits of an AVX2 register that is full of it.
    f32_registers: Registers,
    f64_registers: Registers,
}

#[repr(align(32))]
struct Registers([[u64; 4]; MOST_HORNER_TERMS]);

#[allow(clippy::approx_constant, reason = "these are Sollya's digits")]
pub mod table {
    use super::Coefficients;

    include!(concat!(env!("OUT_DIR"), "/coefficients.rs"));
}

impl Coefficients {
    const fn new(f32: &'static [f64], f64: &'static [f64]) -> Self {
        let (mut singles, mut doubles, mut i) =
            ([[0; 4]; MOST_HORNER_TERMS], [[0; 4]; MOST_HORNER_TERMS], 0);
        while i < MOST_HORNER_TERMS {
            if i < f32.len() {
                singles[i] = [(f32[i] as f32).to_bits() as u64 * 0x1_0000_0001; 4];
            }
            if i < f64.len() {
                doubles[i] = [f64[i].to_bits(); 4];
            }
            i += 1;
        }
        Self { f32, f64, f32_registers: Registers(singles), f64_registers: Registers(doubles) }
    }

    #[inline(always)]
    pub const fn of<T: Real>(&self) -> &'static [f64] {
        if T::SINGLE { self.f32 } else { self.f64 }
    }
}

/// Horner's rule, fused, for up to [`MOST_HORNER_TERMS`].
#[inline(always)]
pub fn polynomial<V: Vector>(x: V, coefficients: &Coefficients) -> V {
    let terms = coefficients.of::<V::Real>();
    debug_assert!(terms.len() <= MOST_HORNER_TERMS);
    let short_of_registers = const { size_of::<V>() == 32 || cfg!(target_arch = "wasm32") };
    if !(short_of_registers && const { V::Isa::FUSED && V::LEN == RegisterOf::<V>::LEN }) {
        return horner(x, terms);
    }
    // AVX2 and wasm have too few registers to keep the terms in, and their compilers spend instructions
    // on spreading each term that they can see. Hidden from them, a term is an operand in memory.
    let Coefficients { f32_registers, f64_registers, .. } = coefficients;
    let Registers(registers) =
        core::hint::black_box(if V::Real::SINGLE { f32_registers } else { f64_registers });
    let mut sum = V::load_bits(x.isa(), &registers[terms.len() - 1], 0);
    for term in registers[..terms.len() - 1].iter().rev() {
        sum = sum.mul_add(x, V::load_bits(x.isa(), term, 0));
    }
    sum
}

/// A polynomial with so many terms that the wait for each step of Horner's rule is worth an
/// operation to halve: the odd and the even powers are then summed apart.
#[inline(always)]
pub fn long_polynomial<V: Vector>(x: V, coefficients: &Coefficients) -> V {
    let terms = coefficients.of::<V::Real>();
    if terms.len() <= MOST_HORNER_TERMS {
        return polynomial(x, coefficients);
    }
    // Given the terms, LLVM unrolls the loop and then does one register after another.
    let wide = V::LEN > RegisterOf::<V>::LEN;
    let (square, terms) = (x * x, if wide { core::hint::black_box(terms) } else { terms });
    let Pair(even, odd) = if const { V::Isa::FUSED || !cfg!(optimized) } {
        even_and_odd(square, terms)
    } else {
        out_of_line(
            Scalars,
            #[inline(always)]
            move || even_and_odd(square, terms),
        )
    };
    odd.mul_add(x, even)
}

/// The polynomials of the even `terms` and of the odd, step by step in turn.
#[inline(always)]
fn even_and_odd<V: Vector>(x: V, terms: &[f64]) -> Pair<V> {
    let mut index = (terms.len() - 2) & !1;
    let (mut even, mut odd) = (x.constant(terms[index]), x.constant(terms[index + 1]));
    if index + 2 < terms.len() {
        even = x.constant(terms[index + 2]).mul_add_in_range(x, even);
    }
    while index > 0 {
        index -= 2;
        even = even.mul_add_in_range(x, terms[index]);
        odd = odd.mul_add_in_range(x, terms[index + 1]);
    }
    Pair(even, odd)
}

#[inline(always)]
fn horner<V: Vector>(x: V, terms: &[f64]) -> V {
    if const { V::Isa::FUSED } {
        horner_steps(x, terms)
    } else if const { !cfg!(optimized) && V::LEN == 1 } {
        x.constant(plain_horner::<V::Real>(x.first().widened(), terms))
    } else {
        emulated(x, terms)
    }
}

/// Where multiply-add is emulated, one copy serves every polynomial: each would be a lot of code. Such
/// instructions are the target's own, and need no enabling.
#[inline(never)]
fn emulated<V: Vector>(x: V, terms: &[f64]) -> V {
    horner_steps(x, terms)
}

#[inline(always)]
fn horner_steps<V: Vector>(x: V, terms: &[f64]) -> V {
    let mut index = terms.len() - 1;
    let mut sum = x.constant(terms[index]);
    while index > 0 {
        index -= 1;
        sum = sum.mul_add_in_range(x, terms[index]);
    }
    sum
}
