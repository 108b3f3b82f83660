"""How each method fills a run of a block: `draw(rng, *parameters, out=out)`.

Where a method has rows, of weights or of results, every array here has a last axis for them. It has
length 1 in those that have one number for each row.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaussfill import Generator, MultivariateNormal

Array = NDArray[Any]


def elementwise(method: str, rng: Generator, *parameters: Any, out: Array, **options: Any) -> None:
    getattr(rng, method)(*parameters, out=out, **options)


def categorical(rng: Generator, weights: Array, *, out: Array) -> None:
    rng.categorical(weights, out=out[..., 0])


def choice(rng: Generator, p: Array, *, out: Array) -> None:
    out[...] = rng.choice(p.size, out.shape, p=p.ravel())


def multinomial(rng: Generator, n: Any, pvals: Array, *, out: Array) -> None:
    rng.multinomial(n if np.isscalar(n) else n[..., 0], pvals, out=out)


def dirichlet(rng: Generator, alpha: Array, *, out: Array) -> None:
    rng.dirichlet(alpha.ravel(), out=out)


def multivariate_normal(normal: MultivariateNormal, rng: Generator, *, out: Array) -> None:
    normal.sample(rng, out=out)
