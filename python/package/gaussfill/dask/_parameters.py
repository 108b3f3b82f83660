"""Parameters and sizes, as the graph needs them."""

import math
import operator
from typing import Any

import dask.array as da
import numpy as np

from gaussfill._native import as_array

Shape = tuple[int, ...]


def parameter(given: Any) -> Any:
    """A number, a Dask array of known shape, or a NumPy array."""
    if not isinstance(given, da.Array):
        return given if np.isscalar(given) else as_array(given)
    if any(map(math.isnan, given.shape)):
        raise ValueError("a parameter has chunks of unknown size: call its compute_chunk_sizes()")
    return given


def shape_of(given: Any) -> Shape:
    # Under query planning, a Dask array refuses `np.shape`.
    return getattr(given, "shape", ())


def result_shape(shapes: list[Shape], size: Any) -> Shape:
    """That of the samples, for parameters of these `shapes`."""
    common = np.broadcast_shapes(*shapes)
    if size is None:
        return common
    shape = tuple(map(operator.index, np.atleast_1d(np.array(size, dtype=object))))
    if min(shape, default=0) < 0:
        raise ValueError(f"shape {shape} has a negative dimension")
    check_length(shape)
    pairs = zip(reversed(common), reversed(shape), strict=False)
    if len(common) > len(shape) or any(own not in (1, length) for own, length in pairs):
        raise ValueError(f"parameters of shape {common} do not broadcast to shape {shape}")
    return shape


def check_length(shape: Shape) -> None:
    if math.prod(shape) > 2**64 - 1:
        raise ValueError(f"shape {shape} has more elements than a sequence has values")


def snapshot(given: Any, whole_axes: int = 0) -> Any:
    """A copy of a NumPy array, as the caller may change it before the graph is computed.

    It leaves out what the array repeats, except along its last `whole_axes`.
    """
    if not isinstance(given, np.ndarray):
        return given
    strides = given.strides[: given.ndim - whole_axes]
    return np.array(given[*(slice(None if stride else 1) for stride in strides), ...])


def at_hand(given: list[Any], row_axes: int = 0) -> tuple[list[Any], Shape]:
    """The parameters and the size of a call that draws nothing, but checks what it can.

    A Dask array is checked when it is computed, so an empty array stands in for it.
    """
    ndim = max((len(shape_of(p)) for p in given), default=0) - row_axes
    known = [
        np.empty((0, *[1] * ndim, *p.shape[p.ndim - row_axes :])) if isinstance(p, da.Array) else p
        for p in given
    ]
    shapes = (shape[: len(shape) - row_axes] for shape in map(shape_of, known))
    return known, (0, *np.broadcast_shapes(*shapes))
