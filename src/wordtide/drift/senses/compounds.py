"""The loanwords that a katakana run is made of."""

from functools import cache
from typing import NamedTuple

from wordtide.drift.senses.judge import Judge
from wordtide.drift.senses.table import NAME, NATIVE, NOT_LOANWORDS, PIECE
from wordtide.languages.japanese.spelling import spelling_key
from wordtide.lexicon import Lexicon

_LONGEST_RUN = 60
_LONGEST_PART = 16
# Costs of a part. Short and rare words match by chance, as in the name ラン|ボー.
_TABLED, _UNTABLED, _TWO_KANA = 1.0, 1.6, 0.9
_SHORTEST_COMPOUND = 5
_FUNCTION_WORDS = {
    "a", "and", "at", "by", "for", "from", "in", "is", "my", "of", "on", "the", "to", "with", "you",
}  # fmt: skip
_ROLE_CUES = {"~さん", "~・"}  # a sense with both is a kind of person, and stands before names


class Part(NamedTuple):
    word: str
    start: int
    end: int


class Splitter:
    def __init__(self, judge: Judge, lexicon: Lexicon) -> None:
        self.judge, self.lexicon = judge, lexicon
        self.parts = cache(self._parts)
        self._entry = cache(self._find_entry)

    def role_length(self, run: str) -> int:
        """Of a word for a kind of person that stands before a name, as in タレント・ローラ; or else 0."""
        role, dot, _ = run.partition("・")
        if not dot or self.parts(run) or not (parts := self.parts(role)):
            return 0
        senses = self.judge.senses.get(parts[-1].word, ())
        return len(role) if any(_ROLE_CUES.issubset(sense.cues.split()) for sense in senses) else 0

    def _parts(self, run: str) -> tuple[Part, ...]:
        """The run itself if it is one word, known or not. Nothing for a name, a title or a native word."""
        if not 1 < len(run) <= _LONGEST_RUN:
            return ()
        word = spelling_key(run)
        if word in self.judge.senses:
            return (Part(word, 0, len(run)),)
        if word in self.judge.model.loanwords:
            is_name = "name" in self.judge.model.loanwords[word].flags
            return () if is_name else (Part(word, 0, len(run)),)
        if run in self.lexicon.names or word in self.lexicon.names:
            return ()
        if "・" in run:
            return self._dotted(run)
        if parts := self._cheapest_cut(run):
            return () if any(self._usual(part.word) in (NAME, PIECE) for part in parts) else parts
        return () if word in self.lexicon else (Part(word, 0, len(run)),)

    def _dotted(self, run: str) -> tuple[Part, ...]:
        """Dots part the items of a list, but also the words of a name or a title."""
        found, start = [], 0
        for item in run.split("・"):
            parts = self.parts(item)
            if not parts or any(part.word not in self.judge or self._may_name(part.word) for part in parts):
                return ()
            found += [Part(word, start + first, start + last) for word, first, last in parts]
            start += len(item) + 1
        return tuple(found)

    def _cheapest_cut(self, run: str) -> tuple[Part, ...]:
        """Into known words that cover the run, by dynamic programming."""
        best: dict[int, tuple[float, tuple[Part, ...]]] = {0: (0.0, ())}
        for start in range(len(run) - 1 if len(run) >= _SHORTEST_COMPOUND else 0):
            if start not in best or run[start] in "ーッンァィゥェォャュョ":
                continue
            so_far, parts = best[start]
            for end in range(start + 2, min(len(run), start + _LONGEST_PART) + 1):
                word, cost = self._entry(run[start:end])
                if word and (end not in best or so_far + cost < best[end][0]):
                    best[end] = so_far + cost, (*parts, Part(word, start, end))
        parts = best.get(len(run), (0.0, ()))[1]
        return parts if 2 * sum(part.end - part.start == 2 for part in parts) <= len(parts) else ()

    def _find_entry(self, written: str) -> tuple[str, float]:
        """The known word that is written so, if any, and its cost as a part."""
        if (word := spelling_key(written)) not in self.judge:
            return "", 0.0
        if len(written) > 2 and word in self.judge.senses:
            return word, _TABLED
        if len(written) > 2:
            return word if len(written) > 4 or word in self.judge.model.borrower.index else "", _UNTABLED
        return word if self._usual(word) not in ("", NATIVE) else "", _TABLED + _TWO_KANA

    def _usual(self, word: str) -> str:
        return self.judge.senses[word][0].status if word in self.judge.senses else ""

    def _may_name(self, word: str) -> bool:
        """No list has an item such as イン: the run is a phrase of English."""
        usual = self.judge.senses[word][0] if word in self.judge.senses else None
        return usual is not None and (usual.status in NOT_LOANWORDS or usual.source in _FUNCTION_WORDS)
