//! The same checks on every backend. One that this machine lacks is listed as ignored.

mod common;

use common::{Subject, Verb, check_known_answers};
use gaussfill::{
    Backend, Error, Float, Generator, MultivariateNormal, Sampler, TruncatedNormal, Weibull,
};
use libtest_mimic::{Arguments, Trial};

/// A register, a row, a tile, a batch, the chunks of the kernels, and a block, in both types.
const BOUNDARIES: [usize; 13] = [2, 4, 8, 16, 32, 64, 128, 256, 1024, 2048, 4096, 16_384, 32_768];
const LONG: usize = 2 * 32_768 + 3;

fn main() {
    let checks: [(_, fn(Backend)); 6] = [
        ("known_answers", check_known_answers),
        ("every_verb_gives_the_scalar_bits", every_verb_gives_the_scalar_bits),
        ("splits_at_boundaries", splits_at_boundaries),
        ("every_alignment", every_alignment),
        ("a_distribution_for_each", a_distribution_for_each),
        ("multivariate_rows", multivariate_rows),
    ];
    let mut trials = Vec::new();
    for name in ["avx512", "avx2", "sse4.2", "sse2", "neon", "simd128", "scalar"] {
        for (check_name, check) in checks {
            let trial = Trial::test(format!("{name}::{check_name}"), move || {
                check(name.parse()?);
                Ok(())
            });
            trials.push(trial.with_ignored_flag(
                Backend::available().all(|backend| backend.to_string() != name),
            ));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn scalar() -> Backend {
    "scalar".parse().unwrap()
}

fn every_verb_gives_the_scalar_bits(backend: Backend) {
    for subject in Subject::elementwise() {
        let take = |backend, verb| {
            subject.take(&mut subject.generator(1).with_backend(backend), verb, 20_003, 0)
        };
        let expected = take(scalar(), Verb::Fill);
        for verb in [Verb::Fill, Verb::Draw, Verb::Each, Verb::Add] {
            assert!(take(backend, verb) == expected, "{subject:?} {verb:?}");
        }
    }
}

fn splits_at_boundaries(backend: Backend) {
    // The cursor is the same for all, so the long boundaries are left to the sequences themselves.
    for subject in Subject::elementwise() {
        let boundaries =
            if subject.parameters.is_empty() { &BOUNDARIES[..] } else { &BOUNDARIES[..9] };
        let expected = subject.take(&mut subject.generator(2), Verb::Fill, LONG, 0);
        for len in boundaries.iter().flat_map(|boundary| boundary - 1..=boundary + 1) {
            let mut rng = subject.generator(2).with_backend(backend);
            let parts = [(Verb::Fill, len), (Verb::Fill, 0), (Verb::Draw, 1), (Verb::Fill, len)];
            let values = parts.map(|(verb, len)| subject.take(&mut rng, verb, len, 0)).concat();
            assert!(values == expected[..values.len()], "{subject:?} split at {len}");
        }
    }
}

fn every_alignment(backend: Backend) {
    for subject in Subject::elementwise() {
        let take = |offset| {
            subject.take(&mut subject.generator(3).with_backend(backend), Verb::Fill, 300, offset)
        };
        let expected = take(0);
        assert!((1..16).all(|offset| take(offset) == expected), "{subject:?}");
    }
}

fn a_distribution_for_each(backend: Backend) {
    fn check<T: Float, D: Sampler<T>>(backend: Backend, new: impl Fn(u8) -> Result<D, Error>) {
        let distributions: Vec<D> = (1..=255).map(|i| new(i).unwrap()).collect();
        let (mut values, mut rng) = ([T::default(); 255], Generator::new(5));
        Generator::new(5).with_backend(backend).fill_each(&distributions, &mut values);
        assert!(distributions.iter().map(|distribution| rng.draw(distribution)).eq(values));
    }
    check(backend, |i| Weibull::new(f32::from(i), 1.0 / f32::from(i)));
    check(backend, |i| Weibull::new(f64::from(i % 7), f64::from(i) / 100.0));
    check(backend, |i| TruncatedNormal::new(f32::from(i) - 20.0, 1.0, f32::MIN, 0.0));
}

fn multivariate_rows(backend: Backend) {
    macro_rules! check {
        ($float:ty) => {
            for d in [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 33, 50] {
                let covariance: Vec<$float> = (0..d * d)
                    .map(|i: usize| 1.0 / (1 + (i / d).abs_diff(i % d)) as $float)
                    .collect();
                let normal = MultivariateNormal::new(&covariance[..d], &covariance).unwrap();
                let (mut at_once, mut by_rows) = (vec![0.0; 101 * d], vec![0.0; 101 * d]);
                Generator::new(4).with_backend(backend).fill_rows(&normal, &mut at_once);
                let mut rng = Generator::new(4).with_backend(scalar());
                by_rows.chunks_mut(d).for_each(|row| rng.fill_rows(&normal, row));
                assert!(at_once == by_rows, "dimension {d}");
            }
        };
    }
    check!(f32);
    check!(f64);
}
