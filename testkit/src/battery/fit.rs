//! Do the values follow their law? Every check here reads one fine histogram.

use statrs::distribution::{ContinuousCDF, Normal};

use super::law::Law;
use super::report::{Report, p_of_cells, p_of_count, p_of_sum};

/// The histogram has 2^`BODY` cells of equal probability, as far as the floats allow. The first and
/// the last are halved again and again, down to a probability of 2^-`DEPTH`.
const BODY: i32 = 12;
const DEPTH: i32 = 32;

pub struct Fit {
    law: Law,
    /// The greatest value of each cell but the last.
    edges: Vec<f64>,
    counts: Vec<u64>,
    least: f64,
    greatest: f64,
    nans: usize,
}

/// What the law expects and the stream gave, in one cell or in all up to it.
#[derive(Clone, Copy, Default)]
struct Share {
    count: u64,
    probability: f64,
}

impl Fit {
    pub fn new(law: Law) -> Self {
        let body = (1..1 << BODY).map(|i| f64::from(i) * 0.5_f64.powi(BODY));
        let tails = (BODY + 1..=DEPTH).map(|i| 0.5_f64.powi(i)).flat_map(|p| [p, 1.0 - p]);
        let mut edges: Vec<_> = body.chain(tails).map(|p| law.quantile(p)).collect();
        edges.sort_by(f64::total_cmp);
        edges.dedup();
        edges.retain(|&edge| law.at_most(edge) < 1.0);
        let counts = vec![0; edges.len() + 1];
        Self { law, edges, counts, least: f64::INFINITY, greatest: f64::NEG_INFINITY, nans: 0 }
    }

    pub fn count(&mut self, values: &[f64]) {
        for x in values.iter().map(|&x| self.law.clamp(x)) {
            self.counts[self.edges.partition_point(|&edge| edge < x)] += 1;
        }
        self.least = values.iter().copied().fold(self.least, f64::min);
        self.greatest = values.iter().copied().fold(self.greatest, f64::max);
        self.nans += values.iter().filter(|x| x.is_nan()).count();
    }

    pub fn judge(&self, report: &mut Report) {
        let (mut cells, mut running, mut so_far) = (Vec::new(), Vec::new(), Share::default());
        let probabilities = self.edges.iter().map(|&edge| self.law.at_most(edge)).chain([1.0]);
        for (&count, probability) in self.counts.iter().zip(probabilities) {
            cells.push(Share { count, probability: probability - so_far.probability });
            so_far = Share { count: so_far.count + count, probability };
            running.push(so_far);
        }

        let p = p_of_cells(cells.iter().map(|cell| (cell.count, cell.probability)));
        report.add("chi-square", format!("{} cells", cells.len()), p);
        kolmogorov_smirnov(&running, report);
        if cells.len() > 1 {
            moments(&cells, &running, report);
        }
        tails(&running[..self.edges.len()], report);
        self.range(report);
    }

    /// Rejects even one value that should not have come up.
    fn range(&self, report: &mut Report) {
        let n = report.values as f64;
        report.add("range", "least", n * self.law.at_most(self.law.clamp(self.least)));
        report.add("range", "greatest", n * self.law.at_least(self.law.clamp(self.greatest)));
        report.add("range", "NaN", if self.nans == 0 { 1.0 } else { 0.0 });
    }
}

/// The p-value is the Dvoretzky-Kiefer-Wolfowitz bound, which also holds for rounded laws.
fn kolmogorov_smirnov(running: &[Share], report: &mut Report) {
    let n = report.values as f64;
    let gaps = running.iter().map(|share| (share.count as f64 / n - share.probability).abs());
    let gap = gaps.fold(0.0, f64::max);
    report.add("Kolmogorov-Smirnov", format!("D = {gap:.1e}"), 2.0 * (-2.0 * n * gap * gap).exp());
}

/// The first four moments of the *normal scores*: each cell stands for the standard normal of the
/// same rank. For normals these are the usual moments, and they exist for Cauchy's law too.
fn moments(cells: &[Share], running: &[Share], report: &mut Report) {
    let middles = cells.iter().zip(running).map(|(c, r)| r.probability - c.probability / 2.0);
    let scores: Vec<_> = middles.map(|p| Normal::standard().inverse_cdf(p)).collect();
    for order in 1..=4 {
        let powers = || scores.iter().map(|score| score.powi(order)).zip(cells);
        let moment = |k, about: f64| -> f64 {
            powers().map(|(x, cell)| cell.probability * (x - about).powi(k)).sum()
        };
        let mean = moment(1, 0.0);
        let deviation = moment(2, mean).sqrt();
        let skewness = moment(3, mean) / deviation.powi(3);
        let sum = powers().map(|(x, cell)| cell.count as f64 * (x - mean) / deviation).sum();
        let p = p_of_sum(sum, report.values as f64, skewness);
        report.add("moments", format!("order {order}"), p);
    }
}

/// The count beyond each edge in the tails, by its exact law: too few are expected for chi-square.
fn tails(running: &[Share], report: &mut Report) {
    let n = report.values;
    for &Share { count, probability } in running {
        let sides = [("lower", count, probability), ("upper", n - count, 1.0 - probability)];
        for (side, count, probability) in sides {
            if probability < 1.5 * 0.5_f64.powi(BODY) {
                let p = p_of_count(count, n as f64 * probability);
                report.add("tails", format!("{side} {probability:.1e}"), p);
            }
        }
    }
}
