"""The sequence of words, as one of NumPy's bit generators."""

import copy
import copyreg
import operator
from collections.abc import Callable, Mapping
from typing import Any, Self, SupportsIndex, TypeVar

import numpy as np
from numpy.random import SeedSequence
from numpy.random.bit_generator import SeedlessSeedSequence

from gaussfill._attributes import added_attributes, set_attributes
from gaussfill._native import Stream, StreamLock, unsigned
from gaussfill._seed import KEY_BYTES, KeySequence, count_children, resolve
from gaussfill._types import NumPyGenerator, Seed

T = TypeVar("T")

# It spares NumPy's constructor the hashing of a seed, which takes longer than all the rest.
_NO_SEED: Any = SeedlessSeedSequence()
# About the memory that a generator takes.
_BYTES = 4096
# What a jump adds to the key: 2**256 over the golden ratio, made odd. Its multiples stay far apart,
# and far from the small keys that people choose.
_JUMP = 0x9E3779B97F4A7C15F39CC0605CEDC8341082276BF3A27251F86C6A11D0C18E95


class BitGenerator(np.random.BitGenerator):
    """The state of a `Generator`, and the words that NumPy's own methods and Numba draw from it.

    It takes the seeds that `Generator` takes.
    """

    __module__ = "gaussfill"
    __slots__ = ("_sequence", "_spawned", "_stream", "lock")

    _stream: Stream
    # `seed_seq`, or None until that is asked for.
    _sequence: SeedSequence | None
    # The number of children. `_sequence` may count more, as other generators may share it.
    _spawned: int

    def __init__(self, seed: Seed | NumPyGenerator = None) -> None:
        key, sequence = resolve(seed)
        if hasattr(self, "_stream"):
            # NumPy's generators keep the address of the first.
            self._stream.restore(Stream(key).checkpoint())
        else:
            self._hold(Stream(key))
        self._sequence, self._spawned = sequence, 0

    def _hold(self, stream: Stream) -> Self:
        super().__init__(_NO_SEED)
        stream.serve(self.capsule)
        self._stream, self._sequence, self._spawned = stream, None, 0
        self.lock = StreamLock(stream)  # type: ignore[assignment]
        return self

    def _relative(self, stream: Stream) -> Self:
        """A bit generator of this class, with the values of `stream`."""
        if type(self) is BitGenerator:
            return type(self).__new__(type(self))._hold(stream)
        # As in NumPy, a subclass's constructor gets a `SeedSequence`.
        relative = type(self)(KeySequence(_key_of(stream)))
        relative._restore(stream.checkpoint(), 0)
        return relative

    def _children_so_far(self) -> int:
        return max(self._spawned, self._sequence.n_children_spawned if self._sequence else 0)

    @property
    def state(self) -> dict[str, Any]:
        """The key, every position and the count of children, in a form that JSON can hold."""
        with self.lock:
            checkpoint, spawned = self._stream.checkpoint(), self._children_so_far()
        inner = {"checkpoint": checkpoint.hex(), "spawned": spawned}
        return {"bit_generator": "gaussfill", "state": inner}

    @state.setter
    def state(self, value: Mapping[str, Any]) -> None:
        if not isinstance(value, Mapping):
            raise TypeError("state must be a dict")
        if value.get("bit_generator") != "gaussfill":
            raise ValueError("state must be that of a gaussfill bit generator")
        self._restore(bytes.fromhex(value["state"]["checkpoint"]), value["state"]["spawned"])

    def _restore(self, checkpoint: bytes, spawned: SupportsIndex) -> None:
        spawned = unsigned("spawned", spawned)
        with self.lock:
            key = self._stream.key()
            self._stream.restore(checkpoint)
            if self._stream.key() != key:
                self._sequence = None
            elif self._sequence and self._sequence.n_children_spawned > spawned:
                # Whoever shares the sequence must go on getting new children.
                self._sequence = count_children(copy.copy(self._sequence), spawned)
            self._spawned = spawned

    @property
    def seed_seq(self) -> SeedSequence:
        """The `SeedSequence` that was the seed, or else a `KeySequence` of the key."""
        with self.lock:
            if self._sequence is None:
                self._sequence = count_children(KeySequence(_key_of(self._stream)), self._spawned)
            return self._sequence

    # SciPy and Dask use this name.
    _seed_seq = seed_seq

    def spawn(self, n_children: SupportsIndex) -> list[Self]:
        """Independent bit generators, which are new at every call and equal no substream."""
        return self._spawn(n_children, lambda child: child)

    def _spawn(self, n_children: SupportsIndex, wrap: Callable[[Self], T]) -> list[T]:
        whole = int(n_children) if isinstance(n_children, float) else n_children
        count = unsigned("n_children", whole)
        try:
            # Untouched memory costs nothing, and a count beyond the machine then fails at once.
            np.empty((count, _BYTES), np.uint8)
        except (MemoryError, ValueError):
            raise MemoryError(f"no memory for {count} children") from None
        with self.lock:
            first = self._children_so_far()
            indices = (index % 2**64 for index in range(first, first + count))
            children = [wrap(self._relative(self._stream.child(index))) for index in indices]
            if self._sequence:
                count_children(self._sequence, first + count)
            self._spawned = (first + count) % 2**64
        return children

    def advance(self, delta: SupportsIndex) -> Self:
        """Moves every sequence on by `delta` values, as `Generator.skip` does, or back."""
        self._stream.skip(operator.index(delta) % 2**64)
        return self

    def jumped(self, jumps: SupportsIndex = 1) -> Self:
        """A copy with another key for each number of `jumps`, and so with other children too."""
        clone = copy.deepcopy(self)
        if distance := operator.index(jumps) * _JUMP:
            key = (_key_of(clone._stream) + distance) % 256**KEY_BYTES
            clone._stream.set_key(key.to_bytes(KEY_BYTES, "little"))
            clone._sequence = None
        return clone

    def random_raw(self, size: Any = None, output: Any = True) -> Any:
        """The next words, as `uint64`."""
        # NumPy's method takes a lock of its own, and not the attribute.
        with self.lock:
            return super().random_raw(size, output)

    def __getstate__(self) -> Any:
        attributes = added_attributes(self, BitGenerator.__slots__)
        return self.state, self._sequence, *([attributes] if attributes else [])

    def __setstate__(self, state: Any) -> None:
        if not hasattr(self, "_stream"):
            BitGenerator.__init__(self, 0)
        self.state, self._sequence, *attributes = state
        set_attributes(self, attributes[0] if attributes else None)

    def __reduce__(self) -> Any:
        # Not by way of the constructor, which a subclass may have changed.
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]


def _key_of(stream: Stream) -> int:
    return int.from_bytes(stream.key(), "little")
