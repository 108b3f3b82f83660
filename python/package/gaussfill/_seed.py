"""From seeds to keys, and the count of children that a `SeedSequence` keeps."""

import contextlib
import operator
import os
from typing import Any

import numpy as np
from numpy.random import SeedSequence

from gaussfill._types import NumPyGenerator, Seed

KEY_BYTES = 32
# A `SeedSequence` counts in 32 bits.
_MOST_CHILDREN = 2**32 - 1


class KeySequence(SeedSequence):
    """The `seed_seq` of a generator whose key was not hashed from a `SeedSequence`.

    Its `entropy` is the key, and as a seed it gives that key again. Its children are those of any
    `SeedSequence` with that entropy.
    """

    __module__ = "gaussfill"


def resolve(seed: Seed | NumPyGenerator) -> tuple[bytes, SeedSequence | None]:
    """The key that `seed` names, and the `SeedSequence` that it came from, if one did."""
    untyped: Any = seed
    with contextlib.suppress(TypeError, OverflowError):
        return operator.index(untyped).to_bytes(KEY_BYTES, "little"), None
    if seed is None:
        return os.urandom(KEY_BYTES), None
    if isinstance(seed, NumPyGenerator):
        source = seed if isinstance(seed, np.random.RandomState) else np.random.default_rng(seed)
        return source.bytes(KEY_BYTES), None
    if isinstance(seed, KeySequence) and not seed.spawn_key:
        return resolve(seed.entropy)[0], seed
    sequence = untyped if hasattr(seed, "generate_state") else SeedSequence(untyped)
    key = sequence.generate_state(KEY_BYTES // 4).astype("<u4").tobytes()
    return key, sequence if isinstance(sequence, SeedSequence) else None


def count_children(sequence: SeedSequence, count: int) -> SeedSequence:
    """Sets the `n_children_spawned` of `sequence`, by way of its pickled state.

    The constructor could write it too, but would make the pool again, under other threads' eyes.
    """
    base: Any = SeedSequence
    entropy, _, *rest = base.__reduce__(sequence)[2]
    base.__setstate__(sequence, (entropy, min(count, _MOST_CHILDREN), *rest))
    return sequence
