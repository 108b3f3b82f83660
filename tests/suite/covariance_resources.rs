//! Factoring a covariance when memory runs out, or the caller loses patience.

use gaussfill::{CovarianceOptions, Error, MultivariateNormal};

use crate::allocator::{BYTES, GRANTS};

/// A matrix that is definite, one that needs pivoting, and one that needs repair.
fn one_for_each_path(d: usize) -> [Vec<f64>; 3] {
    let by_gap =
        |entry: fn(f64) -> f64| (0..d * d).map(|i| entry((i / d).abs_diff(i % d) as f64)).collect();
    [
        by_gap(|gap| 1.0 / (1.0 + gap)),
        by_gap(|gap| 1.0 / (1.0 + gap * gap / 400.0)),
        by_gap(|gap| f64::from(gap < 2.0)),
    ]
}

#[test]
fn the_failure_of_any_allocation_is_an_error() {
    let mean = [0.0_f32; 20];
    for covariance in one_for_each_path(mean.len()) {
        for repair_any in [false, true] {
            let build = |grants: usize| {
                let options = CovarianceOptions::new().repair_any(repair_any);
                GRANTS.set(grants);
                let result = MultivariateNormal::with_options(&mean, &covariance, options);
                (result, grants - GRANTS.replace(usize::MAX))
            };
            let (_, needed) = build(usize::MAX);
            assert!(needed > 0);
            for grants in 0..needed {
                assert!(matches!(build(grants).0, Err(Error::OutOfMemory { bytes: 1.. })));
            }
        }
    }
}

#[test]
fn a_definite_matrix_is_not_copied() {
    let (mean, [definite, ..]) = ([0.0; 1000], one_for_each_path(1000));
    BYTES.set(0);
    MultivariateNormal::new(&mean, &definite).unwrap();
    // The factor is half of it.
    assert!(BYTES.get() < size_of_val(&definite[..]) * 3 / 4);
}

#[test]
fn every_path_can_be_interrupted_at_each_call() {
    for (covariance, d) in [(0, 1200), (1, 600), (2, 250)] {
        let (mean, covariance) = (vec![0.0; d], &one_for_each_path(d)[covariance]);
        let build = |last_call: usize| {
            let mut calls = 0;
            let mut stop = || {
                calls += 1;
                calls == last_call
            };
            let options = CovarianceOptions::new().repair_any(true).interrupt(&mut stop);
            (MultivariateNormal::with_options(&mean, covariance, options).err(), calls)
        };
        let (error, calls) = build(usize::MAX);
        assert!(error.is_none() && calls >= 3, "{calls} calls at dimension {d}");
        for last_call in 1..=calls {
            assert_eq!(build(last_call), (Some(Error::Interrupted), last_call));
        }
    }
}
