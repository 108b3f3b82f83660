//! Rows of counts and of shares.

use std::ops::Range;

use gaussfill::{Dirichlet, Error, Generator, Multinomial, MultivariateNormal};
use rand::RngExt;
use rand::seq::IndexedRandom;
use testkit::{
    METHODS, Number, Subject, Type, Verb, assert_refused, in_both_types, reference, rounded,
};

use crate::parameters::weights;
use crate::verbs::{LONG, agreed_rows, start};
use crate::{Chance, chance};

in_both_types!(
    each_row_has_its_own_alphas,
    shares_follow_the_specification,
    the_least_alphas_give_one_share_everything,
    bad_alphas_are_refused
);

/// Numbers of rows and their lengths: many rows side by side, few, and rows longer than any scratch space.
const SHAPES: [[usize; 2]; 5] = [[LONG / 3, 3], [200, 1], [400, 17], [30, 600], [3, 9000]];

fn rows_of<T>(all: &[T], row_len: usize, part: Range<usize>) -> &[T] {
    &all[part.start * row_len..part.end * row_len]
}

fn trials(chance: &mut Chance) -> u64 {
    *[0, 1, 20, 100, 5000, 1 << 40, 4_000_000_000_000_000].choose(chance).unwrap()
}

fn alphas<T: Number>(len: usize, chance: &mut Chance) -> Vec<T> {
    let [least, greatest] = T::pick([1e-30, 1e30], [1e-300, 1e290]);
    let kinds = [1.0, 2.5, 40.0, 0.0, 0.001, 0.3, T::TYPE.below(1.0), least, greatest];
    // Some rows have no alpha under 1.
    let kinds = &kinds[..*[3, 7, 9].choose(chance).unwrap()];
    let mut alphas: Vec<f64> = (0..len).map(|_| *kinds.choose(chance).unwrap()).collect();
    alphas[chance.random_range(0..len)] = kinds[kinds.len() - 1];
    rounded(&alphas)
}

#[test]
fn counts_follow_the_specification() {
    let chance = &mut chance();
    for (seed, &[count, row_len]) in
        (0..).zip([[40, 2], [40, 5], [1100, 3], [15, 600], [2, 3000]].iter().cycle().take(20))
    {
        let trials = trials(chance);
        let parameters = [vec![trials as f64], weights(row_len, chance)].concat();
        let subject = Subject {
            whole: vec![trials.into()],
            ..Subject::new(Type::U64, "multinomial", &parameters)
        };
        let expected = reference::values(reference::key(seed), &subject, 0, count * row_len);
        let found = subject.take(&mut Generator::new(seed), Verb::Fill, count * row_len, 0);
        assert!(found == expected.bits(), "case {seed}");
    }
}

#[test]
fn each_row_has_its_own_trials_or_weights_or_both() {
    let chance = &mut chance();
    for shape @ [count, row_len] in SHAPES {
        let trials: Vec<u64> = (0..count).map(|_| trials(chance)).collect();
        let all: Vec<f64> = (0..count).flat_map(|_| weights(row_len, chance)).collect();
        for [own_trials, own_weights] in
            [[false, false], [true, false], [false, true], [true, true]]
        {
            let weights_of = |part| rows_of(&all, row_len, if own_weights { part } else { 0..1 });
            let found = agreed_rows(shape, |part| {
                let trials = if own_trials {
                    trials[part.clone()].into()
                } else {
                    gaussfill::Parameter::Number(1000)
                };
                Multinomial::each(trials, weights_of(part), row_len).unwrap()
            });
            let (rng, mut expected) = (&mut start(), vec![0; row_len]);
            for (i, found) in found.chunks(row_len).enumerate().take(5000) {
                let (trials, weights) =
                    (if own_trials { trials[i] } else { 1000 }, weights_of(i..i + 1));
                rng.fill_rows(&Multinomial::new(trials, weights).unwrap(), &mut expected);
                assert_eq!(found, expected, "row {i} of {shape:?}");
                assert_eq!(found.iter().sum::<u64>(), trials);
                assert!(
                    found.iter().zip(weights).all(|(&count, &weight)| count == 0 || weight > 0.0)
                );
            }
        }
    }
}

/// Subtracting these from 1 in turn would leave a negative probability for the last.
#[test]
fn probabilities_that_round_to_just_over_1_are_ordinary_weights() {
    const TRIALS: u64 = 4_000_000_000_000_000;
    let mut weights = [1.0 / 9.0; 11];
    (weights[9], weights[10]) = (0.0, 1e-16);
    assert!(weights[..10].iter().sum::<f64>() > 1.0);
    let mut rows = vec![[0; 11]; 10_000];
    Generator::new(1)
        .fill_rows(&Multinomial::new(TRIALS, &weights).unwrap(), rows.as_flattened_mut());
    assert!(rows.iter().all(|row| row.iter().sum::<u64>() == TRIALS));
    for (entry, weight) in weights.into_iter().enumerate() {
        let (found, mean) =
            (rows.iter().map(|row| u128::from(row[entry])).sum::<u128>(), 4e19 * weight);
        assert!(
            (found as f64 - mean).abs() <= 6.0 * mean.sqrt(),
            "entry {entry} has {found} in all"
        );
    }
}

