//! The native methods of `Generator`. This is the one place that has their signatures: the stubs and
//! the Dask methods are made from what Python then sees.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::catalogue::{self, Distribution};
use crate::elementwise::Elementwise;
use crate::elementwise::Source::{self, Count, Fixed, Optional, Required};
use crate::format::{FLOATS, Format, NORMALS};
use crate::integer::unsigned;
use crate::limits::{self, Limits};
use crate::signature::{Arguments, required};
use crate::stream::Stream;
use crate::{choice, dirichlet, integers, multinomial, multivariate, noise, normals, order, runs};

// What follows the parameters. NumPy lets some methods have `dtype` and `out` by position.
const USUAL: &str = "size=None, *, dtype=None, out=None, threads=1";
const POSITIONAL: &str = "size=None, dtype=None, out=None, *, threads=1";

const LOC: Source = Optional("loc", 0.0);
const SCALE: Source = Optional("scale", 1.0);

const NORMAL: Elementwise =
    Elementwise { has_halves: true, ..usual(&catalogue::normal, &[LOC, SCALE], &limits::NORMAL) };

pub static METHODS: [Method; 37] = [
    other(
        "standard_normal",
        "Standard normals, in any float or complex dtype of up to 64 bits a part.\n\n\
         float16 ones are the float32 ones, rounded. Complex ones are circular, with variance 1.",
        POSITIONAL,
        normals::standard_normal,
    ),
    elementwise(
        "normal",
        "Normals: exactly `loc + scale * z`, for the next standard normals `z`.",
        NORMAL,
    ),
    elementwise(
        "lognormal",
        "Samples whose logarithm is normal, with this `mean` and standard deviation `sigma`.",
        usual(
            &catalogue::log_normal,
            &[Optional("mean", 0.0), Optional("sigma", 1.0)],
            &limits::LOG_NORMAL,
        ),
    ),
    elementwise(
        "truncated_normal",
        "Samples of `normal(loc, scale)`, given that they lie in [low, high].\n\n\
         The bounds are in the samples' own units, unlike those of SciPy's `truncnorm`. The\n\
         interval may be as narrow, and as far from `loc`, as floats allow.",
        usual(
            &catalogue::truncated_normal,
            &[LOC, SCALE, Optional("low", f64::NEG_INFINITY), Optional("high", f64::INFINITY)],
            &limits::TRUNCATED_NORMAL,
        ),
    ),
    elementwise(
        "random",
        "Uniforms on [0, 1).",
        positional(&catalogue::uniform, &[Fixed(0.0), Fixed(1.0)], &limits::UNIFORM),
    ),
    elementwise(
        "uniform",
        "Uniforms on [low, high). `high` is never returned, unless it equals `low`.",
        usual(
            &catalogue::uniform,
            &[Optional("low", 0.0), Optional("high", 1.0)],
            &limits::UNIFORM,
        ),
    ),
    elementwise(
        "standard_exponential",
        "Exponentials with mean 1. NumPy's `method` changes nothing here.",
        Elementwise {
            options: "size=None, dtype=None, method='zig', out=None, *, threads=1",
            has_method: true,
            ..usual(&catalogue::exponential, &[Fixed(1.0)], &limits::SCALED)
        },
    ),
    elementwise(
        "exponential",
        "Exponentials with mean `scale`.",
        usual(&catalogue::exponential, &[SCALE], &limits::SCALED),
    ),
    elementwise(
        "rayleigh",
        "Rayleigh samples: the lengths of pairs of normals whose standard deviation is `scale`.",
        usual(&catalogue::rayleigh, &[SCALE], &limits::SCALED),
    ),
    elementwise(
        "weibull",
        "Weibull samples of shape `a` and scale 1. A shape of 0 gives 0.",
        usual(&catalogue::weibull, &[Fixed(1.0), Required("a")], &limits::WEIBULL),
    ),
    elementwise(
        "standard_cauchy",
        "Cauchy samples with median 0 and scale 1.",
        usual(&catalogue::cauchy, &[Fixed(0.0), Fixed(1.0)], &limits::NONE),
    ),
    elementwise(
        "standard_gamma",
        "Gamma samples of this `shape` and scale 1.",
        positional(&catalogue::gamma, &[Required("shape"), Fixed(1.0)], &limits::GAMMA),
    ),
    elementwise(
        "gamma",
        "Gamma samples, whose mean is `shape * scale`.",
        usual(&catalogue::gamma, &[Required("shape"), SCALE], &limits::GAMMA),
    ),
    elementwise(
        "chisquare",
        "Chi-squared samples with `df` degrees of freedom.",
        usual(&catalogue::chi_squared, &[Required("df")], &limits::SCALED),
    ),
    elementwise(
        "noncentral_chisquare",
        "Noncentral chi-squared samples, whose mean is `df + nonc`.",
        usual(
            &catalogue::noncentral_chi_squared,
            &[Required("df"), Required("nonc")],
            &limits::NONCENTRAL_CHI_SQUARED,
        ),
    ),
    elementwise(
        "standard_t",
        "Student's t with `df` degrees of freedom.",
        usual(&catalogue::student_t, &[Required("df")], &limits::STUDENT_T),
    ),
    elementwise(
        "beta",
        "Beta samples, whose mean is `a / (a + b)`.",
        usual(&catalogue::beta, &[Required("a"), Required("b")], &limits::BETA),
    ),
    elementwise(
        "laplace",
        "Laplace samples, whose mean distance from `loc` is `scale`.",
        usual(&catalogue::laplace, &[LOC, SCALE], &limits::NORMAL),
    ),
    elementwise(
        "gumbel",
        "Gumbel samples of maxima, with their mode at `loc`.",
        usual(&catalogue::gumbel, &[LOC, SCALE], &limits::NORMAL),
    ),
    elementwise(
        "poisson",
        "Poisson counts with mean `lam`.",
        usual(&catalogue::poisson, &[Optional("lam", 1.0)], &limits::NONE),
    ),
    elementwise(
        "binomial",
        "The successes in `n` trials of probability `p`.",
        usual(&catalogue::binomial, &[Count("n"), Required("p")], &limits::NONE),
    ),
    elementwise(
        "geometric",
        "The trials of probability `p` up to and including the first success.",
        usual(&catalogue::GEOMETRIC_TRIALS, &[Required("p")], &limits::NONE),
    ),
    elementwise(
        "negative_binomial",
        "The failures before `n` successes of probability `p`. `n` need not be whole.",
        usual(&catalogue::negative_binomial, &[Required("n"), Required("p")], &limits::NONE),
    ),
    elementwise(
        "bernoulli",
        "True with probability `p`. An integer dtype, float32 or float64 gives 1 and 0.",
        usual(&catalogue::BERNOULLI, &[Required("p")], &limits::NONE),
    ),
    other(
        "integers",
        "Integers from `low` up to `high`, which only `endpoint` includes, or from 0 up to `low`.\n\n\
         The values do not depend on the dtype, which is int64 by default.",
        "low, high=None, size=None, dtype=None, endpoint=False, *, out=None, threads=1",
        integers::integers,
    ),
    other(
        "categorical",
        "An index into the last axis of `weights`, with a probability in proportion to its weight.\n\n\
         The weights need not sum to 1. Their other axes broadcast, so each row gives an index.",
        "weights, size=None, *, dtype=None, out=None, threads=1",
        choice::categorical,
    ),
    other(
        "choice",
        "Items of `a` along `axis`, or of `range(a)`, with probabilities `p` or else equal ones.\n\n\
         Without `replace` they are distinct and in random order, whatever NumPy's `shuffle` is.",
        "a, size=None, replace=True, p=None, axis=0, shuffle=True",
        choice::choice,
    ),
    other(
        "shuffle",
        "Puts a list, or an array along `axis`, in a random order, in place.",
        "x, axis=0",
        order::shuffle,
    ),
    other(
        "permutation",
        "A copy of the array `x`, or of `arange(x)`, shuffled along `axis`.",
        "x, axis=0",
        order::permutation,
    ),
    other(
        "permuted",
        "A copy of `x` in which each line along `axis` is shuffled apart, or all is if that is None.",
        "x, *, axis=None, out=None",
        order::permuted,
    ),
    other(
        "multinomial",
        "How many of `n` trials choose each index of the last axis of `pvals`, along a last axis.\n\n\
         As in NumPy, the last index has whatever probability the others leave.",
        "n, pvals, size=None, *, dtype=None, out=None, threads=1",
        multinomial::multinomial,
    ),
    other(
        "dirichlet",
        "Shares that sum to 1, in an array of shape `(*size, len(alpha))`.",
        "alpha, size=None, *, dtype=None, out=None, threads=1",
        dirichlet::dirichlet,
    ),
    other(
        "multivariate_normal",
        "Normal vectors with this `mean` and covariance, in an array of shape `(*size, len(mean))`.\n\n\
         It factors `cov` at every call. `MultivariateNormal` does so once, and explains\n\
         `check_valid` and `tol`. NumPy's `method` changes nothing here.",
        "mean, cov, size=None, check_valid='warn', tol=1e-08, *, method='svd', dtype=None, out=None",
        multivariate::multivariate_normal,
    ),
    other(
        "fill_normal",
        "Overwrites an array with standard normals of its dtype, and returns it.",
        "array, *, threads=1",
        normals::fill_normal,
    ),
    other(
        "fill_normal_at",
        "Overwrites `out[i]` with the standard normals of `ids[i]` at this `step`, and returns `out`.\n\n\
         A value depends on the key, the step, the id and its place in the row, and on nothing\n\
         else. The generator does not move.",
        "step, ids, out",
        normals::fill_normal_at,
    ),
    other(
        "add_noise",
        "Adds `loc + scale * z` to an array in place, for standard normals `z`, and returns it.",
        "signal, scale=1.0, *, loc=0.0",
        |stream, arguments| noise::add_noise(&NORMAL, stream, arguments),
    ),
    other(
        "skip",
        "Moves every sequence on by `count` values, in constant time.",
        "count",
        |stream, &[count, ..]| {
            stream.get().skip(stream.py(), unsigned("count", required(count))?)?;
            Ok(stream.py().None().into_bound(stream.py()))
        },
    ),
];

