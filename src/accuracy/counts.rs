//! What makes the Poisson and binomial samplers exact: their probabilities, and the hat and the box of
//! the rejection method.

use std::vec::Vec;

use super::measure::hold;
use super::precise::{Big, Precise};
use crate::distribution::count_by_rejection::{BOX_REACH, Hat};
use crate::distribution::{binomial, count_by_rejection::PoissonTerm};
use crate::simd::Scalar;

/// A binomial distribution with a mean of 32 or more, or a Poisson one if `p` is 0.
#[derive(Clone, Copy, Debug)]
struct Law {
    trials_or_mean: f64,
    p: f64,
}

impl Law {
    /// Means from 32 to 1e15, closest together where the hat fits worst.
    fn all(count: u32) -> impl Iterator<Item = Self> {
        let mean = move |i| 32.0 * 3e13_f64.powf((f64::from(i) / f64::from(count)).powi(4));
        let laws = |mean: f64| {
            [0.0, 0.001, 0.1, 0.2, 0.3, 0.37, 0.45, 0.5].map(|p| Self {
                trials_or_mean: if p == 0.0 { mean } else { (mean / p).ceil() },
                p,
            })
        };
        (0..=count).map(mean).flat_map(laws).filter(|law| law.trials_or_mean <= 4e15)
    }

    fn mean(self) -> f64 {
        if self.p == 0.0 { self.trials_or_mean } else { self.trials_or_mean * self.p }
    }

    fn excess(self, count: f64) -> f64 {
        if self.p == 0.0 {
            count - self.mean()
        } else {
            self.trials_or_mean.mul_add(-self.p, count)
        }
    }

    /// Counts within 10 standard deviations: every one, or about `most` of them.
    fn counts(self, most: f64) -> impl Iterator<Item = f64> {
        let reach = 10.0 * (self.mean() * (1.0 - self.p)).sqrt() + 10.0;
        let (step, least) = ((2.0 * reach / most).ceil(), (self.mean() - reach).max(0.0).floor());
        let greatest =
            (self.mean() + reach).min(if self.p == 0.0 { f64::MAX } else { self.trials_or_mean });
        (0..).map(move |i| least + f64::from(i) * step).take_while(move |&count| count <= greatest)
    }

    fn probability(self, count: f64) -> f64 {
        let [trials, mean, excess, count] =
            [self.trials_or_mean, self.mean(), self.excess(count), count].map(Scalar::new);
        if self.p == 0.0 {
            return PoissonTerm::new(count, mean, excess).times_mean().0 / mean.0;
        }
        binomial::probability(trials, mean, count, excess).0
    }

    fn exact_probability(self, count: f64) -> Big {
        let (n, p) = (self.trials_or_mean, Big::of(self.p));
        let log = if self.p == 0.0 {
            Big::of(n).ln() * count - n
        } else {
            p.ln() * count + (-p).ln_1p() * (n - count) + ln_factorial(n) - ln_factorial(n - count)
        };
        (log - ln_factorial(count)).exp()
    }
}

/// By Stirling's series from 200 up, where its first four terms leave under 1e-23.
fn ln_factorial(n: f64) -> Big {
    let large = n.max(200.0);
    let (x, y) = (Big::of(large), Big::of(1.0) / large);
    let square = y * y;
    let series = y
        * (((-square / 1680.0 + Big::of(1.0) / 1260.0) * square - Big::of(1.0) / 360.0) * square
            + Big::of(1.0) / 12.0);
    let surplus =
        (n.min(200.0) as u32 + 1..=200).fold(Big::of(1.0), |product, k| product * f64::from(k));
    x.ln() * (large + 0.5) - large + (Big::pi() * 2.0).ln() * 0.5 + series - surplus.ln()
}

#[test]
fn probabilities_are_accurate() {
    let cases: Vec<_> =
        Law::all(12).flat_map(|law| law.counts(20.0).map(move |count| (law, count))).collect();
    let found: Vec<f64> = cases.iter().map(|&(law, count)| law.probability(count)).collect();
    hold::<f64, _, _>(
        "a count's probability, relative, times 1e13",
        1.0,
        (&cases, &found),
        |(law, count), found| {
            (Big::of(found) / law.exact_probability(count) - 1.0).to_f64().abs() * 1e13
        },
    );
}

/// The hat has to be above each count's probability wherever that count is proposed, and the box below it.
#[test]
fn the_hat_covers_and_the_box_fits() {
    for law in Law::all(300) {
        let hat = Hat::new(Scalar::new(law.mean() * (1.0 - law.p)), Scalar::new(law.p));
        let (a, b) = (hat.a.0, hat.b.0);
        // The u that proposes this offset, in size.
        let u_of = |offset: f64| {
            let middle = 2.0 * a + b / 2.0 + offset.abs();
            offset.abs() / (middle + (middle * middle - 2.0 * b * offset.abs()).sqrt())
        };
        for count in law.counts(2000.0) {
            let (start, end) = (law.excess(count) - 0.5, law.excess(count) + 0.5);
            let outer = u_of(start).max(u_of(end));
            let inner = if start * end < 0.0 { 0.0 } else { u_of(start).min(u_of(end)) };
            let (height, probability) =
                (|u: f64| hat.height(Scalar::new(0.5 - u)).0, law.probability(count));
            assert!(probability < height(outer), "the hat is under {count} of {law:?}");
            let fits = inner > BOX_REACH || height(inner) < probability * hat.box_scale.0;
            assert!(fits, "the box is over {count} of {law:?}");
        }
    }
}
