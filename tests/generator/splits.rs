//! However the values are asked for, they are those of one long fill.

use gaussfill::{Backend, Generator};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rayon::ThreadPoolBuilder;

use crate::common::{Subject, Verb};

#[derive(Clone, Debug)]
enum Step {
    Take(Verb, usize),
    Skip(usize),
    Restore,
    Clone,
    Switch(Backend),
}

/// Short, or within a few of a multiple of a batch or a block.
fn length() -> impl Strategy<Value = usize> {
    let near =
        |unit: usize| (1..4_usize, 0..5_usize).prop_map(move |(units, off)| units * unit + off - 2);
    prop_oneof![4 => 0..40_usize, 2 => 0..3000_usize, 2 => near(128), 1 => near(16_384)]
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (select(&[Verb::Fill, Verb::Draw, Verb::Each, Verb::Add, Verb::Parallel]), length()).prop_map(|(verb, len)| Step::Take(verb, len)),
        3 => length().prop_map(Step::Skip),
        1 => Just(Step::Restore),
        1 => Just(Step::Clone),
        1 => select(Backend::available().collect::<Vec<_>>()).prop_map(Step::Switch),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 600, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_steps_give_the_values_of_one_fill(
        subject in select(Subject::elementwise()),
        seed: u64,
        start in prop_oneof![Just(0), any::<u64>(), u64::MAX - 40_000..],
        steps in prop::collection::vec(step(), 1..12),
    ) {
        let mut rng = subject.generator(seed);
        rng.skip(start);
        let total = steps.iter().map(|step| if let Step::Take(_, len) | Step::Skip(len) = step { *len } else { 0 }).sum();
        let expected = subject.take(&mut rng.clone(), Verb::Fill, total, 0);
        let mut at = 0;
        for step in steps {
            match step {
                Step::Take(verb, len) => {
                    prop_assert!(subject.take(&mut rng, verb, len, at % 16) == expected[at..at + len], "at {at}");
                    at += len;
                }
                Step::Skip(len) => {
                    rng.skip(len as u64);
                    at += len;
                }
                Step::Restore => rng = Generator::restore(&rng.checkpoint()).unwrap(),
                Step::Clone => rng = rng.clone(),
                Step::Switch(backend) => rng = rng.with_backend(backend),
            }
        }
    }
}

#[test]
fn a_skip_that_wraps_goes_back() {
    for subject in Subject::elementwise() {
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
    for (i, subject) in Subject::elementwise().into_iter().enumerate() {
        for (j, pool) in pools.iter().enumerate() {
            let mut serial = subject.generator(2);
            serial.skip(starts[(i + j) % starts.len()]);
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
