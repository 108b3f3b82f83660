//! The same checks on every backend.

use gaussfill::{Backend, Generator, MultivariateNormal};
use testkit::{Subject, Verb, check_known_answers as known_answers};

on_every_backend!(
    known_answers,
    every_verb_gives_the_same_bits,
    splits_at_boundaries,
    every_alignment,
    multivariate_rows,
);

/// A register, a row, a tile, a batch, the chunks of the kernels, and a block, in both types.
const BOUNDARIES: [usize; 14] =
    [2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 16_384, 32_768];
const LONG: usize = 2 * 32_768 + 3;

fn scalar() -> Backend {
    "scalar".parse().unwrap()
}

fn every_verb_gives_the_same_bits(backend: Backend) {
    for (subjects, len) in [(Subject::elementwise(), 1100), (Subject::typical(), 20_003)] {
        for subject in subjects {
            let expected = subject.take(&mut subject.generator(1), Verb::Fill, len, 0);
            for verb in [Verb::Fill, Verb::Draw, Verb::FillEach, Verb::Add] {
                let mut rng = subject.generator(1).with_backend(backend);
                assert!(subject.take(&mut rng, verb, len, 0) == expected, "{subject:?} {verb:?}");
            }
        }
    }
}

fn splits_at_boundaries(backend: Backend) {
    for subject in Subject::typical() {
        // The cursor is the same for all, so the long boundaries are left to the sequences themselves.
        let boundaries =
            if subject.parameters.is_empty() { &BOUNDARIES[..] } else { &BOUNDARIES[..10] };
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
    for subject in Subject::typical() {
        let take = |offset| {
            subject.take(&mut subject.generator(3).with_backend(backend), Verb::Fill, 300, offset)
        };
        let expected = take(0);
        assert!((1..16).all(|offset| take(offset) == expected), "{subject:?}");
    }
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
