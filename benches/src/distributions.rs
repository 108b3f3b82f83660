//! The distributions, beside MKL's and `rand_distr`'s.

use std::hint::black_box;

use gaussfill::{MultivariateNormal, Normal, TruncatedNormal};
use peers::Xoshiro;

use crate::catalogue::{Catalogue, draw, fill_from};
use crate::mkl;
use crate::normals::fill;
use crate::number::{Number, scattered};
use crate::race::Race;
use crate::setting::{LEN, generator};
use crate::table::Table;

/// What scaling and adding cost over plain standard normals.
pub fn scaled<T: Number>(table: &mut Table) {
    let (normal, mut rng) = (Normal::new(T::one(), T::nearest(0.1)).unwrap(), generator());
    table.race(
        Race::new(table.len, table.len)
            .with("`fill_normal`", fill(generator()))
            .with("`fill_from`", fill_from(normal))
            .with("`add_noise`", |signal| rng.add_noise(&normal, signal)),
    );
}

pub fn fills<T: Catalogue>(table: &mut Table) {
    T::for_each_entry(0, |entry| {
        table.race(
            Race::new(format!("{}, {}", entry.name, table.len), table.len)
                .with("gaussfill", entry.fill)
                .with_best("MKL", entry.mkl)
                .with("`rand_distr`", entry.rand_distr),
        );
    });
}

/// Every parameter is a slice, and gaussfill's times include its checks. MKL has no exact method that takes slices.
pub fn each<T: Catalogue>(table: &mut Table) {
    T::for_each_entry(table.len, |entry| {
        let race = Race::new(format!("{}, {}", entry.name, table.len), table.len);
        table.race(race.with("gaussfill", entry.each).with("`rand_distr`", entry.rand_distr_each));
    });
}

pub fn draws<T: Catalogue>(table: &mut Table) {
    T::for_each_entry(0, |entry| {
        let race = Race::new(entry.name, LEN).with("gaussfill", entry.draw);
        table.race(race.with("`rand_distr`", entry.rand_distr));
    });
}

/// A `new` with other parameters before each draw.
pub fn fresh_draws<T: Catalogue>(table: &mut Table) {
    T::for_each_entry(LEN, |entry| {
        let race = Race::new(entry.name, LEN).with("gaussfill", entry.new_and_draw);
        table.race(race.with("`rand_distr`", entry.rand_distr_each));
    });
}

pub fn truncated<T: Number>(table: &mut Table) {
    const INF: f64 = f64::INFINITY;
    for bounds in [
        [-1.0, 2.0],
        [0.0, INF],
        [5.25, 1e6],
        [38.0, INF],
        [-INF, -10.0],
        [1000.0, 1001.0],
        [1.0, 1.000001],
    ] {
        let new = move || {
            let [mean, std_dev, low, high] =
                black_box([0.0, 1.0, bounds[0], bounds[1]].map(T::nearest));
            TruncatedNormal::new(mean, std_dev, low, high).unwrap()
        };
        let mut rng = generator();
        table.race(
            Race::new(format!("{bounds:?}"), LEN)
                .with("`fill_from`", fill_from(new()))
                .with("`draw`", draw(new()))
                .with("`new` and `draw`", |out| out.fill_with(|| rng.draw(&new()))),
        );
    }
}

/// Positive normals of variance 1, each with a mean of its own, as in a probit model.
pub fn one_sided<T: Number>(table: &mut Table) {
    for (least, most) in [(-2.0, 2.0), (-1.0, 3.0), (1.0, 4.0), (-6.0, -2.0)] {
        let means = scattered::<T>(1, least, most, table.len);
        let [std_dev, low, high] = [T::one(), T::zero(), T::infinity()];
        let (mut first, mut second, mut third) = (generator(), generator(), Xoshiro::new(1));
        table.race(
            Race::new(format!("means from {least} to {most}, {}", table.len), table.len)
                .with("`each`", |out| {
                    first.fill_from(
                        &TruncatedNormal::each(&means[..], std_dev, low, high).unwrap(),
                        out,
                    )
                })
                .with("Robert's sampler", |out| T::fill_positive(&mut third, &means, out))
                .with("`new` and `draw`", |out| {
                    for (x, &mean) in out.iter_mut().zip(&means) {
                        *x = second.draw(&TruncatedNormal::new(mean, std_dev, low, high).unwrap());
                    }
                }),
        );
    }
}

pub fn multivariate<T: Number>(table: &mut Table) {
    for d in [3, 50, 500] {
        let rows = table.len.div_ceil(d as usize);
        // An autoregression, whose Cholesky factor is known.
        let matrix = |entry: &dyn Fn(i32, i32) -> f64| -> Vec<T> {
            (0..d * d).map(|i| T::nearest(entry(i / d, i % d))).collect()
        };
        let covariance = matrix(&|i, j| 0.99_f64.powi((i - j).abs()));
        let scale = |j| if j == 0 { 1.0 } else { (1.0 - 0.99 * 0.99_f64).sqrt() };
        let factor = matrix(&|i, j| if j <= i { 0.99_f64.powi(i - j) * scale(j) } else { 0.0 });
        let mean = vec![T::one(); d as usize];

        let (normal, mut rng) = (MultivariateNormal::new(&mean, &covariance).unwrap(), generator());
        table.race(
            Race::new(format!("{rows} × {d}"), rows * d as usize)
                .with("gaussfill", |out| rng.fill_rows(&normal, out))
                .with_best("MKL", mkl::rows(&mean, &factor)),
        );
    }
}
