"""How an array is cut into blocks."""

import math
from typing import Any

import dask.array as da
import dask.config
import numpy as np
from dask.array.core import normalize_chunks
from dask.utils import parse_bytes

# The lengths of the blocks along each axis.
Chunks = tuple[tuple[int, ...], ...]

# Making a run of this many values takes about as long as skipping to the next one.
_LONG_RUN = 2048


def in_full(chunks: Any, given: list[Any], shape: tuple[int, ...], dtype: np.dtype[Any]) -> Any:
    """`chunks` in full. "auto" follows a Dask parameter of this `shape`, or else is contiguous."""
    if isinstance(chunks, str) and chunks == "auto":
        chunked = (p.chunks for p in given if isinstance(p, da.Array) and p.shape == shape)
        chunks = next(chunked, None) or _contiguous_chunks(shape, dtype)
    return normalize_chunks(chunks, shape, dtype=dtype)


def _contiguous_chunks(shape: tuple[int, ...], dtype: np.dtype[Any]) -> tuple[int, ...]:
    """The largest block within Dask's `array.chunk-size` that is one run of the sequence."""
    room = _room(dtype)
    block = []
    for length in reversed(shape):
        block.append(max(1, min(length, room)))
        room //= max(1, length)
    return tuple(reversed(block))


def in_chunks(array: Any, shape: tuple[int, ...], chunks: Any) -> Any:
    """A parameter with every axis of the result, in its chunks where it is as long."""
    array = array[(None,) * (len(shape) - array.ndim)]
    axes = zip(array.shape, shape, chunks, strict=True)
    own = tuple(along if length == full else (length,) for length, full, along in axes)
    return array.rechunk(own) if isinstance(array, da.Array) else da.from_array(array, own)


def widened(chunks: Chunks, dtype: np.dtype[Any]) -> Chunks:
    """The blocks to make: `chunks`, with narrow ones joined, within Dask's `array.chunk-size`.

    A block that cuts rows is many runs of the sequence, and must skip from each to the next.
    """
    made = list(chunks)
    for axis in reversed(range(1, len(made))):
        block = [max(1, *along) for along in made]
        runs, step = math.prod(block[:axis]), math.prod(block[axis + 1 :])
        if runs > 1:
            made[axis] = _joined(made[axis], min(_LONG_RUN, _room(dtype) // runs) // step)
        if len(made[axis]) > 1:
            break
    return tuple(made)


def split(array: da.Array, chunks: Chunks) -> da.Array:
    """`array` in `chunks`, each of which lies within one of its blocks."""
    # Left to choose, a cluster might send the blocks through a shuffle.
    return array if array.chunks == chunks else array.rechunk(chunks, method="tasks")


def _joined(lengths: tuple[int, ...], most: int) -> tuple[int, ...]:
    joined = [lengths[0]]
    for length in lengths[1:]:
        if joined[-1] + length <= most:
            joined[-1] += length
        else:
            joined.append(length)
    return tuple(joined)


def _room(dtype: np.dtype[Any]) -> int:
    """The number of elements that Dask thinks a block should hold at most."""
    return max(1, int(parse_bytes(dask.config.get("array.chunk-size"))) // dtype.itemsize)
