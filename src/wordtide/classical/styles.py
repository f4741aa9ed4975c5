"""Tell which period or kind of text a line belongs to, with a character model of each."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordtide import ngram
from wordtide.classical.storage import Arrays, Section, Stored, prefixed
from wordtide.languages import normalise
from wordtide.languages.classical_japanese.spelling import regular_letters

_ENOUGH_TO_JUDGE = 1000  # characters
_LEAST_LETTER_COUNT = 3
_LARGE_TEXT = 300_000


def _letters(line: str) -> NDArray[np.uint32]:
    text = "".join(regular_letters(normalise(line[:_ENOUGH_TO_JUDGE]).text).split())
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


@dataclass(frozen=True)
class StylePicker:
    alphabet: NDArray[np.uint32]  # sorted; symbol 0 is any other character
    models: list[ngram.Ngrams]

    @classmethod
    def train(cls, texts: Sequence[Sequence[str]]) -> Self:
        """From the lines of each style."""
        counts = Counter(code for lines in texts for line in lines for code in _letters(line).tolist())
        alphabet = sorted([0, *(code for code, count in counts.items() if count >= _LEAST_LETTER_COUNT)])
        picker = cls(np.array(alphabet, np.uint32), [])
        for lines in texts:
            least = 2 + sum(map(len, lines)) // _LARGE_TEXT
            picker.models.append(
                ngram.train(picker._symbols(lines), len(alphabet), 3, min_counts=(least, 2 * least))
            )
        return picker

    def _symbols(self, lines: Sequence[str]) -> list[list[int]]:
        letters = list(map(_letters, lines))
        places = (np.searchsorted(self.alphabet, each).clip(max=len(self.alphabet) - 1) for each in letters)
        return [(at * (self.alphabet[at] == each)).tolist() for at, each in zip(places, letters, strict=True)]

    def scores(self, lines: Sequence[str]) -> NDArray[np.float64]:
        """[lines, styles] log probabilities."""
        symbols = self._symbols(lines)
        return np.column_stack([ngram.score(model, symbols) for model in self.models])

    def arrays(self) -> Arrays:
        arrays: Arrays = {"alphabet": self.alphabet}
        for index, model in enumerate(self.models):
            arrays |= prefixed(f"{index}.", ngram.to_arrays(model))
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Stored, count: int) -> Self:
        return cls(
            arrays["alphabet"], [ngram.from_arrays(Section(arrays, f"{index}.")) for index in range(count)]
        )