/// Moves `stream` as `method` would for a result of `count` elements of this `dtype`. Each entry of a
/// row is an element. `choice` and `permutation` count their indices, and `choice` is not both
/// weighted and without replacement.
#[pyfunction]
pub fn skip_samples(
    stream: &Bound<'_, Stream>,
    method: &str,
    dtype: &Bound<'_, PyAny>,
    count: u64,
) -> PyResult<()> {
    let (method, formats) = match METHODS.iter().find(|known| known.name == method) {
        Some(Method { body: Body::Elementwise(method), .. }) => (method, method.formats()),
        Some(Method { name: "standard_normal" | "multivariate_normal", .. }) => (&NORMAL, NORMALS),
        Some(Method { name: "dirichlet", .. }) => {
            return dirichlet::skip_shares(stream, Format::requested(dtype, FLOATS)?, count);
        }
        Some(Method {
            name: "integers" | "categorical" | "choice" | "permutation" | "multinomial",
            ..
        }) => return integers::skip_words(stream, count),
        _ => return Err(PyValueError::new_err(format!("{method} cannot be skipped"))),
    };
    method.skip(stream, Format::requested(dtype, formats)?, count)
}

/// [`runs::fill`], for the `method` of this name.
#[pyfunction]
pub fn fill_runs(
    stream: &Bound<'_, Stream>,
    method: &str,
    numbers: Vec<f64>,
    gap: u64,
    out: &Bound<'_, PyAny>,
) -> PyResult<bool> {
    let method = match METHODS.iter().find(|known| known.name == method) {
        Some(Method { body: Body::Elementwise(method), .. }) => method,
        Some(Method { name: "standard_normal", .. }) => &NORMAL,
        _ => return Ok(false),
    };
    runs::fill(method, stream.get(), &numbers, gap, out)
}