#[test]
fn bad_trials_are_refused() {
    let too_many = 4_000_000_000_000_001;
    assert_refused(Multinomial::new(too_many, &[1.0]), "trials is 4000000000000001.0, but");
    assert_refused(Multinomial::each(&[5, too_many], &[1.0], 1), "trials[1] is ");
    let unequal = Error::ParameterLengths { first: 2, other: 3 };
    assert_eq!(Multinomial::each(&[5; 2], &[1.0; 6], 2).err(), Some(unequal));
}

fn shares_follow_the_specification<T: Number>() {
    let chance = &mut chance();
    for (seed, &[count, row_len]) in
        (0..).zip([[40, 2], [40, 5], [800, 3], [2, 2100]].iter().cycle().take(24))
    {
        let alphas: Vec<f64> = alphas::<T>(row_len, chance).into_iter().map(T::wide).collect();
        let subject = Subject {
            method: METHODS[seed as usize % 3],
            ..Subject::new(T::TYPE, "dirichlet", &alphas)
        };
        let expected = reference::values(reference::key(seed), &subject, 0, count * row_len);
        let found = subject.take(&mut subject.generator(seed), Verb::Fill, count * row_len, 0);
        assert!(found == expected.bits(), "case {seed}");
    }
}

fn each_row_has_its_own_alphas<T: Number>() {
    let chance = &mut chance();
    for shape @ [count, row_len] in SHAPES {
        let all: Vec<T> = (0..count).flat_map(|_| alphas::<T>(row_len, chance)).collect();
        for own in [false, true] {
            let alphas_of = |part| rows_of(&all, row_len, if own { part } else { 0..1 });
            let found = agreed_rows(shape, |part| {
                let alphas = alphas_of(part);
                if own { Dirichlet::each(alphas, row_len) } else { Dirichlet::new(alphas) }.unwrap()
            });
            let (rng, mut expected) = (&mut start(), vec![T::default(); row_len]);
            for (i, found) in found.chunks(row_len).enumerate().take(5000) {
                let alphas = alphas_of(i..i + 1);
                rng.fill_rows(&Dirichlet::new(alphas).unwrap(), &mut expected);
                assert_eq!(found, expected, "row {i} of {shape:?}");

                let sum: f64 = found.iter().map(|share| share.wide()).sum();
                let allowed = T::EPSILON / 2.0 + row_len as f64 * f64::EPSILON;
                assert!((sum - 1.0).abs() <= allowed, "{alphas:?} sum to {sum}");
                let greatest = |alpha: &T| f64::from(alpha.wide() > 0.0);
                let is_possible =
                    |(share, alpha): (&T, _)| (0.0..=greatest(alpha)).contains(&share.wide());
                assert!(found.iter().zip(alphas).all(is_possible), "{alphas:?} gave {found:?}");
            }
        }
    }
}

/// Every gamma underflows here. The battery checks how often each share wins.
fn the_least_alphas_give_one_share_everything<T: Number>() {
    let (alphas, mut rows) = ([T::nearest(T::pick(1e-30, 1e-300)); 3], [[T::default(); 3]; 1000]);
    Generator::new(1).fill_rows(&Dirichlet::new(&alphas).unwrap(), rows.as_flattened_mut());
    let corners =
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|row| row.map(T::nearest));
    assert!(rows.iter().all(|row| corners.contains(row)));
    assert!(corners.iter().all(|corner| rows.contains(corner)));
}

fn bad_alphas_are_refused<T: Number>() {
    let [least, greatest] = T::pick([1e-30, 1e30], [1e-300, 1e290]).map(|x| T::TYPE.round(x));
    let [zero, one] = [0.0, 1.0].map(T::nearest);
    let bad = [-1.0, T::TYPE.below(least), T::TYPE.above(greatest), f64::INFINITY, f64::NAN];
    for alpha in bad.map(T::nearest) {
        let expected = format!("alphas[1] is {alpha:?}, but must be 0, or from");
        assert_refused(Dirichlet::new(&[one, alpha]), &expected);
        assert_refused(Dirichlet::each(&[one, alpha], 1), &expected);
    }
    assert_refused(Dirichlet::<T>::new(&[]), "alphas is empty");
    assert_refused(Dirichlet::new(&[zero; 2]), "alphas are all 0");
    assert_refused(Dirichlet::each(&[one, zero, zero, zero], 2), "in row 1, alphas are all 0");
    assert_refused(Dirichlet::each(&[one; 4], 3), "alphas has 4 values for rows of 3");
    assert_refused(Dirichlet::each(&[one; 4], 0), "alphas has 4 values for rows of 0");
}

#[test]
fn multivariate_normal_rows_skip_and_fill_in_parallel() {
    let covariance = [2.0_f32, 1.0, 0.0, 1.0, 2.0, 1.0, 0.0, 1.0, 2.0];
    let normal = MultivariateNormal::new(&[1.0, 2.0, 3.0], &covariance).unwrap();
    agreed_rows([LONG / 3, 3], |_| &normal);
}

#[test]
#[should_panic(expected = "a slice of length 5 does not hold whole rows of 2")]
fn part_of_a_row_panics() {
    Generator::new(1).fill_rows(&Dirichlet::new(&[1.0; 2]).unwrap(), &mut [0.0; 5]);
}

#[test]
#[should_panic(expected = "the parameters are for 2 rows, but the output has 3")]
fn another_number_of_rows_panics() {
    Generator::new(1)
        .par_fill_rows(&Multinomial::each(&[5, 6], &[1.0; 2], 2).unwrap(), &mut [0; 6]);
}
