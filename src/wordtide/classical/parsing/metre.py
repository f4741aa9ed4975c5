"""Find the poems in a line, and cut them at the metre."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wordtide.languages.classical_japanese import grammar
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Analysis, Word, bounds_in

TANKA, HAIKU = "短歌", "俳句"
METRES = {TANKA: (5, 7, 5, 7, 7), HAIKU: (5, 7, 5)}
_OFF_METRE = {0: 0.0, 1: 0.5, 2: 1.8, -1: 1.1, -2: 2.6}  # 字余り is common, 字足らず rare
_INSIDE_A_WORD = 1.6
_SPACED = -0.8  # the typist has shown the cut
# The most that a poem may cost: alone on its line, and among prose.
_ALONE, _AMONG_PROSE = {TANKA: 4.6, HAIKU: 1.2}, 1.2
_SHORTEST, _LONGEST = 8, 36  # characters
_LONGEST_NAME = 4  # words
_SMALL_KANA = "ゃゅょゎ"


class Verse(NamedTuple):
    kind: str
    cuts: tuple[int, ...]  # where each 句 starts, then the end, in characters of the words run together


class _Cut(NamedTuple):
    place: int
    morae: float  # since the start
    cost: float


def find_verses(analysis: Analysis) -> Iterator[Verse]:
    """A poem has no punctuation inside it. Among prose it starts after a mark, and ends at one or at と."""
    words, spans = analysis
    bounds = bounds_in(words)
    marks = [at for at, word in enumerate(words) if word.is_symbol]
    is_bare = not any(word.surface in ("、", "。") for word in words)
    for mark, last in pairwise([-1, *marks, len(words)]):
        first = mark + 1
        if bounds[last] - bounds[first] >= (_SHORTEST if is_bare else 2 * _SHORTEST):
            inside = words[first:last]
            spaced = [at > first and spans[at - 1][1] < spans[at][0] for at in range(first, last)]
            is_alone = is_bare or (any(spaced) and len(inside) + len(marks) == len(words))
            if sum(map(_morae, inside)) >= (15 if is_alone else 30):
                yield from _verses_in(inside, spaced, bounds[first], is_alone, last == len(words))


def _verses_in(
    words: Sequence[Word], spaced: Sequence[bool], place: int, is_alone: bool, ends_line: bool
) -> Iterator[Verse]:
    cuts, starts = _cuts(words, spaced, place), bounds_in(words)
    edges = [0, *(start for start, is_spaced in zip(starts, spaced, strict=False) if is_spaced), starts[-1]]
    quoted = [
        start for start, word in zip(starts, words, strict=False) if word.lemma in ("と", "とて", "など")
    ]
    # An anthology's line may have a headnote or a name stuck to it, which ends in a noun.
    nouns = [word.pos.startswith(("名詞", "接尾辞")) and not word.form for word in words]
    after_note = [starts[at + 1] for at, is_noun in enumerate(nouns) if is_noun and ends_line]
    before_name = [starts[at] for at in range(len(words))[-_LONGEST_NAME:] if ends_line and all(nouns[at:])]
    stretches = [
        *((first, last) for first in edges for last in (*edges, *quoted, *before_name)),
        *((first, starts[-1]) for first in after_note),
    ]
    fits = [
        (*_best_cuts(cuts[first : last + 1], METRES[TANKA]), first, last)
        for first, last in stretches
        if 30 <= cuts[last].morae - cuts[first].morae <= 34
    ]
    taken: list[tuple[int, int, tuple[int, ...]]] = []
    for cost, places, first, last in sorted(fits):
        if cost <= _AMONG_PROSE and all(last <= start or end <= first for start, end, _ in taken):
            taken.append((first, last, places))
    yield from (Verse(TANKA, places) for *_, places in sorted(taken))
    for kind, most in _ALONE.items() if is_alone and not taken and len(cuts) <= _LONGEST else ():
        cost, places = _best_cuts(cuts, METRES[kind])
        if cost <= most and (kind == TANKA or _ends_like_haiku(words)):
            yield Verse(kind, places)


def _ends_like_haiku(words: Sequence[Word]) -> bool:
    """Not on a particle that leads on to more."""
    return words[-1].pos not in ("助詞-接続助詞", "助詞-格助詞") or any(
        word.surface == "や" for word in words
    )


@lru_cache(maxsize=1 << 16)
def _morae(word: Word) -> int:
    reading = grammar.reading(word) if has_kanji(word.surface) else word.surface
    if not reading:
        return sum(1 + has_kanji(letter) for letter in word.surface)
    return sum(letter not in _SMALL_KANA for letter in reading)


def _cuts(words: Sequence[Word], spaced: Sequence[bool], place: int) -> list[_Cut]:
    """One before each character, and one at the end."""
    cuts: list[_Cut] = []
    morae = 0.0
    for at, word in enumerate(words):
        kanji = sum(map(has_kanji, word.surface))
        share = (_morae(word) - len(word.surface) + kanji) / kanji if kanji else 0
        # The み of 瀬を早み ends its 句, though the analyser takes it for a prefix.
        follows_cause = at > 2 and (words[at - 3].surface, words[at - 1].surface) == ("を", "み")
        cost = _SPACED if spaced[at] else 0.0 if follows_cause else _cut_cost(words[at - 1], word)
        for letter in word.surface:
            cuts.append(_Cut(place + len(cuts), morae, cost))
            morae += share if has_kanji(letter) else letter not in _SMALL_KANA
            cost = _INSIDE_A_WORD + word.is_grammar
    return [*cuts, _Cut(place + len(cuts), morae, 0)]


def _cut_cost(before: Word, word: Word) -> float:
    """A 句 starts with an independent word. Elsewhere the analyser must have been wrong."""
    if before.pos == "接頭辞" or before.form.startswith("未然") or (word.is_grammar and word.pos != "接頭辞"):
        return _INSIDE_A_WORD + 0.4
    return 0.15 if before.pos[:2] == word.pos[:2] else 0.0


def _best_cuts(cuts: Sequence[_Cut], metre: Sequence[int]) -> tuple[float, tuple[int, ...]]:
    morae = [cut.morae for cut in cuts]
    paths: dict[int, tuple[float, tuple[int, ...]]] = {0: (0.0, (cuts[0].place,))}
    for length in metre:
        longer: dict[int, tuple[float, tuple[int, ...]]] = {}
        for start, (so_far, places) in paths.items():
            wanted = morae[start] + length
            for end in range(bisect_left(morae, wanted - 2.4), bisect_right(morae, wanted + 2.4)):
                cost = (
                    so_far
                    + _OFF_METRE[round(morae[end] - wanted)]
                    + (cuts[end].cost if end < len(cuts) - 1 else 0)
                )
                if cost < longer.get(end, (_ALONE[TANKA] + 3,))[0]:
                    longer[end] = (cost, (*places, cuts[end].place))
        paths = longer
    return paths.get(len(cuts) - 1, (99.0, ()))
