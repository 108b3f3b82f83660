# Each elementwise method has two forms: scalars with no `size` or `out` give a float, and all else
# gives an array. The first is a special case of the second.
# mypy: disable-error-code="overload-overlap"

from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex, TypeAlias, TypeVar, final, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

__all__ = ["Generator", "__version__", "default_rng", "fill_normal"]

_Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
_Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
_Seed: TypeAlias = SupportsIndex | Sequence[SupportsIndex] | np.random.SeedSequence | None
_Array: TypeAlias = NDArray[np.floating[Any]]
_ArrayT = TypeVar("_ArrayT", bound=_Array)

__version__: str

def default_rng(seed: _Seed | Generator = None) -> Generator: ...
def fill_normal(array: _ArrayT) -> _ArrayT: ...

@final
class Generator:
    def __new__(cls, seed: _Seed = None) -> Generator: ...
    @overload
    def standard_normal(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def standard_normal(
        self,
        size: _Size | None = None,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def normal(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def lognormal(
        self,
        mean: _Real = 0.0,
        sigma: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def truncated_normal(
        self,
        loc: _Real = 0.0,
        scale: _Real = 1.0,
        low: _Real = ...,
        high: _Real = ...,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def truncated_normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        low: ArrayLike = ...,
        high: ArrayLike = ...,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def random(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        out: None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def random(
        self,
        size: _Size | None = None,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def uniform(
        self,
        low: _Real = 0.0,
        high: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def standard_exponential(
        self,
        size: None = None,
        dtype: DTypeLike | None = None,
        method: Literal["zig", "inv"] = "zig",
        out: None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def standard_exponential(
        self,
        size: _Size | None = None,
        dtype: DTypeLike | None = None,
        method: Literal["zig", "inv"] = "zig",
        out: _Array | None = None,
        *,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def exponential(
        self,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def exponential(
        self,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def rayleigh(
        self,
        scale: _Real = 1.0,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def rayleigh(
        self,
        scale: ArrayLike = 1.0,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def weibull(
        self,
        a: _Real,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def weibull(
        self,
        a: ArrayLike,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    @overload
    def standard_cauchy(
        self,
        size: None = None,
        *,
        dtype: DTypeLike | None = None,
        out: None = None,
        threads: SupportsIndex = 1,
    ) -> float: ...
    @overload
    def standard_cauchy(
        self,
        size: _Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
        threads: SupportsIndex = 1,
    ) -> _Array: ...
    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: _Size | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float = 1e-8,
        *,
        method: Literal["svd", "eigh", "cholesky"] = "svd",
        dtype: DTypeLike | None = None,
        out: _Array | None = None,
    ) -> _Array: ...
    def fill_normal(self, array: _ArrayT, *, threads: SupportsIndex = 1) -> _ArrayT: ...
    def add_noise(
        self, signal: _ArrayT, scale: ArrayLike = 1.0, *, loc: ArrayLike = 0.0
    ) -> _ArrayT: ...
    def substream(self, id: SupportsIndex) -> Generator: ...
    def skip(self, count: SupportsIndex) -> None: ...
    def spawn(self, n_children: SupportsIndex) -> list[Generator]: ...
    def numpy(self) -> np.random.Generator: ...
    def __setstate__(self, state: tuple[Any, ...]) -> None: ...
