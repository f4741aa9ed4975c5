"""Cut each entry's reading among its pieces, and count how each piece is read in each context."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from marisa_trie import Trie

from wordtide.languages.japanese.script import HIRAGANA, hiragana
from wordtide.lexicon import traits
from wordtide.lexicon.compact import Lexicon
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.readings import pieces as contexts
from wordtide.lexicon.readings.pieces import FREE, OWN, Pieces, is_kana, word_context
from wordtide.lexicon.readings.sounds import ON, TWO_ON, may_be_voiced, sound_changes, voiced, without_p

Use = tuple[str, str, str]  # a piece, its context and its reading
Cut = list[tuple[str, str]]  # pieces with their readings

_ONE_KANJI = re.compile(f"([^{HIRAGANA}])([{HIRAGANA}]*)")
_COMMON_WEIGHT = 2
_LONGEST_SOUND = 5


def learn_table(entries: Iterable[Entry], lexicon: Lexicon) -> Trie:
    """The table of `Pieces`."""
    return table_of(uses_by_word(readings_by_word(entries), lexicon).values(), lexicon)


def readings_by_word(entries: Iterable[Entry]) -> dict[str, dict[str, int]]:
    """Of the words that are not all kana: each reading, and how much it counts."""
    words: defaultdict[str, dict[str, int]] = defaultdict(dict)
    for entry in entries:
        if not entry.is_name and not traits.is_irregular(entry):
            for form in entry.forms:
                if not all(map(is_kana, word := unicodedata.normalize("NFKC", form))):
                    for reading in map(hiragana, entry.readings):
                        words[word][reading] = max(words[word].get(reading, 1), _COMMON_WEIGHT * entry.common)
    return dict(words)


def uses_by_word(words: dict[str, dict[str, int]], lexicon: Lexicon) -> dict[str, list[Use]]:
    cutter, neighbours = _Cutter(words), Pieces(Trie(), lexicon)
    uses: dict[str, list[Use]] = {word: [] for word in words}
    for word, readings in words.items():
        for reading, weight in readings.items():
            own = len(readings) > 1 and reading != lexicon.reading(word) and len(word) > 1
            cut = cutter.cut(word, reading)
            uses[word] += weight * [*[(word, OWN, reading)] * own, *_uses(word, cut, cutter, neighbours)]
    return uses


def table_of(uses: Iterable[list[Use]], lexicon: Lexicon) -> Trie:
    return _table(_informative(Counter(chain.from_iterable(uses)), lexicon))


def _uses(word: str, cut: Cut, cutter: "_Cutter", neighbours: Pieces) -> Iterator[Use]:
    at = 0
    for piece, reading in cut:
        before, at = neighbours.before(word, at), at + len(piece)
        if len(piece) == 1 and not is_kana(piece):
            yield piece, before + neighbours.after(word, at), reading
        elif piece != word and piece in cutter.words:
            yield piece, word_context(before), reading
        elif len(piece) == 2:
            head, tail = cutter.halves(piece, reading)
            if ON.fullmatch(head) and ON.fullmatch(tail):
                yield piece[0], contexts.FIRST_ON, cutter.ungeminated(piece[0], head)
                yield piece[1], contexts.SECOND_ON, without_p(tail)
            else:
                yield piece[0], contexts.FIRST_KUN, head
                yield piece[1], contexts.SECOND_KUN, tail
            if piece != word:
                yield piece, FREE, reading


class _Cutter:
    """Knows each kanji's readings from the entries in which they are plain to see."""

    def __init__(self, words: dict[str, dict[str, int]]) -> None:
        self.words = words
        self._plain: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for word, readings in words.items():
            for reading in readings:
                if (match := _ONE_KANJI.fullmatch(word)) and reading.endswith(kana := match[2]):
                    stem = reading[: len(reading) - len(kana)]
                    self._plain[match[1]].update(filter(None, {stem, stem + kana[:1], stem + kana[:2]}))
                elif len(word) == 2 and (match := TWO_ON.fullmatch(reading)):
                    for kanji, sound in zip(word, match.groups(), strict=True):
                        self._plain[kanji][without_p(sound)] += 1
        self._sounds = cache(self._sounds_of)

    def _sounds_of(self, kanji: str) -> set[str]:
        return {form for reading in self._plain[kanji] for form in sound_changes(reading)}

    def ungeminated(self, kanji: str, sound: str) -> str:
        if not sound.endswith("っ"):
            return sound
        return max((sound[:-1] + last for last in "つくちき"), key=self._plain[kanji].__getitem__)

    def halves(self, pair: str, reading: str) -> tuple[str, str]:
        first, second = self._sounds(pair[0]), self._sounds(pair[1])
        cuts = ((reading[:at], reading[at:]) for at in range(1, len(reading)))
        return next(((head, tail) for head, tail in cuts if head in first and tail in second), ("", ""))

    def cut(self, word: str, reading: str) -> Cut:
        """The cheapest cut, which is not the whole entry; empty if none fits."""
        best: list[dict[int, tuple[float, Cut]]] = [{0: (0, [])}, *({} for _ in word)]
        for at in range(len(word)):
            for done, (cost, cut) in best[at].items():
                for piece, sound, more in self._fitting(word, at, reading[done:]):
                    ends, end = best[at + len(piece)], done + len(sound)
                    if end not in ends or cost + more < ends[end][0]:
                        ends[end] = cost + more, [*cut, (piece, sound)]
        return best[-1].get(len(reading), (0, []))[1]

    def _fitting(self, word: str, at: int, rest: str) -> Iterator[tuple[str, str, float]]:
        for end in range(at + 2, len(word) + (at > 0)):
            for reading in self.words.get(word[at:end], ()):
                for sound in {reading, voiced(reading)}:
                    if rest.startswith(sound):
                        yield word[at:end], sound, 1
        if is_kana(char := word[at]):
            if rest.startswith(hiragana(char)):
                yield char, rest[0], 0.2
            return
        second = word[at + 1 : at + 2]
        for head in self._opening(char, rest):
            yield char, head, 1.2
            if second and not is_kana(second):
                for tail in self._opening(second, rest[len(head) :]):
                    # A kanji before okurigana goes with that, unless both readings are on.
                    is_pair = (
                        len(word) == 2 or TWO_ON.fullmatch(head + tail) or not word[at + 2 : at + 3] < "ァ"
                    )
                    yield char + second, head + tail, 2.1 if is_pair else 2.5

    def _opening(self, kanji: str, rest: str) -> list[str]:
        sounds = self._sounds(kanji)
        return [rest[:end] for end in range(1, min(len(rest), _LONGEST_SOUND) + 1) if rest[:end] in sounds]


def _informative(counts: Counter[Use], lexicon: Lexicon) -> Counter[Use]:
    """Without the longer pieces that would be read rightly anyway."""
    by_kanji = Pieces(_table(Counter({use: n for use, n in counts.items() if len(use[0]) == 1})), lexicon)

    def is_expected(piece: str, context: str, reading: str) -> bool:
        if piece not in lexicon.words:
            return [sound for _, sound in by_kanji.pair(piece)[:1]] == [reading]
        options = by_kanji.word(piece, context)
        return (
            reading == lexicon.reading(piece)
            and not (options and options[0][1] != reading)
            and not (
                context != FREE
                and may_be_voiced(reading)
                and not TWO_ON.fullmatch(reading)
                and len(piece) < 3
            )
        )

    surprising = {use[0] for use in counts if len(use[0]) == 1 or not is_expected(*use)}
    return Counter({use: count for use, count in counts.items() if use[0] in surprising})


def _table(counts: Counter[Use]) -> Trie:
    return Trie("\t".join([*use, str(count)]) for use, count in counts.items())
