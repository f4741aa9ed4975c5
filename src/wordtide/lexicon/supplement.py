"""What a newer JMdict records beyond a lexicon, as hashes: they tell that a word is recorded, and no more."""

import unicodedata
from bisect import bisect_left
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from zlib import crc32

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordtide.lexicon.entries import Entry
from wordtide.models import Folder, load_model, save_model

KIND, FORMAT = "lexicon-supplement", 1
_BITS, _BUCKET_BITS = 40, 12


def _hash(word: str) -> int:
    """40 bits: among 100,000 hashes, one string in ten million is taken for recorded by chance."""
    data = word.encode("utf-8", "surrogatepass")
    return crc32(data) << 8 | crc32(data[::-1]) & 255


class HashedSpellings:
    """A sorted array, since a set of them takes longer to make than a short text's look-ups."""

    def __init__(self, hashes: ArrayLike = ()) -> None:
        self._sorted = np.asarray(hashes, np.int64)
        buckets = np.arange((1 << _BUCKET_BITS) + 1, dtype=np.int64) << _BITS - _BUCKET_BITS
        self._bounds, self._view = np.searchsorted(self._sorted, buckets).tolist(), self._sorted.data

    def __reduce__(self) -> tuple[type, tuple[NDArray[np.int64]]]:
        return HashedSpellings, (self._sorted,)

    def __len__(self) -> int:
        return len(self._sorted)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self.has_hash(_hash(word))

    def has_hash(self, key: int) -> bool:
        bucket = key >> _BITS - _BUCKET_BITS
        end = self._bounds[bucket + 1]
        at = bisect_left(self._view, key, self._bounds[bucket], end)
        return at < end and self._view[at] == key

    @classmethod
    def of(cls, words: Iterable[str]) -> "HashedSpellings":
        return cls(sorted(set(map(_hash, words))))

    def gaps(self) -> NDArray[np.uint32]:
        """Each hash less the one before, as (low, high) halves: the high ones compress to nothing."""
        gaps = np.diff(self._sorted, prepend=0)
        return np.stack([gaps & 0xFFFFFFFF, gaps >> 32]).astype(np.uint32)

    @classmethod
    def from_gaps(cls, gaps: NDArray[np.uint32]) -> "HashedSpellings":
        low, high = gaps.astype(np.int64)
        return cls(np.cumsum(high << 32 | low))


@dataclass(frozen=True)
class Supplement:
    title: str = ""
    words: HashedSpellings = field(default_factory=HashedSpellings)
    names: HashedSpellings = field(default_factory=HashedSpellings)

    def __contains__(self, word: str) -> bool:
        return self.words.has_hash(key := _hash(word)) or self.names.has_hash(key)

    @classmethod
    def of(cls, entries: Iterable[Entry], recorded: Container[str], title: str) -> "Supplement":
        """The spellings of these entries that are not among the `recorded` words."""
        words: set[str] = set()
        names: set[str] = set()
        for entry in entries:
            spellings = entry.forms if entry.is_name else entry.spellings
            normal = (unicodedata.normalize("NFKC", spelling) for spelling in spellings)
            (names if entry.is_name else words).update(word for word in normal if word not in recorded)
        return cls(title, HashedSpellings.of(words), HashedSpellings.of(names - words))

    def save(self, folder: Folder) -> None:
        arrays = {"words": self.words.gaps(), "names": self.names.gaps()}
        save_model(folder, KIND, FORMAT, {"title": self.title}, arrays, compress=True)

    @classmethod
    def load(cls, folder: Folder) -> "Supplement":
        stored = load_model(folder, KIND, FORMAT)
        words, names = (HashedSpellings.from_gaps(stored.arrays[name]) for name in ("words", "names"))
        return cls(stored.meta["title"], words, names)
