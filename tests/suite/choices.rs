//! Weighted choices, shuffles, and choices without replacement.

use std::collections::HashSet;

use gaussfill::{Backend, Categorical, Error, Generator, Multinomial, Positions};
use rand::{Rng, RngExt};
use testkit::{Subject, Type, Verb, assert_refused, reference};

use crate::allocator::{BYTES, GRANTS};
use crate::chance;
use crate::parameters::weights;
use crate::verbs::{LONG, agreed_samples, start};

on_every_backend!(long_ones_follow_the_specification);

/// Also that the subject takes so many `words`, and nothing else.
#[track_caller]
fn assert_specified(backend: Backend, subject: &Subject, [len, words]: [usize; 2]) {
    let mut rng = Generator::new(1).with_backend(backend);
    let expected = reference::values(reference::key(1), subject, 0, len).bits();
    assert!(
        subject.take(&mut rng, Verb::Fill, len, 0) == expected,
        "{}, {len}, {words}",
        subject.name
    );
    assert_eq!(rng.positions(), Positions { words: words as u64, ..Positions::default() });
}

fn long_ones_follow_the_specification(backend: Backend) {
    let chance = &mut chance();
    for len in [1, 2, 3, 9, 127, 128, 129, 257, 1000].repeat(3).into_iter().chain([20_000]) {
        let weights = weights(len, chance);
        let subject = |name| Subject::new(Type::U64, name, &weights);
        assert_specified(backend, &subject("categorical"), [2000; 2]);
        let positive = weights.iter().filter(|&&weight| weight > 0.0).count();
        for wanted in [0, positive / 3, positive] {
            assert_specified(backend, &subject("choose_distinct_weighted"), [wanted, len]);
        }
        assert_specified(backend, &subject("shuffle"), [len; 2]);
        // On both sides of where the whole list is no longer stored.
        for n in [len, 2 * len, 16 * len + 15, 16 * len + 16]
            .map(|n| n as i128)
            .into_iter()
            .chain([u64::MAX.into()])
        {
            let subject = Subject { whole: vec![n], ..subject("choose_distinct") };
            assert_specified(backend, &subject, [len; 2]);
        }
    }
}

#[test]
fn a_row_of_weights_gives_the_choice_of_a_table() {
    let chance = &mut chance();
    for (count, row_len) in [(LONG, 2), (500, 1), (2000, 5), (300, 67)] {
        let all: Vec<f64> = (0..count).flat_map(|_| weights(row_len, chance)).collect();
        let found = agreed_samples(count, |part| {
            Categorical::each(&all[part.start * row_len..part.end * row_len], row_len).unwrap()
        });
        let rng = &mut start();
        for (row, found) in all.chunks(row_len).zip(found) {
            assert_eq!(found, rng.draw(&Categorical::new(row).unwrap()), "{row:?}");
            assert!(row[found] > 0.0, "{row:?} gave {found}");
        }
    }
}

/// The next choice, which a draw, a fill and a row must agree on, in a short table and in a long one.
#[track_caller]
fn next_choice(rng: &Generator, weights: &[f64]) -> usize {
    let index = rng.clone().draw(&Categorical::each(weights, weights.len()).unwrap());
    for zeros in [0, 100] {
        let (table, mut filled) =
            (Categorical::new(&[weights, &vec![0.0; zeros]].concat()).unwrap(), [0; 100]);
        rng.clone().fill_from(&table, &mut filled);
        assert_eq!([rng.clone().draw(&table), filled[0]], [index; 2], "{weights:?}");
    }
    index
}

/// These weights are whole and sum to 2^62, so each is its own integer.
#[test]
fn a_choice_turns_exactly_at_its_word() {
    let rng = &mut Generator::new(1);
    for _ in 0..300 {
        let here = rng.clone();
        let point = rng.next_u64() >> 2;
        let split_at = |sum: u64| {
            let (rest, low) = ((1 << 62) - sum, (1 << 31) - 1);
            [sum & !low, sum & low, rest & low, rest & !low].map(|weight| weight as f64)
        };
        assert_eq!([point + 1, point].map(|sum| next_choice(&here, &split_at(sum))), [1, 2]);
    }
}

