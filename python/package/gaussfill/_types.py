"""The types that signatures share."""

from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.random.bit_generator import ISeedSequence
from numpy.typing import NDArray


class Tensor(Protocol):
    def __dlpack__(self) -> Any: ...


class Buffer(Protocol):
    def __buffer__(self, flags: int, /) -> memoryview: ...


Real: TypeAlias = float | np.floating[Any] | np.integer[Any]
Size: TypeAlias = SupportsIndex | Sequence[SupportsIndex]
Floats: TypeAlias = NDArray[np.floating[Any]]
Counts: TypeAlias = NDArray[np.int64]
Out = TypeVar("Out", bound=Tensor | Buffer)

Seed: TypeAlias = SupportsIndex | Sequence[Any] | ISeedSequence | None
NumPyGenerator: TypeAlias = np.random.Generator | np.random.BitGenerator | np.random.RandomState
