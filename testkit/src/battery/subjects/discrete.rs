//! Integers, coins, choices and orders. An order, or a few choices together, is read as one number.

use gaussfill::rand_core::Rng;
use gaussfill::{Bernoulli, Categorical, Generator, Integers, Sampler};

use super::{FILL, seeded_by};
use crate::battery::Subject;
use crate::battery::law::Law;

/// With `planted`, each has a fault of a kind that such samplers are known for.
pub fn all(planted: bool) -> Vec<Subject> {
    let mut subjects = integers(planted);
    for p in [0.3, 0.001] {
        let coin = Bernoulli::new(if planted { p + 0.002 } else { p }).unwrap();
        subjects.push(filled(
            &format!("Bernoulli({p})"),
            Law::of_weights(&[1.0 - p, p]),
            coin,
            f64::from,
        ));
    }
    subjects.extend(weighted(planted));
    subjects.extend(orders(planted));
    subjects
}

/// A remainder makes the low values too common, and a product with no rejection every third value.
fn integers(planted: bool) -> Vec<Subject> {
    const WIDE: u64 = 3 << 62;
    const NARROW: u64 = 3 << 30;
    let subject = |name: &str, [last, modulus]: [u64; 2], faulty: fn(u64) -> u64| {
        let (name, law) = (format!("Integers {name}"), Law::of_integers(modulus as f64));
        let read = move |value| (value % modulus) as f64;
        if planted {
            return drawn(&name, law, move |rng| read(faulty(rng.next_u64())));
        }
        filled(&name, law, Integers::new(0..=last).unwrap(), read)
    };
    let bytes = Integers::new(i8::MIN..=i8::MAX - i8::from(planted)).unwrap();
    vec![
        subject("below 6", [5, 6], |word| (word >> 56) % 6),
        subject("below 3 x 2^62", [WIDE - 1, WIDE], |word| word % WIDE),
        subject("below 3 x 2^62, mod 768", [WIDE - 1, 768], |word| {
            ((u128::from(word) * 3) >> 2) as u64
        }),
        subject("below 3 x 2^30, mod 768", [NARROW - 1, 768], |word| ((word >> 32) * NARROW) >> 32),
        subject("of all of u64, mod 4096", [u64::MAX, 4096], |word| word as f64 as u64),
        filled("Integers of all of i8", Law::of_integers(256.0), bytes, |value| {
            f64::from(value) + 128.0
        }),
    ]
}

/// The fault is a slightly wrong power of each weight.
fn weighted(planted: bool) -> Vec<Subject> {
    const FEW: [f64; 4] = [0.1, 0.2, 0.3, 0.4];
    let given = move |weight: f64| if planted { weight.powf(1.03) } else { weight };
    let many: Vec<f64> = (1..=1000).map(|i| f64::from(i % 7 != 0) / f64::from(i)).collect();
    let table = |weights: &[f64]| {
        let categorical = Categorical::new(&Vec::from_iter(weights.iter().copied().map(given)));
        let name = format!("Categorical of {} weights", weights.len());
        filled(&name, Law::of_weights(weights), categorical.unwrap(), |index| index as f64)
    };
    let in_turn = |code: usize| match (code / 4, code % 4) {
        (first, second) if first == second => 0.0,
        (first, second) => FEW[first] * FEW[second] / (1.0 - FEW[first]),
    };
    let (law, weights) = (Law::of_weights(&Vec::from_iter((0..16).map(in_turn))), FEW.map(given));
    let pairs = drawn("choose_distinct_weighted, 2 of 4", law, move |rng| {
        let mut pair = [0_u8; 2];
        rng.choose_distinct_weighted(&weights, &mut pair).unwrap();
        f64::from(4 * pair[0] + pair[1])
    });
    vec![table(&FEW), table(&many), pairs]
}

/// The fault is to swap each item with any item, and not only with those on one side of it.
fn orders(planted: bool) -> Vec<Subject> {
    let naive = |rng: &mut Generator, n: usize, out: &mut [usize]| {
        let mut items: Vec<usize> = (0..n).collect();
        (0..out.len()).for_each(|i| items.swap(i, rng.next_u32() as usize % n));
        out.copy_from_slice(&items[..out.len()]);
    };
    let shuffle = drawn("shuffle of 5", Law::of_integers(120.0), move |rng| {
        let mut items = [0, 1, 2, 3, 4];
        if planted {
            naive(rng, 5, &mut items)
        } else {
            rng.shuffle(&mut items)
        }
        rank(5, &items)
    });
    // The whole list is stored for the first, and not for the second.
    let few = [(5, 4, 120.0), (48, 2, 48.0 * 47.0)].map(|(n, len, count)| {
        drawn(&format!("choose_distinct, {len} of {n}"), Law::of_integers(count), move |rng| {
            let chosen = &mut [0; 4][..len];
            if planted {
                naive(rng, n, chosen)
            } else {
                rng.choose_distinct(n, chosen).unwrap()
            }
            rank(n, chosen)
        })
    });
    let n = if planted { 99 * 10_u64.pow(13) } else { 10_u64.pow(15) };
    let sparse =
        drawn("choose_distinct, the last of 3 of 1e15", Law::of_integers(1e15), move |rng| {
            let mut chosen = [0; 3];
            rng.choose_distinct(n, &mut chosen).unwrap();
            chosen[2] as f64
        });
    [shuffle, sparse].into_iter().chain(few).collect()
}

/// The place of these distinct integers below `n`, among all such lists in dictionary order.
fn rank(n: usize, chosen: &[usize]) -> f64 {
    let among_the_rest =
        |i: usize| chosen[i] - chosen[..i].iter().filter(|&&x| x < chosen[i]).count();
    (0..chosen.len()).fold(0, |rank, i| rank * (n - i) + among_the_rest(i)) as f64
}

fn filled<T: Copy + Default>(
    name: &str,
    law: Law,
    sampler: impl Sampler<T> + 'static,
    read: impl Fn(T) -> f64 + Send + 'static,
) -> Subject {
    let mut rng = seeded_by(name);
    Subject::samples(name, law, move |out| {
        let mut values = [T::default(); FILL];
        rng.fill_from(&sampler, &mut values);
        out.extend(values.into_iter().map(&read));
    })
}

/// Each value takes a call of its own, so there are fewer.
fn drawn(name: &str, law: Law, draw: impl Fn(&mut Generator) -> f64 + Send + 'static) -> Subject {
    let mut rng = seeded_by(name);
    Subject::samples(name, law, move |out| out.push(draw(&mut rng))).weighted(0.5)
}
