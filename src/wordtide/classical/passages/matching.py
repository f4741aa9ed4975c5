"""Find stored sentences in a text. Every word must be there, in some spelling, and nothing else."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from wordtide.classical.passages.fingerprints import (
    LEAD,
    OPENING,
    Entry,
    Fingerprints,
    WordKeys,
    as_lead,
    kanji_key,
    opening_key,
    word_key,
)
from wordtide.classical.passages.letters import NOT_KANA, VOICED, Kanji, Letters, Run, is_kana
from wordtide.classical.passages.store import Sources, bundled

_NEAR = 200  # letters between a short sentence and the neighbour that vouches for it
_LONGEST_NAME = 14
_NOT_KANA = re.compile(NOT_KANA)
_AFTER_NAME = re.compile("(?<=[^ぁ-ゖ])|(?<=らず)")
_AFTER_VERSE = re.compile("[^ぁ-ゖ]|と|よみ[人び]")

State = tuple[int, str]  # the next letter, and sounds of the last kanji that belong to the next word


class Match(NamedTuple):
    entry: Entry
    cuts: list[int]  # among the letters: where each word starts, and then the end
    rank: int  # of its table


def find(text: str, sources: Sources) -> tuple[Letters, list[Match]]:
    """In order, without overlaps. A sentence may run on over line ends."""
    letters = Letters(text)
    return letters, _chosen(_whole(letters, list(_matches(letters, sources.tables()))))


def _matches(letters: Letters, tables: Sequence[Fingerprints]) -> Iterator[Match]:
    kanji, seen = bundled()[1], letters.breaks | set(_after_names(letters))
    starts = sorted(seen)
    for start in starts:
        for rank, table in enumerate(tables):
            for entry in sorted(_candidates(letters, start, table, kanji)):
                for cuts in _follow(letters, start, table, entry, kanji):
                    yield Match(table.entry(entry), cuts, rank)
                    if cuts[-1] not in seen:  # an edition without punctuation goes straight on
                        seen.add(cuts[-1])
                        starts.append(cuts[-1])


def _after_names(letters: Letters) -> Iterator[int]:
    """Where a poem could start, if its poet's name is stuck to the front of its line."""
    for start, end in pairwise(sorted(letters.breaks)):
        if letters.opens_bare_line(start):
            names = _AFTER_NAME.finditer(letters.typed, start + 2, min(end, start + _LONGEST_NAME))
            yield from (each.start() for each in names)


def _candidates(letters: Letters, start: int, table: Fingerprints, kanji: Kanji) -> set[int]:
    """The entries that open with sounds that the text can have here."""
    keys = {opening_key(letters.folded[start : start + OPENING])}
    paths = [(start, "")]
    for at, sounds in paths:
        for length, run in letters.runs(at, kanji):
            openings, stems = _opened(table, sounds, run)
            keys.update(openings)
            for stem in stems:
                paths.append((at + length, stem))
    return {entry for key in keys & table.opening_keys for entry in table.opened_by(key)}


@lru_cache(maxsize=1 << 16)
def _opened(table: Fingerprints, sounds: str, run: Run) -> tuple[Sequence[int], Sequence[str]]:
    """After one more run: the keys of the openings that are complete, and the sounds that may lead on."""
    openings, stems = [], []
    for initial, group in run.grouped(1):
        if (key := opening_key(sounds + initial)) in table.stem_keys or key in table.opening_keys:
            for more in group:
                key = opening_key(longer := (sounds + more)[:OPENING])
                if key in table.opening_keys:
                    openings.append(key)
                if key in table.stem_keys and len(longer) < OPENING:
                    stems.append(longer)
    return tuple(openings), tuple(stems)


def _follow(letters: Letters, start: int, table: Fingerprints, entry: int, kanji: Kanji) -> list[list[int]]:
    """The cuts for each end at which the entry's words are spelt out. Of several ways, the plainest wins."""
    best: dict[State, tuple[int, list[int]]] = {(start, ""): (0, [start])}
    for word in table.words(entry):
        ways = [
            (cost + liberty, (end, left), cuts)
            for (at, pending), (cost, cuts) in best.items()
            for end, left, liberty in _ends(letters, (at, pending), word, kanji)
            if word.voicing is None or _is_voiced_alike(letters, at, end, word, table.entry(entry))
        ]
        if not ways:
            return []
        best = {state: (cost, [*cuts, state[0]]) for cost, state, cuts in sorted(ways, reverse=True)}
    return [cuts for (_, pending), (_, cuts) in best.items() if not pending]


