//! Multivariate normals, turned back into standard ones by a matrix that is known in closed form.
//! The result is independent standard normals only if the mean and the covariance were right.

use std::f64::consts::FRAC_1_SQRT_2;

use gaussfill::{Method, MultivariateNormal};

use super::{FILL, append, seeded_by};
use crate::Number;
use crate::battery::Subject;

pub fn whitened<T: Number>(method: Method) -> [Subject; 2] {
    // The second entry is the sum of the others.
    let singular = [1.0, 1.0, 0.0, 1.0, 2.0, 1.0, 0.0, 1.0, 1.0];
    let sum_and_difference = [0.0, 1.0, 0.0, 1.0, 0.0, -1.0].map(|x| x * FRAC_1_SQRT_2);
    let (covariance, whitening) = chain(19, -0.75);
    [
        subject::<T>("of 19 entries", method, &covariance, whitening),
        subject::<T>("of rank 2 in 3", method, &singular, sum_and_difference.into()),
    ]
}

/// The covariance of a Markov chain whose entry i has deviation i + 1, and a matrix that whitens
/// it. That runs the chain backwards, so that it does not merely undo the library's own factor.
fn chain(dimension: usize, correlation: f64) -> (Vec<f64>, Vec<f64>) {
    let deviation = |i| (i + 1) as f64;
    let innovation = (1.0 - correlation * correlation).sqrt();
    let entries = (0..dimension).flat_map(|i| (0..dimension).map(move |j| (i, j)));
    entries
        .map(|(i, j)| {
            let weight = match j.checked_sub(i) {
                Some(0) if i == dimension - 1 => 1.0,
                Some(0) => 1.0 / innovation,
                Some(1) => -correlation / innovation,
                _ => 0.0,
            };
            let covariance = deviation(i) * deviation(j) * correlation.powi(i.abs_diff(j) as i32);
            (covariance, weight / deviation(j))
        })
        .unzip()
}

fn subject<T: Number>(
    name: &str,
    method: Method,
    covariance: &[f64],
    whitening: Vec<f64>,
) -> Subject {
    let name = format!("{} {method:?} MultivariateNormal {name}", T::TYPE);
    let mut rng = seeded_by(&name).with_method(method);
    let dimension = covariance.len().isqrt();
    let mean: Vec<_> = (0..dimension).map(|i| i as f64 - 1.5).collect();
    let rounded = |numbers: &[f64]| numbers.iter().copied().map(T::nearest).collect::<Vec<_>>();
    let normal = MultivariateNormal::new(&rounded(&mean), &rounded(covariance)).unwrap();

    Subject::normals(&name, 1, move |out| {
        let mut rows = Vec::new();
        append(&mut rows, FILL / dimension * dimension, |rows| rng.fill_rows(&normal, rows));
        for row in rows.chunks_exact(dimension) {
            out.extend(whitening.chunks_exact(dimension).map(|weights| -> f64 {
                row.iter().zip(&mean).zip(weights).map(|((x, mean), w)| (x - mean) * w).sum()
            }));
        }
    })
}
