//! Parameters that differ from one element to the next.

use gaussfill::{
    Backend, Binomial, Error, Exponential, Gamma, Generator, Normal, Poisson, TruncatedNormal,
    Uniform,
};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::ThreadPoolBuilder;
use testkit::{Column, Family, Number, Type, Values, Verb, assert_refused, in_both_types};

use crate::verbs::{LONG, agreed_samples, start};
use crate::{chance, parameters};

on_every_backend!(
    slices_give_the_bits_of_draws,
    numbers_and_slices_mix,
    add_noise_adds_the_samples,
    sparse_counts_are_those_of_draws
);

in_both_types!(an_exponential_may_have_a_rate_for_each);

/// Several chunks and a ragged end.
const LEN: usize = 2500;

/// A `draw` from `new` of each row, and the generator afterwards.
fn draws(family: &Family, rows: &[Vec<f64>]) -> (Vec<u64>, Generator) {
    let (mut rng, mut values) = (start(), Values::zeros(family.sample_type, rows.len()));
    for (i, row) in rows.iter().enumerate() {
        (family.new)(row).unwrap().write(&mut rng, Verb::Draw, &mut values, i..i + 1);
    }
    (values.bits(), rng)
}

fn take(
    family: &Family,
    columns: &[Column],
    rng: &mut Generator,
    verb: Verb,
    len: usize,
) -> Vec<u64> {
    family.take(&*(family.each)(columns).unwrap(), rng, verb, len).bits()
}

#[track_caller]
fn assert_same(family: &Family, rows: &[Vec<f64>], found: &[u64], expected: &[u64]) {
    for (i, row) in rows.iter().enumerate() {
        assert_eq!(found[i], expected[i], "{family} {row:?}, at element {i}");
    }
}

fn slices_give_the_bits_of_draws(backend: Backend) {
    for family in Family::all() {
        let rows = parameters::mixed(family, LEN, &mut chance());
        let (expected, after) = draws(family, &rows);

        for lengths in [
            &[LEN][..],
            &[0, 1, 2, 4, 5, 8, 9, 13, 17, 24, 25, 48, 49, 63, 64, 65, 255, 256, 257, 511, 513],
        ] {
            let (mut by_columns, mut by_rows) =
                (start().with_backend(backend), start().with_backend(backend));
            let mut at = 0;
            for &len in lengths {
                let (rows, expected) = (&rows[at..at + len], &expected[at..]);
                let verb = if len == 1 { Verb::Draw } else { Verb::Fill };
                let found = take(family, &family.columns(rows), &mut by_columns, verb, len);
                assert_same(family, rows, &found, expected);

                let mut found = Values::zeros(family.sample_type, len);
                (family.fill_each)(&mut by_rows, rows, &mut found);
                assert_same(family, rows, &found.bits(), expected);
                at += len;
            }
            assert!(by_columns == by_rows && (at < LEN || by_rows == after), "{family}");
        }
    }
}

/// Each subset of the parameters is numbers, and the rest are slices.
fn numbers_and_slices_mix(backend: Backend) {
    for family in Family::all() {
        let fixed = &parameters::known(family)[0];
        let mixed = parameters::mixed(family, 600, &mut chance());
        for subset in 1..1 << fixed.len() {
            let numbers = || (0..fixed.len()).filter(|i| subset >> i & 1 == 1);
            let mut rows = mixed.clone();
            rows.iter_mut().for_each(|row| numbers().for_each(|i| row[i] = fixed[i]));
            rows.retain(|row| (family.new)(row).is_ok());
            assert!(rows.len() > 50, "{family}");

            let mut columns = family.columns(&rows);
            numbers().for_each(|i| columns[i] = Column::Number(fixed[i]));
            let found =
                take(family, &columns, &mut start().with_backend(backend), Verb::Fill, rows.len());
            assert_same(family, &rows, &found, &draws(family, &rows).0);
        }
    }
}

