"""The fields of the library's checkpoint. docs/sequences.md gives the layout."""

import struct
from typing import NamedTuple, Self

# All of version 1, which every release reads, and the start of version 2.
_LAYOUT = struct.Struct("<9sBB32s3Q")


class Fields(NamedTuple):
    method: int
    key: bytes
    positions: tuple[int, ...]

    @classmethod
    def of(cls, checkpoint: bytes) -> Self:
        _, _, method, key, *positions = _LAYOUT.unpack_from(checkpoint)
        return cls(method, key, tuple(positions))

    def checkpoint(self) -> bytes:
        wrapped = (position % 2**64 for position in self.positions)
        return _LAYOUT.pack(b"gaussfill", 1, self.method, self.key, *wrapped)
