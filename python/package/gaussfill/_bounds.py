"""Converts the bounds of `integers` from their rarer forms."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def bound(name: str, given: Any) -> int | Array:
    """A number, or an array, of int64 where it can be. As in NumPy, fractions are dropped."""
    if isinstance(given, np.ma.MaskedArray) and given.mask.any():
        raise ValueError(f"{name} has masked elements, for which there is no integer")
    array = np.asarray(given)
    kind = array.dtype.kind
    if kind not in "biufO":
        raise TypeError(f"{name} must be an integer, but has dtype {array.dtype}")
    # NumPy makes floats of a list such as [1, 2**63], and rounds any large integers beside a float.
    if kind == "O" or (kind == "f" and not (np.abs(array) < np.float64(2**53)).all()):
        objects = np.array(given, object)
        try:
            array = np.array([*map(int, objects.flat)], object).reshape(objects.shape)
        except (OverflowError, ValueError) as error:
            raise ValueError(f"{name} must be an integer: {error}") from None
    if array.ndim == 0:
        return int(array)
    return array if array.dtype in (object, np.uint64) else array.astype(np.int64)


def bounds_in_int64(low: Any, high: Any, endpoint: bool, shift: int, dtype: str) -> list[Array]:
    """The least and the greatest sample, less `shift`. Any range that is empty stays so."""
    low, last = np.atleast_1d(low), np.atleast_1d(high)
    if not endpoint:
        last = (last if last.min() > 0 else last.astype(object)) - 1
    edges = []
    for name, edge in [("low", low), ("high", last)]:
        if int(edge.min()) < shift - 2**63 or int(edge.max()) >= shift + 2**63:
            raise ValueError(f"{name} is out of bounds for {dtype}, or a range is empty")
        edges.append(
            (edge.astype(np.uint64) ^ np.uint64(shift) if shift else edge).astype(np.int64)
        )
    return edges
