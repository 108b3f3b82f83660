//! The probabilities of a weighted choice, and the shares of a Dirichlet.

use std::vec;
use std::vec::Vec;

use rand::RngExt;
use testkit::reference;

use super::chosen::exact_distance;
use super::functions::standard_exponential;
use super::in_both_types;
use super::inputs::Inputs;
use super::measure::{Tested, hold};
use super::precise::{Big, Precise};
use crate::simd::power_of_two;
use crate::{Dirichlet, Gamma, Generator};

in_both_types!(dirichlet);

fn whole(n: u128) -> Big {
    Big::of((n >> 32) as f64) * power_of_two(32) + f64::from(n as u32)
}

/// The suite holds the library to the reference's integers. This counts the words that choose each of them.
#[test]
fn categorical() {
    let mut inputs = Inputs::<f64>::new(20);
    let mut tables = inputs.run(|rng| {
        let (len, spread) = (rng.random_range(1..60), rng.random_range(1..80));
        let scale = power_of_two(rng.random_range(-1000..1000));
        (0..len)
            .map(|_| rng.random::<f64>() * power_of_two(-rng.random_range(0..spread)) * scale)
            .collect()
    });
    // The small weights are each rounded down to 0, and the first gets what they lose.
    tables.push([vec![1.0], vec![0.99 * power_of_two(-62); 3000]].concat());
    tables.extend([vec![f64::MAX, 1e308, 1e293], vec![5e-324, 1e-323, 1e-310]]);

    let (mut cases, mut errors) = (Vec::new(), Vec::new());
    for weights in tables {
        let integers = reference::integer_weights(&weights);
        let total: u128 = integers.iter().sum();
        let exact_total = weights.iter().fold(Big::of(0.0), |sum, &weight| sum + weight);
        let (words_below, mut sum) = (|sum: u128| (sum << 64).div_ceil(total), 0);
        for (&weight, integer) in weights.iter().zip(integers) {
            let (words, p) =
                (words_below(sum + integer) - words_below(sum), Big::of(weight) / exact_total);
            cases.push((weights.len(), p.to_f64()));
            errors.push((whole(words) * power_of_two(-64) - p).to_f64().abs());
            sum += integer;
        }
    }
    hold::<f64, _, _>(
        "Categorical, over (1 + n p) 2^-60",
        1.0,
        (&cases, &errors),
        |(n, p), error| error * power_of_two(60) / (1.0 + n as f64 * p),
    );
}

/// Against the exact function of a row's gammas and extra words.
fn dirichlet<T: Tested>() {
    let (mut cases, mut errors) = (Vec::new(), Vec::new());
    let rows = Inputs::<T>::new(100).run(|_| ()).len();
    for alphas in [&[0.5, 2.0, 9.0][..], &[1.0; 8], &[0.01, 0.03, 0.9], &[0.3, 1e12], &[0.2; 8]] {
        let alphas: Vec<T> = alphas.iter().copied().map(T::nearest).collect();
        let one = T::nearest(1.0);
        let shapes: Vec<T> =
            alphas.repeat(rows).into_iter().map(|a| if a < one { a + one } else { a }).collect();
        let (mut gammas, mut shares) = (shapes.clone(), shapes.clone());
        Generator::new(1).fill_from(&Gamma::each(&shapes, one).unwrap(), &mut gammas);
        Generator::new(1).fill_rows(&Dirichlet::new(&alphas).unwrap(), &mut shares);

        let exponent = |i: usize| {
            let (word, alpha) = (
                reference::extra_word(reference::key(1), i as u64),
                alphas[i % alphas.len()].wide(),
            );
            standard_exponential(exact_distance::<T::Exact>(word as i64)) / alpha
                * f64::from(alpha < 1.0)
        };
        for first in (0..shares.len()).step_by(alphas.len()) {
            let row = first..first + alphas.len();
            let exponents: Vec<T::Exact> = row.clone().map(exponent).collect();
            let y = |i: usize| (-exponents[i - first]).exp() * gammas[i].wide();
            let y: Vec<T::Exact> = row.map(y).collect();
            let sum = y.iter().fold(T::Exact::of(0.0), |sum, &y| sum + y);
            let weighted = |(&y, &exponent): (&T::Exact, &T::Exact)| (y / sum * exponent).to_f64();
            let mean_exponent: f64 = y.iter().zip(&exponents).map(weighted).sum();
            for (i, (y, exponent)) in y.into_iter().zip(exponents).enumerate() {
                if (y / sum).to_f64() > T::pick(1e-30, 1e-290) {
                    let magnification = 1.0 + exponent.to_f64() + mean_exponent;
                    cases.push((alphas[i], first + i));
                    errors.push(shares[first + i].ulps_from(y / sum) / magnification);
                }
            }
        }
    }
    hold::<T, _, _>("Dirichlet, over its magnification", 8.0, (&cases, &errors), |_, error| error);
}
