"""Words as letters or segments, and as arrays of integers."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain, repeat

import numpy as np

from wordtide.arrays import Ragged, bounds_of

Sounds = Sequence[str]
"""A word as letters (a string) or as segments (a tuple)."""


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


def encode(words: Sequence[Sounds], alphabet: Sequence[str]) -> Ragged:
    """Symbols outside the alphabet all become len(alphabet)."""
    ids = {symbol: number for number, symbol in enumerate(alphabet)}
    bounds = bounds_of(words)
    symbols = map(ids.get, chain.from_iterable(words), repeat(len(alphabet)))
    return Ragged(np.fromiter(symbols, np.int32, bounds[-1]), bounds)
