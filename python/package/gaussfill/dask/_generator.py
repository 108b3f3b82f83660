"""What builds the graph: a generator whose methods return Dask arrays."""

import inspect
import math
import pickle
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

import dask.array as da
import numpy as np
from dask.tokenize import tokenize
from numpy.typing import ArrayLike, DTypeLike

import gaussfill
from gaussfill._bounds import bound
from gaussfill._items import population, to_permute
from gaussfill._native import skip_samples
from gaussfill._types import NumPyGenerator, Seed, Size
from gaussfill.dask import _draws
from gaussfill.dask._blocks import Draw, Whole
from gaussfill.dask._chunks import Chunks, in_chunks, in_full, split, widened
from gaussfill.dask._parameters import (
    Shape,
    at_hand,
    check_length,
    parameter,
    result_shape,
    shape_of,
    snapshot,
)
from gaussfill.dask._take import as_items, take, take_known

if TYPE_CHECKING:
    from gaussfill.dask._methods import Methods
else:
    Methods = object


class Generator(Methods):
    """The distributions and choices of `gaussfill.Generator`, giving Dask arrays.

    A call equals the same call in one process, whatever the chunks and the workers, and moves the
    generator on as that would. Parameters may be Dask arrays. `chunks` takes any of Dask's forms.
    It cuts the axes of `size`, so a sample that is a row is never cut.
    """

    __module__ = "gaussfill.dask"

    def __init__(self, seed: Seed | NumPyGenerator = None) -> None:
        self._rng = gaussfill.Generator(seed)

    @property
    def bit_generator(self) -> gaussfill.BitGenerator:
        """The state, which a generator that was given as the seed shares."""
        return self._rng.bit_generator

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size | None = None,
        dtype: DTypeLike | None = None,
        endpoint: bool = False,
        *,
        chunks: Any = "auto",
    ) -> da.Array:
        """Integers from `low` up to `high`, which only `endpoint` includes, or below `low`."""
        named = {"low": 0, "high": low} if high is None else {"low": low, "high": high}
        given = [p if isinstance(p, da.Array) else bound(name, p) for name, p in named.items()]
        shape = result_shape([shape_of(parameter(p)) for p in given], size)
        # Any bounds will do for no samples, so the check takes one from a spare generator.
        if 0 not in shape and all(map(np.isscalar, given)):
            gaussfill.Generator(0).integers(given[0], given[1], None, dtype, endpoint)
        return self._elementwise("integers", given, shape, dtype, chunks, endpoint=endpoint)

    def categorical(
        self,
        weights: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        chunks: Any = "auto",
    ) -> da.Array:
        """An index into the last axis of `weights`, in proportion to its weight."""
        given, shape = _with_rows([_row_parameter("weights", weights)], size)
        (known,), nothing = at_hand(given, row_axes=1)
        dtype = self._rng.categorical(known, nothing, dtype=dtype).dtype
        return self._indices("categorical", _draws.categorical, given, shape, dtype, chunks)

    def multinomial(
        self,
        n: ArrayLike,
        pvals: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        chunks: Any = "auto",
    ) -> da.Array:
        """How many of `n` trials choose each index of the last axis of `pvals`."""
        trials = parameter(n)
        trials = trials if np.isscalar(trials) else trials[..., None]
        given, shape = _with_rows([trials, _row_parameter("pvals", pvals)], size)
        (trials, known), nothing = at_hand(given, row_axes=1)
        trials = trials if np.isscalar(trials) else trials[..., 0]
        dtype = self._rng.multinomial(trials, known, nothing, dtype=dtype).dtype
        shape = (*shape, known.shape[-1])
        return self._rows("multinomial", _draws.multinomial, given, shape, dtype, chunks)

    def dirichlet(
        self,
        alpha: ArrayLike,
        size: Size | None = None,
        *,
        dtype: DTypeLike | None = None,
        chunks: Any = "auto",
    ) -> da.Array:
        """Shares that sum to 1, in an array of shape `(*size, len(alpha))`."""
        alphas = _row_parameter("alpha", alpha)
        known = np.broadcast_to(1.0, alphas.shape) if isinstance(alphas, da.Array) else alphas
        dtype = self._rng.dirichlet(known, 0, dtype=dtype).dtype
        given, shape = _with_rows([alphas], size)
        return self._rows("dirichlet", _draws.dirichlet, given, (*shape, len(known)), dtype, chunks)

    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Size | None = None,
        check_valid: Literal["warn", "raise", "ignore"] = "warn",
        tol: float | None = None,
        *,
        dtype: DTypeLike | None = None,
        chunks: Any = "auto",
    ) -> da.Array:
        """Normal vectors, in an array of shape `(*size, len(mean))`. It factors `cov` at once."""
        normal = gaussfill.MultivariateNormal(
            mean, cov, check_valid=check_valid, tol=tol, dtype=dtype
        )
        nothing = normal.sample(self._rng, 0)
        shape = (*result_shape([], size), nothing.shape[1])
        draw = partial(_draws.multivariate_normal, normal)
        return self._rows("multivariate_normal", draw, [], shape, nothing.dtype, chunks)

    def choice(
        self,
        a: ArrayLike,
        size: Size | None = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
        *,
        chunks: Any = "auto",
    ) -> da.Array:
        """Items of `a` along `axis`, or of `range(a)`, with probabilities `p` or else equal ones.

        Without `replace` each index depends on those before it, so all are drawn here and now.
        """
        items, axis, length = as_items(a, axis, population)
        shape, indices = result_shape([], size), np.dtype(np.int64)
        chunks = in_full(chunks, [], shape, indices)
        if not replace:
            return take_known(items, self._rng.choice(length, shape, False, p), axis, chunks)
        if length < 1 and 0 not in shape:
            raise ValueError("a must be a positive integer or have items, unless size is 0")
        known = np.full(p.shape, 1 / max(1, length)) if isinstance(p, da.Array) else p
        self._rng.choice(length, 0, p=known)
        if p is None:
            return take(items, self.integers(length, size=shape, chunks=chunks), axis)
        given = [snapshot(parameter(p), whole_axes=1)]
        chosen = self._indices("choice", _draws.choice, given, shape, indices, chunks)
        return take(items, chosen, axis)

    def permutation(self, x: ArrayLike, axis: int = 0, *, chunks: Any = "auto") -> da.Array:
        """The array `x`, or `arange(x)`, shuffled along `axis`, which `chunks` cuts.

        Each place depends on all the others, so the order is drawn here and now.
        """
        is_length = isinstance(x, int | np.integer)
        items, axis, length = as_items(x, axis, population if is_length else to_permute)
        if isinstance(x, da.Array) and isinstance(chunks, str) and chunks == "auto":
            chunks = (x.chunks[axis],)
        chunks = in_full(chunks, [], (length,), np.dtype(np.int64))
        return take_known(items, self._rng.permutation(length), axis, chunks)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            message = f"gaussfill.dask.Generator has no attribute {name!r}"
            if not name.startswith("_") and hasattr(da.random.Generator, name):
                message = (
                    f"gaussfill.dask.Generator lacks Dask's method {name!r}: "
                    f"call dask.array.random.default_rng(seed).{name}"
                )
            raise AttributeError(message, name=name, obj=self)

    def _elementwise(
        self, method: str, given: list[Any], size: Any, dtype: Any, chunks: Any, **options: Any
    ) -> da.Array:
        given = [parameter(p) for p in given]
        shape = result_shape([shape_of(p) for p in given], size)
        given = [snapshot(p) for p in given]
        known, nothing = at_hand(given)
        dtype = getattr(self._rng, method)(*known, size=nothing, dtype=dtype).dtype
        draw = partial(_draws.elementwise, method, **options)
        return self._array(method, draw, given, dtype, in_full(chunks, given, shape, dtype))

    def _indices(
        self, method: str, draw: Draw, given: list[Any], shape: Shape, dtype: Any, chunks: Any
    ) -> da.Array:
        """An array with an index into each row of a parameter."""
        indices: da.Array = self._rows(method, draw, given, (*shape, 1), dtype, chunks)[..., 0]
        return indices

    def _rows(
        self, method: str, draw: Draw, given: list[Any], shape: Shape, dtype: Any, chunks: Any
    ) -> da.Array:
        """An array whose last axis is that of the rows, as is that of each parameter."""
        check_length(shape)
        # What a block holds for each sample: a row of the result, or of a parameter that varies.
        widths = [p.shape[-1] for p in given if math.prod(shape_of(p)[:-1]) > 1]
        sample = np.dtype((np.void, max(1, shape[-1] * dtype.itemsize, 8 * max(widths, default=0))))
        cut = in_full(
            chunks, [p[..., 0] for p in given if isinstance(p, da.Array)], shape[:-1], sample
        )
        made = (*widened(cut, sample), shape[-1:])
        return self._array(method, draw, given, dtype, (*cut, shape[-1:]), made)

    def _array(
        self,
        method: str,
        draw: Draw,
        given: list[Any],
        dtype: np.dtype[Any],
        chunks: Chunks,
        made: Chunks | None = None,
    ) -> da.Array:
        """The array that is `made` in those blocks, and then split into `chunks`."""
        shape, made = tuple(map(sum, chunks)), made or widened(chunks, dtype)
        arguments = [p if np.isscalar(p) else in_chunks(p, shape, made) for p in given]

        # The array takes its run of the sequences now, whenever it is computed.
        with self.bit_generator.lock:
            whole = Whole(self._rng._stream.checkpoint(), method, draw, shape, dtype)
            skip_samples(self._rng._stream, method, dtype, math.prod(shape))

        name = f"gaussfill-{method}-{tokenize(pickle.dumps(whole), made, arguments)}"
        # It lays out the blocks, and takes no memory.
        layout = da.empty(shape, chunks=made, dtype=dtype)
        array: da.Array = da.map_blocks(
            whole.block, layout, *arguments, chunks=made, meta=layout._meta, name=name
        )
        return split(array, chunks)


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


def _row_parameter(name: str, given: Any) -> Any:
    rows = parameter(given)
    if not shape_of(rows):
        raise ValueError(f"{name} is a number, but must be a sequence")
    return rows


def _with_rows(given: list[Any], size: Any) -> tuple[list[Any], Shape]:
    """Parameters whose last axis is a row, as the graph keeps them, and the samples' shape."""
    shape = result_shape([shape_of(p)[:-1] for p in given], size)
    return [snapshot(p, whole_axes=1) for p in given], shape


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
        return self._elementwise(name, [call.arguments[entry] for entry in parameters], *options)

    method.__name__, method.__qualname__ = name, f"Generator.{name}"
    method.__doc__ = original.__doc__
    vars(method)["__signature__"] = signature
    return method


for _name, _method in vars(gaussfill.Generator).items():
    # The elementwise methods are those that take both, and are not written out above.
    _entries = inspect.signature(_method).parameters if callable(_method) else {}
    if "size" in _entries and "threads" in _entries and _name not in vars(Generator):
        setattr(Generator, _name, _for_dask(_name))
