"""Short forms and the terms they are cut from: 学割 from 学生割引, タイパ from タイムパフォーマンス."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from wordtide.files.patterns import deferred
from wordtide.languages.japanese.script import KANJI, KATAKANA
from wordtide.lexicon import traits
from wordtide.lexicon.compact import Lexicon

INITIAL, NON_INITIAL, TRUNCATED = "initial", "non-initial", "truncated"
KANJI_RUN, KATAKANA_RUN = deferred(f"[{KANJI}]{{3,12}}"), deferred(f"[{KATAKANA}]{{6,20}}")
LONGEST_CLIPPING = 5
_LONGEST_MORPHEME = 10


class FullForm(NamedTuple):
    term: str
    pattern: str  # INITIAL: the starts of two morphemes. NON_INITIAL: as 高校. TRUNCATED: as アニメ


class FullForms:
    """The terms that short forms may come from."""

    def __init__(self, terms: Iterable[str], lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self.morphemes = cache(self._segment)
        self._by_start: defaultdict[str, list[str]] = defaultdict(list)
        for term in terms:
            if len(term) >= 4 and KANJI_RUN.fullmatch(term):
                self._by_start[term[0]].append(term)
            elif len(term) >= 6 and KATAKANA_RUN.fullmatch(term):
                self._by_start[_without_length(term)[:2]].append(term)

    def of(self, short: str) -> list[FullForm]:
        """Those of the terms that `short` could stand for, with nothing left over at the end."""
        if len(short) == 2 and not "ァ" <= short[0] <= "ー":
            second = short[1]
            terms = [term for term in self._by_start.get(short[0], ()) if second in term]
        else:
            bare = _without_length(short)
            terms = [term for term in self._by_start.get(bare[:2], ()) if bare[2:3] in term[2:]]
        return [found for term in terms if (found := self.match(short, term))]

    def match(self, short: str, term: str) -> FullForm | None:
        if KANJI_RUN.fullmatch(term):
            pattern = self._abbreviates(short, term) if len(short) == 2 and short != term[:2] else ""
        else:
            pattern = self._clips(short, term) if len(short) <= min(LONGEST_CLIPPING, len(term) - 2) else ""
        return FullForm(term, pattern) if pattern else None

    def _abbreviates(self, short: str, term: str) -> str:
        parts = self.morphemes(term)
        if not parts or len(parts[0]) < 2 or short[0] not in parts[0]:
            return ""
        if short[0] == term[0] and any(part[0] == short[1] for part in parts[1:]):
            return INITIAL
        return NON_INITIAL if any(short[1] in part for part in parts[1:]) else ""

    def _clips(self, short: str, term: str) -> str:
        if len(_without_length(short)) < 3:
            return ""
        if term.startswith(short):
            words = self._lexicon.words
            if term not in words or term[len(short) :] in words or short in accumulate(self.morphemes(term)):
                return ""
            return TRUNCATED
        for cut in range(2, min(len(short), 4)):
            head, tail = short[:cut], short[cut:]
            # Cutting the term into morphemes is slow, and most terms fail before that.
            parts = self.morphemes(term) if tail in term or tail in _without_length(term) else []
            if parts and _opens(head, parts[0]) and any(_opens(tail, part) for part in parts[1:]):
                return INITIAL
        return ""

    def _segment(self, term: str) -> list[str]:
        """The term cut into two or more recorded words; empty if it cannot be."""
        is_kanji, words = bool(KANJI_RUN.fullmatch(term)), self._lexicon.words
        if is_kanji and len(term) == 4 and term[:2] in words and term[2:] in words:
            return [term[:2], term[2:]]
        shortest, longest = (1, 3) if is_kanji else (2, _LONGEST_MORPHEME)
        best: list[tuple[float, list[str]] | None] = [(0.0, [])]
        for end in range(1, len(term) + 1):
            options = []
            for start in range(max(end - longest, end == len(term)), end - shortest + 1):
                before, part = best[start], term[start:end]
                if before is not None and (len(part) == 1 or part in words):
                    # Sino-Japanese terms are built of two-kanji words; loanwords of few, long ones.
                    cost = (1.5, 1.0, 2.6)[len(part) - 1] if is_kanji else 1 + 1 / len(part)
                    cost -= 0.1 * bool(self._lexicon.traits(part) & traits.COMMON)
                    options.append((before[0] + cost, [*before[1], part]))
            best.append(min(options, default=None))
        return best[-1][1] if best[-1] else []


def _without_length(word: str) -> str:
    """Without ー and ッ, which a clipping may drop: パーソナル gives パソ."""
    return word.replace("ー", "").replace("ッ", "")


def _opens(piece: str, morpheme: str) -> bool:
    return morpheme.startswith(piece) or _without_length(morpheme).startswith(piece)
