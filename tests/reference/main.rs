//! Holds the library to `docs/sequences.md`, by way of a plain implementation of that page.

mod arithmetic;
#[path = "../common/mod.rs"]
mod common;
mod specification;
mod truncated;

use arithmetic::Type;
use astro_float::{BigFloat, Consts, RoundingMode};
use common::{KnownAnswer, Subject, Verb};
use gaussfill::{Generator, Method};

fn to_bits(subject: &Subject, value: f64) -> u64 {
    if subject.single { (value as f32).to_bits().into() } else { value.to_bits() }
}

#[test]
fn the_specification_gives_the_known_answers() {
    for known in KnownAnswer::all() {
        let (subject, root) = (&known.subject, specification::key(known.seed));
        let key = known.substream.map_or(root, |id| specification::substream(root, id));
        let bits = if subject.name == "words" {
            specification::words(key, known.position, known.count)
        } else {
            let samples = specification::samples(key, subject, known.position, known.count);
            samples.into_iter().map(|sample| to_bits(subject, sample)).collect()
        };
        assert_eq!(known.dispute(&bits), None);
    }
}

/// Ten million values hold several of each rare path.
#[test]
fn the_library_follows_it_into_the_deep_tails() {
    const LEN: usize = 10_000_000;
    for method in [Method::BoxMuller, Method::InverseCdf] {
        let subject =
            Subject { method, single: true, name: "standard-normal".into(), parameters: vec![] };
        let expected = specification::samples(specification::key(5), &subject, 0, LEN);
        let values = subject.take(&mut subject.generator(5), Verb::Fill, LEN, 0);
        assert!(
            expected.iter().zip(values).all(|(&z, bits)| to_bits(&subject, z) == bits),
            "{method:?}"
        );

        let deep = |i: usize| match method {
            Method::BoxMuller => i % 32 < 16 && expected[i].hypot(expected[i + 16]) > 5.14,
            _ => expected[i].abs() > 4.77,
        };
        assert!((0..LEN).filter(|&i| deep(i)).count() >= 3, "{method:?} met too few deep values");
    }
}

/// The exact transform, in 128 bits, of the uniforms that the specification builds from the words.
#[test]
fn box_muller_is_within_five_ulp_of_the_exact_transform() {
    let (precision, mode, constants) = (128, RoundingMode::ToEven, &mut Consts::new().unwrap());
    let big = |x: f64| BigFloat::from_f64(x, precision);
    let standard = |known: &KnownAnswer| {
        known.subject.name == "standard-normal" && known.subject.method == Method::BoxMuller
    };
    for known in
        KnownAnswer::all().into_iter().filter(|known| standard(known) && known.substream.is_none())
    {
        let t = if known.subject.single { Type::F32 } else { Type::F64 };
        let start = known.position - known.position % t.batch() as u64;
        let mut rng = Generator::new(known.seed);
        rng.skip(start);
        let bits = known.subject.take(&mut rng, Verb::Fill, t.batch(), 0);
        let value = |i: usize| {
            if t == Type::F32 {
                f32::from_bits(bits[i] as u32).into()
            } else {
                f64::from_bits(bits[i])
            }
        };

        for pair in specification::pairs(specification::key(known.seed), t, start) {
            let u = big(pair.v.abs()).div(&big(t.sqrt_2()), precision, mode);
            let radius = u
                .ln(precision, mode, constants)
                .mul(&big(-2.0), precision, mode)
                .sqrt(precision, mode);
            let [whole, rest] = pair.quarter_turns().map(|quarters| big(quarters / 2.0));
            let angle = constants.pi(precision, mode).mul(
                &whole.add(&rest, precision, mode),
                precision,
                mode,
            );
            let exact =
                [angle.cos(precision, mode, constants), angle.sin(precision, mode, constants)];
            for (z, unit) in [value(pair.index), value(pair.index + t.row())].into_iter().zip(exact)
            {
                let error = unit.mul(&radius, precision, mode).sub(&big(z), precision, mode).abs();
                assert!(error <= big(5.0 * t.ulp(z)), "{z} is off by {error}");
            }
        }
    }
}
