"""MeCab's best path through unidic-lite (Kudo et al. 2004), for long texts.

The nodes are MeCab's own, ties included. MeCab prints each one, which Python must then split and look up;
here they are numbered as they are found, and only the distinct ones become strings.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array
from wordtide.compiled import inner, kernel
from wordtide.hashing import empty_table, extend, key_of, slot_of
from wordtide.languages.japanese.compiled_unidic import Tables, compiled_unidic
from wordtide.languages.japanese.mecab import LONGEST_LINE, stretches
from wordtide.languages.tokens import number

_FIRST_ROOM = 1 << 18
_CUT, _LINE_FEED, _SPACE = b"\0\n "  # a cut parts the stretches of a long line
_LONGEST_GROUP = 24  # characters of an unknown word, after its first
_CLASSES = (1 << 18) - 1  # the bits of a character's info that say which classes it is in
_NO_ENTRY = -1

# A node's columns. Nodes that end at one place are a linked list, and node 0 starts the sentence.
_ENTRY, _END, _PREVIOUS, _NEXT, _RIGHT_ID, _SCORE = range(6)
# A score is a path's cost above these bits and its last node, inverted, in them: of equals, the latest wins.
_NODE_BITS = 28
_NODE_MASK = (1 << _NODE_BITS) - 1
_MOST_AT_A_PLACE = 1 << 12  # of nodes that start or end there; unidic-lite has a few hundred

_u = np.uint64  # an unsigned index spares Numba's test for a negative one


def numbered_nodes(lines: list[str]) -> tuple[list[str], NDArray[np.int32]]:
    """What `number` makes of MeCab's "%M\\v%f[10]", with a line feed after each line."""
    unidic = compiled_unidic()
    data = "\n".join([*("\0".join(stretches(line)) for line in lines), ""]).encode()
    text, ids = np.frombuffer(data, np.uint8), np.empty(len(data), np.int32)
    room, size = _FIRST_ROOM, -1
    while size < 0:
        types = np.empty((room, 3), np.int64)
        nodes = np.empty((room, 6), np.int64)
        table = empty_table(room - 1)
        numbers, heads = np.empty(len(table), np.int32), np.empty(4 * LONGEST_LINE + 1, np.int64)
        scratch = np.empty((4, _MOST_AT_A_PLACE), np.int64)
        size, distinct = _segment(text, unidic.tables, nodes, heads, scratch, table, numbers, types, ids)
        room *= 4
    starts, ends, entries = types[:distinct].T.tolist()
    printed = [
        f"{data[start:end].decode()}\v{base}" if base else data[start:end].decode()
        for start, end, base in zip(starts, ends, unidic.base_forms(entries), strict=True)
    ]
    merged, merged_ids = number([printed])
    return merged, merged_ids[ids[:size]]


@kernel(allocates=False)
def _segment(
    text: Array,
    tables: Tables,
    nodes: Array,
    heads: Array,
    scratch: Array,
    table: Array,
    numbers: Array,
    types: Array,
    ids: Array,
) -> tuple[int, int]:
    """Fill `ids`, and `types` with (start, end, entry). Return both sizes, or -1 for want of room."""
    size = distinct = start = 0
    for end in range(len(text)):
        if text[end] != _LINE_FEED and text[end] != _CUT:
            continue
        node = _best_path(text[start:end], tables, nodes, heads, scratch)
        if node < 0:
            return -1, 0
        first = start
        while node or (text[end] == _LINE_FEED and first <= end):
            if node:
                last, entry, node = start + nodes[node, _END], nodes[node, _ENTRY], nodes[node, _NEXT]
            else:  # the line feed is a node too
                first, last, entry = end, end + 1, _NO_ENTRY
            key = extend(key_of(text, first, last), entry)
            slot = slot_of(table, key)
            if not table[slot]:
                if distinct == len(types):
                    return -1, 0
                table[slot], numbers[slot] = key, distinct
                types[distinct, 0], types[distinct, 1], types[distinct, 2] = first, last, entry
                distinct += 1
            ids[size] = numbers[slot]
            size, first = size + 1, last
        start = end + 1
    return size, distinct


