//! Holds the library to `docs/sequences.md`, by way of a plain implementation of that page.

use astro_float::{BigFloat, Consts, RoundingMode};
use gaussfill::{Generator, Method};
use testkit::{KnownAnswer, Subject, Type, Verb, reference};

/// For a line that ends in `= ?`, the failure shows the answer.
#[test]
fn the_specification_gives_the_known_answers() {
    let dispute = |known: &KnownAnswer| {
        let root = reference::key(known.seed);
        let key = known.substream.map_or(root, |id| reference::substream(root, id));
        known.dispute(&reference::values(key, &known.subject, known.position, known.count).bits())
    };
    let disputed: Vec<String> = KnownAnswer::all().iter().filter_map(dispute).collect();
    assert!(disputed.is_empty(), "the reference gives instead:\n{}\n", disputed.join("\n"));
}

/// The answer is one of those published with the Random123 library.
#[test]
fn its_philox_is_the_published_one() {
    let counter = [0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344];
    assert_eq!(
        reference::philox([0xa409_3822, 0x299f_31d0], counter),
        [0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1]
    );
}

/// Ten million values hold several of each rare path.
#[test]
fn the_library_follows_it_into_the_deep_tails() {
    const LEN: usize = 10_000_000;
    for method in [Method::BoxMuller, Method::InverseCdf] {
        let subject = Subject { method, ..Subject::new(Type::F32, "standard_normal", &[]) };
        let expected = reference::values(reference::key(5), &subject, 0, LEN);
        let values = subject.take(&mut subject.generator(5), Verb::Fill, LEN, 0);
        assert!(values == expected.bits(), "{method:?}");

        let expected = expected.numbers();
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
        known.subject.name == "standard_normal" && known.subject.method == Method::BoxMuller
    };
    for known in
        KnownAnswer::all().into_iter().filter(|known| standard(known) && known.substream.is_none())
    {
        let t = known.subject.sample_type;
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

        for pair in reference::pairs(reference::key(known.seed), t, start) {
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
