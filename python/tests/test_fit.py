"""SciPy judges the distributions, which also shows that each parameter means what NumPy's does."""

import numpy as np
from scipy import stats

from cases import call, every_dtype, every_method

SAMPLES = 200_000
# With some 50 tests, a right generator fails one of them for 1 seed in 2,000.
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
}


@every_method
@every_dtype
def test_fit(rng, method, dtype):
    samples = call(rng, method, size=SAMPLES, dtype=dtype).astype(np.float64)
    assert stats.kstest(samples, EXPECTED[method].cdf).pvalue > LEAST_P
    assert stats.cramervonmises(samples, EXPECTED[method].cdf).pvalue > LEAST_P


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
