"""Dask arrays that equal a fill in one process. This needs the extra `gaussfill[dask]`."""

from __future__ import annotations

import copy
import math
import operator
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsIndex

import dask.array as da
import dask.config
import numpy as np
from dask.array.core import normalize_chunks
from dask.tokenize import tokenize
from dask.utils import parse_bytes
from numpy.typing import DTypeLike

from gaussfill import Generator

if TYPE_CHECKING:
    from gaussfill._native import _Array, _Seed

__all__ = ["normal"]

# Making a row this short, to keep only a part of it, is quicker than the calls that skip the rest.
_SHORT_ROW = 4096
# Such rows are made this many values at a time, which stay in the cache.
_SCRATCH = 65_536


def normal(
    seed: _Seed,
    shape: SupportsIndex | Sequence[SupportsIndex],
    chunks: Any = "auto",
    *,
    loc: float = 0.0,
    scale: float = 1.0,
    dtype: DTypeLike = np.float64,
) -> da.Array:
    """A Dask array equal to `Generator(seed).normal(loc, scale, shape, dtype=dtype)`.

    The values depend on neither the chunks nor the workers. `chunks` takes any of Dask's forms;
    "auto" gives contiguous ones, which are the quickest. A `seed` of `None` is resolved here, once,
    so the array has the same values each time that it is computed.
    """
    lengths = tuple(map(operator.index, np.atleast_1d(np.array(shape, dtype=object))))
    if min(lengths, default=0) < 0:
        raise ValueError(f"shape {lengths} has a negative dimension")
    if math.prod(lengths) > 2**64 - 1:
        raise ValueError(f"shape {lengths} has more elements than a sequence has values")
    if np.ndim(loc) or np.ndim(scale):
        raise TypeError("loc and scale must be scalars")
    # This checks the parameters now, and not on a worker.
    meta = Generator(0).normal(loc, scale, (0,) * len(lengths), dtype=dtype)

    whole = _Whole(Generator(seed), lengths, float(loc), float(scale), meta.dtype)
    if isinstance(chunks, str) and chunks == "auto":
        chunks = _contiguous_chunks(lengths, meta.dtype)
    chunks = normalize_chunks(chunks, lengths, dtype=meta.dtype)
    name = "gaussfill-normal-" + tokenize(pickle.dumps(whole), chunks)
    array: da.Array = da.map_blocks(whole.block, chunks=chunks, meta=meta, name=name)
    return array


def _contiguous_chunks(shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[int, ...]:
    """The largest block within Dask's `array.chunk-size` that is one run of the sequence."""
    room = max(1, parse_bytes(dask.config.get("array.chunk-size")) // dtype.itemsize)
    block = []
    for length in reversed(shape):
        block.append(max(1, min(length, room)))
        room //= max(1, length)
    return tuple(reversed(block))


@dataclass(frozen=True)
class _Whole:
    """The array that one process would fill."""

    root: Generator
    shape: tuple[int, ...]
    loc: float
    scale: float
    dtype: np.dtype[Any]

    def block(self, block_info: dict[Any, Any]) -> _Array:
        """One block. It starts from the root, so a task that is run again gives the same."""
        place = block_info[None]
        out = np.empty(place["chunk-shape"], self.dtype)
        corner = [start for start, _ in place["array-location"]]
        if out.size:
            self._fill(copy.copy(self.root), out, self.shape, corner)
        return out

    def _fill(self, rng: Generator, out: _Array, shape: tuple[int, ...], corner: list[int]) -> None:
        """Moves `rng` over an array of this `shape`, and keeps in `out` the part at `corner`."""
        if out.shape == shape:
            self._draw(rng, out)
            return
        row_shape, row = shape[1:], math.prod(shape[1:])
        rng.skip(corner[0] * row)
        if out.shape[1:] == row_shape:
            self._draw(rng, out)
        elif row <= _SHORT_ROW:
            self._crop_rows(rng, out, row_shape, corner[1:])
        else:
            for part in out:
                self._fill(rng, part, row_shape, corner[1:])
        rng.skip((shape[0] - corner[0] - len(out)) * row)

    def _crop_rows(
        self, rng: Generator, out: _Array, row_shape: tuple[int, ...], corner: list[int]
    ) -> None:
        """Makes whole rows, and keeps in `out` the part of each at `corner`."""
        window = [slice(at, at + length) for at, length in zip(corner, out.shape[1:], strict=True)]
        scratch = np.empty((_SCRATCH // math.prod(row_shape), *row_shape), self.dtype)
        for start in range(0, len(out), len(scratch)):
            rows = scratch[: len(out) - start]
            self._draw(rng, rows)
            out[start : start + len(rows)] = rows[:, *window]

    def _draw(self, rng: Generator, out: _Array) -> None:
        rng.normal(self.loc, self.scale, dtype=self.dtype, out=out)
