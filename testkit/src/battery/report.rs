//! From statistics to p-values, and from p-values to a verdict.

use std::fmt;

use statrs::distribution::{ChiSquared, ContinuousCDF, DiscreteCDF, Normal, Poisson};

/// A p-value under this fails. So however they depend on each other, the chance that a perfect
/// generator fails any of n of them is at most n times this.
pub const ALARM: f64 = 1e-9;

/// Chi-square merges neighbouring cells until each expects this many, or its law would not hold.
const LEAST_EXPECTED: f64 = 100.0;

/// One p-value.
pub struct Finding {
    pub check: &'static str,
    detail: String,
    p: f64,
}

/// All the findings on one subject.
pub struct Report {
    subject: String,
    pub values: u64,
    pub findings: Vec<Finding>,
}

impl Report {
    pub fn new(subject: &str, values: u64) -> Self {
        Self { subject: subject.into(), values, findings: Vec::new() }
    }

    /// Records a p-value. A NaN, which a NaN in the stream leads to, counts as 0.
    pub fn add(&mut self, check: &'static str, detail: impl ToString, p: f64) {
        let p = if p.is_nan() { 0.0 } else { p.min(1.0) };
        self.findings.push(Finding { check, detail: detail.to_string(), p });
    }

    pub fn failures(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.p < ALARM)
    }

    pub fn passed(&self) -> bool {
        self.failures().next().is_none()
    }
}

/// One line, with the worst finding.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { subject, values, findings } = self;
        let verdict = if self.passed() { "pass" } else { "FAIL" };
        write!(f, "{verdict}  {subject}: {values:.1e} values, {} p-values", findings.len())?;
        match findings.iter().min_by(|a, b| a.p.total_cmp(&b.p)) {
            Some(Finding { check, detail, p }) => write!(f, ", least {p:.1e} ({check}, {detail})"),
            None => Ok(()),
        }
    }
}

/// The two-sided p-value of a `sum` of independent `terms`, each with mean 0, variance 1 and this
/// `skewness`.
pub fn p_of_sum(sum: f64, terms: f64, skewness: f64) -> f64 {
    let (mut z, skewness) = (sum / terms.sqrt(), skewness / terms.sqrt());
    // Six deviations out, a slight skew changes the odds many times over. Wilson and Hilferty's
    // cube root takes it away.
    if skewness.abs() > 1e-9 {
        z = 6.0 / skewness * ((1.0 + skewness * z / 2.0).cbrt() - 1.0) + skewness / 6.0;
    }
    2.0 * Normal::standard().sf(z.abs())
}

/// The two-sided p-value of a count of rare events.
pub fn p_of_count(observed: u64, expected: f64) -> f64 {
    let poisson = Poisson::new(expected).expect("some events are expected");
    let at_least = observed.checked_sub(1).map_or(1.0, |fewer| poisson.sf(fewer));
    2.0 * poisson.cdf(observed).min(at_least)
}

/// Pearson's chi-square p-value, for cells given as their count and probability.
pub fn p_of_cells(cells: impl Iterator<Item = (u64, f64)> + Clone) -> f64 {
    let total = cells.clone().map(|(count, _)| count).sum::<u64>() as f64;
    let (mut merged, mut open) = (Vec::new(), (0.0, 0.0));
    for (count, probability) in cells {
        open = (open.0 + count as f64, open.1 + probability * total);
        if open.1 >= LEAST_EXPECTED {
            merged.push(std::mem::take(&mut open));
        }
    }
    // With fewer than two cells there is nothing to compare.
    let [_, .., last] = &mut merged[..] else { return 1.0 };
    *last = (last.0 + open.0, last.1 + open.1);

    let statistic = merged.iter().map(|(seen, expected)| (seen - expected).powi(2) / expected);
    ChiSquared::new(merged.len() as f64 - 1.0).unwrap().sf(statistic.sum())
}