/// A sample that is retried must be added once, and its rejected attempts not at all.
fn add_noise_adds_the_samples(backend: Backend) {
    for (family, len) in
        Family::all().iter().flat_map(|family| [3, 19, LEN].map(|len| (family, len)))
    {
        let (t, rows) = (family.sample_type, parameters::mixed(family, len, &mut chance()));
        let columns = family.columns(&rows);
        let signal = Values::new(t, &Vec::from_iter((1..=len).map(|i| i as f64 / 4.0)));
        for sampler in [(family.each)(&columns), (family.new)(&parameters::known(family)[0])] {
            let (sampler, mut found) = (sampler.unwrap(), signal.clone());
            let noise = family.take(&*sampler, &mut start(), Verb::Fill, len).numbers();
            let sums: Vec<f64> =
                signal.numbers().iter().zip(noise).map(|(x, noise)| x + noise).collect();
            sampler.write(&mut start().with_backend(backend), Verb::Add, &mut found, 0..len);
            assert_same(family, &rows, &found.bits(), &Values::new(t, &sums).bits());
        }
    }
}

/// A count that is sure to be 0 is not worked out, where most of its neighbours are too.
fn sparse_counts_are_those_of_draws(backend: Backend) {
    // The share of the elements that have work, at each index.
    let densities: [fn(usize) -> f64; 6] = [
        |_| 0.0,
        |_| 0.002,
        |_| 0.02,
        |i| i as f64 / 9000.0,
        |i| [0.0, 1.0, 0.02][i / 700 % 3],
        |i| f64::from(i % 64 == 0 || i % 64 == 63),
    ];
    let zeros: [(&str, &[&[f64]]); 3] = [
        ("poisson", &[&[0.0], &[-0.0]]),
        ("binomial", &[&[0.0, 0.3], &[0.0, 1.0], &[1000.0, 0.0], &[7.0, -0.0]]),
        ("negative_binomial", &[&[0.0, 0.3], &[5.0, 1.0]]),
    ];
    let chance = &mut chance();
    for (name, zeros) in zeros {
        let family = Family::find(name, Type::U64).unwrap();
        let others = parameters::known(family);
        for (density, len) in densities.iter().flat_map(|d| [13, 65, 600, 9001].map(|len| (d, len)))
        {
            let row = |i| match chance.random::<f64>() < density(i) {
                true => others.choose(chance).unwrap().clone(),
                false => zeros.choose(chance).unwrap().to_vec(),
            };
            let mut rows: Vec<Vec<f64>> = (0..len).map(row).collect();
            let mut columns = family.columns(&rows);
            assert_fills_and_adds(family, backend, &rows, &columns);

            // Again, with one `p` for all.
            if name == "binomial" {
                let p = rows[0][1];
                rows.iter_mut().for_each(|row| row[1] = p);
                columns[1] = Column::Number(p);
                assert_fills_and_adds(family, backend, &rows, &columns);
            }
        }
    }
}

#[track_caller]
fn assert_fills_and_adds(family: &Family, backend: Backend, rows: &[Vec<f64>], columns: &[Column]) {
    let (expected, after) = draws(family, rows);
    for (verb, kept) in [(Verb::Fill, 0), (Verb::Add, 7)] {
        let (mut rng, mut found) =
            (start().with_backend(backend), Values::U64(vec![7; rows.len()]));
        (family.each)(columns).unwrap().write(&mut rng, verb, &mut found, 0..rows.len());
        let expected = Vec::from_iter(expected.iter().map(|count| count + kept));
        assert_same(family, rows, &found.bits(), &expected);
        assert_eq!(rng, after, "{family}");
    }
}

/// The catalogue has only the exponential by its mean.
fn an_exponential_may_have_a_rate_for_each<T: Number>() {
    let kinds = [0.7, 3.0, 1e-30, T::GREATEST, f64::INFINITY].map(T::nearest);
    let rates: Vec<T> = (0..LEN).map(|i| kinds[i % 5]).collect();
    let (found, rng) =
        (agreed_samples(LEN, |part| Exponential::<T>::each(&rates[part]).unwrap()), &mut start());
    for (&rate, found) in rates.iter().zip(found) {
        assert_eq!(found, rng.draw(&Exponential::new(rate).unwrap()), "{rate:?}");
    }
    for bad in [0.0, -1.0, T::LEAST, f64::NAN].map(T::nearest) {
        let cause = format!("is {bad:?}, but must be positive");
        assert_refused(Exponential::<T>::each(bad), &format!("rate {cause}"));
        assert_refused(Exponential::<T>::each(&[kinds[0], bad]), &format!("rate[1] {cause}"));
    }
}