/// No run is long enough to meet such a weight, so each is put where the next word falls.
#[test]
fn a_weight_of_1e_15_is_chosen_at_its_words_and_one_of_0_is_not() {
    let rng = &mut Generator::new(1);
    for _ in 0..1000 {
        let here = rng.clone();
        let u = rng.next_u64() as f64 / 2_f64.powi(64);
        let choose = |before, weight| next_choice(&here, &[before, weight, 1.0 - before - weight]);
        assert_eq!([5e-16, -5e-16, -15e-16].map(|shift| choose(u + shift, 1e-15)), [0, 1, 2]);
        assert_ne!(choose(u, 0.0), 1);
    }
}

#[test]
fn neither_the_type_nor_the_scale_of_the_weights_matters() {
    let single = [3.0_f32, 0.0, 1.0, 7.0, 7.0, -0.0, 2.0];
    fn choices<W: gaussfill::Float>(weights: &[W]) -> [Vec<usize>; 3] {
        let (rng, mut all) = (&mut Generator::new(1), [500, 5, 700].map(|len| vec![0; len]));
        rng.fill_from(&Categorical::new(weights).unwrap(), &mut all[0]);
        rng.choose_distinct_weighted(weights, &mut all[1]).unwrap();
        rng.fill_rows(&Multinomial::new(100, weights).unwrap().cast().unwrap(), &mut all[2]);
        all
    }
    let expected = choices(&single);
    // The sum overflows at the greatest scale of each type.
    for scale in [1e-45, 2_f32.powi(125)] {
        assert_eq!(choices(&single.map(|weight| weight * scale)), expected, "{scale:e}");
    }
    for scale in [5e-324, 1.0, 2_f64.powi(1021)] {
        assert_eq!(choices(&single.map(|weight| f64::from(weight) * scale)), expected, "{scale:e}");
    }
}

/// The battery checks that they are equally likely.
#[test]
fn five_items_come_in_every_order_whatever_their_type() {
    let (first, second, mut orders) =
        (&mut Generator::new(1), &mut Generator::new(1), HashSet::new());
    for _ in 0..3000 {
        let (mut digits, mut texts) =
            ([0_u8, 1, 2, 3, 4], ["0", "1", "2", "3", "4"].map(String::from));
        first.shuffle(&mut digits);
        second.shuffle(&mut texts);
        assert_eq!(texts, digits.map(|digit| digit.to_string()));
        orders.insert(digits);
    }
    assert_eq!(orders.len(), 120);

    first.shuffle(&mut [(); 5]);
    first.shuffle::<u8>(&mut []);
    assert_eq!(first.positions().words, 3001 * 5);
}

#[test]
fn fewer_distinct_choices_are_the_start_of_more_in_any_type() {
    let (mut all, mut few) = ([0_u8; 255], [0_i64; 7]);
    start().choose_distinct(255, &mut all).unwrap();
    start().choose_distinct(255, &mut few).unwrap();
    assert_eq!(few, all.map(i64::from)[..7]);
    all.sort_unstable();
    assert!(all.into_iter().eq(0..255));
    assert_eq!(start().choose_distinct(0, &mut [0_u8; 0]), Ok(()));
}

#[test]
fn a_few_distinct_choices_from_1e15_take_little_memory() {
    let (mut indices, before) = ([0_u64; 5], BYTES.get());
    Generator::new(1).choose_distinct(10_u64.pow(15), &mut indices).unwrap();
    assert!(BYTES.get().wrapping_sub(before) < 1000);
    assert!(indices.iter().all(|index| (10_u64.pow(12)..10_u64.pow(15)).contains(index)));
    assert_eq!(HashSet::from(indices).len(), 5);
}

