"""Words as letters or segments, and as arrays of integers."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import bounds_from, bounds_of

Sounds = Sequence[str]
"""A word as letters (a string) or as segments (a tuple)."""


class Encoded(NamedTuple):
    """Word n is symbols[bounds[n] : bounds[n + 1]]."""

    symbols: NDArray[Any]
    bounds: NDArray[np.int64]

    def lists(self) -> list[list[int]]:
        symbols = self.symbols.tolist()
        return [symbols[first:last] for first, last in pairwise(self.bounds.tolist())]

    def take(self, numbers: NDArray[np.int64]) -> "Encoded":
        lengths = np.diff(self.bounds)[numbers]
        bounds = bounds_from(lengths)
        places = np.arange(bounds[-1]) + np.repeat(self.bounds[numbers] - bounds[:-1], lengths)
        return Encoded(self.symbols[places], bounds)


def letters(word: str) -> str:
    """A written word as a model of any language sees it."""
    composed = " ".join(unicodedata.normalize("NFKC", word).lower().split())
    if composed.isprintable():
        return composed
    return "".join(letter for letter in composed if unicodedata.category(letter) != "Cf")


def segments_of(text: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", text).split())


def alphabet_of(words: Iterable[Sounds]) -> list[str]:
    return sorted(set(chain.from_iterable(words)))


def encode(words: Sequence[Sounds], alphabet: Sequence[str]) -> Encoded:
    """Symbols outside the alphabet all become len(alphabet)."""
    ids = {symbol: number for number, symbol in enumerate(alphabet)}
    bounds = bounds_of(words)
    symbols = map(ids.get, chain.from_iterable(words), repeat(len(alphabet)))
    return Encoded(np.fromiter(symbols, np.int32, bounds[-1]), bounds)
