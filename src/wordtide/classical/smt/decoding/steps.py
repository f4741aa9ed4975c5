"""Options as the search takes them, a step at a time: write a word, or advance to the next source word."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, Ragged
from wordtide.classical.smt.markers import markers
from wordtide.classical.smt.network import ADVANCE
from wordtide.classical.smt.phrases.wordings import text_key
from wordtide.classical.smt.system import System
from wordtide.languages.classical_japanese.spelling import KANJI

Steps = NDArray[np.int32]  # [steps, columns]
OWN_SYMBOL, GENERAL_SYMBOL, FIRST_KANJI, LAST_KANJI, KEY, SHOWN, ASSERTED = range(7)
ADVANCE_STEP = (ADVANCE, 0, 0, 0, 0, 0, 0)
_KANJI = re.compile(f"[{KANJI}ァ-ヴ]")  # katakana replaces a kanji as another kanji does


class Options(NamedTuple):
    """What may be written for the sentences of one batch. A block is the options of one source phrase."""

    blocks: Ints  # [positions, columns]: the blocks that start there, or -1
    lengths: Ints  # by column, in source words
    first_options: Ints  # by block
    scores: Floats  # by option: its weighted static features
    taken: Ragged  # by option: rows of `steps`
    floored: NDArray[np.bool_]  # as `taken.values`: the network may never have seen this step
    steps: Steps
    kanji: Ints  # [positions, 2]: the word's first and last, or 0


def outer_kanji(surface: str) -> tuple[int, int]:
    """The codes of the first and the last; 0 if there is none."""
    found = _KANJI.findall(surface)
    return (ord(found[0]), ord(found[-1])) if found else (0, 0)


class WordSteps:
    """The step that writes each word, made when it is first needed."""

    def __init__(self, system: System) -> None:
        self._system = system
        self.of_word = lru_cache(1 << 15)(self._step)
        self.advance = len(system.table.words)  # the row after the table's words
        self._of_table = np.full((self.advance + 1, len(ADVANCE_STEP)), -1, np.int32)
        self._of_table[self.advance] = ADVANCE_STEP

    def _step(self, surface: str, word_class: str) -> tuple[int, ...]:
        own, general = self._system.own, self._system.general
        symbols = own.symbol(surface, word_class), general.symbol(surface, word_class)
        return *symbols, *outer_kanji(surface), text_key(surface), *markers(surface, word_class)

    def of_table(self, words: NDArray[np.integer]) -> Steps:
        """A row for each word of the phrase table, though only these are sure to be filled in."""
        surfaces, classes = self._system.table.words, self._system.word_classes
        wanted = np.flatnonzero(np.bincount(words))
        if missing := wanted[self._of_table[wanted, ASSERTED] < 0].tolist():
            self._of_table[missing] = [self.of_word(surfaces[word], classes[word]) for word in missing]
        return self._of_table

    def with_advances(self, units: Ragged, first_units: Ints) -> Ragged:
        """By option: each unit's words, and an advance after them."""
        rows = np.insert(units.values.astype(np.int32), units.bounds[1:], self.advance)
        return Ragged(rows, units.bounds[first_units] + first_units)