/// Checks that `choose` is refused, and leaves its generator and `len` indices as they were.
#[track_caller]
fn assert_refused_untouched(
    len: usize,
    choose: impl FnOnce(&mut Generator, &mut [i8]) -> Result<(), Error>,
    expected: &str,
) {
    let (mut rng, mut indices) = (start(), vec![-7; len]);
    assert_refused(choose(&mut rng, &mut indices), expected);
    assert_eq!((rng, indices), (start(), vec![-7; len]));
}

#[test]
fn bad_weights_are_refused_wherever_weights_are_taken() {
    let refused = |weights: &[f64], expected: &str| {
        assert_refused(Categorical::new(weights), expected);
        assert_refused(Multinomial::new(5, weights), expected);
        let single = testkit::rounded::<f32>(weights);
        assert_refused(Categorical::new(&single), expected);
        assert_refused_untouched(
            1,
            |rng, out| rng.choose_distinct_weighted(weights, out),
            expected,
        );
    };
    for (bad, index) in [(-0.5, 0), (f64::NAN, 99), (f64::INFINITY, 17), (f64::NEG_INFINITY, 64)] {
        let mut weights = [1.0; 100];
        (weights[99], weights[index]) = (-1.0, bad);
        let expected = format!("weights[{index}] is {bad:?}, but must be finite and not negative");
        refused(&weights, &expected);
        assert_refused(Categorical::each(&weights, 4), &expected);
        assert_refused(Multinomial::each(5, &weights, 4), &expected);
    }
    refused(&[0.0, -0.0], "weights are all 0, but one must be positive");
    refused(&[], "weights is empty");

    let rows = [1.0, 0.0, 0.0, 0.0];
    for (row_len, expected) in [
        (2, "in row 1, weights are all 0"),
        (3, "weights has 4 values for rows of 3"),
        (0, "weights has 4 values for rows of 0"),
    ] {
        assert_refused(Categorical::each(&rows, row_len), expected);
        assert_refused(Multinomial::each(5, &rows, row_len), expected);
    }
}

#[test]
fn more_distinct_choices_than_there_are_or_than_fit_are_refused() {
    let only =
        |possible| format!("3 distinct choices are wanted, but only {possible} are possible");
    for (n, possible) in [(2, 2), (0, 0), (-1, 0)] {
        assert_refused_untouched(3, |rng, out| rng.choose_distinct(n, out), &only(possible));
    }
    let weights = [1.0, 0.0, 5e-324, 0.0];
    assert_refused_untouched(3, |rng, out| rng.choose_distinct_weighted(&weights, out), &only(2));

    let unfit = "a sample might reach 128, and so not fit the type i8";
    assert_refused_untouched(3, |rng, out| rng.choose_distinct_weighted(&[1.0; 129], out), unfit);
    assert_eq!(start().choose_distinct_weighted(&[1.0; 128], &mut [0_i8; 3]), Ok(()));
}

#[test]
fn a_lack_of_memory_is_an_error() {
    fn granted<V>(allocations: usize, work: impl FnOnce() -> V) -> V {
        let before = GRANTS.replace(allocations);
        let result = work();
        GRANTS.set(before);
        result
    }
    let (weights, expected) = (chance().random::<[f32; 20]>(), "out of memory");
    for n in [5, 127] {
        assert_refused_untouched(
            3,
            |rng, out| granted(0, || rng.choose_distinct(n, out)),
            expected,
        );
    }
    assert_refused_untouched(
        3,
        |rng, out| granted(0, || rng.choose_distinct_weighted(&weights, out)),
        expected,
    );
    assert_refused(granted(0, || gaussfill::Dirichlet::new(&weights)), expected);
    for allocations in 0..2 {
        assert_refused(granted(allocations, || Categorical::new(&weights)), expected);
        assert_refused(granted(allocations, || Multinomial::new(5, &weights)), expected);
    }
}
