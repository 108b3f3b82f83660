//! The distributions, beside MKL's and `rand_distr`'s.

use std::hint::black_box;

use gaussfill::{
    Cauchy, Exponential, LogNormal, MultivariateNormal, Normal, Rayleigh, Sampler, TruncatedNormal,
    Uniform, Weibull,
};
use rand::distr::uniform::SampleUniform;
use rand::distr::{OpenClosed01, StandardUniform};
use rand_distr::{Distribution, Exp1};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::normals::fill;
use super::peers::{self, Number};
use super::race::Job;
use super::{Judge, LEN, Race, generator, mkl};

fn fill_from<T: Number>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| rng.fill_from(&distribution, out)
}

fn draw<T: Number>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| out.fill_with(|| rng.draw(&distribution))
}

/// What scaling and adding cost over plain standard normals.
pub fn scaled<T: Number>(judge: &mut impl Judge) {
    for (mean, len, offset) in
        [(0.0, LEN, 0), (1.0, LEN, 0), (0.0, 7, 1), (0.0, 1000, 1), (0.0, 30_000_000, 1)]
    {
        let (normal, mut rng) = (Normal::new(T::of(mean), T::of(0.1)).unwrap(), generator());
        judge.race(
            Race { offset, ..Race::new(format!("mean {mean}, {len}"), len) }
                .with("`fill_normal`", fill(generator()))
                .with("`fill_from`", fill_from(normal))
                .with("`add_noise`", |signal| rng.add_noise(&normal, signal)),
        );
    }
}

/// One distribution, as each library has it.
struct Entry<T> {
    name: &'static str,
    fill: Job<'static, T>,
    draw: Job<'static, T>,
    mkl: Vec<(String, Job<'static, T>)>,
    rand_distr: Job<'static, T>,
}

fn entry<T: Number>(
    name: &'static str,
    ours: Result<impl Sampler<T> + 'static, gaussfill::Error>,
    (function, methods, parameters): (&str, &[(&str, i32)], &[T]),
    theirs: impl Fn(&mut Xoshiro256PlusPlus) -> T + Copy + 'static,
) -> Entry<T> {
    let ours = black_box(ours.unwrap());
    Entry {
        name,
        fill: Box::new(fill_from(ours)),
        draw: Box::new(draw(ours)),
        mkl: mkl::fill(function, methods, parameters),
        rand_distr: Box::new(peers::formula(theirs)),
    }
}

/// A float that `rand_distr` has all these distributions for.
pub trait Catalogue: Number {
    #[expect(private_interfaces, reason = "only this file calls it")]
    fn entries() -> [Entry<Self>; 7];
}

impl<T> Catalogue for T
where
    T: Number + SampleUniform<Sampler: Copy>,
    StandardUniform: Distribution<T>,
    OpenClosed01: Distribution<T>,
    Exp1: Distribution<T>,
{
    #[expect(private_interfaces, reason = "only this file calls it")]
    fn entries() -> [Entry<T>; 7] {
        let ([zero, one, a, b], only) =
            (black_box([0.0, 1.0, 0.5, 1.5]).map(T::of), mkl::ONLY_METHOD);
        let uniform = rand_distr::Uniform::new(a, b).unwrap();
        let (weibull, cauchy) =
            (rand_distr::Weibull::new(a, b).unwrap(), rand_distr::Cauchy::new(a, b).unwrap());
        [
            entry(
                "`Normal`",
                Normal::new(a, b),
                ("Gaussian", mkl::GAUSSIAN, &[a, b]),
                move |rng| a + b * T::ziggurat(rng),
            ),
            entry(
                "`LogNormal`",
                LogNormal::new(a, b),
                ("Lognormal", mkl::LOG_NORMAL, &[a, b, zero, one]),
                move |rng| (a + b * T::ziggurat(rng)).exp(),
            ),
            entry("`Uniform`", Uniform::new(a, b), ("Uniform", only, &[a, b]), move |rng| {
                uniform.sample(rng)
            }),
            entry(
                "`Exponential`",
                Exponential::new(b),
                ("Exponential", only, &[zero, b]),
                move |rng| b * Exp1.sample(rng),
            ),
            entry("`Rayleigh`", Rayleigh::new(b), ("Rayleigh", only, &[zero, b]), move |rng| {
                b * (T::of(2.0) * Exp1.sample(rng)).sqrt()
            }),
            entry("`Weibull`", Weibull::new(a, b), ("Weibull", only, &[b, zero, a]), move |rng| {
                weibull.sample(rng)
            }),
            entry("`Cauchy`", Cauchy::new(a, b), ("Cauchy", only, &[a, b]), move |rng| {
                cauchy.sample(rng)
            }),
        ]
    }
}

fn fills_of<T: Catalogue>(judge: &mut impl Judge, len: usize, offset: usize) {
    for entry in T::entries() {
        let race = Race { offset, ..Race::new(format!("{}, {len}", entry.name), len) };
        judge.race(
            race.with("gaussfill", entry.fill)
                .with_best("MKL", entry.mkl)
                .with("`rand_distr`", entry.rand_distr),
        );
    }
}

pub fn fills<T: Catalogue>(judge: &mut impl Judge) {
    fills_of::<T>(judge, LEN, 0);
}

/// Sizes that fit no boundary, in slices that start off a cache line.
pub fn odd_fills<T: Catalogue>(judge: &mut impl Judge) {
    for len in [1, 7, 1000, 100_003, 30_000_000] {
        fills_of::<T>(judge, len, 1);
    }
}

pub fn draws<T: Catalogue>(judge: &mut impl Judge) {
    for entry in T::entries() {
        judge.race(
            Race::new(entry.name, LEN)
                .with("gaussfill", entry.draw)
                .with("`rand_distr`", entry.rand_distr),
        );
    }
}

pub fn truncated<T: Number>(judge: &mut impl Judge) {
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
            let [mean, std_dev, low, high] = black_box([0.0, 1.0, bounds[0], bounds[1]].map(T::of));
            TruncatedNormal::new(mean, std_dev, low, high).unwrap()
        };
        let mut rng = generator();
        judge.race(
            Race::new(format!("{bounds:?}"), LEN)
                .with("`fill_from`", fill_from(new()))
                .with("`draw`", draw(new()))
                .with("`new` and `draw`", |out| out.fill_with(|| rng.draw(&new()))),
        );
    }
}

pub fn multivariate<T: Number>(judge: &mut impl Judge) {
    for (d, rows) in [(3, 1), (3, 1000), (50, 1), (50, 1000), (500, 100)] {
        // An autoregression, whose Cholesky factor is known.
        let matrix = |entry: &dyn Fn(i32, i32) -> f64| -> Vec<T> {
            (0..d * d).map(|i| T::of(entry(i / d, i % d))).collect()
        };
        let covariance = matrix(&|i, j| 0.99_f64.powi((i - j).abs()));
        let scale = |j| if j == 0 { 1.0 } else { (1.0 - 0.99 * 0.99_f64).sqrt() };
        let factor = matrix(&|i, j| if j <= i { 0.99_f64.powi(i - j) * scale(j) } else { 0.0 });
        let mean = vec![T::one(); d as usize];

        let (normal, mut rng) = (MultivariateNormal::new(&mean, &covariance).unwrap(), generator());
        judge.race(
            Race::new(format!("{rows} × {d}"), rows * d as usize)
                .with("gaussfill", |out| rng.fill_rows(&normal, out))
                .with_best("MKL", mkl::rows(&mean, &factor)),
        );
    }
}
