"""`Generator` and `default_rng`. Dask looks for them here, as it does in `numpy.random`."""

import copy
import copyreg
from typing import TYPE_CHECKING, Any, Self, SupportsIndex, overload

import numpy as np

from gaussfill._attributes import added_attributes, set_attributes
from gaussfill._bit_generator import BitGenerator
from gaussfill._native import Stream, install, unsigned
from gaussfill._types import NumPyGenerator, Seed

if TYPE_CHECKING:
    from gaussfill._methods import Methods
else:
    Methods = np.random.Generator

__all__ = ["Generator", "default_rng"]

# A pickle's state is a tuple that starts with its version. Every release must read them all:
#   (1, the library's checkpoint, the number of children)
#   (2, the bit generator, the attributes of a subclass or None)
_PICKLE_VERSION = 2


class Generator(Methods):
    """NumPy's `Generator`, with quicker distributions whose bits are the same on every machine.

    An integer `seed` below 2**256 is the key itself, and gives the values that it gives in Rust.
    `None` takes a key from the operating system. A `numpy.random.SeedSequence`, or anything else
    that one accepts, gives the key by `generate_state`. A gaussfill generator or bit generator
    shares its state, and one of NumPy's is drawn from for the key.

    Parameters broadcast as in NumPy, and the quicker elementwise methods share these arguments:

    size
        The shape of the result. `None` means that of `out` or of the parameters, or one number.
    dtype
        float64 or float32, to which the parameters are rounded. Counts are int64, or any
        integer dtype that is sure to hold them.
    out
        An array, tensor or buffer to fill, in logical order, and to return.
    threads
        The most threads for a long fill with scalar parameters, or -1 for all cores. The values do
        not depend on it.

    A call that is refused draws nothing and writes nothing. Threads may share a generator.
    """

    __module__ = "gaussfill"
    __slots__ = ("_stream",)

    # That of the bit generator. The native methods look for it here.
    _stream: Stream

    def __init__(self, seed: Seed | NumPyGenerator = None) -> None:
        shared = seed.bit_generator if isinstance(seed, np.random.Generator) else seed
        bit_generator = shared if isinstance(shared, BitGenerator) else BitGenerator(seed)
        super().__init__(bit_generator)
        self._stream = bit_generator._stream

    if TYPE_CHECKING:

        @property
        def bit_generator(self) -> BitGenerator: ...

    def substream(self, id: SupportsIndex) -> Self:
        """A generator independent of this one and of every other `id` below 2**64.

        It depends on the key and `id` alone, so asking again starts the same values again.
        """
        stream = self._stream.substream(unsigned("id", id))
        return type(self)(self.bit_generator._relative(stream))

    def spawn(self, n_children: SupportsIndex) -> list[Self]:  # type: ignore[override]
        """A list of independent generators, which are new at every call and equal no substream.

        This generator's own values stay as they would have been.
        """
        return self.bit_generator._spawn(n_children, type(self))

    def numpy(self) -> np.random.Generator:
        """A new generator with NumPy's own algorithms and bits, seeded from a spawned child."""
        words = self.bit_generator.spawn(1)[0].random_raw(4)
        return np.random.default_rng(int.from_bytes(words.astype("<u8").tobytes(), "little"))

    def __repr__(self) -> str:
        return f"<gaussfill.{self._stream!r}>"

    __str__ = __repr__

    def __getstate__(self) -> Any:
        return _PICKLE_VERSION, self.bit_generator, added_attributes(self, Generator.__slots__)

    def __setstate__(self, state: Any) -> None:
        match state:
            case (1, checkpoint, spawned):
                self.bit_generator._restore(checkpoint, spawned)
            case (2, BitGenerator() as bit_generator, attributes):
                Generator.__init__(self, bit_generator)
                set_attributes(self, attributes)
            case (int(version), *_) if version > _PICKLE_VERSION:
                known = f"this release reads up to {_PICKLE_VERSION}"
                raise ValueError(f"the pickle has version {version}, and {known}")
            case _:
                raise ValueError("this is not the state of a gaussfill generator")

    def __reduce__(self) -> Any:
        # Not by way of the constructor, which a subclass may have changed.
        return copyreg.__newobj__, (type(self),), self.__getstate__()  # type: ignore[attr-defined]

    def __copy__(self) -> Self:
        clone = type(self).__new__(type(self))
        clone.__setstate__(self.__getstate__())
        Generator.__init__(clone, copy.deepcopy(self.bit_generator))
        return clone


install(Generator)


@overload
def default_rng(seed: Seed | BitGenerator | Generator = None) -> Generator: ...
@overload
def default_rng(seed: NumPyGenerator) -> np.random.Generator: ...
def default_rng(seed: Seed | NumPyGenerator = None) -> np.random.Generator:
    """A new `Generator` for `seed`.

    As in NumPy, a generator of any kind is returned as it is, and a bit generator or `RandomState`
    goes on with its own values.
    """
    if isinstance(seed, NumPyGenerator) and not isinstance(seed, BitGenerator):
        return np.random.default_rng(seed)
    return Generator(seed)
