//! The subjects whose values are whole numbers, and that are not in the catalogue.

use gaussfill::{Bernoulli, Categorical, Generator, Integers, Multinomial, Sampler};

use crate::Verb;

/// The bits of the next `len` values, from a slice that starts `offset` into its allocation.
///
/// `whole` has those of the `parameters` that are in plain digits, exactly.
pub(crate) fn take(
    (name, parameters, whole): (&str, &[f64], &[i128]),
    rng: &mut Generator,
    verb: Verb,
    len: usize,
    offset: usize,
) -> Vec<u64> {
    let mut values = vec![0; offset + len];
    let out = &mut values[offset..];
    match (name, whole) {
        ("integers", &[least @ ..0, greatest]) => {
            let integers = Integers::new(least as i64..=greatest as i64).unwrap();
            write_bits(&integers, |value| value as u64, rng, verb, out, offset);
        }
        ("integers", &[least, greatest]) => {
            verb.write(&Integers::new(least as u64..=greatest as u64).unwrap(), rng, out);
        }
        ("bernoulli", _) => {
            write_bits(&Bernoulli::new(parameters[0]).unwrap(), u64::from, rng, verb, out, offset);
        }
        ("categorical", _) => {
            let categorical = Categorical::new(parameters).unwrap();
            write_bits(&categorical, |index| index as u64, rng, verb, out, offset);
        }
        ("shuffle", []) => {
            out.iter_mut().zip(0..).for_each(|(item, i)| *item = i);
            rng.shuffle(out);
        }
        ("choose_distinct", &[n]) => rng.choose_distinct(n as u64, out).unwrap(),
        ("choose_distinct_weighted", _) => rng.choose_distinct_weighted(parameters, out).unwrap(),
        ("multinomial", &[trials, ..]) => {
            verb.write_rows(&Multinomial::new(trials as u64, &parameters[1..]).unwrap(), rng, out);
        }
        _ => panic!("unknown subject {name}"),
    }
    values.split_off(offset)
}

/// Samples in the sampler's own type, which a cast would not.
fn write_bits<T: Copy + Default + Send>(
    sampler: &impl Sampler<T>,
    bits: fn(T) -> u64,
    rng: &mut Generator,
    verb: Verb,
    out: &mut [u64],
    offset: usize,
) {
    let mut values = vec![T::default(); offset + out.len()];
    verb.write(sampler, rng, &mut values[offset..]);
    out.iter_mut().zip(&values[offset..]).for_each(|(out, &value)| *out = bits(value));
}
