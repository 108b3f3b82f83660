//! Integers and coins.

use std::fmt::Debug;
use std::ops::Bound;

use gaussfill::{Backend, Bernoulli, Error, Generator, Integer, Integers};
use rand::{Rng, RngExt};
use testkit::{Subject, Type, Verb, assert_refused, reference};

use crate::chance;
use crate::verbs::{LONG, agreed_samples, start};

on_every_backend!(a_narrow_span_rejects_its_remainder, a_coin_turns_exactly_at_its_word);

const LEN: usize = 300;

fn words(mut rng: Generator) -> impl Iterator<Item = u64> {
    std::iter::repeat_with(move || rng.next_u64())
}

fn specified(least: i128, greatest: i128) -> Vec<u64> {
    let whole = vec![least, greatest];
    let subject = Subject { whole, ..Subject::new(Type::U64, "integers", &[]) };
    reference::values(reference::key(1), &subject, 0, LEN).bits()
}

fn assert_specified<T: Integer + TryFrom<i128, Error: Debug> + TryInto<i128, Error: Debug>>() {
    let wide = |value: T| -> i128 { value.try_into().unwrap() };
    let all = Integers::<T>::new(..).unwrap();
    let (least, greatest) = (wide(all.least()), wide(all.greatest()));
    assert_eq!(greatest - least + 1, 1 << (8 * size_of::<T>()));
    let three_quarters = least + (greatest - least + 1) / 4 * 3 - 1;
    let ranges =
        [[least, greatest], [least, three_quarters], [least + 1, greatest], [greatest; 2], [1, 6]];
    for [low, high] in ranges {
        let integers = Integers::new(T::try_from(low).unwrap()..=T::try_from(high).unwrap());
        let mut found = [T::default(); LEN];
        Generator::new(1).fill_from(&integers.unwrap(), &mut found);
        assert_eq!(found.map(|value| wide(value) as u64), *specified(low, high), "{low} to {high}");
    }
}

#[test]
fn every_type_gives_the_specified_values_up_to_its_whole_range() {
    macro_rules! in_types {
        ($($type:ty),*) => {$(assert_specified::<$type>();)*};
    }
    in_types!(u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);
}

#[test]
fn every_kind_of_range_means_what_it_does_in_rust() {
    let ends = |integers: Result<Integers<i8>, Error>| integers.map(|i| [i.least(), i.greatest()]);
    assert_eq!(ends(Integers::new(-3..5)), Ok([-3, 4]));
    assert_eq!(ends(Integers::new(..5)), Ok([-128, 4]));
    assert_eq!(ends(Integers::new(..=5)), Ok([-128, 5]));
    assert_eq!(ends(Integers::new(-3..)), Ok([-3, 127]));
    assert_eq!(ends(Integers::new((Bound::Excluded(-3), Bound::Excluded(-1)))), Ok([-2, -2]));
}

/// The greatest span under 2^32 among the denominators of the continued fraction of `word` / 2^64 that
/// rejects it. Any other span would do so once in 2^32 words, at most.
fn rejecting_span(word: u64) -> Option<u64> {
    let ([mut a, mut b], [mut before, mut span]) = ([1_u128 << 64, word.into()], [0, 1]);
    let mut found = None;
    while span < 1 << 32 && b > 0 {
        if word.wrapping_mul(span as u64) < ((1 << 64) % span) as u64 {
            found = Some(span as u64);
        }
        ([a, b], [before, span]) = ([b, a % b], [span, a / b * span + before]);
    }
    found
}

fn a_narrow_span_rejects_its_remainder(backend: Backend) {
    let rng = || Generator::new(1).with_backend(backend);
    let spans: Vec<Option<u64>> = words(rng()).take(LEN).map(rejecting_span).collect();
    assert!(spans.iter().flatten().count() > 10, "too few words are rejected");

    let (highs, mut each) = (Vec::from_iter(spans.iter().map(|span| span.unwrap_or(6))), [0; LEN]);
    rng().fill_from(&Integers::each(0, &highs).unwrap(), &mut each);
    for (i, span) in spans.iter().enumerate().filter_map(|(i, span)| Some((i, (*span)?))) {
        let expected = specified(0, i128::from(span) - 1);
        assert_eq!(each[i], expected[i], "span {span}");
        for verb in [Verb::Fill, Verb::Draw] {
            let mut found = [0; LEN];
            verb.write(&Integers::new(0..span).unwrap(), &mut rng(), &mut found);
            assert_eq!(found, *expected, "span {span}");
        }
    }
}

#[test]
fn each_element_has_its_own_range() {
    let chance = &mut chance();
    // Stretches of narrow ranges alternate with stretches that have every width.
    let range = |i: usize| {
        let last =
            chance.next_u64() >> chance.random_range(if i % 1000 < 600 { 33 } else { 0 }..64);
        let low = chance.random_range(i64::MIN..=i64::MAX.wrapping_sub_unsigned(last));
        (low, low.wrapping_add_unsigned(last))
    };
    let (lows, highs): (Vec<i64>, Vec<i64>) = (0..LONG).map(range).unzip();
    let found = agreed_samples(LONG, |part| {
        Integers::<i64>::each_inclusive(&lows[part.clone()], &highs[part]).unwrap()
    });
    let rng = &mut start();
    for ((low, high), found) in lows.into_iter().zip(highs).zip(found) {
        assert_eq!(found, rng.draw(&Integers::new(low..=high).unwrap()));
    }
}

