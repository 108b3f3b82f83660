"""What a worker runs: one block of an array that one process would fill whole."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaussfill import Generator
from gaussfill._native import as_array, skip_samples

Array = NDArray[Any]
# Numbers, and arrays that broadcast to what they are the parameters of.
Parameters = Sequence[Any]

# Making a row this short, to keep only a part of it, is quicker than the calls that skip the rest.
_SHORT_ROW = 4096
# Such rows are made this many values at a time, which stay in the cache.
_SCRATCH = 65_536


@dataclass(frozen=True)
class Whole:
    """The array that `method` would give, from the generator of `checkpoint`."""

    checkpoint: bytes
    method: str
    shape: tuple[int, ...]
    dtype: np.dtype[Any]

    def block(self, _layout: Array, *parameters: Any, block_info: dict[Any, Any]) -> Array:
        """One block. It starts from the checkpoint, so a task that is run again gives the same."""
        place = block_info[None]
        out = np.empty(place["chunk-shape"], self.dtype)
        if out.size:
            rng = Generator(0)
            rng._stream.restore(self.checkpoint)
            corner = [start for start, _ in place["array-location"]]
            given = [p if np.isscalar(p) else as_array(p) for p in parameters]
            self._fill(rng, given, out, self.shape, corner)
        return out

    def _fill(
        self, rng: Generator, given: Parameters, out: Array, shape: Sequence[int], corner: list[int]
    ) -> None:
        """Moves `rng` over an array of this `shape`, and keeps in `out` the part at `corner`."""
        if out.shape == shape:
            self._draw(rng, given, out)
            return
        row_shape, row = shape[1:], math.prod(shape[1:])
        self._skip(rng, corner[0] * row)
        if out.shape[1:] == row_shape:
            self._draw(rng, given, out)
        elif row <= _SHORT_ROW:
            self._crop_rows(rng, given, out, row_shape, corner[1:])
        else:
            for i, part in enumerate(out):
                self._fill(rng, _rows(given, out, i), part, row_shape, corner[1:])
        self._skip(rng, (shape[0] - corner[0] - len(out)) * row)

    def _crop_rows(
        self, rng: Generator, given: Parameters, out: Array, row: Sequence[int], corner: list[int]
    ) -> None:
        """Makes whole rows of shape `row`, and keeps in `out` the part of each at `corner`."""
        window = [slice(at, at + length) for at, length in zip(corner, out.shape[1:], strict=True)]
        scratch = np.empty((_SCRATCH // math.prod(row), *row), self.dtype)
        for start in range(0, len(out), len(scratch)):
            rows = scratch[: len(out) - start]
            kept = slice(start, start + len(rows))
            parts = _rows(given, out, kept)
            self._draw(rng, [_padded(p, row, window) if np.ndim(p) else p for p in parts], rows)
            out[kept] = rows[:, *window]

    def _draw(self, rng: Generator, given: Parameters, out: Array) -> None:
        getattr(rng, self.method)(*given, out=out)

    def _skip(self, rng: Generator, count: int) -> None:
        skip_samples(rng._stream, self.method, self.dtype, count)


def _rows(given: Parameters, out: Array, index: int | slice) -> Parameters:
    """The parameters of `out[index]`."""
    return [np.broadcast_to(p, out.shape)[index] if np.ndim(p) else p for p in given]


def _padded(part: Array, row: Sequence[int], window: list[slice]) -> Array:
    """A parameter for whole rows of shape `row`, which is `part` in `window`.

    The rest repeats the edges, so that it suits the other parameters.
    """
    margins = [(cut.start, length - cut.stop) for cut, length in zip(window, row, strict=True)]
    return np.pad(part, [(0, 0), *margins], "edge")
