//! The emulated fused multiply-add against the hardware's, or the C library's where there is none.

use std::vec::Vec;

use rand::RngExt;

use super::backends::{agreed, register_at};
use super::in_both_types;
use super::inputs::{Inputs, either_sign};
use super::measure::Tested;
use crate::simd::{Vector, dispatch, plain_horner};

in_both_types!(any_operands, operands_in_range, sums_just_off_a_tie, products_on_a_tie);

fn fused<T: Tested>([a, b, c]: [T; 3]) -> T {
    let [a, b, c] = [a, b, c].map(T::wide);
    T::nearest(T::pick((a as f32).mul_add(b as f32, c as f32).into(), a.mul_add(b, c)))
}

/// Each case fills a register alone. A doubtful neighbour would send it down the careful path.
#[track_caller]
fn check<T: Tested>(cases: &[[T; 3]], in_range: bool) {
    let results = agreed(|backend| {
        dispatch!(backend, with_sse2, |isa| {
            let mut results = Vec::new();
            for &[a, b, c] in cases {
                let (a, b, c) = (register_at(isa, &[a; 16], 0).0, b.wide(), c.wide());
                results.push(
                    if in_range { a.mul_add_in_range(b, c) } else { a.mul_add(b, c) }.first(),
                );
            }
            results
        })
    });
    for (&case, result) in cases.iter().zip(results) {
        assert_eq!(result.bits(), fused(case).bits(), "{case:?}");
        if in_range {
            let [a, b, c] = case.map(T::wide);
            assert_eq!(plain_horner::<T>(a, &[c, b]), result.wide(), "{case:?}");
        }
    }
}

/// Checks all three emulations on `cases` of which a good share are too hard for two roundings.
#[track_caller]
fn check_hard<T: Tested>(cases: &[[T; 3]]) {
    let hard = cases.iter().filter(|&&[a, b, c]| a * b + c != fused([a, b, c])).count();
    assert!(hard > cases.len() / 10, "only {hard} of {} cases are hard", cases.len());
    check(cases, false);
    check(cases, true);
}

/// Operands of either sign and of sizes from `low` to `high`. Half of the sums cancel.
fn random_cases<T: Tested>(low: f64, high: f64) -> Vec<[T; 3]> {
    let mut inputs = Inputs::<T>::new(5000);
    let values = either_sign(&inputs.binades(low, high));
    let (factors, addends) = (inputs.paired(&values, &values), inputs.paired(&values, &values));
    let cancelling = |a: T, b: T| T::nearest(-(a * b).wide().clamp(-T::GREATEST, T::GREATEST));
    let both = |([a, b], [_, c]): ([T; 2], [T; 2])| [[a, b, c], [a, b, cancelling(a, b)]];
    factors.into_iter().zip(addends).flat_map(both).collect()
}

fn any_operands<T: Tested>() {
    check(&random_cases::<T>(T::LEAST, T::GREATEST), false);
}

fn operands_in_range<T: Tested>() {
    check_hard(&random_cases::<T>(1e-6, 1e6));
}

/// (1 + d)(1 - d) is a hair under 1, so the product is a hair under half an ULP of the addend.
fn sums_just_off_a_tie<T: Tested>() {
    let cases = Inputs::<T>::new(5000).run(|rng| {
        let d = f64::from(rng.random_range(1..300)) * T::ulp(1.0);
        let c = rng.random::<i64>() as f64 * 1e-16;
        let half_ulp = T::ulp(c) * if rng.random() { 0.5 } else { -0.5 };
        [1.0 + d, (1.0 - d) * half_ulp, c].map(T::nearest)
    });
    check_hard(&cases);
}

/// 3/2 times an odd mantissa below 4/3 is half way between floats, and a tiny addend decides.
fn products_on_a_tie<T: Tested>() {
    let cases = Inputs::<T>::new(5000).run(|rng| {
        let odd = T::with_bits(T::nearest(rng.random_range(1.0..1.33)).bits() | 1);
        let c = f64::from(rng.random_range(-1..=1)) * T::ulp(1.0).powf(rng.random_range(1.5..3.0));
        [odd, T::nearest(1.5), T::nearest(c)]
    });
    check_hard(&cases);
}
