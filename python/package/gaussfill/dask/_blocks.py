"""What a worker runs: one block of an array that one process would fill whole."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gaussfill import Generator
from gaussfill._native import as_array, fill_runs, skip_samples

Array = NDArray[Any]
# Numbers, and arrays with as many axes as what they are the parameters of.
Parameters = Sequence[Any]
# One of `_draws`.
Draw = Callable[..., None]

# Making so few values of a row, only to discard them, is quicker than the calls that skip them.
_SHORT_GAP = 1500
# The same, where the native module makes those calls.
_SHORT_NATIVE_GAP = 128
# Such rows are made this many values at a time, which stay in the cache.
_SCRATCH = 65_536


@dataclass(frozen=True)
class Whole:
    """The array that `draw` would fill from the generator of `checkpoint`, moving as `method`."""

    checkpoint: bytes
    method: str
    draw: Draw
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
            self.draw(rng, *given, out=out)
            return
        row_shape, row = shape[1:], math.prod(shape[1:])
        self._skip(rng, corner[0] * row)
        # Whether the part of each row is one run, and where that starts.
        is_run, start = out.shape[2:] == row_shape[1:], math.prod([*corner[1:2], *row_shape[1:]])
        gap = row - out.size // len(out)
        if gap == 0:
            self.draw(rng, *given, out=out)
        elif is_run and gap > _SHORT_NATIVE_GAP and self._native_runs(rng, given, out, start, gap):
            pass
        elif gap <= _SHORT_GAP and row <= _SCRATCH:
            self._crop_rows(rng, given, out, row_shape, corner[1:])
        elif is_run:
            self._runs(rng, given, out, start, gap)
        else:
            for i, part in enumerate(out):
                self._fill(rng, _rows(given, i), part, row_shape, corner[1:])
        self._skip(rng, (shape[0] - corner[0] - len(out)) * row)

    def _native_runs(
        self, rng: Generator, given: Parameters, out: Array, start: int, gap: int
    ) -> bool:
        """As `_runs`, but quicker. It does nothing and says so, unless all are plain floats."""
        if not all(map(np.isscalar, given)):
            return False
        self._skip(rng, start)
        is_done = fill_runs(rng._stream, self.method, [*map(float, given)], gap, out)
        # Positions wrap, so this goes back.
        self._skip(rng, -start % 2**64)
        return is_done

    def _runs(self, rng: Generator, given: Parameters, out: Array, start: int, gap: int) -> None:
        """Moves over whole rows, and keeps in `out` the run of each from `start` on."""
        by_row = any(np.ndim(p) and len(p) > 1 for p in given)
        parts, skip = _rows(given, 0), start
        for i, run in enumerate(out):
            self._skip(rng, skip)
            self.draw(rng, *(_rows(given, i) if by_row else parts), out=run)
            skip = gap
        self._skip(rng, gap - start)

    def _crop_rows(
        self, rng: Generator, given: Parameters, out: Array, row: Sequence[int], corner: list[int]
    ) -> None:
        """Makes whole rows of shape `row`, and keeps in `out` the part of each at `corner`."""
        window = [slice(at, at + length) for at, length in zip(corner, out.shape[1:], strict=True)]
        # A row of weights may be far longer than the index that it gives.
        widest = max([row[-1], *(p.shape[-1] for p in given if np.ndim(p) and len(p) > 1)])
        count = max(1, _SCRATCH // (math.prod(row[:-1]) * widest))
        scratch = np.empty((count, *row), self.dtype)
        for start in range(0, len(out), len(scratch)):
            rows = scratch[: len(out) - start]
            kept = slice(start, start + len(rows))
            parts = [_padded(p, row, window) if np.ndim(p) else p for p in _rows(given, kept)]
            self.draw(rng, *parts, out=rows)
            out[kept] = rows[:, *window]

    def _skip(self, rng: Generator, count: int) -> None:
        skip_samples(rng._stream, self.method, self.dtype, count)


def _rows(given: Parameters, index: int | slice) -> Parameters:
    """The parameters of the rows `index`. One that has a single row has it for all."""
    only = 0 if isinstance(index, int) else slice(None)
    return [p[index if len(p) > 1 else only] if np.ndim(p) else p for p in given]


def _padded(part: Array, row: Sequence[int], window: list[slice]) -> Array:
    """A parameter for whole rows of shape `row`, which is `part` in `window`.

    The rest repeats the edges, so that it suits the other parameters.
    """
    axes = zip(part.shape[1:], window, row, strict=True)
    margins = [(cut.start, full - cut.stop) if own > 1 else (0, 0) for own, cut, full in axes]
    return np.pad(part, [(0, 0), *margins], "edge")
