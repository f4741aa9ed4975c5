"""The readings of one piece of a word (a kanji, a pair of kanji or a recorded word), given its neighbours."""

import math
from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from marisa_trie import Trie

from wordtide.lexicon import traits
from wordtide.lexicon.compact import Lexicon
from wordtide.lexicon.readings.sounds import (
    ON,
    TWO_ON,
    join_sino,
    may_be_voiced,
    sound_changes,
    voiced,
    without_p,
)

Options = list[tuple[float, str]]  # log score and reading, best first
Shares = Mapping[str, float]

# Contexts in the table. A lone kanji's is two characters, one for each neighbour: see `Pieces.before`.
FREE, JOINED, OWN = "f", "j", "e"  # a word: at the start or after a particle; in a compound; as an entry
FIRST_ON, SECOND_ON, FIRST_KUN, SECOND_KUN = "1", "2", "3", "4"  # a kanji in a pair
EDGE, SINO, NATIVE, OTHER_KANJI, STEM, PARTICLE, LOAN = "$SNKHPL"
_BEFORE = {FREE: EDGE + PARTICLE, JOINED: SINO + NATIVE + OTHER_KANJI + STEM + LOAN}
_PARTICLES = "のをがにはともでなたるうくてお"
_KEPT, _CACHED = 4, 1 << 16
# Log priors of the kinds of piece. These and the figures below were set on half of JMdict's later entries.
_WORD, _COMMON, _PER_CHARACTER = -1.0, 0.5, 0.7
_LONE, _LONE_SHARE = -1.5, 0.5  # the second weighs how often the kanji stands alone in such a place
_PAIR, _SEEN_PAIR = -4.0, 0.5
# Pseudo-counts of the distribution that is backed off to.
_ALONE_BACKOFF, _NEXT_BACKOFF, _BOTH_BACKOFF = 10, 1, 1
_WORD_BACKOFF, _PAIR_BACKOFF, _ON_BACKOFF, _KUN_BACKOFF = 1, 0.25, 0.3, 0.09
_KUN_PAIR, _OTHER_READING = 3.3, 0.1  # weights against an on pair, and against a word's main reading
_RENDAKU_NATIVE, _RENDAKU_VERB, _RENDAKU_SINO = 0.23, 0.03, 0.01


def is_kana(char: str) -> bool:
    return "ぁ" <= char <= "ー" and char not in "ヵヶ"


def word_context(before: str) -> str:
    return FREE if before in _BEFORE[FREE] else JOINED


