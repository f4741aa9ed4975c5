"""Second pass: find every use of the chosen words in one shard, and count what surrounds it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from wordtide.neologisms import cues, script
from wordtide.neologisms.hashing import EMPTY, Array, Key, extend, index_of, pack, slot_of, word_keys
from wordtide.neologisms.script import HIDDEN, HIRAGANA, KANJI, KATAKANA, LAST, LINE_FEED, MARGIN, OTHER

PASSAGE_BYTES = 4096
POSITION_BITS = 44  # an example is its merit, a hash of its context and its byte position, in 64 bits
_CONTEXT_LETTERS, _CONTEXT_REACH, _SENTENCE_REACH = 5, 24, 60
_ONE, _ALL = Key(1), ~Key(0)

_LEFT, _RIGHT = script.table(*cues.LEFT_GROUPS), script.table(*cues.RIGHT_GROUPS)
_LEFT_LETTERS, _LEFT_PAIRS = cues.pair_tables(cues.LEFT_PAIRS)
_RIGHT_LETTERS, _RIGHT_PAIRS = cues.pair_tables(cues.RIGHT_PAIRS)
_TITLE, _ENDS_SENTENCE = script.table(cues.TITLES), script.table("\n。!?")
_QUOTE = script.table("「『“", "」』”")
_OPEN, _CLOSE, _SHORTENED = map(ord, "()略")
_BEFORE, _AFTER = len(cues.BEFORE), len(cues.AFTER)
_SO_CALLED = 1 + cues.LEFT_PAIRS.index("ゆる")
_NAMES_IT, _DEFINES_IT, _CALLS_IT = (
    1 + cues.right_pair_column(pair) - cues.RIGHT_PAIR for pair in ("とい", "とは", "と呼")
)


class Targets(NamedTuple):
    keys: Array
    rows: Array
    inflects: Array  # by row: found by its stem and any ending
    alone: Array  # by code point: a word, or an inflecting word's stem, by itself
    prefixes: Array  # a bit for the key of each prefix, so that most positions are left after one look


class Lines(NamedTuple):
    """Where a shard's lines come from."""

    sources: Array
    days: Array  # 0 if undated
    first_byte: int  # of the shard, in the whole corpus
    corpus_bytes: int
    since: int  # the first day that counts as recent


class ShardContexts(NamedTuple):
    rows: Array
    counters: Array
    marks: Array


