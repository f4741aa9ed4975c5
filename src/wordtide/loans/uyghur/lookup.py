"""Lines of text by the hash of a key: quick to load, and no list of the keys."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Ints, Ragged
from wordtide.models import pack_strings, unpack_strings


@dataclass(frozen=True)
class Lookup:
    hashes: NDArray[np.uint32]  # sorted
    text: NDArray[np.uint8]

    @classmethod
    def of(cls, lines: Mapping[str, str]) -> Self:
        by_hash = dict(sorted((crc32(key.encode()), line) for key, line in lines.items()))
        return cls(np.array(list(by_hash), np.uint32), pack_strings(by_hash.values()))

    def rows(self, keys: Iterable[str]) -> Ints:
        """Each key's row, or -1."""
        hashes = np.fromiter(map(crc32, map(str.encode, keys)), np.uint32)
        rows = np.searchsorted(self.hashes, hashes)
        return np.where(rows < np.searchsorted(self.hashes, hashes, side="right"), rows, -1)

    def lines(self, keys: Iterable[str]) -> list[str | None]:
        rows = self.rows(keys)
        found = iter(unpack_strings(self._lines.take(rows[rows >= 0]).values))
        return [next(found) if row >= 0 else None for row in rows.tolist()]

    @cached_property
    def _lines(self) -> Ragged:
        return Ragged(self.text, np.append(0, np.flatnonzero(self.text == ord("\n")) + 1))

    def arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}hashes": self.hashes, f"{prefix}text": self.text}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str) -> Self:
        """Empty if the model has none."""
        if f"{prefix}hashes" not in arrays:
            return cls.of({})
        return cls(arrays[f"{prefix}hashes"], arrays[f"{prefix}text"])
