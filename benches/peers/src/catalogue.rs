//! Each of gaussfill's distributions, on `rand_distr`.

use std::hint::black_box;

use rand::distr::StandardUniform;
use rand::{Rng, RngExt};
use rand_distr::num_traits::{Float, FloatConst};
use rand_distr::{
    Beta, Binomial, Cauchy, ChiSquared, Distribution, Exp1, Gamma, Geometric, Gumbel, Open01,
    Poisson, StandardNormal, StudentT, Weibull,
};

use crate::{Xoshiro, fill};

pub type Job<T> = Box<dyn FnMut(&mut [T])>;

/// A parameter's one value for all elements, and a value for each.
pub struct Parameter {
    pub fixed: f64,
    pub each: Vec<f64>,
}

pub struct Jobs<T> {
    /// Sets the distribution up once.
    pub fixed: Job<T>,
    /// Sets it up anew for each element.
    pub each: Job<T>,
}

pub trait Rival: Sized {
    /// The jobs that stand for gaussfill's distribution of this name, and these arguments of its `new`.
    fn jobs(name: &str, parameters: &[Parameter]) -> Jobs<Self>;
}

/// [`Jobs`] from the names and types of the parameters, a set-up, and a draw.
macro_rules! jobs {
    ($given:ident, |$($parameter:ident: $type:ty),*| $set_up:expr, |$ready:pat_param, $rng:ident| $sample:expr) => {{
        let [$($parameter),*] = $given else { panic!("the wrong number of parameters") };
        let (mut first, mut second) = (Xoshiro::new(1), Xoshiro::new(1));
        let fixed: Job<Self> = {
            $(let $parameter = black_box($parameter.fixed as $type);)*
            let $ready = $set_up;
            Box::new(move |out| fill!(first, out, |$rng, _| $sample))
        };
        $(let $parameter = Vec::from_iter($parameter.each.iter().map(|&x| x as $type));)*
        let each: Job<Self> = Box::new(move |out| {
            $(let $parameter = &$parameter[..out.len()];)*
            fill!(second, out, |$rng, i| {
                $(let $parameter = $parameter[i];)*
                let $ready = $set_up;
                $sample
            })
        });
        Jobs { fixed, each }
    }};
    ($given:ident, |$($parameter:ident: $type:ty),*| $new:expr) => {
        jobs!($given, |$($parameter: $type),*| $new.unwrap(), |ready, rng| ready.sample(rng) as Self)
    };
}

/// Normals, uniforms and exponentials are scaled in line, which is quicker than `rand_distr`'s types are.
macro_rules! floats {
    ($T:ty) => {
        impl Rival for $T {
            #[inline(never)]
            fn jobs(name: &str, given: &[Parameter]) -> Jobs<Self> {
                match name {
                    "Normal" => jobs!(given, |mean: $T, std_dev: $T| (), |(), rng| {
                        mean + std_dev * rng.sample::<$T, _>(StandardNormal)
                    }),
                    "LogNormal" => jobs!(given, |mu: $T, sigma: $T| (), |(), rng| {
                        (mu + sigma * rng.sample::<$T, _>(StandardNormal)).exp()
                    }),
                    "Uniform" => jobs!(given, |low: $T, high: $T| high - low, |width, rng| {
                        low + width * rng.random::<$T>()
                    }),
                    "Exponential" => jobs!(given, |rate: $T| rate.recip(), |mean, rng| {
                        mean * rng.sample::<$T, _>(Exp1)
                    }),
                    "Rayleigh" => jobs!(given, |scale: $T| (), |(), rng| {
                        scale * (2.0 * rng.sample::<$T, _>(Exp1)).sqrt()
                    }),
                    "Weibull" => jobs!(given, |scale: $T, shape: $T| Weibull::new(scale, shape)),
                    "Cauchy" => jobs!(given, |median: $T, scale: $T| Cauchy::new(median, scale)),
                    "Gamma" => jobs!(given, |shape: $T, scale: $T| Gamma::new(shape, scale)),
                    "ChiSquared" => jobs!(given, |df: $T| ChiSquared::new(df)),
                    "NoncentralChiSquared" => jobs!(
                        given,
                        |df: $T, noncentrality: $T| Noncentral::new(df, noncentrality),
                        |ready, rng| ready.sample(rng)
                    ),
                    "StudentT" => jobs!(given, |df: $T| StudentT::new(df)),
                    "Beta" => jobs!(given, |a: $T, b: $T| Beta::new(a, b)),
                    "Laplace" => jobs!(given, |location: $T, scale: $T| (), |(), rng| {
                        let sign = rng.next_u32() as i32 as $T;
                        location + scale * rng.sample::<$T, _>(Exp1).copysign(sign)
                    }),
                    "Gumbel" => {
                        jobs!(given, |location: $T, scale: $T| Gumbel::new(location, scale))
                    }
                    _ => panic!("{name} has no peer"),
                }
            }
        }
    };
}

floats!(f32);
floats!(f64);

impl Rival for u64 {
    #[inline(never)]
    fn jobs(name: &str, given: &[Parameter]) -> Jobs<Self> {
        match name {
            "Poisson" => jobs!(given, |mean: f64| Poisson::new(mean)),
            "Binomial" => jobs!(given, |trials: u64, p: f64| Binomial::new(trials, p)),
            "Geometric" => jobs!(given, |p: f64| Geometric::new(p)),
            "NegativeBinomial" => jobs!(
                given,
                |successes: f64, p: f64| Gamma::new(successes, (1.0 - p) / p).unwrap(),
                |gamma, rng| Poisson::new(gamma.sample(rng))
                    .map_or(0, |count| count.sample(rng) as u64)
            ),
            _ => panic!("{name} has no peer"),
        }
    }
}

/// The noncentral chi-squared distribution.
#[derive(Clone, Copy)]
enum Noncentral<T: Float + FloatConst>
where
    StandardUniform: Distribution<T>,
    StandardNormal: Distribution<T>,
    Exp1: Distribution<T>,
    Open01: Distribution<T>,
{
    /// Above one degree of freedom: a shifted normal's square, and a chi-squared for the rest.
    Sum { shift: T, rest: Gamma<T> },
    /// Otherwise: a gamma whose shape grows by a Poisson count.
    Mixture { shape: T, count: Poisson<T> },
}

impl<T: Float + FloatConst> Noncentral<T>
where
    StandardUniform: Distribution<T>,
    StandardNormal: Distribution<T>,
    Exp1: Distribution<T>,
    Open01: Distribution<T>,
{
    #[inline(always)]
    fn new(df: T, noncentrality: T) -> Self {
        let two = T::one() + T::one();
        if df > T::one() {
            let rest = Gamma::new((df - T::one()) / two, two).unwrap();
            Self::Sum { shift: noncentrality.sqrt(), rest }
        } else {
            Self::Mixture { shape: df / two, count: Poisson::new(noncentrality / two).unwrap() }
        }
    }

    #[inline(always)]
    fn sample(&self, rng: &mut impl Rng) -> T {
        match self {
            Self::Sum { shift, rest } => {
                (*shift + StandardNormal.sample(rng)).powi(2) + rest.sample(rng)
            }
            Self::Mixture { shape, count } => {
                Gamma::new(*shape + count.sample(rng), T::one() + T::one()).unwrap().sample(rng)
            }
        }
    }
}
