//! A Poisson or binomial count with a small mean, found by adding up its probabilities until they pass
//! a uniform.

use crate::engine::REJECTED;
use crate::math::from_signed_uniform;
use crate::simd::{Mask, Vector, power_of_two};

/// Counts with a mean below this are made by inversion.
pub const LARGE_MEAN: f64 = 32.0;

/// A sum that is near 1 cannot tell the upper tail's small probabilities apart. So a uniform within
/// this much of 1 is compared with the tail's own sum.
const TAIL: f64 = power_of_two(-20);

/// Each count k, with 1 / (k + 1). With a small mean, greater counts have a probability under 1e-36.
const COUNTS: [(f64, f64); 128] = {
    let (mut counts, mut k) = ([(0.0, 0.0); 128], 0);
    while k < counts.len() {
        counts[k] = (k as f64, 1.0 / (k + 1) as f64);
        k += 1;
    }
    counts
};

/// A count, or [`REJECTED`]. It is 0 with the probability `of_zero`, and k + 1 has `growth(k) / (k + 1)`
/// times the probability of k.
#[inline(always)]
pub fn invert<V: Vector>(of_zero: V, growth: impl Fn(f64) -> V, uniform: V, exact: bool) -> V {
    let in_tail = uniform.lt(0.0) & uniform.gt(-TAIL);
    let u = in_tail.select(0.0, from_signed_uniform(uniform));
    let (mut probability, mut sum, mut count) = (of_zero, of_zero, u.constant(0.0));
    // A look at whether any element goes on costs more than a step, so it is taken every few.
    let (first, rest) = COUNTS.split_at(2);
    take_steps(first, &growth, u, [&mut probability, &mut sum, &mut count]);
    for steps in rest.as_chunks::<4>().0 {
        if !sum.lt(u).any() {
            break;
        }
        take_steps(steps, &growth, u, [&mut probability, &mut sum, &mut count]);
    }
    if exact && in_tail.any() {
        return in_tail.select(invert_tail(of_zero, growth, uniform.abs()), count);
    }
    in_tail.select(REJECTED, count)
}

/// Counts those of the `steps` before which the `sum` of the probabilities is still under `u`.
#[inline(always)]
fn take_steps<V: Vector>(
    steps: &[(f64, f64)],
    growth: &impl Fn(f64) -> V,
    u: V,
    [probability, sum, count]: [&mut V; 3],
) {
    for &(k, reciprocal) in steps {
        *count = sum.lt(u).select(*count + 1.0, *count);
        *probability = *probability * (growth(k) * reciprocal);
        *sum = *sum + *probability;
    }
}

/// The greatest count that is reached with at least the probability `beyond`.
#[inline(always)]
fn invert_tail<V: Vector>(of_zero: V, growth: impl Fn(f64) -> V, beyond: V) -> V {
    // A count is surely reached that often if the probabilities are still rising, or if its own is
    // enough. The others' probabilities are all small, so their sum is accurate.
    let (mut probability, mut rest) = (of_zero, beyond.constant(0.0));
    for &(k, reciprocal) in &COUNTS {
        let next = probability * (growth(k) * reciprocal);
        rest = (next.gt(probability) | next.ge(beyond)).select(rest, rest + next);
        probability = next;
    }
    let (mut probability, mut count) = (of_zero, beyond.constant(0.0));
    for &(k, reciprocal) in &COUNTS {
        let next = probability * (growth(k) * reciprocal);
        let surely = next.gt(probability) | next.ge(beyond);
        count = (surely | rest.ge(beyond)).select(count + 1.0, count);
        rest = surely.select(rest, rest - next);
        probability = next;
    }
    count
}