#[test]
fn a_bound_may_be_one_number_beside_a_slice() {
    let lengths: Vec<u8> = (1..=255).collect();
    let below = agreed_samples(255, |part| Integers::<u8>::each(0, &lengths[part]).unwrap());
    let from =
        agreed_samples(255, |part| Integers::<u8>::each_inclusive(&lengths[part], 255).unwrap());
    let (first, second) = (&mut start(), &mut start());
    for (i, &length) in lengths.iter().enumerate() {
        assert_eq!(below[i], first.draw(&Integers::new(0..length).unwrap()));
        assert_eq!(from[i], second.draw(&Integers::new(length..).unwrap()));
    }
}

#[test]
#[expect(clippy::reversed_empty_ranges, reason = "they are the bad input")]
fn an_empty_range_is_refused() {
    let text = |low, high, must| {
        format!("the range is empty: low is {low} and high is {high}, but low must {must} high")
    };
    assert_refused(Integers::new(3..3), &text(3, 3, "be less than"));
    assert_refused(Integers::new(..0_u64), &text(0, 0, "be less than"));
    assert_refused(Integers::new(-1..=-2), &text(-1, -2, "not exceed"));
    assert_refused(
        Integers::new((Bound::Excluded(255_u8), Bound::Unbounded)),
        "the range is empty",
    );
    assert_refused(Integers::each(3, 3), &text(3, 3, "be less than"));
    let at_1 = |text| format!("at index 1, {text}");
    assert_refused(Integers::each(0, &[5, 0, -1]), &at_1(text(0, 0, "be less than")));
    assert_refused(Integers::each_inclusive(&[4, 5, 6], 4), &at_1(text(5, 4, "not exceed")));
    let unequal = Error::ParameterLengths { first: 2, other: 3 };
    assert_eq!(Integers::<u8>::each(&[0; 2], &[1; 3]).err(), Some(unequal));
}

#[test]
fn a_sum_of_integers_stops_at_the_ends_of_its_type_and_one_of_coins_is_their_or() {
    let (rng, mut sums, mut coins) =
        (&mut Generator::new(1), [100_i8; 100], [false, true].repeat(50));
    rng.add_noise(&Integers::new(28..).unwrap(), &mut sums);
    assert_eq!(sums, [127; 100]);
    rng.add_noise(&Bernoulli::new(0.0).unwrap(), &mut coins);
    assert_eq!(coins, [false, true].repeat(50));
    rng.add_noise(&Bernoulli::new(1.0).unwrap(), &mut coins);
    assert_eq!(coins, [true; 100]);
}

/// Each `p` is one of the three floats nearest to the word over 2^64. Among so many words, some are small
/// enough for p 2^64 to have a fraction.
fn a_coin_turns_exactly_at_its_word(backend: Backend) {
    const LEN: usize = 50_000;
    let rng = || Generator::new(1).with_backend(backend);
    assert!(words(rng()).take(LEN).filter(|word| word >> 52 == 0).count() > 5);
    for nudge in [f64::next_down, |x| x, f64::next_up] {
        let scaled = words(rng()).take(LEN).map(|word| (word, nudge(word as f64)));
        let (p, expected): (Vec<f64>, Vec<bool>) = scaled
            .map(|(word, x)| (x / 2_f64.powi(64), u128::from(word) < x.ceil() as u128))
            .unzip();
        let (mut found, rng) = (vec![false; LEN], &mut rng());
        rng.clone().fill_from(&Bernoulli::each(&p).unwrap(), &mut found);
        assert!(found == expected, "`each` differs");
        for (&p, expected) in p.iter().zip(expected) {
            let (coin, mut filled) = (Bernoulli::new(p).unwrap(), [false; 16]);
            rng.clone().fill_from(&coin, &mut filled);
            assert_eq!([filled[0], rng.draw(&coin)], [expected; 2], "{p}");
        }
    }
}

#[test]
fn each_coin_has_its_own_probability() {
    let kinds = [0.0, -0.0, 5e-324, 0.01, 0.5, 0.9, 1.0_f64.next_down(), 1.0];
    let p: Vec<f64> =
        chance().random_iter().take(LONG).map(|i: u8| kinds[usize::from(i % 8)]).collect();
    let (found, rng) =
        (agreed_samples(LONG, |part| Bernoulli::each(&p[part]).unwrap()), &mut start());
    for (p, found) in p.into_iter().zip(found) {
        assert_eq!(found, rng.draw(&Bernoulli::new(p).unwrap()));
        assert!(if found { p > 1e-9 } else { p < 1.0 - 1e-9 }, "{p} gave {found}");
    }
}

#[test]
fn a_probability_outside_0_to_1_is_refused() {
    for p in [-5e-324, 1.0_f64.next_up(), f64::INFINITY, f64::NAN] {
        let cause = format!("is {p:?}, but must be from 0 to 1");
        assert_refused(Bernoulli::new(p), &format!("p {cause}"));
        assert_refused(Bernoulli::each(p), &format!("p {cause}"));
        assert_refused(Bernoulli::each(&[0.5, p, 2.0]), &format!("p[1] {cause}"));
    }
}
