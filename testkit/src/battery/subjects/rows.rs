//! Rows of counts and of shares. Each row is read as one number, whose law is known.

use gaussfill::{Dirichlet, Multinomial, RowSampler};

use super::{FILL, seeded_by};
use crate::Number;
use crate::battery::law::Law;
use crate::battery::{Subject, exact};

/// With `planted`, the last parameter is 3% too large.
fn given(parameters: &[f64], planted: bool) -> Vec<f64> {
    let mut given = parameters.to_vec();
    given[parameters.len() - 1] *= if planted { 1.03 } else { 1.0 };
    given
}

pub fn counts(planted: bool) -> [Subject; 3] {
    let subject = |name, trials, weights: &[f64], law, read| {
        let multinomial = Multinomial::new(trials, &given(weights, planted)).unwrap();
        of_rows::<u64>(&format!("Multinomial, {name}"), law, (multinomial, weights.len()), read)
    };
    let factorial = |n: i32| f64::from((1..=n).product::<i32>());
    let term = |p: f64, count: i32| if count < 0 { 0.0 } else { p.powi(count) / factorial(count) };
    let whole_row =
        |code: i32| term(0.6, code / 7) * term(0.1, code % 7) * term(0.3, 6 - code / 7 - code % 7);
    [
        subject(
            "every row of 6 trials",
            6,
            &[0.6, 0.1, 0.3],
            Law::of_weights(&Vec::from_iter((0..49).map(whole_row))),
            |row| (7 * row[0] + row[1]) as f64,
        ),
        subject(
            "the sum of two entries",
            1000,
            &[50.0, 1.0, 0.0, 30.0, 12.0, 7.0],
            Law::of_counts(exact::count(420.0, 0.42)),
            |row| (row[3] + row[4]) as f64,
        ),
        subject(
            "a weight of 1e-15",
            4_000_000_000_000_000,
            &[1.0, 1e-15],
            Law::of_counts(exact::count(4.0, 1e-15)),
            |row| row[1] as f64,
        ),
    ]
}

/// A share, or a share of some of the shares, is a beta.
pub fn shares<T: Number>(planted: bool) -> [Subject; 4] {
    let subject = |name, alphas: &[f64], law, read| {
        let dirichlet = Dirichlet::new(&crate::rounded::<T>(&given(alphas, planted))).unwrap();
        of_rows::<T>(
            &format!("{} Dirichlet, {name}", T::TYPE),
            law,
            (dirichlet, alphas.len()),
            read,
        )
    };
    let beta = |a, b| {
        let law = Law::new::<T>(0.0, move |x| exact::beta(a, b, x));
        law.clamped(T::TYPE.round(T::pick(1e-30, 1e-290)), T::pick(1.0 - 1.0 / 1024.0, 1.0 - 1e-12))
    };
    let (small, least) = (1.0 / 1024.0, T::pick(1e-30, 1e-300));
    [
        subject("one share", &[0.5, 2.0, 9.0], beta(0.5, 11.0), |row| row[0].wide()),
        subject("a share of two", &[2.0, 0.25, 0.0, 9.0], beta(2.0, 9.0), |row| {
            T::TYPE.round(row[0].wide() / (row[0].wide() + row[3].wide()))
        }),
        subject(
            "small alphas",
            &[small, small, 2.0 * small],
            beta(2.0 * small, 2.0 * small),
            |row| row[2].wide(),
        ),
        subject(
            "the least alphas",
            &[least, 2.0 * least, 4.0 * least],
            Law::of_weights(&[1.0, 2.0, 4.0]),
            |row| (row[1].wide() + 2.0 * row[2].wide()).round(),
        ),
    ]
}

fn of_rows<T: Copy + Default + Send + 'static>(
    name: &str,
    law: Law,
    (sampler, row_len): (impl RowSampler<T> + Send + 'static, usize),
    read: fn(&[T]) -> f64,
) -> Subject {
    let (mut rng, mut rows) = (seeded_by(name), vec![T::default(); FILL * row_len]);
    let draw = move |out: &mut Vec<f64>| {
        rng.fill_rows(&sampler, &mut rows);
        out.extend(rows.chunks(row_len).map(read));
    };
    Subject::samples(name, law, draw).weighted(0.5)
}
