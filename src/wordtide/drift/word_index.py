"""Finding a word in a model's packed list: making a dict of it takes longer than a short scan."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.models import PackedStrings

_MIXER, _BITS = 0x9E3779B97F4A7C15, (1 << 64) - 1
_SEARCH_COST = 16  # of one search, in entries of a dict that could be made in that time


def _hash(word: bytes) -> int:
    """Of its first and last eight bytes and its length."""
    return (
        int.from_bytes(word[:8], "little") * _MIXER + int.from_bytes(word[-8:], "little") + len(word) & _BITS
    )


def _hashes(array: NDArray[np.uint8], starts: NDArray[np.int64]) -> NDArray[np.uint64]:
    """`_hash` of every string."""
    eights = np.ndarray(len(array), "<u8", np.append(array, np.zeros(8, np.uint8)), strides=(1,))
    lengths = np.diff(starts) - 1
    masks = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)[np.minimum(lengths, 8)]
    heads, tails = eights[starts[:-1]] & masks, eights[starts[:-1] + np.maximum(lengths - 8, 0)] & masks
    return np.asarray(heads * np.uint64(_MIXER) + tails + lengths.astype(np.uint64))


class WordIndex(Mapping[str, int]):
    """Each word's row. It searches sorted hashes, until the searches have cost as much as making a dict."""

    def __init__(self, strings: PackedStrings) -> None:
        hashes = _hashes(strings.array, strings.starts)
        order = np.argsort(hashes)
        self._strings, self._order, self._hashes = strings, order.data, hashes[order].data
        self._searches_left = len(strings) // _SEARCH_COST
        self._row: Callable[[str], int | None] = self._search

    def __reduce__(self) -> tuple[type, tuple[PackedStrings]]:
        return WordIndex, (self._strings,)

    def _search(self, word: str) -> int | None:
        self._searches_left -= 1
        if self._searches_left < 0:
            self._row = dict(zip(self._strings, range(len(self)), strict=True)).get
        encoded, hashes = word.encode(errors="surrogatepass"), self._hashes
        for at in range(bisect_left(hashes, key := _hash(encoded)), len(hashes)):
            if hashes[at] != key:
                break
            if self._strings.encoded(row := self._order[at]) == encoded:
                return row
        return None

    def __getitem__(self, word: str) -> int:
        if (row := self._row(word)) is None:
            raise KeyError(word)
        return row

    def get(self, word: str, default: Any = None) -> Any:
        return default if (row := self._row(word)) is None else row

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._row(word) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._strings)

    def __len__(self) -> int:
        return len(self._strings)
