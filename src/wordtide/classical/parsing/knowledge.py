"""The bundled folder that the parse reads: compiled tables, and word counts from the corpora."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from wordtide.classical.parsing.glossary import PATTERN, Entry, Line, entries_of
from wordtide.classical.parsing.poetics import PillowWord, PivotWord
from wordtide.classical.storage import Section
from wordtide.languages.classical_japanese.lexicon import Lexicon
from wordtide.languages.classical_japanese.school.phrases import Listed
from wordtide.models import load_model, unpack_strings

KIND, VERSION = "classical-parse", 1
TABLES = ("glossary", "grammar", "words", "pillow_words", "pivot_words")


@dataclass(frozen=True)
class Knowledge:
    glossary: Mapping[tuple[str, str], Entry]
    words: list[list[str]]  # word, spellings, class, reading
    pillow_words: list[PillowWord]
    pivot_words: list[PivotWord]
    lexicons: list[Lexicon]  # forms that the analyser's word list lacks
    counts: Mapping[str, int]
    adjectival_nouns: frozenset[str]

    def overridden(self, lines: Iterable[Line]) -> Self:
        return replace(self, glossary={**self.glossary, **entries_of(lines)})

    def listed(self) -> dict[str, Listed]:
        """By each spelling of the dictionary form."""
        listed = {
            spelling: Listed(entry.pos, entry.conjugation, entry.headword, False)
            for entry in reversed(list(self.glossary.values()))
            if entry.pos != PATTERN
            for spelling in entry.spellings
        }
        for word, spellings, word_class, reading in self.words:
            pos, _, conjugation = word_class.partition(" ")
            each = Listed(pos, conjugation and f"{conjugation}活用", reading or word, True)
            listed |= dict.fromkeys((word, *spellings.split()), each)
        return listed


def table_rows(name: str) -> list[list[str]]:
    """A table as it was compiled."""
    return _tables()[name]


@cache
def _tables() -> dict[str, list[list[str]]]:
    arrays = load_model(None, KIND, VERSION).arrays
    return {name: [line.split("\t") for line in unpack_strings(arrays[f"tables.{name}"])] for name in TABLES}


@cache
def load_knowledge() -> Knowledge:
    arrays = load_model(None, KIND, VERSION).arrays
    counts: dict[str, int] = {}
    for part in ("corpus.", "tables."):
        for key, count in zip(
            unpack_strings(arrays[f"{part}keys"]), arrays[f"{part}counts"].tolist(), strict=True
        ):
            counts[key] = counts.get(key, 0) + count
    return Knowledge(
        entries_of(map(Line._make, table_rows("glossary"))),
        table_rows("words"),
        list(map(PillowWord._make, table_rows("pillow_words"))),
        list(map(PivotWord._make, table_rows("pivot_words"))),
        [Lexicon.from_arrays(Section(arrays, part)) for part in ("corpus.", "tables.")],
        counts,
        frozenset(unpack_strings(arrays["corpus.adjectival_nouns"])),
    )
