//! Fused multiply-add, for backends that lack it. None of it calls the platform's maths library,
//! whose `fma` is wrong on some systems.

use core::ops::{Add, Mul, Sub};

use super::real::Real;

/// `a * b + c`, rounded once, for any operands.
#[cold]
#[inline(never)]
pub fn mul_add<T: Real>(a: T, b: T, c: T) -> T {
    let (a, b, c) = (a.widened(), b.widened(), c.widened());
    if !T::SINGLE {
        return T::rounded(libm::fma(a, b, c));
    }
    // The product is exact in `f64`. If the sum is not, its neighbour with an odd last bit is on the
    // same side of every `f32` tie as the exact sum.
    let (sum, error) = sum_and_error(a * b, c);
    let inexact = error.abs() > 0.0;
    let towards_zero = inexact && (error < 0.0) != (sum < 0.0);
    T::rounded(f64::from_bits((sum.to_bits() - u64::from(towards_zero)) | u64::from(inexact)))
}

/// Horner's rule, fused, on numbers that a `T` holds, where nothing overflows or underflows. It is for unoptimized
/// builds, in which a call costs more than the arithmetic, even one to the CPU's own multiply-add. So a step is a
/// plain product and sum, unless fusing might change it.
#[inline(always)]
pub fn plain_horner<T: Real>(x: f64, terms: &[f64]) -> f64 {
    let [lower @ .., highest] = terms else { return 0.0 };
    let (mut left, mut sum) = (lower, *highest);
    while let &[ref lower @ .., term] = left {
        left = lower;
        let product = sum * x;
        let next = product + term;
        if const { T::SINGLE } {
            if next.to_bits() & SINGLE_TIE.1 != SINGLE_TIE.0 {
                sum = next as f32 as f64;
                continue;
            }
        } else if (4.0 * product * product < next * next)
            & (next + (term - next + product) * 1.000001 == next)
        {
            // With a product under half of the sum, the sum and every tie are whole numbers of the product's
            // ULP. So rounding the product matters only on a tie, where a little more error would move the sum.
            sum = next;
            continue;
        }
        sum = mul_add(T::rounded(sum), T::rounded(x), T::rounded(term)).widened();
    }
    sum
}

/// The last bits of an `f64` that lies on a tie between two normal `f32`, and the mask for them.
/// Rounding an exact product's sum to `f64` and then to `f32` errs only if the first lands there.
pub const SINGLE_TIE: (u64, u64) = (1 << 28, (1 << 29) - 1);

/// Adding the first to the bits of an `f64` and keeping the second rounds it to 26 bits.
pub const HIGH_HALF: (u64, u64) = (1 << 26, u64::MAX << 27);

/// `a * b + c` in `f64` as a sum and an error, by Dekker's product, where nothing overflows or
/// underflows. Each factor comes with its [`HIGH_HALF`].
///
/// The two add up to the fused result unless rounding put the error on a tie. It then has few
/// significant bits, so the caller checks that the low half of its representation is not 0.
#[inline(always)]
pub fn in_halves<X: Arithmetic>((a, a_high): (X, X), (b, b_high): (X, X), c: X) -> (X, X) {
    let (a_low, b_low, product) = (a - a_high, b - b_high, a * b);
    let product_error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    let (sum, sum_error) = sum_and_error(product, c);
    (sum, sum_error + product_error)
}

/// Knuth's sum: the rounded `a + b`, and exactly what that lacks.
#[inline(always)]
fn sum_and_error<X: Arithmetic>(a: X, b: X) -> (X, X) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}

/// `f64`, or a SIMD register of them.
pub(crate) trait Arithmetic:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
}

impl<X: Copy + Add<Output = X> + Sub<Output = X> + Mul<Output = X>> Arithmetic for X {}
