//! The integers, coins, choices and orders of "Integers and choices" in `docs/sequences.md`.

use std::collections::HashMap;

use super::arithmetic::two_to;
use super::attempt::Attempt;
use crate::Type;

/// One of the `n` integers from 0.
pub fn offset(n: u128, first: Attempt) -> u64 {
    first.until_accepted(|attempt| {
        let product = u128::from(attempt.word) * n;
        (product % (1 << 64) >= (1 << 64) % n).then_some((product >> 64) as u64)
    })
}

pub fn bernoulli(p: f64, word: u64) -> bool {
    // An integer is under a number just if it is under that number's ceiling.
    u128::from(word) < (p * two_to(64)).ceil() as u128
}

/// The integers that stand for a categorical's weights.
pub fn integer_weights(weights: &[f64]) -> Vec<u128> {
    let greatest = weights.iter().copied().fold(0.0, f64::max);
    let m = (-Type::normalize(greatest, 1.0).1 as i32).max(-1023);
    // The whole power might overflow.
    let scaled = |power: i32| {
        weights.iter().map(move |weight| weight * two_to(power / 2) * two_to(power - power / 2))
    };
    let rounded: u128 = scaled(30 - m).map(|x| x.round_ties_even() as u128).sum();
    let b = (weights.len() as u128 + rounded).ilog2() as i32 + 1;
    scaled(30 - m + 63 - b).map(|x| x.floor() as u128).collect()
}

pub fn categorical(weights: &[f64], words: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut sums = integer_weights(weights);
    for i in 1..sums.len() {
        sums[i] += sums[i - 1];
    }
    let sample = |word| {
        let target = (u128::from(word) * sums[sums.len() - 1]) >> 64;
        sums.partition_point(|&sum| sum <= target) as u64
    };
    words.map(sample).collect()
}

/// The order that a shuffle gives the integers from 0.
pub fn shuffle(attempts: &[Attempt]) -> Vec<u64> {
    let mut items: Vec<u64> = (0..attempts.len() as u64).collect();
    for (i, &attempt) in attempts.iter().enumerate() {
        items.swap(i, offset(i as u128 + 1, attempt) as usize);
    }
    items
}

pub fn choose_distinct(n: u64, attempts: &[Attempt]) -> Vec<u64> {
    // The entries of the list that are no longer equal to their places.
    let mut moved = HashMap::new();
    let choose = |(i, &attempt): (u64, &Attempt)| {
        let j = i + offset((n - i).into(), attempt);
        let [here, there] = [i, j].map(|place| moved.get(&place).copied().unwrap_or(place));
        moved.insert(j, here);
        there
    };
    (0..).zip(attempts).map(choose).collect()
}

/// The indices of all the positive weights, in the order that they are chosen.
pub fn choose_distinct_weighted(weights: &[f64], attempts: &[Attempt]) -> Vec<u64> {
    // An exponent, and then a factor from 1 up to 2.
    let time = |i: usize| {
        let (weight, raised) = Type::normalize(weights[i], 1.0);
        let (factor, raised_again) =
            Type::normalize(attempts[i].s.exponential().value / weight, 1.0);
        ((raised - raised_again) as i32, factor.to_bits())
    };
    let mut indices: Vec<usize> = (0..weights.len()).filter(|&i| weights[i] > 0.0).collect();
    indices.sort_by_cached_key(|&i| (time(i), i));
    indices.into_iter().map(|i| i as u64).collect()
}
