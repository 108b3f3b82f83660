//! Counts Box-Muller normals far in the tails, about as fast as they are made.

use std::array;

use gaussfill::Generator;
use multiversion::multiversion;
use rayon::prelude::*;
use statrs::distribution::{ContinuousCDF, Normal};
use testkit::Number;
use testkit::battery::report::{Report, p_of_count};

use crate::progress::Progress;

/// The thresholds run from 4 to 7.5 deviations, in tenths.
const THRESHOLDS: usize = 36;

/// The values that a thread takes on at a time.
pub const JOB: u64 = 1 << 27;
/// Those of one fill, which stay in the first cache.
const FILL: usize = 4096;
/// Those that are scanned together: whole tiles, and so few that 99% of pieces hold nothing to count.
const PIECE: usize = 128;

fn threshold(index: usize) -> f64 {
    (40 + index) as f64 / 10.0
}

/// How many values were beyond each threshold, below the mean and above it.
type Counts = [[u64; 2]; THRESHOLDS];

pub struct Tails {
    name: String,
    values: u64,
    counts: Counts,
}

impl Tails {
    /// Counts the first `jobs` times [`JOB`] normals of seed 1. Each piece that holds a value to
    /// count goes through `spoil` first, which must make no value greater.
    pub fn count<T: Number>(
        name: &str,
        jobs: u64,
        spoil: fn(&mut [T]),
        progress: &Progress,
    ) -> Self {
        let counts = (0..jobs)
            .into_par_iter()
            .map(|job| count_job(job, spoil))
            .inspect(|_| progress.step())
            .reduce(
                || [[0; 2]; THRESHOLDS],
                |a, b| array::from_fn(|i| [a[i][0] + b[i][0], a[i][1] + b[i][1]]),
            );
        Self { name: name.into(), values: jobs * JOB, counts }
    }

    /// Prints the observed and expected counts, and judges them together and on each side.
    pub fn tabulate(&self) -> Report {
        let Self { name, values, counts } = self;
        println!("\n{name}: {values} values");
        println!("{:>6} {:>12} {:>14} {:>9}", "beyond", "observed", "expected", "p");
        let mut report = Report::new(name, *values);
        for (index, &[lower, upper]) in counts.iter().enumerate() {
            let z = threshold(index);
            let (observed, expected) = (lower + upper, *values as f64 * Normal::standard().sf(z));
            let p = p_of_count(observed, 2.0 * expected).min(1.0);
            println!("{z:6.1} {observed:12} {:14.2} {p:9.2e}", 2.0 * expected);
            report.add("tails", format!("beyond {z}"), p);
            report.add("tails", format!("below -{z}"), p_of_count(lower, expected));
            report.add("tails", format!("above {z}"), p_of_count(upper, expected));
        }
        println!("{report}");
        report
    }
}

#[multiversion(targets = "simd")]
fn count_job<T: Number>(job: u64, spoil: fn(&mut [T])) -> Counts {
    /// A fill is slower if its stores straddle cache lines.
    #[repr(align(64))]
    struct Buffer<T>([T; FILL]);

    let mut rng = Generator::new(1);
    rng.skip(job * JOB);
    let (mut buffer, mut counts) = (Buffer([T::default(); FILL]), [[0; 2]; THRESHOLDS]);
    let least_square = T::nearest(threshold(0).powi(2));
    for _ in 0..JOB / FILL as u64 {
        rng.fill_normal(&mut buffer.0);
        for piece in buffer.0.as_chunks_mut::<PIECE>().0 {
            // With no early exit, this is a few vector instructions.
            if piece.iter().fold(false, |any, &z| any | (z * z >= least_square)) {
                spoil(piece);
                count_piece(piece, &mut counts);
            }
        }
    }
    counts
}

#[cold]
fn count_piece<T: Number>(piece: &[T], counts: &mut Counts) {
    for z in piece.iter().copied().map(Into::<f64>::into) {
        for index in (0..THRESHOLDS).take_while(|&index| z.abs() > threshold(index)) {
            counts[index][usize::from(z > 0.0)] += 1;
        }
    }
}
