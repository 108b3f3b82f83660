//! Seeds, substreams, methods, backends, and `rand`'s traits.

use std::collections::HashSet;

use gaussfill::{Backend, Error, Exponential, Generator, Method, Positions, Uniform};
use rand::{Rng, RngExt, SeedableRng};
use rand_distr::Gamma;

#[test]
fn related_generators_share_no_words() {
    let root = Generator::new(0);
    let mut family = vec![
        root.clone(),
        root.clone().fork(),
        Generator::new(1),
        Generator::from_os().unwrap(),
        Generator::from_os().unwrap(),
    ];
    for id in [0, 1, 2, 3, 4, 1 << 32, u64::MAX] {
        family.extend([
            root.substream(id),
            root.substream(1).substream(id),
            root.substream(id).fork(),
        ]);
    }
    let words: HashSet<u64> =
        family.iter().flat_map(|rng| rng.clone().random_iter().take(1000)).collect();
    assert_eq!(words.len(), 1000 * family.len());
}

#[test]
fn a_substream_ignores_its_parents_position() {
    let mut rng = Generator::new(1);
    let before = rng.substream(7);
    rng.skip(12_345);
    rng.normal();
    assert_eq!(rng.substream(7), before);
}

#[test]
fn children_keep_the_method_and_the_backend() {
    let scalar = "scalar".parse().unwrap();
    let mut rng = Generator::new(1).with_method(Method::Polar).with_backend(scalar);
    let children = [rng.substream(1), rng.fork(), rng.try_fork().unwrap()];
    assert!(
        children.iter().all(|child| child.method() == Method::Polar && child.backend() == scalar)
    );
    assert_ne!(children[1], children[2]);
}

#[test]
fn a_new_method_starts_at_the_same_position() {
    let (mut switched, mut polar) =
        (Generator::new(1), Generator::new(1).with_method(Method::Polar));
    assert_ne!(switched.normal(), polar.normal());
    assert_eq!(switched.with_method(Method::Polar).normal(), polar.normal());
}

#[test]
fn one_sequence_does_not_move_another() {
    let (mut plain, mut busy, unit) =
        (Generator::new(1), Generator::new(1), Uniform::new(0.0, 1.0).unwrap());
    for _ in 0..1000 {
        let _: (f64, f32, u32) = (busy.draw(&unit), busy.normal_f32(), busy.next_u32());
        assert_eq!(busy.normal(), plain.normal());
    }
}

#[test]
fn single_draws_of_both_types_share_the_words() {
    let (single, double) = (Exponential::new(1.0_f32).unwrap(), Exponential::new(1.0_f64).unwrap());
    let (mut singles, mut doubles) = ([0.0; 1000], [0.0; 1000]);
    Generator::new(1).fill_from(&single, &mut singles);
    Generator::new(1).fill_from(&double, &mut doubles);

    // A stride of a whole batch comes back to the same place in the buffer, with other words in it.
    for stride in [1, 128] {
        let mut rng = Generator::new(1);
        for i in (0..1000).step_by(stride) {
            if i % 3 == 0 {
                assert_eq!(rng.draw(&single), singles[i]);
            } else {
                assert_eq!(rng.draw(&double), doubles[i]);
            }
            rng.skip(stride as u64 - 1);
        }
    }
}

#[test]
fn rand_takes_whole_words() {
    let words: Vec<u64> = Generator::new(1).random_iter().take(4).collect();
    let (mut rng, mut bytes) = (Generator::seed_from_u64(1), [0; 11]);
    assert_eq!(u64::from(rng.next_u32()), words[0] >> 32);
    rng.fill_bytes(&mut bytes);
    assert_eq!(bytes, [words[1].to_le_bytes(), words[2].to_le_bytes()].concat()[..11]);
    assert_eq!(rng.next_u64(), words[3]);
}

#[test]
fn rand_distr_runs_on_a_generator() {
    let samples = Generator::new(1).sample_iter(Gamma::new(3.0, 2.0).unwrap());
    let mean = samples.take(100_000).sum::<f64>() / 1e5;
    assert!((mean - 6.0).abs() < 5.0 * (12.0_f64 / 1e5).sqrt(), "{mean}");
}

#[test]
fn backends_go_by_their_names() {
    assert_eq!(Backend::available().next(), Some(Backend::detect()));
    assert!(Backend::available().all(|backend| backend.to_string().parse() == Ok(backend)));
    assert_eq!("simd128".parse::<Backend>(), Err(Error::UnavailableBackend { name: "simd128" }));
    assert!("mmx".parse::<Backend>().unwrap_err().to_string().contains("avx512"));
}

#[test]
fn methods_go_by_their_names() {
    assert_eq!(
        testkit::METHODS.map(|method| method.to_string()),
        ["box-muller", "polar", "inverse-cdf"]
    );
    assert!(testkit::METHODS.iter().all(|&method| method.to_string().parse() == Ok(method)));
    assert_eq!("Inverse-CDF".parse(), Ok(Method::InverseCdf));
    assert_eq!(format!("{:>7}", Method::Polar), "  polar");
    assert!("ziggurat".parse::<Method>().unwrap_err().to_string().contains("box-muller"));
}

#[test]
fn a_generator_is_its_key_its_method_and_its_positions() {
    assert_eq!(Generator::new(0x0102).key(), testkit::reference::key(0x0102));
    let mut rng = Generator::new(1).with_method(Method::Polar).substream(2);
    assert_eq!(rng.key(), testkit::reference::substream(testkit::reference::key(1), 2));
    rng.skip(u64::MAX);
    rng.fill_normal(&mut [0.0_f32; 3]);
    rng.fill_normal(&mut [0.0_f64; 500]);
    assert_eq!(rng.positions(), Positions { normals_f32: 2, normals_f64: 499, words: u64::MAX });

    let next = |mut rng: Generator| (rng.normal_f32(), rng.normal(), rng.next_u64());
    let rebuilt =
        Generator::from_seed(rng.key()).with_positions(rng.positions()).with_method(rng.method());
    assert_eq!(rebuilt, rng);
    assert_eq!(next(rebuilt), next(rng.clone()));
    assert_eq!(
        next(rng.clone().with_positions(Positions::default())),
        next(Generator::new(1).with_method(Method::Polar).substream(2))
    );
    for backend in Backend::available() {
        let moved = rng.clone().with_backend(backend).with_positions(Positions::default());
        assert_eq!(moved.backend(), backend);
    }
}

#[test]
fn a_generator_is_small_and_can_cross_threads() {
    fn size_if_shareable<T: Clone + Send + Sync + std::fmt::Debug>() -> usize {
        size_of::<T>()
    }
    let size = size_if_shareable::<Generator>();
    assert!(size <= 7 * 1024, "it has {size} bytes");
}
