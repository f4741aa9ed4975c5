"""Words as arrays of integers."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Sounds = Sequence[str]
"""A word as letters (a string) or as segments (a tuple)."""


class Encoded(NamedTuple):
    """Word n is symbols[bounds[n] : bounds[n + 1]]."""

    symbols: NDArray[np.int32]
    bounds: NDArray[np.int64]

    def word(self, number: int) -> NDArray[np.int32]:
        return self.symbols[self.bounds[number] : self.bounds[number + 1]]

    def take(self, numbers: NDArray[np.int64]) -> "Encoded":
        lengths = np.diff(self.bounds)[numbers]
        bounds = np.append(0, np.cumsum(lengths))
        places = np.arange(bounds[-1]) + np.repeat(self.bounds[numbers] - bounds[:-1], lengths)
        return Encoded(self.symbols[places], bounds)


def alphabet_of(words: Iterable[Sounds]) -> list[str]:
    return sorted(set(chain.from_iterable(words)))


def encode(words: Sequence[Sounds], alphabet: Sequence[str]) -> Encoded:
    """Symbols outside the alphabet all become len(alphabet)."""
    ids = {symbol: number for number, symbol in enumerate(alphabet)}
    bounds = np.cumsum([0, *map(len, words)], dtype=np.int64)
    symbols = map(ids.get, chain.from_iterable(words), repeat(len(alphabet)))
    return Encoded(np.fromiter(symbols, np.int32, bounds[-1]), bounds)
