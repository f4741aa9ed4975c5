"""Words made from other words: a compound of known words is seldom itself a loan, and a loan's kin are."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordtide.sounds.alphabet import Sounds
from wordtide.sounds.classes import VOWEL, sound_class

SHORTEST, LONGEST = 3, 30


class Parts:
    """The training words. None is evidence about itself, so the evidence holds for new words too."""

    def __init__(self, words: Sequence[Sounds], borrowed: Sequence[bool]) -> None:
        self.words = {tuple(word): bool(loan) for word, loan in zip(words, borrowed, strict=True)}
        self._around: dict[tuple[str, ...], list[int]] = {}
        for word, loan in self.words.items():
            for size in range(SHORTEST, min(len(word), LONGEST)):
                for part in {word[:size], word[-size:]}:
                    self._around.setdefault(part, [0, 0])[loan] += 1

    def evidence(self, words: Sequence[Sounds]) -> NDArray[np.float64]:
        return np.array([self._row(tuple(word[:LONGEST])) for word in words], dtype=float)

    def _row(self, word: tuple[str, ...]) -> list[float]:
        """For non-loans and loans: the longest within it, the longest that begins it, how many hold it."""
        within, beginning = [0, 0], [0, 0]
        for start in range(len(word)):
            for end in range(start + SHORTEST, len(word) + (start > 0)):
                if (loan := self.words.get(word[start:end])) is not None:
                    within[loan] = max(within[loan], min(end - start, 6) - 2)
                    beginning[loan] = within[loan] if start == 0 else beginning[loan]
        around = [np.log1p(count) * min(len(word), 6) / 6 for count in self._around.get(word, (0, 0))]
        syllables = sum(sound_class(sound) == VOWEL for sound in word)
        return [*within, *beginning, *around, syllables, any(sound in "+_ -" for sound in word)]
