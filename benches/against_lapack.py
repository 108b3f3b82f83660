"""Times the factoring of a covariance beside LAPACK's Cholesky, and a repair beside NumPy's.

Needs the wheel and SciPy. Run it on one thread:
`OPENBLAS_NUM_THREADS=1 python benches/against_lapack.py`.
"""

import timeit
from collections.abc import Callable
from functools import partial

import numpy as np
import scipy.linalg
from numpy.typing import NDArray

import gaussfill

Matrix = NDArray[np.float64]


def race(title: str, covariance: Matrix, peer: Callable[[], object], runs: int) -> None:
    """Prints the best times for one sample, which are nearly all the factor's."""
    mean = np.zeros(len(covariance))
    ours = partial(gaussfill.default_rng(1).multivariate_normal, mean, covariance)
    times = [[timeit.timeit(work, number=1) for work in (ours, peer)] for _ in range(runs)]
    own, other = np.min(times, axis=0)
    print(f"| {title} | {own:.3f} s | {other:.3f} s | {own / other:.2f} |")


def kernel(xs: Matrix, ys: Matrix) -> Matrix:
    return np.asarray(np.exp(-(np.subtract.outer(xs, ys) ** 2) / 2))


def main() -> None:
    print("| matrix | gaussfill | peer | ratio of times |\n|---|---|---|---|")
    for dimension in (2000, 5000):
        definite = scipy.linalg.toeplitz(0.999 ** np.arange(dimension))
        cholesky = partial(scipy.linalg.cholesky, definite, lower=True)
        race(f"definite, {dimension}, against scipy.linalg.cholesky", definite, cholesky, 5)

    points, observed = np.linspace(0.0, 5.0, 2000), np.linspace(0.0, 5.0, 20)
    prior, cross = kernel(points, points), kernel(observed, points)
    gram = kernel(observed, observed) + 1e-10 * np.eye(len(observed))
    posterior = prior - cross.T @ np.linalg.solve(gram, cross)
    for title, covariance in (("singular", prior), ("repaired", posterior)):
        numpy = partial(np.random.default_rng(1).multivariate_normal, points, covariance)
        race(f"{title}, 2000, against NumPy's multivariate_normal", covariance, numpy, 2)


if __name__ == "__main__":
    main()
