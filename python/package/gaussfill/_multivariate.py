"""A multivariate normal that is factored once."""

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from gaussfill._native import Factored, as_array
from gaussfill._types import Floats, Out, Size
from gaussfill.random import Generator


class MultivariateNormal:
    """The normal distribution with this `mean` and covariance, for many draws.

    `cov` may be singular. One that is asymmetric or indefinite by more than `tol` allows raises
    `ValueError`. But with `check_valid="warn"`, one that is off by no more than the rounding of
    float32 only warns, and "ignore" takes any. A valid matrix near it is then sampled.

    Unless `tol` is given it is 1e-8, and a float32 `cov` is allowed the rounding of float32.
    """

    __module__ = "gaussfill"

    def __init__(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        *,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        mean, cov = (np.array(as_array(given)) for given in (mean, cov))
        self.__setstate__([mean, cov, check_valid, tol, np.dtype(dtype)])

    @overload
    def sample(self, rng: Generator, size: Size | None = None, *, out: None = None) -> Floats: ...
    @overload
    def sample(self, rng: Generator, size: Size | None = None, *, out: Out) -> Out: ...
    def sample(self, rng: Generator, size: Size | None = None, *, out: Any = None) -> Any:
        """What `rng.multivariate_normal` would give: an array of shape `(*size, len(mean))`."""
        if not isinstance(rng, Generator):
            raise TypeError(f"rng must be a gaussfill.Generator, not {type(rng)}")
        return self._factored.sample(rng._stream, size, out)

    def __getstate__(self) -> list[Any]:
        return self._arguments

    def __setstate__(self, state: list[Any] | tuple[Any, ...]) -> None:
        # Release 0.2.0 saved a tuple, with a `tol` that may never have been given. Its matrix was
        # taken then, and "ignore" finds the same factor.
        if isinstance(state, tuple):
            state = [*state[:2], "ignore", *state[3:]]
        self._factored: Factored = Factored(*state)
        self._arguments: list[Any] = state
