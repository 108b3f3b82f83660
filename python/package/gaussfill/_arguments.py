"""Converts arguments of the rarer forms, for the native module, which calls these by name."""

import contextlib
import operator
import sys
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaussfill import _bounds, _items
from gaussfill._errors import RangeError

Array = NDArray[Any]

dtype_of = np.dtype
from_any = np.asanyarray
index = operator.index
item = np.ndarray.item
literal = repr
real = np.real
set_item = np.ndarray.__setitem__
text = str
to_bool = bool
to_float = float
to_list = list

bound = _bounds.bound
bounds_in_int64 = _bounds.bounds_in_int64
lines_to_permute = _items.lines_to_permute
population = _items.population
reorder = _items.reorder
taken = _items.taken
to_permute = _items.to_permute
to_shuffle = _items.to_shuffle

_NO_BYTES = np.dtype([])


def shape_of(size: Any) -> tuple[int, ...]:
    hollow: Array = np.empty(size, _NO_BYTES)
    return hollow.shape


def unmasked(array: Array) -> Array:
    """`array` with NaN for its masked elements. It is `array` itself if that can have none."""
    if not isinstance(array, np.ma.MaskedArray):
        return array
    return np.where(array.mask, np.nan, array.data)


def parts(given: Any) -> Array:
    """A view with one more axis, of the two parts of each element, or of a real one twice."""
    array = np.asarray(given)[..., None]
    if array.dtype.kind == "c":
        return array.view(array.real.dtype)
    return np.broadcast_to(array, (*array.shape[:-1], 2))


def ids(given: Any) -> Array:
    """An array of integers, all of which `uint64` holds."""
    array = np.asarray(given)
    # NumPy makes floats of a list such as [1, 2**63].
    if array.dtype.kind == "O" or (array.dtype.kind == "f" and not hasattr(given, "dtype")):
        objects = np.array(given, object)
        try:
            array = np.reshape(np.array([*map(operator.index, objects.flat)], object), array.shape)
        except TypeError as error:
            raise TypeError(f"ids must be integers: {error}") from None
    elif array.size and array.dtype.kind not in "iu":
        raise TypeError(f"ids must be integers, but have dtype {array.dtype}")
    if array.size and array.dtype.kind != "u":
        for extreme in map(int, (array.min(), array.max())):
            if not 0 <= extreme < 2**64:
                raise RangeError(f"ids must be from 0 to 2**64 - 1, but one is {extreme}")
    return array


def integer_at(given: Any, place: list[int]) -> str | None:
    """The digits of the element that broadcasts to the index `place`, if it is an integer."""
    array = np.asarray(given, object if isinstance(given, list | tuple) else None)
    own = ([0] * array.ndim + place)[len(place) :]
    value = array[tuple(i % length for i, length in zip(own, array.shape, strict=True))]
    return str(value) if isinstance(value, int | np.integer) else None


def warn(message: str, stack_level: int) -> None:
    warnings.warn(message, RuntimeWarning, stack_level + 1)


def view(name: str, out: Any) -> Any:
    """An array in the memory of `out`, by the buffer protocol or DLPack, or a tensor's capsule."""
    try:
        if _is_pytorchs(out):
            return _capsule(out)
        with contextlib.suppress(TypeError):
            return np.asarray(memoryview(out))
        array = np.from_dlpack(out) if hasattr(out, "__dlpack__") else None
    except (BufferError, RuntimeError) as error:
        raise ValueError(f"{name} cannot be filled: {error}") from error
    if array is None:
        raise TypeError(f"{name} must be an array, a tensor or a buffer, not {type(out).__name__}")
    if not array.flags.writeable:
        raise ValueError(f"{name} is read-only, or from a library that is older than DLPack 1.0")
    return array


def _capsule(tensor: Any) -> Any:
    """The tensor's DLPack capsule. `__dlpack__` takes ten times as long, and misses `is_neg`."""
    if tensor.requires_grad:
        raise BufferError("it needs a gradient, so pass its detach()")
    if tensor.is_conj() or tensor.is_neg():
        raise BufferError("it is a conjugated or negated view of another tensor")
    return sys.modules["torch"].to_dlpack(tensor)


def mark_changed(out: Any) -> None:
    """Has PyTorch's autograd refuse to go on with values that `out` no longer holds."""
    if _is_pytorchs(out):
        sys.modules["torch"].autograd.graph.increment_version(out)


def _is_pytorchs(out: Any) -> bool:
    # No tensor exists unless the program has imported PyTorch, which takes seconds.
    return isinstance(out, getattr(sys.modules.get("torch"), "Tensor", ()))