class Pieces:
    """`table` has lines of a piece, a context, a reading and a count, separated by tabs."""

    def __init__(self, table: Trie, lexicon: Lexicon) -> None:
        self._table, self.words, self.traits = table, lexicon.words, lexicon.traits
        remember = lru_cache(_CACHED)
        self.counts, self._anywhere = remember(self._counts), remember(self._shares_anywhere)
        self.word, self.kanji = remember(self._word), remember(self._kanji)
        self._alone = remember(self._shares_alone)
        self.pair, self._stratum = remember(self._pair), remember(self._stratum_of)
        self._in_pair, self.main_reading = remember(self._weights_in_pair), remember(lexicon.reading)

    def before(self, word: str, at: int) -> str:
        """What kind of thing ends at this position."""
        if at == 0:
            return EDGE
        if is_kana(char := word[at - 1]):
            return LOAN if char > "ゖ" else PARTICLE if char in _PARTICLES else STEM
        return self._stratum(word[max(0, at - 2) : at])

    def after(self, word: str, at: int) -> str:
        """What kind of thing begins there. Hiragana stands for itself, since it may be okurigana."""
        if at == len(word):
            return EDGE
        if is_kana(char := word[at]):
            return LOAN if char > "ゖ" else char
        return self._stratum(word[at : at + 2])

    def _stratum_of(self, pair: str) -> str:
        reading = self.main_reading(pair) if len(pair) == 2 else ""
        return OTHER_KANJI if not reading else SINO if _is_sino(pair, reading) else NATIVE

    def _counts(self, piece: str) -> defaultdict[str, dict[str, int]]:
        by_context: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for line in self._table.keys(piece + "\t"):
            _, context, reading, count = line.split("\t")
            by_context[context][reading] = int(count)
        return by_context

    def _shares_anywhere(self, kanji: str) -> tuple[Shares, int]:
        total = _summed(list(self.counts(kanji).values()))
        return _smoothed(total, {}, 0), sum(total.values())

    def _kanji(self, kanji: str, before: str, after: str) -> Options:
        """Backs off from both neighbours to the next one, then to any use alone, then to any use."""
        counts, inside = self.counts(kanji), word_context(before)
        sides = _BEFORE[FREE] + _BEFORE[JOINED] if "ぁ" <= after <= "ゖ" else _BEFORE[inside]
        by_next = _summed([counts[side + after] for side in sides if side + after in counts])
        shares = _smoothed(by_next, self._alone(kanji, inside, after == EDGE), _NEXT_BACKOFF)
        shares = _smoothed(counts.get(before + after, {}), shares, _BOTH_BACKOFF)
        uses = self._anywhere(kanji)[1]
        return _options(shares, _LONE + _LONE_SHARE * math.log((sum(by_next.values()) + 0.5) / (uses + 5)))

    def _shares_alone(self, kanji: str, inside: str, is_last: bool) -> Shares:
        alone = [
            counts
            for context, counts in self.counts(kanji).items()
            if len(context) == 2 and context[0] in _BEFORE[inside] and (context[1] == EDGE) == is_last
        ]
        return _smoothed(_summed(alone), self._anywhere(kanji)[0], _ALONE_BACKOFF)

    def _word(self, word: str, context: str) -> Options:
        counts, main, found = self.counts(word), self.main_reading(word), self.traits(word)
        if not main:
            return []
        prior = _WORD + _COMMON * bool(found & traits.COMMON) + _PER_CHARACTER * len(word)
        if not any(counts.values()) and (context == FREE or not may_be_voiced(main)):
            return [(prior, main)]
        own = {main: 1.0} | {
            other: _OTHER_READING * count for other, count in counts[OWN].items() if other != main
        }
        unchanged = {reading: count for reading, count in counts[JOINED].items() if reading in own}
        shares = _smoothed(_summed([counts[FREE], unchanged]), _smoothed(own, {}, 0), _WORD_BACKOFF)
        if context == JOINED:
            rendaku = _RENDAKU_VERB if found & traits.VERB else _RENDAKU_NATIVE
            changed: defaultdict[str, float] = defaultdict(float)
            for reading, share in shares.items():
                chance = (_RENDAKU_SINO if _is_sino(word, reading) else rendaku) * may_be_voiced(reading)
                changed[voiced(reading)] += share * chance * (not is_kana(word[0]))
                changed[reading] += share * (1 - chance)
            shares = _smoothed(counts[JOINED], changed, _WORD_BACKOFF)
        return _options(shares, prior)

    def _pair(self, pair: str) -> Options:
        """On readings go with on, and kun with kun. Entries that hold the pair count too."""
        first, second = pair[0], pair[1]
        weights: defaultdict[str, float] = defaultdict(float)
        for head, weight in self._in_pair(first, FIRST_ON):
            for tail, other in self._in_pair(second, SECOND_ON):
                weights[join_sino(head, tail)] += weight * other
        for head, weight in self._in_pair(first, FIRST_KUN):
            for tail, other in self._in_pair(second, SECOND_KUN):
                weights[head + tail] += _KUN_PAIR * weight * other
        seen = self.counts(pair)[FREE]
        return _options(
            _smoothed(seen, _smoothed(weights, {}, 0), _PAIR_BACKOFF), _PAIR + _SEEN_PAIR * bool(seen)
        )

    def _weights_in_pair(self, kanji: str, context: str) -> list[tuple[str, float]]:
        weights: dict[str, float] = dict(self.counts(kanji)[context])
        is_on = context in (FIRST_ON, SECOND_ON)
        for reading, share in self._anywhere(kanji)[0].items():
            if not reading.endswith("っ") and (not is_on or ON.fullmatch(reading)):
                weights[reading] = weights.get(reading, 0) + share * (_ON_BACKOFF if is_on else _KUN_BACKOFF)
        return sorted(weights.items(), key=lambda item: -item[1])[:_KEPT]

    def is_on(self, kanji: str, sound: str) -> bool:
        counts = self.counts(kanji)
        return sound.endswith("っ") or sound in counts[FIRST_ON] or without_p(sound) in counts[SECOND_ON]

    def sounds(self, kanji: str) -> set[str]:
        """Every way that it may be read in a word."""
        return {form for reading in self._anywhere(kanji)[0] for form in sound_changes(reading)}


def _is_sino(word: str, reading: str) -> bool:
    return not any(map(is_kana, word)) and (len(word) > 2 or TWO_ON.fullmatch(reading) is not None)


def _summed(counts: list[dict[str, int]]) -> dict[str, int]:
    total: dict[str, int] = {}
    for each in counts:
        for key, count in each.items():
            total[key] = total.get(key, 0) + count
    return total


def _smoothed(counts: Shares, prior: Shares, weight: float) -> Shares:
    if not counts:
        return prior
    total = sum(counts.values()) + weight
    return {key: (counts.get(key, 0) + weight * prior.get(key, 0)) / total for key in {**counts, **prior}}


def _options(shares: Shares, prior: float) -> Options:
    scored = [(prior + math.log(share), reading) for reading, share in shares.items() if share > 0]
    return sorted(scored, reverse=True)[:_KEPT]
