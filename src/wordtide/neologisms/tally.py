"""First pass: count every stretch of text that has the shape of a word.

The paper synthesised candidates and looked each up. Counting what occurs covers the same space at once.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from wordtide.neologisms import script
from wordtide.neologisms.hashing import Array, empty_slots, extend, key_of, slot_of, slots_of
from wordtide.neologisms.script import HIRAGANA, KANJI, KATAKANA, LAST, MARGIN

LONGEST_KANJI, LONGEST_TERM, LONGEST_WORD = 8, 8, 16
_TERM = 1  # in place of a last kana: the text introduces this span as a term
# Where a kanji stands: alone; first or last of two; first or last of three; anywhere at all.
ALONE, FIRST_OF_TWO, LAST_OF_TWO, FIRST_OF_THREE, LAST_OF_THREE, ANYWHERE = range(6)
PLACES = 6

_ENDS_STEM = script.table("いきぎしじちびみりえけげせぜねべめれ")  # not て, で, に: mostly particles
_INSIDE_STEM = script.table("かがこさまやらわ")  # 上がり, 暮らし
_AFTER_NOUN = script.table("のをがはにでともやすしさだっか")
_OPEN_QUOTE, _CLOSE_QUOTE = script.table("「『“"), script.table("」』”")
_TO, _YU = map(ord, "とゆ")
_AFTER_TO = script.table("はい呼")


class ShardTally(NamedTuple):
    keys: Array
    counts: Array
    spans: Array  # (types, 3): the bytes of one occurrence, and an inflecting word's last kana or 0
    kanji: Array  # (code points, PLACES)
    letters: int  # kana and kanji


class Tally:
    """The counts of all shards so far, at 12 bytes a slot and with no strings."""

    def __init__(self) -> None:
        self._keys = empty_slots(1 << 16)
        self._counts = np.zeros(len(self._keys), np.uint32)
        self._size = 0
        self.kanji = np.zeros((LAST + 1, PLACES), np.int64)
        self.letters = 0

    def add(self, shard: ShardTally, threshold: int) -> Array:
        """Merge a shard in, and return its rows whose total has now reached the threshold."""
        if self._size + len(shard.keys) > 0.7 * len(self._keys):
            keys, counts = self._keys, self._counts
            self._keys = empty_slots(int(0.6 * (self._size + len(shard.keys))) + len(keys) // 10)
            self._counts = np.zeros(len(self._keys), np.uint32)
            _merge(self._keys, self._counts, keys, counts)
        before = self.counts(shard.keys)
        self._size += _merge(self._keys, self._counts, shard.keys, shard.counts)
        self.kanji += shard.kanji
        self.letters += shard.letters
        # One introduction is enough to propose a term; the second pass counts its other uses.
        reached = (before + shard.counts >= threshold) | (shard.spans[:, 2] == _TERM)
        return np.flatnonzero((before < threshold) & reached)

    def counts(self, keys: Array) -> Array:
        found: Array = self._counts[slots_of(self._keys, keys)].astype(np.int64)
        return found


def tally_text(text: Array) -> ShardTally:
    chars, scripts, offsets = script.decode(text)
    kanji = np.zeros((LAST + 1, PLACES), np.int32)
    spans = _spans(chars, scripts, kanji, script.scratch("spans", 6 * len(chars), np.int32).reshape(-1, 3))
    slots = 1 << (len(spans) + len(spans) // 4).bit_length()
    table, totals = script.scratch("table", slots, np.uint64), script.scratch("totals", slots, np.uint32)
    keys, counts, firsts = _count(chars, spans, table, totals)
    spans = spans[firsts]
    spans[:, :2] = offsets[spans[:, :2]]
    letters = np.count_nonzero(scripts) - np.count_nonzero(scripts == script.HIDDEN)
    return ShardTally(keys, counts, spans, kanji, int(letters))


def spell(text: Array, spans: Array) -> list[str]:
    words: list[str] = _copy_out(text, spans).tobytes().decode().split("\n")[:-1]
    for row in np.flatnonzero(spans[:, 2] > _TERM).tolist():
        words[row] += chr(spans[row, 2])
    return words


@njit(cache=True, nogil=True)
def _copy_out(text: Array, spans: Array) -> Array:
    lines, size = np.empty(len(spans) * (4 * LONGEST_WORD + 1), np.uint8), 0
    for row in range(len(spans)):
        for at in range(spans[row, 0], spans[row, 1]):
            lines[size], size = text[at], size + 1
        lines[size], size = script.LINE_FEED, size + 1
    return lines[:size]


@njit(cache=True, nogil=True)
def _spans(chars: Array, scripts: Array, kanji: Array, spans: Array) -> Array:
    size, start = 0, MARGIN
    while start < len(chars) - MARGIN:
        kind = scripts[start]
        if kind != KANJI and kind != KATAKANA:
            if kind == script.OTHER and _OPEN_QUOTE[min(chars[start], LAST)]:
                size = _put(spans, size, start + 1, _introduced(chars, scripts, start + 1), _TERM)
            start += 1
            continue
        end = _run_end(scripts, start)
        if kind == KANJI:
            _note_places(chars, start, end, kanji)
        if kind == KATAKANA or end - start <= LONGEST_KANJI:
            size = _put(spans, size, start, end, 0)
        opens = scripts[start - 1] != KANJI and scripts[start - 1] != KATAKANA
        last = script.inflection(chars, scripts, end)
        if last and (
            end - start >= 2 if kind == KATAKANA else opens and end - start == 1 and last == script.RU
        ):
            size = _put(spans, size, start, end, last)
        if opens:
            size = _put_mixed(spans, size, chars, scripts, start, end)
        start = end
    return spans[:size]


@njit(cache=True, inline="always")
def _put(spans: Array, size: int, start: int, end: int, last: int) -> int:
    if not 2 <= end - start + (last > _TERM) <= LONGEST_WORD:
        return size
    spans[size, 0], spans[size, 1], spans[size, 2] = start, end, last
    return size + 1


@njit(cache=True)
def _put_mixed(spans: Array, size: int, chars: Array, scripts: Array, start: int, end: int) -> int:
    """Two morphemes in two scripts, or with okurigana: コロナ禍, 闇バイト, 推し活, 深掘り."""
    if scripts[start] == KANJI and end - start > 3:
        return size
    if scripts[end] == HIRAGANA:
        stem_end = _okurigana_end(chars, scripts, end)
        if stem_end == end or scripts[start] == KATAKANA:
            return size
        if scripts[stem_end] != KANJI and scripts[stem_end] != KATAKANA:
            return _put(spans, size, start, stem_end, 0) if _ends_noun(chars, scripts, stem_end) else size
        end = stem_end
    elif scripts[end] != KANJI and scripts[end] != KATAKANA:
        return size
    second, end = end, _run_end(scripts, end)
    if scripts[end] == KANJI or scripts[end] == KATAKANA or (scripts[second] == KANJI and end - second > 2):
        return size
    stem_end = _okurigana_end(chars, scripts, end)
    if scripts[second] == KANJI and stem_end > end and _ends_noun(chars, scripts, stem_end):
        size = _put(spans, size, start, stem_end, 0)
    return _put(spans, size, start, end, 0)


@njit(cache=True, inline="always")
def _run_end(scripts: Array, start: int) -> int:
    end = start + 1
    while scripts[end] == scripts[start]:
        end += 1
    return end


@njit(cache=True, inline="always")
def _okurigana_end(chars: Array, scripts: Array, at: int) -> int:
    if scripts[at] != HIRAGANA:
        return at
    if _INSIDE_STEM[chars[at]] and _ENDS_STEM[min(chars[at + 1], LAST)]:
        return at + 2
    return at + 1 if _ENDS_STEM[chars[at]] else at


@njit(cache=True, inline="always")
def _ends_noun(chars: Array, scripts: Array, at: int) -> bool:
    return bool(scripts[at] == script.OTHER or (scripts[at] == HIRAGANA and _AFTER_NOUN[chars[at]]))


@njit(cache=True)
def _introduced(chars: Array, scripts: Array, start: int) -> int:
    """The end of an X with hiragana in 「X」とは, 「X」という or いわゆる「X」; else `start`."""
    end, hiragana = start, False
    while script.OTHER < scripts[end] < script.HIDDEN:
        hiragana |= scripts[end] == HIRAGANA
        end += 1
    if not hiragana or end - start > LONGEST_TERM or not _CLOSE_QUOTE[min(chars[end], LAST)]:
        return start
    announced = chars[start - 3] == _YU and chars[start - 2] == script.RU
    return end if announced or (chars[end + 1] == _TO and _AFTER_TO[min(chars[end + 2], LAST)]) else start


@njit(cache=True, inline="always")
def _note_places(chars: Array, start: int, end: int, kanji: Array) -> None:
    first, last = min(chars[start], LAST), min(chars[end - 1], LAST)
    if end - start == 1:
        kanji[first, ALONE] += 1
    elif end - start <= 3:
        place = FIRST_OF_TWO if end - start == 2 else FIRST_OF_THREE
        kanji[first, place] += 1
        kanji[last, place + 1] += 1
    for at in range(start, end):
        kanji[min(chars[at], LAST), ANYWHERE] += 1


@njit(cache=True, nogil=True)
def _count(chars: Array, spans: Array, table: Array, counts: Array) -> tuple[Array, Array, Array]:
    table[:] = 0
    slots, firsts, size = np.empty(len(spans), np.int64), np.empty(len(spans), np.int64), 0
    for row in range(len(spans)):
        key = key_of(chars, spans[row, 0], spans[row, 1])
        if spans[row, 2] > _TERM:
            key = extend(key, spans[row, 2])
        slot = slot_of(table, key)
        if table[slot] == 0:
            table[slot], counts[slot], slots[size], firsts[size] = key, 0, slot, row
            size += 1
        counts[slot] += 1
    return table[slots[:size]], counts[slots[:size]], firsts[:size]


@njit(cache=True, nogil=True)
def _merge(table: Array, totals: Array, keys: Array, counts: Array) -> int:
    added = 0
    for row in range(len(keys)):
        if keys[row]:
            slot = slot_of(table, keys[row])
            added += table[slot] == 0
            table[slot] = keys[row]
            totals[slot] += counts[row]
    return added
