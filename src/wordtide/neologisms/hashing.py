"""64-bit keys for words, built a character at a time, and open-addressing tables of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]
Key = np.uint64

EMPTY = Key(0x9E3779B97F4A7C15)  # the key of "". A free slot holds 0
_MULTIPLIER = Key(0xD6E8FEB86659FD93)


class Packed(NamedTuple):
    """Strings as code points: string i is `chars[starts[i] : starts[i + 1] - 1]`."""

    chars: Array
    starts: Array


class Index(NamedTuple):
    """Keys to row numbers."""

    keys: Array
    rows: Array


def pack(words: Sequence[str]) -> Packed:
    joined = "\n" + "\n".join(words) + "\n" * bool(words)
    chars = np.frombuffer(joined.encode("utf-32-le"), np.uint32).copy()
    return Packed(chars, np.flatnonzero(chars == 10) + 1)


def word_keys(packed: Packed) -> Array:
    return slice_keys(packed.chars, packed.starts[:-1], packed.starts[1:] - 1)


def empty_slots(entries: int) -> Array:
    """A table that is at most half full with this many entries."""
    return np.zeros(1 << (2 * entries + 1).bit_length(), np.uint64)


def index_of(keys: Array) -> Index:
    """A repeated key keeps its first row."""
    slots = empty_slots(len(keys))
    index = Index(slots, np.full(len(slots), -1, np.int32))
    _fill(index.keys, index.rows, keys)
    return index


def rows_of(index: Index, keys: Array) -> Array:
    """-1 for a key that is absent."""
    rows: Array = index.rows[slots_of(index.keys, keys)]
    return rows


@njit(cache=True, inline="always")
def extend(key: Key, char: int) -> Key:
    mixed = (key ^ Key(char)) * _MULTIPLIER
    return mixed ^ (mixed >> Key(32))


@njit(cache=True, inline="always")
def key_of(chars: Array, start: int, end: int) -> Key:
    key = EMPTY
    for at in range(start, end):
        key = extend(key, chars[at])
    return key


@njit(cache=True, inline="always")
def slot_of(table: Array, key: Key) -> int:
    """Where the key is, or the free slot where it would go."""
    mask = len(table) - 1
    slot = np.int64(key >> Key(16)) & mask
    while table[slot] != key and table[slot] != 0:
        slot = (slot + 1) & mask
    return slot  # type: ignore[return-value]


@njit(cache=True, nogil=True)
def slice_keys(chars: Array, starts: Array, ends: Array) -> Array:
    keys = np.empty(len(starts), np.uint64)
    for row in range(len(starts)):
        keys[row] = key_of(chars, starts[row], ends[row])
    return keys


@njit(cache=True, nogil=True)
def slots_of(table: Array, keys: Array) -> Array:
    slots = np.empty(len(keys), np.int64)
    for row in range(len(keys)):
        slots[row] = slot_of(table, keys[row])
    return slots


@njit(cache=True, nogil=True)
def _fill(table: Array, rows: Array, keys: Array) -> None:
    for row in range(len(keys)):
        slot = slot_of(table, keys[row])
        if table[slot] == 0:
            table[slot], rows[slot] = keys[row], row
