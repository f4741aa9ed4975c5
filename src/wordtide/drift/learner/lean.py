"""Without a table: false friends whose context is nearer to the loanword's sense than to the source's."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any

import numpy as np

from wordtide.drift import neighbours
from wordtide.drift.model import DriftModel, source_row
from wordtide.drift.results import Span
from wordtide.drift.verdicts import FALSE_FRIEND, MISLEADING, SHIFTED, assess
from wordtide.languages import Token, tokenizer
from wordtide.vectors.space import Matrix, unit

_SENTENCE = re.compile(r"[^.!?\n]+")
_LONGEST_PHRASE = 3
_REACH = 8  # words on each side that count as context
_GRAMMAR_WORDS = 150  # the most frequent words say nothing of the topic
_STRONGEST_CLUES = 2
_LEAN = {FALSE_FRIEND: 0.06, SHIFTED: 0.14}  # how far the context must lean to the Japanese sense


class _Senses:
    """For an English word or phrase, the loanword that would mislead its writer."""

    def __init__(self, model: DriftModel) -> None:
        self.model = model
        self.topical = model.donor.counts < np.sort(model.donor.counts)[-_GRAMMAR_WORDS:][0]
        self.of = cache(self._find)

    def _find(self, phrase: str) -> tuple[dict[str, Any], Matrix | None] | None:
        """The loanword's row, and the direction from the English sense to the Japanese one."""
        model = self.model
        words = (word for word in model.loanwords.words_of(phrase) if self._is_current(word, phrase))
        rows = [row for word in words if (row := assess(model, word, phrase))["verdict"] in MISLEADING]
        if not rows:
            return None
        row = max(rows, key=lambda row: row["count"] or 0)
        neighbours.add_missing_equivalents(model, [row])
        own = source_row(model.donor.index, phrase)
        if own is None or " " in phrase:
            return (row, None) if row["formation"] == "wasei" else None
        if not self.topical[own]:
            return None
        meant = [
            source_row(model.donor.index, word) for gloss in row["say_instead"] for word in gloss.split()
        ]
        places = [place for place in meant if place not in (None, own) and self.topical[place]]
        if not places:
            return None
        return row, unit(model.donor.vectors(np.array(places)).mean(axis=0)) - model.donor.vectors(own)

    def lean(self, context: list[str], direction: Matrix) -> float:
        """The strongest clues for the Japanese sense, less the strongest against it."""
        donor = self.model.donor
        clues = [row for row in map(donor.index.get, context) if row is not None and self.topical[row]]
        leans = np.sort(donor.vectors(np.array(clues, np.int64)) @ direction)
        return float(leans[-_STRONGEST_CLUES:].mean() + min(0, leans[0])) if clues else 0.0

    def _is_current(self, word: str, phrase: str) -> bool:
        record = self.model.loanwords[word]
        first = record.sources[0]
        in_use = (
            first.common
            or (first.formation == "wasei" and " " in phrase)
            or word in self.model.borrower.index
        )
        return in_use and {*record.flags} <= {"phrase"} and phrase in (first.word.lower(), record.lookalike)


def leaning_uses(text: str, model: DriftModel) -> Iterator[tuple[str, Span, dict[str, Any]]]:
    senses = _Senses(model)
    for sentence in _SENTENCE.finditer(text):
        for phrase, (start, end), lean, row in _suspects(tokenizer("en").tokens(sentence[0]), senses):
            quoted = sentence[0][max(0, start - 80) : end + 80].strip()
            found: dict[str, Any] = {
                "lean": lean,
                "sentence": quoted,
                "cues": [],
                "reason": "",
                "reason_ja": "",
            }
            yield phrase, (sentence.start() + start, sentence.start() + end), row | found


def _suspects(
    tokens: list[Token], senses: _Senses
) -> Iterator[tuple[str, Span, float | None, dict[str, Any]]]:
    words, known = [token.word for token in tokens], senses.model.loanwords.sources
    done = 0
    for first, size in product(range(len(words)), range(_LONGEST_PHRASE, 0, -1)):
        last = first + size
        if first < done or last > len(words):
            continue
        written = " ".join(words[first:last]).replace(" - ", "-")
        phrase = written if written in known else written.removesuffix("s")
        if phrase not in known:
            continue
        is_name = first > 0 and size == 1 and tokens[first].surface.istitle()
        if is_name or (sense := senses.of(phrase)) is None:
            continue
        row, direction = sense
        around = words[max(0, first - _REACH) : first] + words[last : last + _REACH]
        lean = None if direction is None else senses.lean(around, direction)
        if lean is None or lean >= _LEAN[row["verdict"]]:
            done = last
            yield phrase, (tokens[first].start, tokens[last - 1].end), lean, row
