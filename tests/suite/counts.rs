//! A count with a small mean is the quantile of its word's uniform, so the far upper tail is checked
//! against exact probabilities, with no statistics.

use gaussfill::Generator;
use gaussfill::rand_core::Rng;
use testkit::battery::exact::count_probabilities;
use testkit::{Family, Type, Verb, reference};

const CASES: [(&str, &[f64]); 9] = [
    ("poisson", &[1e-17]),
    ("poisson", &[1e-6]),
    ("poisson", &[1.0]),
    ("poisson", &[9.5]),
    ("poisson", &[31.999]),
    ("binomial", &[3.0, 0.001]),
    ("binomial", &[21.0, 0.5]),
    ("binomial", &[63.0, 0.5]),
    ("binomial", &[4e15, 7e-15]),
];

/// `word` must be in the upper half, as a uniform.
#[track_caller]
fn assert_is_quantile(parameters: &[f64], word: u64, count: f64) {
    let probabilities = match *parameters {
        [trials, p] => count_probabilities(trials * p, p),
        _ => count_probabilities(parameters[0], 0.0),
    };
    let from = |k: f64| probabilities[k as usize..].iter().rev().sum::<f64>();
    let beyond = (!word as f64 + 0.5) / 2.0_f64.powi(64);
    assert!(
        from(count) >= beyond * (1.0 - 1e-9) && from(count + 1.0) < beyond * (1.0 + 1e-9),
        "{parameters:?} gave {count} at {beyond:e} from the end"
    );
}

/// The way changes at 2^-20 from the end, and a quarter of these words are past that.
#[test]
fn the_library_gives_exact_quantiles_at_the_highest_of_many_words() {
    let (mut words, mut met) = (Generator::new(1), 0);
    for position in 0..1 << 27 {
        let word = words.next_u64();
        if !word >> (64 - 18) > 0 {
            continue;
        }
        met += usize::from(!word >> (64 - 20) == 0);
        for (name, parameters) in CASES {
            let family = Family::find(name, Type::U64).unwrap();
            for verb in [Verb::Fill, Verb::Draw] {
                let mut rng = Generator::new(1);
                rng.skip(position);
                let counts = family.take(&*(family.new)(parameters).unwrap(), &mut rng, verb, 9);
                assert_is_quantile(parameters, word, counts.numbers()[0]);
                assert_eq!(counts.numbers()[0], reference::count_of_word(name, parameters, word));
            }
        }
    }
    assert!(met > 100, "only {met} words were in the tail");
}

#[test]
fn the_specification_gives_exact_quantiles_up_to_the_last_word() {
    for (name, parameters) in CASES {
        for sixteenths in 0..16 * 63 {
            let word = !((f64::from(sixteenths) / 16.0).exp2() as u64 - 1);
            assert_is_quantile(parameters, word, reference::count_of_word(name, parameters, word));
        }
    }
}
