"""Times whole jobs with NumPy's generator and with gaussfill's, for the table in docs/python.md.

python python/benchmark_jobs.py
"""

import time
import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
import numpy as np
from scipy import stats

import gaussfill

Rng = np.random.Generator

ROUNDS = 7
SAMPLE = np.random.default_rng(0).normal(size=1000)


def price_paths(rng: Rng) -> Any:
    log_prices = np.zeros(20_000)
    for _ in range(100):
        log_prices += rng.normal(0.0001, 0.01, 20_000)
    return np.maximum(np.exp(log_prices) - 1, 0).mean()


def mixed_counts(rng: Rng) -> Any:
    return rng.poisson(rng.gamma(2.0, 3.0, 100_000))


def bootstrap(rng: Rng) -> Any:
    return stats.bootstrap([SAMPLE], np.mean, rng=rng)


def permutation_test(rng: Rng) -> Any:
    def gap(x: Any, y: Any, axis: int) -> Any:
        return x.mean(axis) - y.mean(axis)

    return stats.permutation_test([SAMPLE, SAMPLE + 0.1], gap, n_resamples=1000, rng=rng)


def particle_filter(rng: Rng) -> Any:
    particles = np.zeros(10_000)
    for observed in SAMPLE[:20]:
        particles = 0.9 * particles + rng.normal(0, 0.5, len(particles))
        weights = np.exp(-0.5 * (particles - observed) ** 2)
        particles = rng.choice(particles, len(particles), p=weights / weights.sum())
    return particles.mean()


def read_counts(rng: Rng) -> Any:
    means = np.exp(2 + SAMPLE)
    return rng.negative_binomial(5, 5 / (5 + means), (100, len(means)))


def topic_counts(rng: Rng) -> Any:
    return rng.multinomial(500, rng.dirichlet(np.full(20, 0.5), 5000))


def small_rvs(rng: Rng) -> Any:
    return [stats.norm.rvs(size=10, random_state=rng) for _ in range(200)]


def truncnorm_rvs(rng: Rng) -> Any:
    return stats.truncnorm.rvs(-1, 2, 5, 2, 100_000, random_state=rng)


def truncated_normal(rng: Any) -> Any:
    return rng.truncated_normal(5, 2, 3, 9, 100_000)


@numba.njit
def drawn_in_numba(rng: Rng) -> float:
    level = 0.0
    for _ in range(100_000):
        level = 0.9 * level + rng.standard_normal()
    return level


@numba.njit
def smooth(shocks: Any) -> float:
    level = 0.0
    for shock in shocks:
        level = 0.9 * level + shock
    return level


def drawn_before_numba(rng: Rng) -> Any:
    return smooth(rng.standard_normal(100_000))


def race(theirs: Callable[[Rng], Any], ours: Callable[[Rng], Any]) -> None:
    """Prints how many times as fast `ours` is with gaussfill as `theirs` is with NumPy."""
    jobs = [partial(theirs, np.random.default_rng(1)), partial(ours, gaussfill.default_rng(1))]
    rounds = [
        [timeit.timeit(job, timer=time.process_time, number=1) for job in jobs]
        for _ in range(ROUNDS)
    ]
    numpys, gaussfills = np.min(rounds, axis=0)
    print(f"{ours.__name__:20}{numpys / gaussfills:5.1f}")


if __name__ == "__main__":
    jobs = [price_paths, mixed_counts, particle_filter, read_counts, topic_counts]
    for job in [*jobs, bootstrap, permutation_test, small_rvs, truncnorm_rvs]:
        race(job, job)
    race(truncnorm_rvs, truncated_normal)
    race(drawn_in_numba, drawn_in_numba)
    race(drawn_in_numba, drawn_before_numba)
