"""Takes the items that a choice or a permutation has drawn the indices of."""

from collections.abc import Callable
from typing import Any

import dask.array as da
import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import NDArray

from gaussfill.dask._chunks import Chunks
from gaussfill.dask._parameters import parameter


def as_items(
    given: Any, axis: int, read: Callable[[Any, int], tuple[Any, int]]
) -> tuple[da.Array | None, int, int]:
    """The items, unless `given` only counts them; their axis; and their number.

    `read` converts what is no Dask array, as the method does in one process.
    """
    if isinstance(given, da.Array):
        axis = normalize_axis_index(axis, given.ndim)
        return parameter(given), axis, given.shape[axis]
    items, axis = read(given, axis)
    if isinstance(items, int):
        return None, 0, max(0, items)
    return da.from_array(np.array(items), -1), axis, items.shape[axis]


def take(items: da.Array | None, indices: da.Array, axis: int) -> da.Array:
    """An index may be that of any item, so each task gets the whole of `axis`."""
    if items is None:
        return indices
    own, new = tuple(range(items.ndim)), tuple(range(items.ndim, items.ndim + indices.ndim))
    result = (*own[:axis], *new, *own[axis + 1 :])
    meta = np.empty((0,) * len(result), items.dtype)
    arrays = items.rechunk({axis: -1}), own, indices, new
    taken: da.Array = da.blockwise(_taken, result, *arrays, axis=axis, concatenate=True, meta=meta)
    return taken


def take_known(
    items: da.Array | None, indices: NDArray[Any], axis: int, chunks: Chunks
) -> da.Array:
    """As `take`, for indices that are at hand. Dask then need not join the blocks of `items`."""
    if items is None or items.numblocks[axis] == 1 or indices.ndim != 1 or not indices.size:
        return take(items, da.from_array(indices, chunks), axis)
    taken: da.Array = items[(slice(None),) * axis + (indices,)].rechunk({axis: chunks[0]})
    return taken


def _taken(items: NDArray[Any], indices: NDArray[Any], axis: int) -> NDArray[Any]:
    # With an index of no axes, `take` would give a scalar.
    shape = (*items.shape[:axis], *np.shape(indices), *items.shape[axis + 1 :])
    return items.take(np.ravel(indices), axis).reshape(shape)