@inner(allocates=False)
def _best_path(line: Array, tables: Tables, nodes: Array, heads: Array, scratch: Array) -> int:
    """Viterbi. Returns the path's first node, from which _NEXT leads on to 0; or -1 for want of room."""
    ranges, ends, right_ids, scores = scratch[0], scratch[1], scratch[2], scratch[3]
    entries, costs = tables.entries, tables.connection_costs
    for place in range(len(line) + 1):
        heads[place] = -1
    heads[0], nodes[0, _NEXT], nodes[0, _RIGHT_ID], nodes[0, _SCORE] = 0, -1, 0, _NODE_MASK
    size, lefts = 1, 0
    for place in range(len(line) + 1):
        node = heads[_u(place)]
        if node < 0:
            continue
        if size + _MOST_AT_A_PLACE > len(nodes):
            return -1
        lefts = 0
        while node >= 0:
            right_ids[_u(lefts)], scores[_u(lefts)] = nodes[_u(node), _RIGHT_ID], nodes[_u(node), _SCORE]
            lefts, node = lefts + 1, nodes[_u(node), _NEXT]
        for word in range(_words_at(line, place, tables, ranges, ends) - 1, -1, -1):
            first, end = ranges[_u(word)] >> 8, ends[_u(word)]
            for entry in range(first + (ranges[_u(word)] & 255) - 1, first - 1, -1):
                best = _cheapest(costs, entries[_u(entry), 0], right_ids, scores, lefts)
                cost = (best >> _NODE_BITS) + entries[_u(entry), 2]
                new = _u(size)
                nodes[new, _ENTRY], nodes[new, _END], nodes[new, _PREVIOUS] = entry, end, ~best & _NODE_MASK
                nodes[new, _RIGHT_ID] = entries[_u(entry), 1]
                nodes[new, _SCORE] = cost << _NODE_BITS | ~size & _NODE_MASK
                nodes[new, _NEXT], heads[_u(end)] = heads[_u(end)], size
                size += 1
    node, following = ~_cheapest(costs, 0, right_ids, scores, lefts) & _NODE_MASK, 0
    while node:
        nodes[node, _NEXT], following = following, node
        node = nodes[node, _PREVIOUS]
    return following


@inner(allocates=False, forceinline=True)
def _cheapest(costs: Array, left_id: Any, right_ids: Array, scores: Array, count: int) -> Any:
    """The best score of going on from one of `count` nodes to a word with this left id."""
    best = 1 << 62
    for at in range(count):
        best = min(best, scores[_u(at)] + (np.int64(costs[_u(left_id), _u(right_ids[_u(at)])]) << _NODE_BITS))
    return best


@inner(allocates=False, forceinline=True)
def _words_at(line: Array, start: int, tables: Tables, ranges: Array, ends: Array) -> int:
    """Fill in the words, known and unknown, that start after any spaces here. Return their count."""
    space = tables.char_info[_SPACE]
    while start < len(line) and _char_info(line, start, tables) & space & _CLASSES:
        start = _next_char(line, start)
    if start == len(line):
        return 0
    trie, count = tables.trie, 0
    state = trie[0, 0]
    for at in range(start, len(line)):
        child = _u(state + line[_u(at)] + 1)
        if trie[child, 1] != state:
            break
        state = trie[child, 0]
        if trie[_u(state), 1] == state and trie[_u(state), 0] < 0:
            ranges[_u(count)], ends[_u(count)] = ~trie[_u(state), 0], at + 1
            count += 1
    info = _char_info(line, start, tables)
    default_class, longest, groups, always = info >> 18 & 255, info >> 26 & 15, info >> 30 & 1, info >> 31
    if count and not always:
        return count
    unknown, second = tables.unknown_ranges[default_class], _next_char(line, start)
    group_end = _group_end(line, second, info, tables) if groups else -1
    if group_end >= 0:
        ranges[count], ends[count] = unknown, group_end
        count += 1
    end = second
    for _ in range(longest):
        if end == group_end:
            break
        ranges[count], ends[count] = unknown, end
        count += 1
        if end == len(line) or not _char_info(line, end, tables) & info & _CLASSES:
            break
        end = _next_char(line, end)
    if not count:
        ranges[0], ends[0], count = unknown, second, 1
    return count


@inner(allocates=False, forceinline=True)
def _group_end(line: Array, at: int, info: int, tables: Tables) -> int:
    """Where characters stop sharing a class with the one before, or -1 if that is too far."""
    for _ in range(_LONGEST_GROUP + 1):
        if at == len(line):
            return at
        before, info = info, _char_info(line, at, tables)
        if not before & info & _CLASSES:
            return at
        at = _next_char(line, at)
    return -1


@inner(allocates=False, forceinline=True)
def _char_info(line: Array, at: int, tables: Tables) -> Any:
    """As in MeCab, characters past U+FFFF count as U+0000."""
    lead = np.int64(line[_u(at)])
    if lead < 0x80:
        code = lead
    elif lead < 0xE0:
        code = (lead & 31) << 6 | line[_u(at + 1)] & 63
    elif lead < 0xF0:
        code = (lead & 15) << 12 | (line[_u(at + 1)] & 63) << 6 | line[_u(at + 2)] & 63
    else:
        code = np.int64(0)
    return np.int64(tables.char_info[_u(code)])


@inner(allocates=False, forceinline=True)
def _next_char(line: Array, at: int) -> int:
    lead = line[_u(at)]
    return at + (1 if lead < 0x80 else 2 if lead < 0xE0 else 3 if lead < 0xF0 else 4)
