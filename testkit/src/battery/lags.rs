//! Are standard normals, or their squares, correlated with earlier ones?
//!
//! Products are summed apart for each place in a tile. One such sum compares two particular lanes,
//! and all of them together give the autocorrelation.

use std::f64::consts::FRAC_1_SQRT_2;

use multiversion::multiversion;

use super::CHUNK;
use super::report::{Report, p_of_sum};

/// The places in a tile of `f32`, or in two of `f64`.
const PLACES: usize = 32;

/// Every lag up to twice a tile, then the lengths of a batch and of a block in each type.
fn lags() -> impl Iterator<Item = usize> {
    (1..=2 * PLACES).chain([128, 256, 16_384, 32_768])
}

pub struct Lags([Series; 2]);

/// A function of the normals that has mean 0 and variance 1.
struct Series {
    name: &'static str,
    of_normal: fn(f64) -> f64,
    /// That of the product of two terms.
    skewness: f64,
    /// The last two chunks. The zeros before the first add nothing to any sum.
    window: Vec<f64>,
    sums: Vec<[f64; PLACES]>,
}

impl Lags {
    pub fn new() -> Self {
        let series = |name, of_normal, skewness| Series {
            name,
            of_normal,
            skewness,
            window: vec![0.0; 2 * CHUNK],
            sums: vec![[0.0; PLACES]; lags().count()],
        };
        Self([
            series("values", (|z| z) as fn(f64) -> f64, 0.0),
            series("squares", |z| (z * z - 1.0) * FRAC_1_SQRT_2, 8.0),
        ])
    }

    pub fn count(&mut self, chunk: &[f64]) {
        for Series { of_normal, window, sums, .. } in &mut self.0 {
            window.drain(..CHUNK);
            window.extend(chunk.iter().copied().map(of_normal));
            for (lag, sums) in lags().zip(sums) {
                *sums = add_products(*sums, &window[CHUNK..], &window[CHUNK - lag..]);
            }
        }
    }

    pub fn judge(&self, report: &mut Report) {
        for &Series { name, skewness, ref sums, .. } in &self.0 {
            for (lag, sums) in lags().zip(sums) {
                let terms = report.values as f64 - lag as f64;
                let p = p_of_sum(sums.iter().sum(), terms, skewness);
                report.add("lags", format!("{name} {lag} apart"), p);
                for (place, &sum) in sums.iter().enumerate() {
                    let p = p_of_sum(sum, terms / PLACES as f64, skewness);
                    report.add("lanes", format!("{name} {lag} apart at place {place}"), p);
                }
            }
        }
    }
}

#[multiversion(targets = "simd")]
fn add_products(mut sums: [f64; PLACES], later: &[f64], earlier: &[f64]) -> [f64; PLACES] {
    for (x, y) in later.as_chunks::<PLACES>().0.iter().zip(earlier.as_chunks::<PLACES>().0) {
        for place in 0..PLACES {
            sums[place] += x[place] * y[place];
        }
    }
    sums
}
