"""What the language at large says of a string: who else uses it or lists it, and what its parts build."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from wordtide.arrays import Array
from wordtide.hashing import Key, word_keys

# The figures of a word: the files of a general corpus that use it; how common it is on the web, from 1;
# what shares of the words used like it there are common words, and names; and bits for other dictionaries.
FILES, WEB, AMONG_WORDS, AMONG_NAMES, LISTED = range(5)
DICTIONARIES = 3
# The figures of a part: the general corpus's candidates that have it, and how many of them are recorded.
FORMS, RECORDED_FORMS = range(2)
_HASH_BITS = 27  # among 400,000 strings, one absent string in 300 gets another's figures
_GAP_BYTES = 4


class Figures(NamedTuple):
    """A row of bytes for each of many strings, which are kept only as hashes."""

    hashes: Array  # in order
    rows: Array

    @classmethod
    def of(cls, figures: Mapping[str, Sequence[int]]) -> Self:
        hashes, first = np.unique(_hashes(list(figures)), return_index=True)
        return cls(hashes, np.array(list(figures.values()), np.uint8)[first])

    def look_up(self, strings: list[str]) -> Array:
        """Zeros for an absent string."""
        hashes = _hashes(strings)
        at = np.minimum(np.searchsorted(self.hashes, hashes), len(self.hashes) - 1)
        found: Array = self.rows[at] * (self.hashes[at] == hashes)[:, None]
        return found

    def packed(self) -> Array:
        """The gaps between hashes, then the figures, with like bytes side by side so that they compress."""
        gaps = np.ediff1d(np.append(0, self.hashes)).astype("<u4")
        return np.hstack([gaps.view(np.uint8).reshape(-1, _GAP_BYTES), self.rows]).T.copy()

    @classmethod
    def unpack(cls, packed: Array) -> Self:
        gaps = packed[:_GAP_BYTES].T.copy().view("<u4")
        return cls(np.cumsum(gaps, dtype=np.int64), packed[_GAP_BYTES:].T)


def part_keys(words: list[str], splits: Array) -> tuple[list[str], list[str]]:
    """Each word's first and last part. One kanji of a pair is another thing than the same as an affix."""
    marked = [
        ("=" if len(word) == 2 else "-", word, cut) for word, cut in zip(words, splits.tolist(), strict=True)
    ]
    return [word[:cut] + mark for mark, word, cut in marked], [
        mark + word[cut:] for mark, word, cut in marked
    ]


def _hashes(strings: list[str]) -> Array:
    return (word_keys(strings) >> Key(64 - _HASH_BITS)).astype(np.int64)
