//! The statistical battery at its quick size: the library must pass, and wrong generators must not.
//!
//! Every seed is fixed. A failure is to be investigated, never reseeded.

use std::array;
use std::f64::consts::TAU;

use rand::{RngExt, SeedableRng};
use rand_distr::{OpenClosed01, StandardNormal};
use rand_xoshiro::Xoshiro256PlusPlus as Peer;
use rayon::prelude::*;
use testkit::battery::law::Law;
use testkit::battery::report::{ALARM, Report};
use testkit::battery::{Subject, subjects};

const SIZE: u64 = 1 << 22;

/// The most that the chance may be of a perfect generator failing.
const FALSE_ALARM_RATE: f64 = 2e-4;

#[test]
fn every_method_and_distribution_passes() {
    let reports: Vec<_> = subjects::all().into_par_iter().map(|s| s.examine(SIZE)).collect();
    for report in &reports {
        println!("{report}");
    }
    assert!(reports.iter().all(Report::passed), "see the lines that start with FAIL");

    let p_values: usize = reports.iter().map(|report| report.findings.len()).sum();
    assert!(p_values as f64 * ALARM <= FALSE_ALARM_RATE, "{p_values} p-values are too many");
}

#[test]
fn the_battery_covers_the_catalogue() {
    let plain = |name: &str| name.to_lowercase().replace('_', "");
    let names: Vec<String> = subjects::all().iter().map(|subject| plain(&subject.name)).collect();
    for family in testkit::Family::all() {
        let is_of_family = |name: &String| {
            let mut words = name.split([' ', '(']);
            words.next() == Some(&family.sample_type.to_string())
                && words.any(|word| word == plain(family.name))
        };
        assert!(names.iter().any(is_of_family), "the battery has no subject for {family}");
    }
}

#[test]
fn subjects_with_a_planted_fault_are_rejected() {
    let reports: Vec<_> =
        subjects::plantable(true).into_par_iter().map(|s| s.examine(SIZE)).collect();
    for report in &reports {
        println!("{report}");
    }
    assert!(!reports.iter().any(Report::passed), "see the lines that start with pass");
}

/// The generators below are these two with one fault each, so it is the fault that is rejected.
#[test]
fn sound_generators_of_other_makes_pass() {
    for subject in [repeating(ziggurat_tile), repeating(|rng| pair(uniform(rng), uniform(rng)))] {
        let report = subject.examine(SIZE);
        assert!(report.passed(), "{report}");
    }
}

#[test]
fn rejects_one_uniform_for_both_radius_and_angle() {
    let subject = repeating(|rng| {
        let u = uniform(rng);
        pair(u, u)
    });
    assert_rejected(subject, &["chi-square", "Kolmogorov-Smirnov", "pairs", "angles"]);
}

#[test]
fn rejects_the_sum_of_twelve_uniforms() {
    let subject = repeating(|rng| [(0..12).map(|_| uniform(rng)).sum::<f64>() - 6.0]);
    assert_rejected(subject, &["moments", "chi-square", "Kolmogorov-Smirnov", "tails"]);
}

#[test]
fn rejects_two_lanes_that_repeat_each_other() {
    let subject = repeating(|rng| {
        let mut tile = ziggurat_tile(rng);
        tile[11] = tile[2];
        tile
    });
    assert_rejected(subject, &["lanes", "lags"]);
}

#[test]
fn rejects_a_variance_off_by_one_percent() {
    for variance in [0.99_f64, 1.01] {
        assert_rejected(repeating(move |rng| [ziggurat(rng) * variance.sqrt()]), &["moments"]);
    }
}

/// Only the squares are correlated.
#[test]
fn rejects_a_block_that_repeats_the_last_with_new_signs() {
    let mut rng = Peer::seed_from_u64(1);
    let subject = Subject::normals("echo", 1, move |out| {
        let block: Vec<_> = (0..32_768).map(|_| ziggurat(&mut rng)).collect();
        out.extend(&block);
        out.extend(block.iter().map(|z| z.copysign(ziggurat(&mut rng))));
    });
    assert_rejected(subject, &["lags"]);
}

#[test]
fn rejects_angles_that_are_coarse_at_a_large_radius() {
    let subject = repeating(|rng| {
        let (u, turns) = (uniform(rng), uniform(rng));
        pair(u, if u < 1e-3 { (turns * 16.0).round() / 16.0 } else { turns })
    });
    assert_rejected(subject, &["angles"]);
}

#[test]
fn rejects_tails_cut_at_four_deviations() {
    assert_rejected(repeating(|rng| [ziggurat(rng).clamp(-4.0, 4.0)]), &["tails"]);
}

#[test]
fn rejects_a_single_impossible_value() {
    for stray in [-9.0, 9.0, f64::INFINITY, f64::NAN] {
        let mut stray = Some(stray);
        let subject = repeating(move |rng| [stray.take().unwrap_or_else(|| ziggurat(rng))]);
        assert_rejected(subject, &["range"]);
    }
}

#[test]
fn rejects_rounding_down_on_a_few_floats() {
    let mut rng = Peer::seed_from_u64(1);
    let law = Law::truncated_normal::<f64>(0.0, 1.0, 1.0, 1.0 + 4.0 * f64::EPSILON);
    let subject = Subject::samples("floor", law, move |out| {
        out.push(1.0 + f64::from(rng.random_range(0..4)) * f64::EPSILON);
    });
    assert_rejected(subject, &["chi-square"]);
}

/// Asserts that each one of `checks` rejects the subject.
#[track_caller]
fn assert_rejected(subject: Subject, checks: &[&str]) {
    let report = subject.examine(SIZE);
    println!("{report}");
    for check in checks {
        assert!(report.failures().any(|failure| failure.check == *check), "{check} missed it");
    }
}

/// The stream of what `draw` returns, again and again.
fn repeating<const N: usize>(
    mut draw: impl FnMut(&mut Peer) -> [f64; N] + Send + 'static,
) -> Subject {
    let mut rng = Peer::seed_from_u64(1);
    Subject::normals("control", 1, move |out| out.extend(draw(&mut rng)))
}

fn uniform(rng: &mut Peer) -> f64 {
    rng.sample(OpenClosed01)
}

fn ziggurat(rng: &mut Peer) -> f64 {
    rng.sample(StandardNormal)
}

fn ziggurat_tile(rng: &mut Peer) -> [f64; 32] {
    array::from_fn(|_| ziggurat(rng))
}

/// The textbook Box-Muller transform.
fn pair(u: f64, turns: f64) -> [f64; 2] {
    let (radius, (sin, cos)) = ((-2.0 * u.ln()).sqrt(), (TAU * turns).sin_cos());
    [radius * cos, radius * sin]
}
