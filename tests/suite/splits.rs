//! However the values are asked for, they are those of one long fill.

use gaussfill::{Backend, Generator};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::ThreadPoolBuilder;
use testkit::{Subject, Verb};

use crate::{Chance, chance};

/// Short, or within a few of a multiple of a batch or a block.
fn length(chance: &mut Chance) -> usize {
    let unit = match chance.random_range(0..9) {
        0..4 => return chance.random_range(0..40),
        4..6 => return chance.random_range(0..3000),
        6..8 => 128,
        _ => 16_384,
    };
    unit * chance.random_range(1..4) + chance.random_range(0..5) - 2
}

#[test]
fn any_steps_give_the_values_of_one_fill() {
    let verbs = [Verb::Fill, Verb::Draw, Verb::FillEach, Verb::Add, Verb::Parallel];
    let (chance, backends) = (&mut chance(), Vec::from_iter(Backend::available()));
    for (case, subject) in Subject::elementwise().iter().cycle().take(600).enumerate() {
        let mut rng = subject.generator(chance.random());
        let starts = [0, chance.random(), chance.random_range(u64::MAX - 40_000..=u64::MAX)];
        rng.skip(*starts.choose(chance).unwrap());
        let lengths: Vec<usize> = (0..chance.random_range(1..10)).map(|_| length(chance)).collect();
        let expected = subject.take(&mut rng.clone(), Verb::Fill, lengths.iter().sum(), 0);
        let mut at = 0;
        for len in lengths {
            match (chance.random_range(0..6), subject.family()) {
                (0, Some(family)) => {
                    (family.new)(&subject.parameters).unwrap().skip(&mut rng, len as u64)
                }
                (0 | 1, _) => rng.skip(len as u64),
                _ => {
                    let verb = *verbs.choose(chance).unwrap();
                    let values = subject.take(&mut rng, verb, len, at % 16);
                    assert!(values == expected[at..at + len], "case {case}: {subject:?} at {at}");
                }
            }
            at += len;
            rng = match chance.random_range(0..9) {
                0 => Generator::restore(&rng.checkpoint()).unwrap(),
                1 => rng.clone(),
                2 => rng.with_backend(*backends.choose(chance).unwrap()),
                _ => rng,
            };
        }
    }
}

#[test]
fn skip_samples_moves_as_a_fill_does() {
    for subject in Subject::typical() {
        let Some(family) = subject.family() else { continue };
        for len in [0, 1, 7, 1000] {
            let (mut skipped, mut filled) = (subject.generator(1), subject.generator(1));
            (family.new)(&subject.parameters).unwrap().skip(&mut skipped, len as u64);
            subject.take(&mut filled, Verb::Fill, len, 0);
            assert_eq!(skipped, filled, "{family}");
        }
    }
}

#[test]
fn a_skip_that_wraps_goes_back() {
    for subject in Subject::typical() {
        let mut rng = subject.generator(1);
        let values = subject.take(&mut rng, Verb::Fill, 5000, 0);
        for back in [1, 200, 5000] {
            rng.skip((back as u64).wrapping_neg());
            assert!(
                subject.take(&mut rng, Verb::Fill, back, 0) == values[5000 - back..],
                "{subject:?}"
            );
        }
    }
}

#[test]
fn a_parallel_fill_is_the_serial_one() {
    let pools =
        [1, 2, 3, 7].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap());
    let starts = [0, 1, 32_767, u64::MAX - 100_000];
    for (i, subject) in Subject::typical().into_iter().enumerate() {
        for (j, pool) in pools.iter().enumerate() {
            let mut serial = subject.generator(2);
            serial.skip(starts[(i + j) % starts.len()]);
            // The normals and the words are then at different places in their blocks.
            serial.fill_normal(&mut [0.0_f32; 3]);
            serial.fill_normal(&mut [0.0_f64; 5]);
            // One draw first, so that the fill starts in the middle of a buffer.
            subject.take(&mut serial, Verb::Draw, j % 2, 0);
            let (mut parallel, len) = (serial.clone(), 16 * 32_768 + j * 1001);
            let values = pool.install(|| subject.take(&mut parallel, Verb::Parallel, len, j));
            assert!(values == subject.take(&mut serial, Verb::Fill, len, 0), "{subject:?}");
            assert_eq!(parallel, serial);
            assert_eq!(
                subject.take(&mut parallel, Verb::Draw, 3, 0),
                subject.take(&mut serial, Verb::Draw, 3, 0)
            );
        }
    }
}
