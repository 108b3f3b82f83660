//! Counts, coins and indices as other types.

use gaussfill::{
    Bernoulli, Binomial, Categorical, Error, Generator, Geometric, Integers, Multinomial,
    NegativeBinomial, Poisson,
};
use testkit::assert_refused;
use testkit::battery::exact::count_probabilities;

use crate::verbs::{LONG, agreed_rows, agreed_samples, start};

/// Checks that every verb gives the samples of a fill as `$type`. `$sampler` is for the elements `$part`.
macro_rules! assert_casts {
    ($type:ty, |$part:pat_param| $sampler:expr) => {{
        let (of, mut plain) =
            (|$part: std::ops::Range<usize>| $sampler.unwrap(), vec![Default::default(); LONG]);
        start().fill_from(&of(0..LONG), &mut plain);
        let found = agreed_samples(LONG, |part| of(part).cast::<$type>().unwrap());
        let same =
            found.into_iter().zip(plain).all(|(found, plain)| found as i128 == plain as i128);
        assert!(same, stringify!($sampler));
    }};
}

#[test]
fn a_cast_changes_no_value() {
    let whole: Vec<u64> = (0..LONG as u64).map(|i| i * i % 251).collect();
    let p: Vec<f64> = whole.iter().map(|&n| (n + 5) as f64 / 255.0).collect();
    let pairs: Vec<[f64; 2]> = p.iter().map(|&p| [p, 1.0 - p]).collect();
    assert_casts!(u16, |_| Poisson::new(300.0));
    assert_casts!(f64, |_| Geometric::new(1e-12));
    assert_casts!(u8, |part| Binomial::each(&whole[part.clone()], &p[part]));
    assert_casts!(i32, |part| NegativeBinomial::each(7.5, &p[part]));
    assert_casts!(f32, |_| Bernoulli::new(0.9));
    assert_casts!(u8, |part| Bernoulli::each(&p[part]));
    assert_casts!(f32, |_| Integers::<i64>::new(-1 << 24..=1 << 24));
    assert_casts!(u64, |_| Integers::<u64>::new(..));
    assert_casts!(u8, |part| Integers::<u64>::each_inclusive(&whole[part], 255));
    assert_casts!(i16, |_| Categorical::new(&p[..300]));
    assert_casts!(i32, |part| Categorical::each(pairs[part].as_flattened(), 2));
}

#[test]
fn a_cast_changes_no_row() {
    let (multinomial, mut plain) = (Multinomial::new(255, &[50.0, 3.0, 2.0]).unwrap(), [0; 9000]);
    start().fill_rows(&multinomial, &mut plain);
    let bytes = agreed_rows([3000, 3], |_| multinomial.clone().cast::<u8>().unwrap());
    assert!(bytes.into_iter().map(u64::from).eq(plain));
}

#[track_caller]
fn assert_unfit(result: Result<impl std::fmt::Debug, Error>, value: i128, name: &str) {
    assert_refused(
        result,
        &format!("a sample might reach {value}, and so not fit the type {name}"),
    );
}

#[test]
fn a_cast_is_refused_just_past_the_end_of_its_type() -> Result<(), Error> {
    Binomial::new(255, 0.5)?.cast::<u8>()?;
    assert_unfit(Binomial::new(256, 0.5)?.cast::<u8>(), 256, "u8");
    assert_unfit(Binomial::each(&[1, 128, 1], 0.5)?.cast::<i8>(), 128, "i8");
    Binomial::new(1 << 24, 0.5)?.cast::<f32>()?;
    assert_unfit(Binomial::new((1 << 24) + 1, 0.5)?.cast::<f32>(), (1 << 24) + 1, "f32");

    Integers::<i64>::new(-1 << 53..=1 << 53)?.cast::<f64>()?;
    assert_unfit(Integers::<i64>::new((-1 << 53) - 1..0)?.cast::<f64>(), (-1 << 53) - 1, "f64");
    assert_unfit(Integers::new(-1..5)?.cast::<u64>(), -1, "u64");
    assert_unfit(Integers::<u64>::new(..)?.cast::<i64>(), u64::MAX.into(), "i64");
    Integers::each(0, &[3, 256])?.cast::<u8>()?;
    assert_unfit(Integers::each_inclusive(0, &[3, 256])?.cast::<u8>(), 256, "u8");
    assert_unfit(Integers::each(&[0, -129], 5)?.cast::<i8>(), -129, "i8");

    Categorical::new(&[1.0; 256])?.cast::<u8>()?;
    assert_unfit(Categorical::new(&[1.0; 257])?.cast::<u8>(), 256, "u8");
    assert_unfit(Categorical::each(&[1.0; 258], 129)?.cast::<i8>(), 128, "i8");
    assert_unfit(Multinomial::each(&[5, 256, 5], &[1.0; 2], 2)?.cast::<u8>(), 256, "u8");

    let unbounded = "a sample might reach ";
    assert_refused(Poisson::each(&[1.0, 250.0, 1.0])?.cast::<u8>(), unbounded);
    assert_refused(Geometric::each(&[0.5, 1e-9])?.cast::<i32>(), unbounded);
    assert_refused(NegativeBinomial::new(1e-3, 1e-9)?.cast::<i32>(), unbounded);
    Ok(())
}

/// The laws have `p` as [`count_probabilities`] takes it.
#[test]
fn a_count_that_is_accepted_overflows_with_a_chance_under_1e_30() {
    let mut accepted = 0;
    for mean in (0..400).map(|i| 1.03_f64.powi(i)) {
        let mut check = |fits: [bool; 2], p: f64| {
            for (_, end) in fits.into_iter().zip([256, 65_536]).filter(|&(fits, _)| fits) {
                let beyond: f64 = count_probabilities(mean, p).iter().skip(end).sum();
                assert!(beyond < 1e-30, "mean {mean} and p {p} pass {end} with chance {beyond:e}");
                accepted += 1;
            }
        };
        let poisson = Poisson::new(mean).unwrap();
        check([poisson.cast::<u8>().is_ok(), poisson.cast::<u16>().is_ok()], 0.0);
        for successes in [0.1, 5.0, 1000.0] {
            let count = NegativeBinomial::new(successes, successes / (successes + mean)).unwrap();
            check([count.cast::<u8>().is_ok(), count.cast::<u16>().is_ok()], -mean / successes);
        }
    }
    assert!(accepted > 1000, "only {accepted} casts were accepted");
}

#[test]
#[should_panic(expected = "the parameters are for 2 elements, but the output has 3")]
fn a_cast_keeps_the_number_of_elements() {
    Generator::new(1)
        .fill_from(&Poisson::each(&[1.0, 2.0]).unwrap().cast().unwrap(), &mut [0_u8; 3]);
}
