//! Each distribution as gaussfill, `rand_distr` and MKL have it.

use std::hint::black_box;
use std::rc::Rc;

use gaussfill::{
    Beta, Binomial, Cauchy, ChiSquared, Exponential, Gamma, Geometric, Gumbel, Laplace, LogNormal,
    NegativeBinomial, NoncentralChiSquared, Normal, Poisson, Rayleigh, Sampler, StudentT, Uniform,
    Weibull,
};
use peers::catalogue::{Parameter, Rival};

use crate::mkl;
use crate::number::{Number, scattered};
use crate::race::{Job, Value, Variants};
use crate::setting::generator;

/// One distribution at one choice of parameters.
pub struct Entry<T: 'static> {
    pub name: String,
    pub fill: Job<'static, T>,
    pub draw: Job<'static, T>,
    pub rand_distr: Job<'static, T>,
    pub mkl: Variants<'static, T>,
    /// In these three, each element has parameters of its own, from 0.5 to 1.5 times the entry's.
    pub each: Job<'static, T>,
    pub new_and_draw: Job<'static, T>,
    pub rand_distr_each: Job<'static, T>,
}

pub trait Catalogue: Value {
    /// Hands `visit` each entry whose samples are of this type, with parameters for `elements` elements.
    fn for_each_entry(elements: usize, visit: impl FnMut(Entry<Self>));
}

pub fn fill_from<T>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| rng.fill_from(&distribution, out)
}

pub fn draw<T>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| out.fill_with(|| rng.draw(&distribution))
}

/// An [`Entry`], from the types and values of the parameters, and MKL's variants, which may name them.
macro_rules! entry {
    ($elements:ident, $distribution:ident($($parameter:ident: $type:ty = $value:expr),*), $mkl:expr) => {{
        let name = format!("`{}({})`", stringify!($distribution), [$($value.to_string()),*].join(", "));
        let parameters = Vec::from_iter([$($value),*].into_iter().zip(1..).map(|(fixed, seed)| {
            Parameter { fixed, each: scattered(seed, 0.5 * fixed, 1.5 * fixed, $elements) }
        }));
        let theirs = Self::jobs(stringify!($distribution), &parameters);

        $(let $parameter = <$type>::of(black_box($value));)*
        let (ours, mkl) = ($distribution::new($($parameter),*).unwrap(), $mkl);

        let mut columns = parameters.iter().map(|parameter| &parameter.each);
        $(let $parameter = Rc::<[_]>::from_iter(columns.next().unwrap().iter().map(|&x| <$type>::of(x)));)*
        let (mut first, mut second) = (generator(), generator());
        Entry {
            name,
            fill: Box::new(fill_from(ours)),
            draw: Box::new(draw(ours)),
            rand_distr: theirs.fixed,
            mkl,
            each: {
                $(let $parameter = $parameter.clone();)*
                Box::new(move |out| first.fill_from(&$distribution::each($(&*$parameter),*).unwrap(), out))
            },
            new_and_draw: Box::new(move |out| {
                $(let $parameter = &$parameter[..out.len()];)*
                for (i, x) in out.iter_mut().enumerate() {
                    *x = second.draw(&$distribution::new($($parameter[i]),*).unwrap());
                }
            }),
            rand_distr_each: theirs.each,
        }
    }};
}

trait Real: Number + Rival {}

impl Real for f32 {}
impl Real for f64 {}

/// A type of parameter.
trait Of {
    fn of(x: f64) -> Self;
}

impl<T: Real> Of for T {
    fn of(x: f64) -> T {
        T::nearest(x)
    }
}

impl Of for u64 {
    fn of(x: f64) -> u64 {
        x as u64
    }
}

impl<T: Real> Catalogue for T {
    #[rustfmt::skip]
    fn for_each_entry(n: usize, mut visit: impl FnMut(Entry<T>)) {
        let [zero, one, two] = [0.0, 1.0, 2.0].map(T::nearest);
        let mkl = |name, parameters: &[T]| mkl::fill(name, mkl::ONLY_METHOD, parameters);
        visit(entry!(n, Normal(mean: T = 0.5, std_dev: T = 1.5), mkl::fill("Gaussian", mkl::GAUSSIAN, &[mean, std_dev])));
        visit(entry!(n, LogNormal(mu: T = 0.5, sigma: T = 1.5), mkl::fill("Lognormal", mkl::LOG_NORMAL, &[mu, sigma, zero, one])));
        visit(entry!(n, Uniform(low: T = 0.5, high: T = 1.5), mkl("Uniform", &[low, high])));
        visit(entry!(n, Exponential(rate: T = 1.5), mkl("Exponential", &[zero, one / rate])));
        visit(entry!(n, Rayleigh(scale: T = 1.5), mkl("Rayleigh", &[zero, scale])));
        visit(entry!(n, Weibull(scale: T = 0.5, shape: T = 1.5), mkl("Weibull", &[shape, zero, scale])));
        visit(entry!(n, Cauchy(median: T = 0.5, scale: T = 1.5), mkl("Cauchy", &[median, scale])));
        visit(entry!(n, Laplace(location: T = 0.5, scale: T = 1.5), mkl("Laplace", &[location, scale])));
        visit(entry!(n, Gumbel(location: T = 0.5, scale: T = 1.5), mkl("Gumbel", &[location, scale])));
        visit(entry!(n, StudentT(df: T = 5.0), Vec::new()));
        visit(entry!(n, ChiSquared(df: T = 5.0), mkl("Gamma", &[df / two, zero, two])));
        for df in [0.5, 5.0] {
            visit(entry!(n, NoncentralChiSquared(df: T = df, noncentrality: T = 20.0), Vec::new()));
        }
        for shape in [0.3, 1.2, 2.5] {
            visit(entry!(n, Gamma(shape: T = shape, scale: T = 1.5), mkl("Gamma", &[shape, zero, scale])));
        }
        for (a, b) in [(0.5, 0.5), (2.0, 5.0)] {
            visit(entry!(n, Beta(a: T = a, b: T = b), mkl("Beta", &[a, b, zero, one])));
        }
    }
}

impl Catalogue for u64 {
    #[rustfmt::skip]
    fn for_each_entry(n: usize, mut visit: impl FnMut(Entry<u64>)) {
        for mean in [0.05, 4.0, 12.0, 40.0, 10_000.0] {
            visit(entry!(n, Poisson(mean: f64 = mean), mkl::poisson(mean)));
        }
        for trials in [20.0, 1000.0] {
            visit(entry!(n, Binomial(trials: u64 = trials, p: f64 = 0.3), mkl::binomial(trials, p)));
        }
        for p in [0.3, 0.01] {
            visit(entry!(n, Geometric(p: f64 = p), mkl::geometric(p)));
        }
        for (successes, p) in [(2.0, 0.5), (10.0, 0.1)] {
            visit(entry!(n, NegativeBinomial(successes: f64 = successes, p: f64 = p), mkl::negative_binomial(successes, p)));
        }
    }
}
