//! The ends of each distribution's range of parameters.

use gaussfill::{
    Beta, Binomial, ChiSquared, Gamma, Generator, Geometric, NegativeBinomial,
    NoncentralChiSquared, Poisson, StudentT,
};
use testkit::{Family, Number, Subject, Verb, assert_refused, in_both_types, reference};

use crate::parameters;

in_both_types!(floats_past_a_limit_are_refused);

/// The least and the greatest sample that these parameters allow.
fn support(name: &str, parameters: &[f64]) -> [f64; 2] {
    let around = |mean: f64, variance: f64| {
        [-1.0, 1.0].map(|side| mean + side * (10.0 * variance.sqrt() + 3.0))
    };
    match (name, parameters) {
        ("uniform" | "truncated_normal", &[.., low, high]) => [low, high],
        ("normal" | "cauchy" | "student_t" | "laplace" | "gumbel", _) => {
            [f64::NEG_INFINITY, f64::INFINITY]
        }
        ("beta", _) => [0.0, 1.0],
        ("poisson", &[mean]) => around(mean, mean),
        ("binomial", &[trials, p]) => {
            around(trials * p, trials * p * (1.0 - p)).map(|x| x.min(trials))
        }
        ("geometric" | "negative_binomial", _) => [0.0, 4.0001e15],
        _ => [0.0, f64::INFINITY],
    }
}

#[test]
fn samples_are_in_the_support_and_never_nan() {
    for family in Family::all() {
        let rng = &mut Generator::new(1);
        for row in parameters::extreme(family) {
            let [low, high] = support(family.name, &row);
            for x in family.take(&*(family.new)(&row).unwrap(), rng, Verb::Fill, 2000).numbers() {
                assert!(low <= x && x <= high, "{family} {row:?} gave {x}");
            }
        }
    }
}

#[test]
fn samples_are_those_of_the_specification() {
    for family in Family::all() {
        for (seed, parameters) in (0..).zip(parameters::extreme(family)) {
            let subject = Subject::new(family.sample_type, family.name, &parameters);
            let expected = reference::values(reference::key(seed), &subject, 0, 16).bits();
            assert_eq!(
                subject.take(&mut subject.generator(seed), Verb::Fill, 16, 0),
                expected,
                "{subject:?}"
            );
        }
    }
}

#[test]
fn a_gamma_overflows_only_where_its_sample_is_too_large() {
    let [plain, scaled] = [1.0, 2_f64.powi(1023)].map(|scale| {
        let mut samples = [0.0; 1000];
        Generator::new(1).fill_from(&Gamma::new(0.5, scale).unwrap(), &mut samples);
        samples
    });
    assert_eq!(plain.map(|sample| sample * 2_f64.powi(1023)), scaled);
}

fn floats_past_a_limit_are_refused<T: Number>() {
    let least = T::TYPE.round(T::pick(1e-30, 1e-300));
    let [zero, one, infinity] = [0.0, 1.0, f64::INFINITY].map(T::nearest);
    let [least, too_small, negative] = [least, T::TYPE.below(least), -T::LEAST].map(T::nearest);
    assert!(StudentT::new(least).is_ok() && StudentT::new(infinity).is_ok());
    assert!(Beta::new(least, least).is_ok());

    for (bad, text) in [negative, infinity].map(|x| (x, format!("{x:?}, but must be finite and"))) {
        assert_refused(Gamma::new(bad, one), &format!("shape is {text}"));
        assert_refused(Gamma::new(one, bad), &format!("scale is {text}"));
        assert_refused(NoncentralChiSquared::new(one, bad), &format!("noncentrality is {text}"));
    }
    for bad in [zero, infinity] {
        assert_refused(
            ChiSquared::new(bad),
            &format!("df is {bad:?}, but must be finite and positive"),
        );
        assert_refused(NoncentralChiSquared::new(bad, one), &format!("df is {bad:?}"));
    }
    assert_refused(StudentT::new(too_small), &format!("df is {too_small:?}, but must be at least"));
    for bad in [too_small, infinity] {
        assert_refused(
            Beta::new(bad, one),
            &format!("a is {bad:?}, but must be finite and at least"),
        );
        assert_refused(
            Beta::new(one, bad),
            &format!("b is {bad:?}, but must be finite and at least"),
        );
    }
}

#[test]
fn counts_past_a_limit_are_refused() {
    const MOST: u64 = 4_000_000_000_000_000;
    for mean in [-5e-324, 4e15_f64.next_up(), f64::INFINITY] {
        assert_refused(
            Poisson::new(mean),
            &format!("mean is {mean:?}, but must be from 0 to 4e15"),
        );
    }
    for p in [-5e-324, 1.0_f64.next_up()] {
        assert_refused(Binomial::new(1, p), &format!("p is {p:?}, but must be from 0 to 1"));
    }
    for p in [0.0, 2e-14_f64.next_down(), 1.0_f64.next_up()] {
        assert_refused(Geometric::new(p), &format!("p is {p:?}, but must be from 2e-14 to 1"));
    }
    for p in [0.0, -0.5, 1.0_f64.next_up()] {
        assert_refused(NegativeBinomial::new(0.0, p), &format!("p is {p:?}, but must be above 0"));
    }
    for successes in [-5e-324, f64::INFINITY] {
        assert_refused(
            NegativeBinomial::new(successes, 0.5),
            &format!("successes is {successes:?}"),
        );
    }
    for [successes, p] in [[4e15, 0.5], [1.0, 1e-14], [f64::MAX, 0.9], [1e-9, 5e-324]] {
        let cause = "but must be larger, or a count of so many successes might pass 4e15";
        assert_refused(NegativeBinomial::new(successes, p), &format!("p is {p:?}, {cause}"));
    }
    for trials in [MOST + 1, 1 << 63, u64::MAX] {
        assert_refused(Binomial::new(trials, 0.5), "trials is ");
        assert_refused(Binomial::each(&[MOST, trials], 0.5), "trials[1] is ");
    }
}
