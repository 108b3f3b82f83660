//! One battery of statistical checks, which `tests/suite/statistics.rs` runs at a quick size and the
//! example `long_run` at a long one. `docs/quality.md` describes it.
//!
//! A [`Subject`] is a stream of values that should be independent samples of a known [`Law`].
//! Questions about seeds, substreams or the entries of a vector are all put in that form: their
//! values are laid side by side in one stream, where any likeness shows at some lag.

pub mod exact;
mod fit;
mod lags;
pub mod law;
mod pairs;
pub mod report;
pub mod subjects;

use fit::Fit;
use lags::Lags;
use law::Law;
use pairs::Pairs;
use report::Report;

/// The checks take this many values at a time: the longest lag, and a whole number of tiles.
const CHUNK: usize = 1 << 15;

/// Appends one or more of a stream's next values.
type Draw = Box<dyn FnMut(&mut Vec<f64>) + Send>;

/// A stream of values, and what is claimed of it.
pub struct Subject {
    pub name: String,
    draw: Draw,
    law: Law,
    /// For standard normals, how far apart the two of a pair are.
    pair_distance: Option<usize>,
    /// The length of the stream, in units of the battery's size.
    weight: f64,
}

impl Subject {
    /// Values that should follow `law`.
    pub fn samples(name: &str, law: Law, draw: impl FnMut(&mut Vec<f64>) + Send + 'static) -> Self {
        Self { name: name.into(), draw: Box::new(draw), law, pair_distance: None, weight: 1.0 }
    }

    /// Values that should be standard normals, and are also checked for independence.
    pub fn normals(
        name: &str,
        pair_distance: usize,
        draw: impl FnMut(&mut Vec<f64>) + Send + 'static,
    ) -> Self {
        let samples = Self::samples(name, Law::standard_normal(), draw);
        Self { pair_distance: Some(pair_distance), ..samples }
    }

    fn weighted(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Runs every check that applies on `size` values, times the subject's weight.
    pub fn examine(mut self, size: u64) -> Report {
        let mut fit = Fit::new(self.law);
        let mut independence = self.pair_distance.map(|apart| (Lags::new(), Pairs::new(apart)));

        let chunks = (size as f64 * self.weight / CHUNK as f64).ceil() as u64;
        let mut values = Vec::new();
        for _ in 0..chunks {
            while values.len() < CHUNK {
                (self.draw)(&mut values);
            }
            let chunk = &values[..CHUNK];
            fit.count(chunk);
            if let Some((lags, pairs)) = &mut independence {
                lags.count(chunk);
                pairs.count(chunk);
            }
            values.drain(..CHUNK);
        }

        let mut report = Report::new(&self.name, chunks * CHUNK as u64);
        fit.judge(&mut report);
        if let Some((lags, pairs)) = independence {
            lags.judge(&mut report);
            pairs.judge(&mut report);
        }
        report
    }
}
