//! Takes the values of a sampler whose parameters differ by element, or whose samples are rows, in every way
//! that there is, and checks that all agree.

use std::ops::Range;

use gaussfill::{Backend, Generator, RowSampler, Sampler};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::ThreadPoolBuilder;
use testkit::Verb;

use crate::chance;

/// Enough values for three threads to share.
pub const LONG: usize = 9 * 32_768 + 6;

/// Only so many samples are taken in parts.
const SPLIT: usize = 3000;

/// Inside a batch, shortly before the positions wrap, and with the normals and the words at different places.
pub fn start() -> Generator {
    let mut rng = Generator::new(7);
    rng.skip(u64::MAX - 1000);
    rng.fill_normal(&mut [0.0_f32; 3]);
    rng.fill_normal(&mut [0.0_f64; 5]);
    rng
}

/// The `len` samples from [`start`], where `of` makes the sampler for any range of them.
#[track_caller]
pub fn agreed_samples<T: Copy + Default + PartialEq + Send, D: Sampler<T>>(
    len: usize,
    of: impl Fn(Range<usize>) -> D + Sync,
) -> Vec<T> {
    agreed(len, 1, &|rng, verb, part, out| match verb {
        Some(verb) => verb.write(&of(part), rng, out),
        None => rng.skip_samples(&of(part), out.len() as u64),
    })
}

/// The same for `count` rows.
#[track_caller]
pub fn agreed_rows<T: Copy + Default + PartialEq + Send, D: RowSampler<T> + Sync>(
    [count, row_len]: [usize; 2],
    of: impl Fn(Range<usize>) -> D + Sync,
) -> Vec<T> {
    agreed(count, row_len, &|rng, verb, part, out| match verb {
        Some(verb) => verb.write_rows(&of(part), rng, out),
        None => rng.skip_rows(&of(part.clone()), part.len() as u64),
    })
}

/// Writes a range of the samples by a verb, or skips them.
type Step<'a, T> = dyn Fn(&mut Generator, Option<Verb>, Range<usize>, &mut [T]) + Sync + 'a;

#[track_caller]
fn agreed<T: Copy + Default + PartialEq + Send>(
    count: usize,
    width: usize,
    step: &Step<T>,
) -> Vec<T> {
    let take = |rng: &mut Generator, verb, part: Range<usize>| {
        let mut values = vec![T::default(); part.len() * width];
        step(rng, verb, part, &mut values);
        values
    };
    let [mut serial, mut parallel, mut skipped] = [start(), start(), start()];
    let expected = take(&mut serial, Some(Verb::Fill), 0..count);
    let pool = ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let found = pool.install(|| take(&mut parallel, Some(Verb::Parallel), 0..count));
    assert!(found == expected, "a parallel fill differs");
    take(&mut skipped, None, 0..count);
    assert_eq!([&parallel, &skipped], [&serial; 2]);

    let (chance, end) = (&mut chance(), count.min(SPLIT));
    let verbs = [Verb::Fill, Verb::Add, Verb::Parallel, Verb::Draw, Verb::FillEach];
    for backend in Backend::available() {
        let (mut rng, mut at) = (start().with_backend(backend), 0);
        while at < end {
            let longest = *[1, 1, 1, 14, 14, 140, 700].choose(chance).unwrap();
            let part = at..end.min(at + chance.random_range(0..=longest));
            // A draw takes the parameters of just one element.
            let verbs = if part.len() == 1 { &verbs[..] } else { &verbs[..3] };
            let verb = verbs.choose(chance).copied().filter(|_| chance.random_ratio(9, 10));
            let found = take(&mut rng, verb, part.clone());
            let same = verb.is_none() || found == expected[at * width..part.end * width];
            assert!(same, "{verb:?} differs at {part:?} on {backend}");
            at = part.end;
            if chance.random_ratio(1, 10) {
                rng = Generator::restore(&rng.checkpoint()).unwrap().with_backend(backend);
            }
        }
    }
    expected
}
