"""The bundled folder that the parse reads: compiled tables, and word counts from the corpora."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from numpy.typing import NDArray

from wordtide.classical.parsing.glossary import Line
from wordtide.classical.parsing.index import SPELLING, Glossary
from wordtide.classical.parsing.poetics import PillowWord, PivotWord
from wordtide.classical.storage import Section
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.school.phrases import Listed
from wordtide.models import load_model, unpack_strings

KIND, VERSION = "classical-parse", 1
TABLES = ("grammar", "words", "pillow_words", "pivot_words")


@dataclass(frozen=True)
class Knowledge:
    glossary: Glossary
    words: list[list[str]]  # word, spellings, class, reading
    pillow_words: list[PillowWord]
    pivot_words: list[PivotWord]
    lexicons: list[Lexicon]  # forms that the analyser's word list lacks
    counts: Mapping[str, int]
    adjectival_nouns: frozenset[str]
    usual_lemmas: Mapping[str, str]  # the commonest of the verbs that sound alike

    def overridden(self, lines: Iterable[Line]) -> Self:
        return replace(self, glossary=self.glossary.overridden(lines))


class ListedWords:
    """The words of both tables, by each spelling of the dictionary form."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._glossary = knowledge.glossary
        self._fixed: dict[str, Listed] = {}
        for word, spellings, word_class, reading in knowledge.words:
            pos, _, conjugation = word_class.partition(" ")
            each = Listed(pos, conjugation and f"{conjugation}活用", reading or word, True)
            self._fixed |= dict.fromkeys((word, *spellings.split()), each)
        self._beginnings = {base[:end] for base in self._fixed for end in range(1, len(base))}

    def spelt(self, spelling: str) -> list[Listed]:
        entries = self._glossary.find(SPELLING, spelling)
        listed = [Listed(each.pos, each.conjugation, each.headword, False) for each in entries]
        return [self._fixed[spelling], *listed] if spelling in self._fixed else listed

    def is_fixed(self, spelling: str) -> bool:
        return spelling in self._fixed

    def begins(self, text: str) -> bool:
        return text in self._beginnings or self._glossary.begins(SPELLING, text)


def table_rows(name: str) -> list[list[str]]:
    """A table as it was compiled."""
    return [line.split("\t") for line in unpack_strings(_arrays()[f"tables.{name}"])]


@cache
def _arrays() -> Mapping[str, NDArray[Any]]:
    return load_model(None, KIND, VERSION).arrays


def _counts(arrays: Mapping[str, NDArray[Any]]) -> dict[str, int]:
    """A table's count already includes the corpus's."""
    counts: dict[str, int] = {}
    for part in ("corpus.", "tables."):
        counts.update(
            zip(unpack_strings(arrays[f"{part}keys"]), arrays[f"{part}counts"].tolist(), strict=True)
        )
    return counts


@cache
def load_knowledge() -> Knowledge:
    arrays = _arrays()
    return Knowledge(
        Glossary(Section(arrays, "glossary.")),
        table_rows("words"),
        list(map(PillowWord._make, table_rows("pillow_words"))),
        list(map(PivotWord._make, table_rows("pivot_words"))),
        [Lexicon.from_arrays(Section(arrays, part)) for part in ("corpus.", "tables.")],
        _counts(arrays),
        frozenset(unpack_strings(arrays["corpus.adjectival_nouns"])),
        {row[0]: row[1] for row in table_rows("usual_lemmas")},
    )
