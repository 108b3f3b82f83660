"""SciPy judges the distributions, which also shows that each parameter means what NumPy's does."""

import numpy as np
import pytest
from scipy import stats

from cases import COUNTS, call, every_method_and_dtype, numpys

SAMPLES = 200_000
# With some 80 tests, a right generator fails one of them for 1 seed in 1,200.
LEAST_P = 1e-5

EXPECTED = {
    "standard_normal": stats.norm(),
    "normal": stats.norm(0.3, 1.7),
    "lognormal": stats.lognorm(0.6, scale=np.exp(0.1)),
    "truncated_normal": stats.truncnorm((-0.9 - 0.3) / 1.7, (2.2 - 0.3) / 1.7, 0.3, 1.7),
    "random": stats.uniform(),
    "uniform": stats.uniform(-0.7, 2.8),
    "standard_exponential": stats.expon(),
    "exponential": stats.expon(scale=1.3),
    "rayleigh": stats.rayleigh(scale=0.7),
    "weibull": stats.weibull_min(1.4),
    "standard_cauchy": stats.cauchy(),
    "standard_gamma": stats.gamma(0.6),
    "gamma": stats.gamma(1.6, scale=0.7),
    "chisquare": stats.chi2(3.3),
    "noncentral_chisquare": stats.ncx2(1.3, 2.1),
    "standard_t": stats.t(4.7),
    "beta": stats.beta(1.2, 3.1),
    "laplace": stats.laplace(0.3, 1.7),
    "gumbel": stats.gumbel_r(0.3, 1.7),
    "geometric": stats.geom(0.3),
    "negative_binomial": stats.nbinom(3.3, 0.3),
    "poisson": stats.poisson(12.3),
    "binomial": stats.binom(40, 0.3),
}


@every_method_and_dtype
def test_fit(rng, method, dtype):
    samples = call(rng, method, size=SAMPLES, dtype=dtype).astype(np.float64)
    law = EXPECTED[method]
    uniforms = law.cdf(samples)
    if method in COUNTS:
        # Each count is spread over its own step of the distribution function.
        uniforms -= law.pmf(samples) * np.random.default_rng(1).random(SAMPLES)
    assert stats.kstest(uniforms, "uniform").pvalue > LEAST_P
    assert stats.cramervonmises(uniforms, "uniform").pvalue > LEAST_P


@pytest.mark.parametrize(
    ("draw", "law"),
    [
        (lambda rng: rng.logistic(size=SAMPLES), stats.logistic()),
        (lambda rng: rng.f(3, 9, SAMPLES), stats.f(3, 9)),
        (lambda rng: numpys(rng).integers(2**62, size=SAMPLES), stats.uniform(0, 2**62)),
        (
            lambda rng: numpys(rng).integers(2**32, size=SAMPLES, dtype="u4"),
            stats.uniform(0, 2**32),
        ),
    ],
)
def test_numpys_methods_fit_on_our_words(rng, draw, law):
    assert stats.kstest(draw(rng), law.cdf).pvalue > LEAST_P


def test_a_far_tail(rng):
    samples = rng.truncated_normal(low=30, size=SAMPLES)
    assert stats.kstest(samples, stats.truncnorm(30, np.inf).cdf).pvalue > LEAST_P


def test_multivariate_distances_are_chi_squared(rng):
    mean, cov = np.arange(20), 0.8 ** abs(np.arange(20) - np.arange(20)[:, None])
    offsets = rng.multivariate_normal(mean, cov, SAMPLES) - mean
    distances = (offsets @ np.linalg.inv(cov) * offsets).sum(axis=1)
    assert stats.kstest(distances, stats.chi2(20).cdf).pvalue > LEAST_P


def test_the_first_values_of_children_are_normal(rng):
    firsts = [child.standard_normal() for child in rng.spawn(5000)]
    assert stats.shapiro(firsts).pvalue > LEAST_P
