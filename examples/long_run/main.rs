//! The statistical checks that are too long for `cargo test`, on all cores: the far tails of 10^12
//! normals of each type, and the battery at 32 times its quick size.
//!
//! ```sh
//! cargo run --release --example long_run              # over 20 minutes of CPU time
//! cargo run --release --example long_run -- 0.01      # a hundredth of the values
//! cargo run --release --example long_run -- 1 gamma   # only the battery's gammas
//! ```

mod progress;
mod tails;

use std::env;
use std::process::ExitCode;

use progress::Progress;
use rayon::prelude::*;
use tails::{JOB, Tails};
use testkit::Number;
use testkit::battery::report::{ALARM, Report};
use testkit::battery::{Subject, subjects};

const TAIL_VALUES: f64 = 1e12;
const BATTERY_SIZE: f64 = (1 << 27) as f64;
/// Below this the battery's approximations to its p-values do not hold.
const LEAST_BATTERY_SIZE: u64 = 1 << 22;
/// A 24-bit radius ends at 5.77, and this many normals should pass 5.8 some 66 times.
const CONTROL_VALUES: f64 = 1e10;

const USAGE: &str = "usage: long_run [scale [word...]]

  scale  multiplies the sizes: over 0, up to 10^6
  word   leaves out the tails, and every subject whose name has none of the words";

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let scale = arguments.first().map_or(Some(1.0), |scale| scale.parse().ok());
    let Some(scale) = scale.filter(|&scale| 0.0 < scale && scale <= 1e6) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };

    let (words, mut subjects, mut reports) =
        (arguments.get(1..).unwrap_or(&[]), subjects::all(), Vec::new());
    if words.is_empty() {
        if tails("control with a 24-bit radius", CONTROL_VALUES, cut_radius_to_24_bits).passed() {
            println!("The control passed, so the check of the tails is broken.");
            return ExitCode::FAILURE;
        }
        println!("The control was rejected, as it must be.");
        reports.push(tails::<f32>("f32 tails", TAIL_VALUES * scale, |_| ()));
        reports.push(tails::<f64>("f64 tails", TAIL_VALUES * scale, |_| ()));
    } else {
        subjects.retain(|subject| words.iter().any(|word| subject.name.contains(word)));
    }
    if subjects.is_empty() {
        eprintln!("no subject's name has any of {words:?}");
        return ExitCode::from(2);
    }
    reports.extend(battery(subjects, LEAST_BATTERY_SIZE.max((BATTERY_SIZE * scale) as u64)));

    let failed = reports.iter().filter(|report| !report.passed()).count();
    let p_values: usize = reports.iter().map(|report| report.findings.len()).sum();
    println!("\n{failed} of {} subjects failed.", reports.len());
    println!("{p_values} p-values: a false-alarm rate of {:.1e}.", p_values as f64 * ALARM);
    if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn tails<T: Number>(name: &str, values: f64, spoil: fn(&mut [T])) -> Report {
    let jobs = (values / JOB as f64).ceil() as u64;
    let tails = Tails::count(name, jobs, spoil, &Progress::new(name, jobs));
    tails.tabulate()
}

fn battery(subjects: Vec<Subject>, size: u64) -> Vec<Report> {
    let progress = Progress::new("battery", subjects.len() as u64);
    // One at a time, because their costs differ widely.
    let examined = subjects.into_par_iter().with_max_len(1).map(|subject| subject.examine(size));
    let reports: Vec<_> = examined.inspect(|_| progress.step()).collect();
    drop(progress);

    println!();
    for report in &reports {
        println!("{report}");
    }
    reports
}

/// Gives each pair the radius that it would have had from a uniform k / 2^24, for k from 1 up.
fn cut_radius_to_24_bits(tiles: &mut [f32]) {
    const STEPS: f32 = (1 << 24) as f32;
    for tile in tiles.chunks_exact_mut(2 * f32::ROW) {
        let (first, second) = tile.split_at_mut(f32::ROW);
        for (x, y) in first.iter_mut().zip(second) {
            let square = *x * *x + *y * *y;
            let uniform = ((-square / 2.0).exp() * STEPS).ceil() / STEPS;
            let factor = (-2.0 * uniform.ln() / square).sqrt();
            (*x, *y) = (*x * factor, *y * factor);
        }
    }
}
