//! The value at risk of 100 assets whose returns follow a multivariate t: correlated normals, all
//! divided by the root of one chi-squared. It is the loss that 1 day in 100 exceeds.

mod support;

use gaussfill::{ChiSquared, Error, Generator, MultivariateNormal};
use statrs::distribution::{ContinuousCDF, StudentsT};
use support::dot;

const ASSETS: usize = 100;
const DF: f64 = 5.0;
const CONFIDENCE: f64 = 0.99;
const BATCHES: usize = 200;
const BATCH: usize = 192;

struct Portfolio {
    holdings: Vec<f64>,
    /// Of the normals, by rows.
    covariance: Vec<f64>,
}

impl Portfolio {
    fn new() -> Self {
        let volatility = |i| 0.01 + 0.0002 * i as f64;
        let correlation = |i: usize, j| 0.3 + 0.7 * 0.8_f64.powi(i.abs_diff(j) as i32);
        let row = |i| (0..ASSETS).map(move |j| volatility(i) * correlation(i, j) * volatility(j));
        let holdings = (0..ASSETS).map(|i| (i % 7) as f64 - 2.0).collect();
        Self { holdings, covariance: (0..ASSETS).flat_map(row).collect() }
    }

    /// The loss on a day of these normals and this chi-squared. Options would be priced anew here.
    fn loss(&self, normals: &[f64], chi_squared: f64) -> f64 {
        -dot(&self.holdings, normals) * (DF / chi_squared).sqrt()
    }

    /// A sum of the returns is itself a multiple of a Student's t.
    fn distribution_of_loss(&self) -> StudentsT {
        let weighted =
            Vec::from_iter(self.covariance.chunks(ASSETS).map(|row| dot(row, &self.holdings)));
        StudentsT::new(0.0, dot(&weighted, &self.holdings).sqrt(), DF).unwrap()
    }
}

fn value_at_risk(portfolio: &Portfolio, rng: &mut Generator) -> Result<f64, Error> {
    let normal = MultivariateNormal::new(&[0.0; ASSETS], &portfolio.covariance)?;
    let chi_squared = ChiSquared::new(DF)?;
    let (mut days, mut divisors) = (vec![[0.0; ASSETS]; BATCH], [0.0; BATCH]);
    let mut losses = Vec::with_capacity(BATCHES * BATCH);
    for _ in 0..BATCHES {
        rng.fill_rows(&normal, days.as_flattened_mut());
        rng.fill_from(&chi_squared, &mut divisors);
        losses.extend(days.iter().zip(divisors).map(|(day, divisor)| portfolio.loss(day, divisor)));
    }
    Ok(quantile(losses))
}

fn quantile(mut losses: Vec<f64>) -> f64 {
    let rank = (CONFIDENCE * losses.len() as f64) as usize;
    *losses.select_nth_unstable_by(rank, f64::total_cmp).1
}

fn main() {
    let portfolio = Portfolio::new();
    println!("exact       {:.5}", portfolio.distribution_of_loss().inverse_cdf(CONFIDENCE));
    support::race(
        || value_at_risk(&portfolio, &mut Generator::new(1)).unwrap(),
        || twin::value_at_risk(&portfolio),
    );
}

#[test]
fn the_loss_is_exceeded_as_often_as_students_t_says() {
    let portfolio = Portfolio::new();
    let standard_error = (CONFIDENCE * (1.0 - CONFIDENCE) / (BATCHES * BATCH) as f64).sqrt();
    let ours = value_at_risk(&portfolio, &mut Generator::new(1)).unwrap();
    for loss in [ours, twin::value_at_risk(&portfolio)] {
        let confidence = portfolio.distribution_of_loss().cdf(loss);
        assert!((confidence - CONFIDENCE).abs() < 4.0 * standard_error, "{confidence}");
    }
}

/// The same job on `rand_distr`, with the matrix product of `ndarray`, which also uses the CPU's vectors.
mod twin {
    use ndarray::linalg::general_mat_mul;
    use ndarray::{Array2, s};
    use peers::{Xoshiro, Ziggurat};
    use rand_distr::{ChiSquared, Distribution};

    use super::*;

    /// The product is made in blocks of assets, to pass over most of the factor's zeros.
    const BLOCK_ENDS: [usize; 3] = [0, 52, ASSETS];

    pub fn value_at_risk(portfolio: &Portfolio) -> f64 {
        let (lower, chi_squared) = (cholesky(&portfolio.covariance), ChiSquared::new(DF).unwrap());
        let mut rng = Xoshiro::new(1);
        let [mut normals, mut days] = [(); 2].map(|()| Array2::zeros((BATCH, ASSETS)));
        let mut losses = Vec::with_capacity(BATCHES * BATCH);
        for _ in 0..BATCHES {
            f64::fill_normal(&mut rng, normals.as_slice_mut().unwrap());
            for block in BLOCK_ENDS.windows(2) {
                let (start, end) = (block[0], block[1]);
                let (normals, lower) =
                    (normals.slice(s![.., ..end]), lower.slice(s![start..end, ..end]));
                general_mat_mul(
                    1.0,
                    &normals,
                    &lower.t(),
                    0.0,
                    &mut days.slice_mut(s![.., start..end]),
                );
            }
            let days = days.as_slice().unwrap().chunks_exact(ASSETS);
            losses.extend(days.map(|day| portfolio.loss(day, chi_squared.sample(&mut rng))));
        }
        quantile(losses)
    }

    fn cholesky(covariance: &[f64]) -> Array2<f64> {
        let mut lower = vec![[0.0; ASSETS]; ASSETS];
        for i in 0..ASSETS {
            for j in 0..=i {
                let rest = covariance[i * ASSETS + j] - dot(&lower[i][..j], &lower[j][..j]);
                lower[i][j] = if i == j { rest.sqrt() } else { rest / lower[j][j] };
            }
        }
        lower.into()
    }
}
