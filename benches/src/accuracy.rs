//! How far `f64` normals lie from the exact transform of their uniforms, which are MKL's own.
//!
//! The exact transform is here computed in `f64`, so errors below about 5e-15 are the measure's own.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use gaussfill::transform;

use crate::mkl;
use crate::other_normals::textbook_pair;
use crate::race::Variants;
use crate::table::Table;

const COUNT: usize = 1_000_000;

pub fn accuracy(table: &mut Table) {
    // MKL's streams all start from one seed, so these two see the same bits.
    let uniforms = || mkl::fill("Uniform", mkl::ONLY_METHOD, &[0.0, 1.0]);
    let normals = || mkl::fill("Gaussian", mkl::GAUSSIAN, &[0.0, 1.0]);
    for engine in ["MT19937", "SFMT19937", "MCG59"] {
        let Some(u) = output(uniforms(), engine) else { return };
        let mut compare = |method, ours: &[f64], error: fn(&[f64], &[f64]) -> f64| {
            let variant = format!("{method} {engine}");
            let theirs = output(normals(), &variant).expect("an engine has every method");
            let [ours, theirs] = [ours, &theirs].map(|z| {
                let error = error(&u, z);
                format!("{error:.1e} ({:.0} bits)", -error.log2())
            });
            table.row(&format!("`f64` {variant}"), &[("gaussfill", ours), ("MKL", theirs)]);
        };

        let mut quantiles = u.clone();
        transform::inverse_cdf(&mut quantiles).unwrap();
        compare("ICDF", &quantiles, quantile_error);

        let (mut cosines, mut sines): (Vec<_>, Vec<_>) = u.chunks(2).map(|u| (u[0], u[1])).unzip();
        transform::box_muller(&mut cosines, &mut sines).unwrap();
        let pairs = Vec::from_iter(sines.into_iter().zip(cosines).flat_map(<[f64; 2]>::from));
        compare("BoxMuller2", &pairs, box_muller_error);
    }
}

fn output(variants: Variants<f64>, wanted: &str) -> Option<Vec<f64>> {
    let (_, mut job) = variants.into_iter().find(|(name, _)| name == wanted)?;
    let mut out = vec![0.0; COUNT];
    // The first values after so small a seed are not yet random.
    job(&mut out);
    job(&mut out);
    Some(out)
}

/// The largest error, as the step that Newton's method would take from each normal.
fn quantile_error(uniforms: &[f64], normals: &[f64]) -> f64 {
    let error = |(&u, &z): (&f64, &f64)| {
        let tail = 0.5 * libm::erfc(z.abs() * FRAC_1_SQRT_2);
        (tail - u.min(1.0 - u)).abs() * TAU.sqrt() * (0.5 * z * z).exp()
    };
    uniforms.iter().zip(normals).map(error).fold(0.0, f64::max)
}

/// The largest error of pairs in MKL's order, which has the sine first.
fn box_muller_error(uniforms: &[f64], normals: &[f64]) -> f64 {
    let error = |(u, z): (&[f64], &[f64])| {
        let [cosine, sine] = textbook_pair(u[0], u[1]);
        (z[0] - sine).abs().max((z[1] - cosine).abs())
    };
    uniforms.chunks(2).zip(normals.chunks(2)).map(error).fold(0.0, f64::max)
}
