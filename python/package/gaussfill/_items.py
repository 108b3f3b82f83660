"""Reads and moves the items of choices and shuffles, in their rarer forms.

An `axis` of `None` is one that the call left out.
"""

import operator
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import NDArray

Array = NDArray[Any]


def population(a: Any, axis: Any) -> tuple[Array | int, int]:
    """The array of `choice` and its axis, or its number."""
    array = np.asarray(a)
    if array.ndim:
        return array, _axis_of(array, axis)
    try:
        return operator.index(array.item()), 0
    except TypeError:
        raise ValueError(f"a must be a sequence or an integer, not {type(a).__name__}") from None


def taken(array: Array, indices: Any, axis: int) -> Any:
    if array.ndim == 1 and indices.ndim == 0:
        return array.take(indices[None]).reshape(())
    # `take` would first copy all of an array that is not contiguous.
    if array.flags.c_contiguous:
        return array.take(indices, axis)
    return array[(slice(None),) * axis + (np.asarray(indices),)]


def to_permute(x: Any, axis: Any) -> tuple[Array, int]:
    if isinstance(x, int):
        return np.arange(x), 0
    array = np.asarray(x)
    return array, _axis_of(array, axis)


def to_shuffle(x: Any, axis: Any) -> tuple[Any, int]:
    """`x`, or a view of it that has `axis` first, and its length."""
    length = len(x)
    if isinstance(x, np.ndarray):
        if not x.flags.writeable:
            raise ValueError("x is read-only")
        # A file may be too large to copy, and has nothing but its bytes to move.
        view = (np.asarray(x) if type(x) is np.memmap else x).swapaxes(0, _axis_of(x, axis))
        return view, len(view)
    if axis is not None and operator.index(axis) != 0:
        raise NotImplementedError("only an array can be shuffled along another axis than 0")
    if length > 1 and not hasattr(x, "__setitem__"):
        raise TypeError(f"a {type(x).__name__} cannot be shuffled in place: use `permutation`")
    if not isinstance(x, Sequence):
        message = (
            f"you are shuffling a '{type(x).__name__}' object, which is no Sequence: "
            "if its items are views, some may be lost and others repeated"
        )
        warnings.warn(message, UserWarning, stacklevel=2)
    return x, length


def reorder(x: Any, order: Array) -> None:
    """Moves `x[order[i]]` to `x[i]`."""
    if isinstance(x, np.ndarray):
        x[...] = x[order]
    elif len(order) > 1:
        for place, item in enumerate([x[i] for i in order.tolist()]):
            x[place] = item


def lines_to_permute(x: Any, axis: Any, out: Any) -> tuple[Array, Array]:
    """A copy of `x`, in `out` if there is one, and a view of that which has any `axis` last."""
    array = np.asarray(x)
    if axis is not None:
        axis = _axis_of(array, axis)
    elif array.ndim == 0:
        raise TypeError("x must have at least one dimension")
    if out is None:
        out = array.copy(order="K")
    elif not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, not {type(out).__name__}")
    elif not out.flags.writeable:
        raise ValueError("out is read-only")
    elif out.shape != array.shape:
        raise ValueError(f"out must have the same shape as x, {array.shape}, but has {out.shape}")
    else:
        np.copyto(out, array, casting="safe")
    lines = np.asarray(out)
    if axis is not None:
        lines = lines.transpose([*range(axis), *range(axis + 1, lines.ndim), axis])
    return out, lines


def _axis_of(array: Array, axis: Any) -> int:
    return normalize_axis_index(0 if axis is None else axis, array.ndim)