pub struct Method {
    pub name: &'static str,
    pub doc: &'static str,
    body: Body,
}

enum Body {
    Elementwise(Elementwise),
    Other { signature: &'static str, function: Function },
}

type Function =
    for<'py> fn(&Bound<'py, Stream>, &Arguments<'_, 'py>) -> PyResult<Bound<'py, PyAny>>;

impl Method {
    /// As Python would write it, without `self`.
    pub fn signature(&self) -> String {
        match &self.body {
            Body::Elementwise(method) => method.signature(),
            Body::Other { signature, .. } => (*signature).to_owned(),
        }
    }

    #[inline]
    pub fn call<'py>(
        &self,
        stream: &Bound<'py, Stream>,
        arguments: &Arguments<'_, 'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match &self.body {
            Body::Elementwise(method) => method.call(stream, arguments),
            Body::Other { function, .. } => function(stream, arguments),
        }
    }
}

const fn elementwise(name: &'static str, doc: &'static str, method: Elementwise) -> Method {
    Method { name, doc, body: Body::Elementwise(method) }
}

const fn other(
    name: &'static str,
    doc: &'static str,
    signature: &'static str,
    function: Function,
) -> Method {
    Method { name, doc, body: Body::Other { signature, function } }
}

const fn usual(
    distribution: &'static Distribution,
    sources: &'static [Source],
    limits: &'static Limits,
) -> Elementwise {
    Elementwise {
        distribution,
        sources,
        limits,
        options: USUAL,
        has_method: false,
        has_halves: false,
    }
}

const fn positional(
    distribution: &'static Distribution,
    sources: &'static [Source],
    limits: &'static Limits,
) -> Elementwise {
    Elementwise { options: POSITIONAL, ..usual(distribution, sources, limits) }
}
