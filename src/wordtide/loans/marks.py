"""What every kind of model says about a word, and about a text."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.languages.uyghur import WORD
from wordtide.loans.examples import NONE

LOAN, MIXED, DERIVATIVE, NAME, FOREIGN = "loan", "mixed", "derivative", "name", "foreign"
OTHER = "other"


class Candidate(NamedTuple):
    word: str
    probability: float  # if the donor is right


class Origin(NamedTuple):
    """A stem's origin. For a derivative or a name, `language` and `sources` are those of its base."""

    stem: str
    kind: str = NONE
    language: str = NONE
    probability: float = 1.0
    sources: tuple[Candidate, ...] = ()
    base: str = ""
    evidence: str = "model"
    romanised: str = ""
    ipa: str = ""

    def donor(self, names: bool = False) -> str:
        if self.kind == NAME and names:
            return OTHER if self.language == NONE else self.language
        return self.language if self.kind in (LOAN, MIXED) else NONE

    def cells(self, names: bool = False) -> dict[str, Any]:
        donor, (source, chance) = self.donor(names), self.sources[0] if self.sources else ("", None)
        own = donor != NONE
        return {
            "donor": donor,
            "probability": round(self.probability, 3),
            "source": source if own else "",
            "source_probability": round(chance, 3) if own and chance is not None else None,
            "other_sources": [each.word for each in self.sources[1:]] if own else [],
            "kind": self.kind,
            "stem": self.stem,
            "romanised": self.romanised,
            "ipa": self.ipa,
            "base": self.base,
            "base_donor": "" if own or self.language == NONE else self.language,
            "base_source": "" if own else source,
            "evidence": self.evidence,
        }


class Reading(NamedTuple):
    origin: Origin
    suffixes: str = ""
    familiar: bool = True  # the stem occurs in the text that the model learned from


class Marks(NamedTuple):
    """Every word of a text, as its place and an index into `readings`."""

    starts: NDArray[np.int64]
    ends: NDArray[np.int64]
    ids: NDArray[np.int64]
    readings: list[Reading]
    words: list[str]  # as written, one for each reading


def mark_words(text: str, read: Callable[[Sequence[str]], list[Reading]]) -> Marks:
    """Each distinct word is read once."""
    pieces = _WORDS.split(text)
    edges = np.cumsum(np.fromiter(map(len, pieces), np.int64, len(pieces)))
    words = pieces[1::2]
    numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
    ids = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
    return Marks(edges[:-1:2], edges[1::2], ids, read(list(numbers)), list(numbers))


_WORDS = re.compile(f"({WORD.pattern})")