def _ends(letters: Letters, state: State, word: WordKeys, kanji: Kanji) -> Iterator[tuple[int, str, int]]:
    """Each state after the word, and a cost: 0 as written, 1 by its sounds, 2 if it ends inside a kanji."""
    start, pending = state
    if pending:
        yield from _spoken_ends(letters, start, (start, pending, 0), word, kanji)
        return
    ahead = letters.folded[start : start + max(word.lengths, default=0)]
    for length in word.lengths:
        if length <= len(ahead) and word_key(written := ahead[:length], word.salt) in word.keys:
            yield start + length, "", 0
            if is_kana(written[-1]) and not is_kana(max(written)):
                return  # its own kanji and okurigana: no reading could add to that
    if found := _NOT_KANA.search(ahead):  # kana sound as they are written
        kana = found.start()
        yield from _spoken_ends(letters, start, (start + kana, ahead[:kana], kana), word, kanji)


def _spoken_ends(
    letters: Letters, start: int, first: tuple[int, str, int], word: WordKeys, kanji: Kanji
) -> Iterator[tuple[int, str, int]]:
    """A path is the next letter, the sounds so far, and how many of them have been tried as the word."""
    paths, longest = [first], max(word.lengths, default=0)
    for at, sounds, tried in paths:
        for length in range(tried + 1, len(sounds) + 1):
            key = word_key(sounds[:length], word.salt)
            if key in word.keys and _has_kindred_kanji(letters.typed[start:at], word, kanji):
                yield at, sounds[length:], 1 if length == len(sounds) else 2
            if length >= longest or (length >= LEAD and as_lead(key) not in word.keys):
                break
        else:
            for length, run in letters.runs(at, kanji):
                for lead, group in run.grouped(max(LEAD - len(sounds), 1)):
                    if word.may_start(sounds + lead):
                        paths += [(at + length, sounds + more, len(sounds)) for more in group]


def _has_kindred_kanji(typed: str, word: WordKeys, kanji: Kanji) -> bool:
    """河 may stand for 川, but not 鼻 for 花."""
    if not word.has_kanji:
        return True
    used = [letter for letter in typed if not is_kana(letter)]
    if not used:
        return bool(typed)  # in kana; but a word with kanji is never swallowed by its neighbour's
    kindred = (other for letter in used for other in (letter, *kanji.variants.get(letter, "").split()))
    return any(kanji_key(other, word.salt) in word.keys for other in kindred)


def _is_voiced_alike(letters: Letters, start: int, end: int, word: WordKeys, entry: Entry) -> bool:
    typed = letters.typed[start:end]
    if VOICED.search(typed):
        return bool(word.voicing)
    if not word.voicing:
        return True
    return bool(typed) and entry.is_voiced and not VOICED.search(letters.line_around(start))


def _whole(letters: Letters, found: Sequence[Match]) -> list[Match]:
    """Those that are not part of a longer phrase: each end meets punctuation or another match."""
    while True:
        starts, ends = {each.cuts[0] for each in found}, {each.cuts[-1] for each in found}
        kept = [
            each
            for each in found
            if (each.entry.is_verse or each.cuts[0] in letters.breaks or each.cuts[0] in ends)
            and (
                each.cuts[-1] in letters.breaks
                or each.cuts[-1] in starts
                or (each.entry.is_verse and _AFTER_VERSE.match(letters.typed, each.cuts[-1]))
            )
        ]
        if len(kept) == len(found):
            return kept
        found = kept


def _chosen(found: Sequence[Match]) -> list[Match]:
    """The longest at each place. A poem that two works have goes to the one that its neighbours are from."""
    anchors: dict[str, list[tuple[int, int]]] = {}
    for each in sorted(found, key=lambda each: each.cuts[0]):
        if each.entry.stands_alone:
            anchors.setdefault(each.entry.citation, []).append((each.cuts[0], each.cuts[-1]))

    def has_neighbour(match: Match) -> bool:
        spans, start, end = anchors.get(match.entry.citation, []), match.cuts[0], match.cuts[-1]
        before, after = bisect_left(spans, (start, 0)), bisect_left(spans, (end, 0))
        return (before > 0 and start - spans[before - 1][1] <= _NEAR) or (
            after < len(spans) and spans[after][0] - end <= _NEAR
        )

    longest: dict[int, int] = {}
    for each in found:
        longest[each.cuts[0]] = max(longest.get(each.cuts[0], 0), each.cuts[-1])

    def precedence(match: Match) -> tuple[int, ...]:
        start, end = match.cuts[0], match.cuts[-1]
        is_shorter = end < longest[start] - 1  # one letter more may only be the start of a poet's name
        return start, match.rank, is_shorter, not has_neighbour(match), -end if is_shorter else end

    chosen: list[Match] = []
    for each in sorted(found, key=precedence):
        is_free = not chosen or chosen[-1].cuts[-1] <= each.cuts[0]
        if is_free and (each.entry.stands_alone or has_neighbour(each)):
            chosen.append(each)
    return chosen
