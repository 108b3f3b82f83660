//! Each distribution as gaussfill, `rand_distr` and MKL have it.

use std::hint::black_box;

use gaussfill::{
    Beta, Binomial, Cauchy, ChiSquared, Exponential, Gamma, LogNormal, NoncentralChiSquared,
    Normal, Poisson, Rayleigh, Sampler, StudentT, Uniform, Weibull,
};
use peers::{Noncentral, Xoshiro};
use rand::RngExt;
use rand::distr::{Open01, OpenClosed01, StandardUniform};
use rand_distr::{Distribution, Exp1, StandardNormal};

use crate::number::{Number, scattered};
use crate::other_normals::scalar;
use crate::race::{Job, Value, Variants};
use crate::{generator, mkl};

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
    /// The entries whose samples are of this type, with parameters for `elements` elements.
    fn entries(elements: usize) -> Vec<Entry<Self>>;
}

pub fn fill_from<T>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| rng.fill_from(&distribution, out)
}

pub fn draw<T>(distribution: impl Sampler<T>) -> impl FnMut(&mut [T]) {
    let mut rng = generator();
    move |out| out.fill_with(|| rng.draw(&distribution))
}

trait Scatter: Sized {
    fn scatter(self, seed: u64, len: usize) -> Vec<Self>;
}

impl<T: Number> Scatter for T {
    fn scatter(self, seed: u64, len: usize) -> Vec<T> {
        let middle: f64 = self.into();
        scattered(seed, 0.5 * middle, 1.5 * middle, len)
    }
}

impl Scatter for u64 {
    fn scatter(self, seed: u64, len: usize) -> Vec<u64> {
        Vec::from_iter((self as f64).scatter(seed, len).into_iter().map(|x| x.round() as u64))
    }
}

/// An [`Entry`], from variables that hold the parameters, then `rand_distr`'s set-up and its draw, then
/// MKL's variants.
macro_rules! entry {
    (
        $type:ty, $elements:ident, $distribution:ident($($parameter:ident),*),
        $set_up:expr, |$theirs:pat_param, $rng:ident| $sample:expr, $mkl:expr $(,)?
    ) => {{
        let name = format!("`{}({})`", stringify!($distribution), [$($parameter.to_string()),*].join(", "));
        let (ours, $theirs) = black_box(($distribution::new($($parameter),*).unwrap(), $set_up));
        let (rand_distr, mkl) = (Box::new(scalar!($type, |$rng| $sample)), $mkl);

        let mut seeds = 1..;
        $(let $parameter = &*$parameter.scatter(seeds.next().unwrap(), $elements).leak();)*
        struct Here;
        let (mut first, mut second, mut third) = (generator(), generator(), Xoshiro::<(Here, $type)>::new(1));
        Entry {
            name,
            fill: Box::new(fill_from(ours)),
            draw: Box::new(draw(ours)),
            rand_distr,
            mkl,
            each: Box::new(move |out| first.fill_from(&$distribution::each($($parameter),*).unwrap(), out)),
            new_and_draw: Box::new(move |out| {
                for (i, x) in out.iter_mut().enumerate() {
                    *x = second.draw(&$distribution::new($($parameter[i]),*).unwrap());
                }
            }),
            rand_distr_each: Box::new(move |out| {
                third.fill_with(out, move |$rng, i| {
                    $(let $parameter = $parameter[i];)*
                    let $theirs = $set_up;
                    $sample
                })
            }),
        }
    }};
    ($type:ty, $elements:ident, $distribution:ident $parameters:tt, $set_up:expr, $mkl:expr $(,)?) => {
        entry!($type, $elements, $distribution $parameters, $set_up.unwrap(), |theirs, rng| theirs.sample(rng), $mkl)
    };
}

/// `rand_distr`'s side scales its normals and exponentials in line, which is quicker than its types are.
impl<T> Catalogue for T
where
    T: Number,
    StandardUniform: Distribution<T>,
    StandardNormal: Distribution<T>,
    OpenClosed01: Distribution<T>,
    Open01: Distribution<T>,
    Exp1: Distribution<T>,
{
    #[rustfmt::skip]
    fn entries(n: usize) -> Vec<Entry<T>> {
        let [zero, one, two, a, b] = black_box([0.0, 1.0, 2.0, 0.5, 1.5]).map(T::nearest);
        let mkl = |name, parameters: &[T]| mkl::fill(name, mkl::ONLY_METHOD, parameters);
        let mut entries = vec![
            entry!(T, n, Normal(a, b), (), |(), rng| a + b * T::ziggurat(rng), mkl::fill("Gaussian", mkl::GAUSSIAN, &[a, b])),
            entry!(T, n, LogNormal(a, b), (), |(), rng| (a + b * T::ziggurat(rng)).exp(), mkl::fill("Lognormal", mkl::LOG_NORMAL, &[a, b, zero, one])),
            entry!(T, n, Uniform(a, b), b - a, |width, rng| a + width * rng.random(), mkl("Uniform", &[a, b])),
            entry!(T, n, Exponential(b), b.recip(), |mean, rng| mean * Exp1.sample(rng), mkl("Exponential", &[zero, b])),
            entry!(T, n, Rayleigh(b), (), |(), rng| b * (two * Exp1.sample(rng)).sqrt(), mkl("Rayleigh", &[zero, b])),
            entry!(T, n, Weibull(a, b), rand_distr::Weibull::new(a, b), mkl("Weibull", &[b, zero, a])),
            entry!(T, n, Cauchy(a, b), rand_distr::Cauchy::new(a, b), mkl("Cauchy", &[a, b])),
        ];
        entries.extend([0.3, 1.2, 2.5].map(T::nearest).map(|shape| {
            entry!(T, n, Gamma(shape, b), rand_distr::Gamma::new(shape, b), mkl("Gamma", &[shape, zero, b]))
        }));
        let [df, noncentrality] = black_box([5.0, 20.0]).map(T::nearest);
        entries.extend([
            entry!(T, n, ChiSquared(df), rand_distr::ChiSquared::new(df), mkl("Gamma", &[df / two, zero, two])),
            entry!(T, n, StudentT(df), rand_distr::StudentT::new(df), Vec::new()),
        ]);
        entries.extend([0.5, 5.0].map(T::nearest).map(|df| {
            entry!(T, n, NoncentralChiSquared(df, noncentrality), Noncentral::new(df, noncentrality), |theirs, rng| theirs.sample(rng), Vec::new())
        }));
        entries.extend([[0.5, 0.5], [2.0, 5.0]].map(|pair| pair.map(T::nearest)).map(|[a, b]| {
            entry!(T, n, Beta(a, b), rand_distr::Beta::new(a, b), mkl("Beta", &[a, b, zero, one]))
        }));
        entries
    }
}

impl Catalogue for u64 {
    #[rustfmt::skip]
    fn entries(n: usize) -> Vec<Entry<u64>> {
        let poisson = [0.05, 4.0, 12.0, 40.0, 10_000.0].map(|mean: f64| {
            entry!(u64, n, Poisson(mean), rand_distr::Poisson::new(mean).unwrap(), |theirs, rng| theirs.sample(rng) as u64, mkl::poisson(mean))
        });
        let binomial = [(20, 0.3), (1000, 0.3)].map(|(trials, p): (u64, f64)| {
            entry!(u64, n, Binomial(trials, p), rand_distr::Binomial::new(trials, p), mkl::binomial(trials, p))
        });
        poisson.into_iter().chain(binomial).collect()
    }
}