#[test]
fn a_parallel_fill_gives_each_element_its_own_parameters() {
    let (pool, len) = (ThreadPoolBuilder::new().num_threads(3).build().unwrap(), LONG);
    for family in Family::all() {
        let columns = family.columns(&parameters::mixed(family, len, &mut chance()));
        let (mut serial, mut parallel) = (start(), start());
        let found = pool.install(|| take(family, &columns, &mut parallel, Verb::Parallel, len));
        assert!(found == take(family, &columns, &mut serial, Verb::Fill, len), "{family}");
        assert_eq!(parallel, serial, "{family}");
    }
}

#[test]
fn an_error_names_the_first_bad_element() {
    for family in Family::all() {
        let good = parameters::known(family).swap_remove(0);
        for (place, &(parameter, of)) in family.parameters.iter().enumerate() {
            let mut bad = good.clone();
            bad[place] = if of == Type::U64 { u64::MAX as f64 } else { f64::NAN };
            let alone = (family.new)(&bad).err().unwrap().to_string();
            assert!(alone.starts_with(&format!("{parameter} is ")), "{family}: {alone}");
            let numbers: Vec<Column> = bad.iter().copied().map(Column::Number).collect();
            assert_eq!((family.each)(&numbers).err().unwrap().to_string(), alone);

            let places = [0, 1, 15, 16, 63, 64, 200, 298, 299].map(|index| (index, 300));
            for (index, len) in places.into_iter().chain([(0, 1), (7, 8), (8, 9), (64, 65)]) {
                let mut rows = vec![good.clone(); len];
                // A later element is bad too, in every parameter.
                rows[(len - 1).min(index + 1)].fill(f64::NAN);
                rows[index] = bad.clone();
                let message = (family.each)(&family.columns(&rows)).err().unwrap().to_string();
                assert_eq!(
                    message,
                    alone.replacen(" is ", &format!("[{index}] is "), 1),
                    "{family}"
                );
            }
        }
    }
}

#[test]
fn a_bad_number_beside_a_slice_has_no_index() {
    for means in [&[1.0, 2.0][..], &[]] {
        assert_refused(gaussfill::Normal::each(means, -1.0), "std_dev is -1.0, but");
    }
}

#[test]
fn crossed_bounds_and_unequal_slices_are_refused() {
    let crossed = "at index 1, low is 3.0 and high is 2.0, but low must not exceed high";
    assert_refused(Uniform::each(&[1.0, 3.0, 4.0], 2.0), crossed);
    assert_refused(TruncatedNormal::each(0.0, 1.0, 3.0, &[4.0, 2.0]), crossed);
    let unequal = Some(Error::ParameterLengths { first: 2, other: 3 });
    assert_eq!(Gamma::<f64>::each(&[1.0; 2], &[1.0; 3]).err(), unequal);
    assert_eq!(Binomial::each(&[1; 2], &[1.0; 3]).err(), unequal);
}

#[test]
#[should_panic(expected = "the parameters are for 2 elements, but the output has 3")]
fn an_output_of_another_length_panics() {
    Generator::new(1).fill_from(&Normal::each(&[0.0, 1.0], 1.0).unwrap(), &mut [0.0; 3]);
}

#[test]
fn a_sum_of_counts_stops_at_the_greatest() {
    for len in [1, 100] {
        let mut counts = vec![u64::MAX - 5; len];
        Generator::new(1).add_noise(&Poisson::new(1000.0).unwrap(), &mut counts);
        assert_eq!(counts, vec![u64::MAX; len]);
    }
}
