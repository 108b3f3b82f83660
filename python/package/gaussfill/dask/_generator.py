"""What builds the graph: a generator whose methods return Dask arrays."""

import inspect
import math
import operator
import pickle
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import dask.array as da
import numpy as np
from dask.tokenize import tokenize
from numpy.typing import ArrayLike, DTypeLike, NDArray

import gaussfill
from gaussfill._native import as_array, skip_samples
from gaussfill._types import NumPyGenerator, Seed, Size
from gaussfill.dask._blocks import Whole
from gaussfill.dask._chunks import in_chunks, in_full, split, widened

if TYPE_CHECKING:
    from gaussfill.dask._methods import Methods
else:
    Methods = object


class Generator(Methods):
    """The elementwise methods of `gaussfill.Generator`, giving Dask arrays.

    A call equals the same call in one process, whatever the chunks and the workers, and moves the
    generator on as that would. Parameters may be Dask arrays. `chunks` takes any of Dask's forms.
    """

    __module__ = "gaussfill.dask"

    def __init__(self, seed: Seed | NumPyGenerator = None) -> None:
        self._rng = gaussfill.Generator(seed)

    @property
    def bit_generator(self) -> gaussfill.BitGenerator:
        """The state, which a generator that was given as the seed shares."""
        return self._rng.bit_generator

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            message = f"gaussfill.dask.Generator has no attribute {name!r}"
            if not name.startswith("_") and hasattr(da.random.Generator, name):
                message = (
                    f"gaussfill.dask.Generator lacks Dask's method {name!r}: "
                    f"call dask.array.random.default_rng(seed).{name}"
                )
            raise AttributeError(message, name=name, obj=self)

    def _array(self, method: str, given: list[Any], size: Any, dtype: Any, chunks: Any) -> da.Array:
        given = [p if isinstance(p, da.Array) or np.isscalar(p) else as_array(p) for p in given]
        shape = _shape(given, size)
        given = [_snapshot(p) if isinstance(p, np.ndarray) else p for p in given]
        dtype = self._check(method, given, dtype)
        chunks = in_full(chunks, given, shape, dtype)
        made = widened(chunks, dtype)
        arguments = [p if np.isscalar(p) else in_chunks(p, shape, made) for p in given]

        # The array takes its run of the sequences now, whenever it is computed.
        with self.bit_generator.lock:
            whole = Whole(self._rng._stream.checkpoint(), method, shape, dtype)
            skip_samples(self._rng._stream, method, dtype, math.prod(shape))

        name = f"gaussfill-{method}-{tokenize(pickle.dumps(whole), made, arguments)}"
        # It lays out the blocks, and takes no memory.
        layout = da.empty(shape, chunks=made, dtype=dtype)
        array: da.Array = da.map_blocks(
            whole.block, layout, *arguments, chunks=made, meta=layout._meta, name=name
        )
        return split(array, chunks)

    def _check(self, method: str, given: list[Any], dtype: Any) -> np.dtype[Any]:
        """Checks the parameters that are at hand, by asking for no samples. Gives their dtype."""
        # A Dask array is checked when it is computed. An empty one has nothing to refuse.
        nothing = np.empty((0, *[1] * max(map(len, _shapes(given)), default=0)))
        at_hand = [nothing if isinstance(p, da.Array) else p for p in given]
        size = (0, *np.broadcast_shapes(*_shapes(at_hand)))
        no_samples: NDArray[Any] = getattr(self._rng, method)(*at_hand, size=size, dtype=dtype)
        return no_samples.dtype


def default_rng(seed: Seed | NumPyGenerator | Generator = None) -> Generator:
    """A `Generator` of Dask arrays. Given a `gaussfill.Generator`, it shares its state."""
    return seed if isinstance(seed, Generator) else Generator(seed)


def normal(
    seed: Seed,
    shape: Size,
    chunks: Any = "auto",
    *,
    loc: ArrayLike = 0.0,
    scale: ArrayLike = 1.0,
    dtype: DTypeLike = np.float64,
) -> da.Array:
    """Short for `default_rng(seed).normal(loc, scale, shape, dtype=dtype, chunks=chunks)`."""
    return default_rng(seed).normal(loc, scale, shape, dtype=dtype, chunks=chunks)


def _shapes(given: list[Any]) -> list[tuple[int, ...]]:
    # Under query planning, a Dask array refuses `np.shape`.
    return [getattr(p, "shape", ()) for p in given]


def _shape(given: list[Any], size: Any) -> tuple[int, ...]:
    shapes = _shapes(given)
    if any(math.isnan(length) for shape in shapes for length in shape):
        raise ValueError("a parameter has chunks of unknown size: call its compute_chunk_sizes()")
    common = np.broadcast_shapes(*shapes)
    if size is None:
        return common
    shape = tuple(map(operator.index, np.atleast_1d(np.array(size, dtype=object))))
    if min(shape, default=0) < 0:
        raise ValueError(f"shape {shape} has a negative dimension")
    if math.prod(shape) > 2**64 - 1:
        raise ValueError(f"shape {shape} has more elements than a sequence has values")
    pairs = zip(reversed(common), reversed(shape), strict=False)
    if len(common) > len(shape) or any(own not in (1, length) for own, length in pairs):
        raise ValueError(f"parameters of shape {common} do not broadcast to shape {shape}")
    return shape


def _snapshot(array: NDArray[Any]) -> NDArray[Any]:
    """A copy, as the caller may change `array` before the graph is computed, less its repeats."""
    return np.array(array[..., *(slice(None if stride else 1) for stride in array.strides)])


def _for_dask(name: str) -> Callable[..., da.Array]:
    """The method `name` of `gaussfill.Generator`, with `chunks` for `out` and `threads`."""
    original = getattr(gaussfill.Generator, name)
    entries = inspect.signature(original).parameters
    kept = [entry for entry in entries.values() if entry.name not in ("out", "threads")]
    chunks = inspect.Parameter("chunks", inspect.Parameter.KEYWORD_ONLY, default="auto")
    signature = inspect.Signature([*kept, chunks])
    parameters = list(entries)[1 : list(entries).index("size")]

    def method(self: Generator, *args: Any, **kwargs: Any) -> da.Array:
        call = signature.bind(self, *args, **kwargs)
        call.apply_defaults()
        options = (call.arguments[option] for option in ("size", "dtype", "chunks"))
        return self._array(name, [call.arguments[entry] for entry in parameters], *options)

    method.__name__, method.__qualname__ = name, f"Generator.{name}"
    method.__doc__ = original.__doc__
    vars(method)["__signature__"] = signature
    return method


for _name, _method in vars(gaussfill.Generator).items():
    # The elementwise methods are those that take both.
    if callable(_method) and {"size", "threads"} <= inspect.signature(_method).parameters.keys():
        setattr(Generator, _name, _for_dask(_name))