def targets_for(words: Sequence[str], inflects: Array) -> Targets:
    packed = pack(words)
    alone = np.zeros(LAST + 1, np.bool_)
    shortest = packed.starts[:-1][np.diff(packed.starts) - 1 - inflects == 1]
    alone[np.minimum(packed.chars[shortest], LAST)] = True
    prefixes = np.zeros(1 << (len(packed.chars) // 2).bit_length(), np.uint64)
    _note_prefixes(packed.chars, prefixes)
    return Targets(*index_of(word_keys(packed)), inflects, alone, prefixes)


def contexts_in(text: Array, lines: Lines, targets: Targets) -> ShardContexts:
    chars, scripts, offsets = script.decode(text)
    opening, firsts = _openings(
        chars,
        targets.alone,
        targets.prefixes,
        len(lines.sources),
        script.scratch("opening", len(chars), np.int32),
    )
    # Lines go in order of source, so that a change of source is a new document.
    order = np.argsort(lines.sources, kind="stable")
    words = len(targets.inflects)
    counters = script.scratch("counters", words * cues.COUNTERS, np.uint32).reshape(words, -1)
    marks = script.scratch("marks", words * cues.MARKS, np.uint64).reshape(words, -1)
    rows = _scan(
        chars, scripts, offsets, opening, firsts, order, tuple(lines), tuple(targets), counters, marks
    )
    return ShardContexts(rows, counters[: len(rows)].copy(), marks[: len(rows)].copy())


@njit(cache=True, inline="always")
def _bit(key: Key) -> Key:
    return _ONE << (key >> Key(58))


@njit(cache=True)
def _note_prefixes(chars: Array, prefixes: Array) -> None:
    key = EMPTY
    for char in chars:
        key = EMPTY if char == LINE_FEED else extend(key, char)
        prefixes[key & Key(len(prefixes) - 1)] |= _bit(key)


@njit(cache=True, nogil=True)
def _openings(chars: Array, alone: Array, prefixes: Array, lines: int, opening: Array) -> tuple[Array, Array]:
    """The positions whose first two characters may open a word, and each line's first index among them."""
    firsts = np.zeros(lines + 1, np.int64)
    size, line, mask = 0, 0, Key(len(prefixes) - 1)
    for at in range(MARGIN, len(chars) - MARGIN):
        char = chars[Key(at)]
        key = extend(extend(EMPTY, char), chars[Key(at + 1)])
        opening[Key(size)] = at  # kept or not without a branch, which could not be predicted
        size += ((prefixes[key & mask] & _bit(key)) != 0) | alone[Key(min(char, LAST))]
        if char == LINE_FEED and line < lines:
            line += 1
            firsts[line] = size
    return opening, firsts


@njit(cache=True, nogil=True)
def _scan(chars, scripts, offsets, opening, firsts, order, lines, targets, counters, marks):  # type: ignore[no-untyped-def]
    sources, days, first_byte, corpus_bytes, since = lines
    keys, target_rows, inflects, _, prefixes = targets
    # Rows are handed out as words turn up, so a shard touches only as much memory as it has words.
    local, rows, size = np.full(len(inflects), -1, np.int32), np.empty(len(inflects), np.int32), 0
    mask = Key(len(prefixes) - 1)
    for line in order:
        for start in opening[firsts[line] : firsts[line + 1]]:
            if scripts[start] == HIDDEN:
                continue
            key, end = extend(EMPTY, chars[start]), start + 1
            while prefixes[key & mask] & _bit(key) and chars[end - 1] != LINE_FEED:
                last = script.inflection(chars, scripts, end) if scripts[end] == HIRAGANA else 0
                # The characters so far may be a word, and also the stem of one that inflects.
                for as_stem in range(2 if last else 1):
                    row = target_rows[slot_of(keys, extend(key, last) if as_stem else key)]
                    if row < 0 or inflects[row] != as_stem:
                        continue
                    if local[row] < 0:
                        counters[size], marks[size] = 0, 0
                        local[row], rows[size], size = size, row, size + 1
                    at = local[row]
                    if _stands_free(chars, scripts, start, end, counters[at]):
                        position = first_byte + offsets[start]
                        _note_place(counters[at], marks[at], position, corpus_bytes, sources[line])
                        _note_date(counters[at], marks[at], days[line], since)
                        merit = _note_neighbours(chars, scripts, start, end, counters[at])
                        _note_context(chars, scripts, start, end, marks[at], merit, position)
                key, end = extend(key, chars[end]), end + 1
    return rows[:size]


@njit(cache=True, inline="always")
def _spill(scripts: Array, edge: int, step: int) -> int:
    """How many more kanji or katakana, up to 2, carry on the run beyond this edge of a word."""
    if scripts[edge + step] != scripts[edge] or (scripts[edge] != KANJI and scripts[edge] != KATAKANA):
        return 0
    return 2 if scripts[edge + 2 * step] == scripts[edge] else 1


@njit(cache=True)
def _stands_free(chars: Array, scripts: Array, start: int, end: int, counters: Array) -> bool:
    before, after = _spill(scripts, start, -1), _spill(scripts, end - 1, 1)
    if not before:
        counters[cues.TITLED] += _TITLE[min(chars[end], LAST)]
    if before and after:
        counters[cues.INSIDE] += 1
    elif before:
        counters[cues.TAIL_ONE + before - 1] += 1
    elif after:
        counters[cues.HEAD_ONE + after - 1] += 1
    return not (before or after)


@njit(cache=True)
def _note_place(counters: Array, marks: Array, position: int, corpus_bytes: int, source: int) -> None:
    first = counters[cues.COUNT] == 0
    counters[cues.COUNT] += 1
    counters[cues.DOCUMENTS] += first or marks[cues.LAST_SOURCE] != Key(source)
    counters[cues.PASSAGES] += (
        first or np.int64(marks[cues.LAST_BYTE]) // PASSAGE_BYTES != position // PASSAGE_BYTES
    )
    marks[cues.REGIONS] |= _ONE << Key(64 * position // corpus_bytes)
    marks[cues.FIRST_SOURCE] = max(marks[cues.FIRST_SOURCE], _ALL - Key(source))
    marks[cues.FIRST_BYTE] = max(marks[cues.FIRST_BYTE], _ALL - Key(position))
    marks[cues.LAST_SOURCE] = Key(source)
    marks[cues.LAST_BYTE] = max(marks[cues.LAST_BYTE], Key(position))


@njit(cache=True)
def _note_date(counters: Array, marks: Array, day: int, since: int) -> None:
    if day:
        counters[cues.DATED] += 1
        counters[cues.RECENT] += day >= since
        marks[cues.FIRST_DAY] = max(marks[cues.FIRST_DAY], _ALL - Key(day))
        marks[cues.DAY_SUM] += Key(day)


@njit(cache=True)
def _note_neighbours(chars: Array, scripts: Array, start: int, end: int, counters: Array) -> int:
    """Count the cues, and return how well they show the word: 0 to 7."""
    before, after = min(chars[start - 1], LAST), min(chars[end], LAST)
    left, right = _LEFT[before], _RIGHT[after]
    counters[cues.LEFT + (HIDDEN + left if left else scripts[start - 1])] += 1
    counters[cues.RIGHT + (HIDDEN + right if right else scripts[end])] += 1
    if 0 < left <= _BEFORE and 0 < right <= _AFTER:
        counters[cues.FRAME + (left - 1) * _AFTER + right - 1] += 1
    quoted = int(_QUOTE[before] == 1 and _QUOTE[after] == 2)
    counters[cues.QUOTED] += quoted
    first, last = start - quoted, end + quoted
    left_pair = _LEFT_PAIRS[
        _LEFT_LETTERS[min(chars[first - 2], LAST)], _LEFT_LETTERS[min(chars[first - 1], LAST)]
    ]
    right_pair = _RIGHT_PAIRS[
        _RIGHT_LETTERS[min(chars[last], LAST)], _RIGHT_LETTERS[min(chars[last + 1], LAST)]
    ]
    counters[cues.LEFT_PAIR + left_pair - 1] += left_pair > 0
    counters[cues.RIGHT_PAIR + right_pair - 1] += right_pair > 0
    opens = quoted or (scripts[start - 1] == OTHER and _ENDS_SENTENCE[before])
    introduced = (
        left_pair == _SO_CALLED
        or right_pair == _CALLS_IT
        or (right_pair == _DEFINES_IT and opens)
        or (right_pair == _NAMES_IT and quoted)
    )
    counters[cues.INTRODUCED] += introduced
    joined = scripts[start - 1] > HIRAGANA or scripts[end] > HIRAGANA
    # 租税特別措置(租特) and 略して租特 put the full form within reach of the example.
    glossed = (chars[first - 1] == _OPEN and chars[last] == _CLOSE) or chars[first - 3] == _SHORTENED
    return 4 * int(introduced or glossed) + 2 * int(not joined) + int(quoted or 0 < right <= _AFTER + 1)


@njit(cache=True, inline="always")
def _side(chars: Array, scripts: Array, at: int, step: int) -> tuple[Key, Key, int]:
    """The keys of the nearest two and five Japanese letters on one side, and the way to the sentence's end.

    Digits, Latin letters and addresses are skipped, so that reposts which differ in those look alike.
    """
    near, far, letters, distance = EMPTY, EMPTY, 0, 0
    while distance < _SENTENCE_REACH and (scripts[at] != OTHER or not _ENDS_SENTENCE[min(chars[at], LAST)]):
        if letters < _CONTEXT_LETTERS and distance < _CONTEXT_REACH and OTHER < scripts[at] < HIDDEN:
            far, letters = extend(far, chars[at]), letters + 1
            near = far if letters <= 2 else near
        at, distance = at + step, distance + 1
    return near, far, distance


@njit(cache=True)
def _note_context(
    chars: Array, scripts: Array, start: int, end: int, marks: Array, merit: int, position: int
) -> None:
    near_left, left, before = _side(chars, scripts, start - 1, -1)
    near_right, right, after = _side(chars, scripts, end, 1)
    context = extend(extend(left, 1) ^ right, 1)
    marks[cues.CONTEXTS + np.int64(context & _ONE)] |= _bit(context)
    marks[cues.LEFT_VARIETY] |= _bit(near_left)
    marks[cues.RIGHT_VARIETY] |= _bit(near_right)
    length = before + after
    whole = before < _SENTENCE_REACH and after < _SENTENCE_REACH
    merit = 2 * merit + (0 if length < 10 or not whole else 8 if length < 50 else 4)
    keep_example(marks, Key(merit) << Key(58) | (context >> Key(50)) << Key(POSITION_BITS) | Key(position))


@njit(cache=True)
def keep_example(marks: Array, example: Key) -> None:
    """Keep the best few in order, one for each context."""
    for at in range(cues.EXAMPLES, cues.MARKS):
        if (marks[at] ^ example) >> Key(POSITION_BITS) == 0:
            return
        if example > marks[at]:
            marks[at], example = example, marks[at]


@njit(cache=True, nogil=True)
def merge(rows: Array, counters: Array, marks: Array, all_counters: Array, all_marks: Array) -> None:
    for at, row in enumerate(rows):
        seen = all_counters[row, cues.COUNT] > 0 and counters[at, cues.COUNT] > 0
        for column in range(cues.COUNTERS):
            all_counters[row, column] += counters[at, column]
        if seen and all_marks[row, cues.LAST_SOURCE] == _ALL - marks[at, cues.FIRST_SOURCE]:
            all_counters[row, cues.DOCUMENTS] -= 1  # one document runs on into this shard
        last, next_use = all_marks[row, cues.LAST_BYTE], _ALL - marks[at, cues.FIRST_BYTE]
        if seen and last // Key(PASSAGE_BYTES) == next_use // Key(PASSAGE_BYTES):
            all_counters[row, cues.PASSAGES] -= 1
        for column in range(cues.FIRST_SOURCE):
            all_marks[row, column] |= marks[at, column]
        for column in range(cues.FIRST_SOURCE, cues.DAY_SUM):
            all_marks[row, column] = max(all_marks[row, column], marks[at, column])
        all_marks[row, cues.DAY_SUM] += marks[at, cues.DAY_SUM]
        for column in range(cues.EXAMPLES, cues.MARKS):
            keep_example(all_marks[row], marks[at, column])
