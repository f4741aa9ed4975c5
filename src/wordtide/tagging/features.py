"""Turn strings, or windows over integer columns, into feature keys."""

from collections.abc import Iterable, Sequence, Sized
from typing import Any
from zlib import crc32

import numpy as np
from numba import njit
from numpy.typing import NDArray

Keys = NDArray[np.uint32]
Bounds = NDArray[np.int64]
Template = Sequence[tuple[int, int]]
"""The (column, offset from the position) pairs whose values make one feature together."""


def bounds_of(sequences: Iterable[Sized]) -> Bounds:
    """Where each sequence starts when they are laid end to end, then the total length."""
    return np.cumsum([0, *map(len, sequences)], dtype=np.int64)


def string_keys(strings: Iterable[str]) -> Keys:
    """One key a string, the same in every process; use it to make a column of words."""
    return np.fromiter((crc32(text.encode()) or 1 for text in strings), dtype=np.uint32)


def string_features(rows: Sequence[Sequence[str]]) -> Keys:
    """A feature matrix from any number of named features for each position."""
    lengths = np.fromiter(map(len, rows), dtype=np.int64)
    features = np.zeros((len(rows), lengths.max(initial=0)), dtype=np.uint32)
    filled = np.arange(features.shape[1]) < lengths[:, None]
    features[filled] = string_keys(name for row in rows for name in row)
    return features


def window_features(columns: Sequence[NDArray[Any]], bounds: Bounds, templates: Sequence[Template]) -> Keys:
    """One feature for each template at each position; the empty template is a bias.

    With columns [characters, scripts], the template [(0, -1), (0, 0), (1, 1)] is the previous
    and present character with the script of the next. Windows never cross a sequence's ends.
    """
    parts = np.array([part for template in templates for part in template], dtype=np.int64)
    values = np.array(columns, dtype=np.int64)
    if values.shape[1] != bounds[-1] or (parts.size and parts[:, 0].max() >= len(values)):
        raise ValueError("columns must cover every position and every column a template names")
    features: Keys = _hash_windows(values, bounds, parts.reshape(-1, 2), bounds_of(templates))
    return features


@njit(cache=True, nogil=True)
def _hash_windows(values: Bounds, bounds: Bounds, parts: Bounds, starts: Bounds) -> Keys:
    features = np.empty((values.shape[1], len(starts) - 1), dtype=np.uint32)
    golden = np.uint64(0x9E3779B97F4A7C15)
    for sequence in range(len(bounds) - 1):
        first, last = bounds[sequence], bounds[sequence + 1]
        for position in range(first, last):
            for slot in range(len(starts) - 1):
                key = np.uint64(slot + 1) * golden
                for part in range(starts[slot], starts[slot + 1]):
                    at = position + parts[part, 1]
                    value = values[parts[part, 0], at] if first <= at < last else -(1 << 40)
                    key = (key ^ (key >> np.uint64(29)) ^ np.uint64(value)) * golden
                features[position, slot] = max(key >> np.uint64(32), np.uint64(1))
    return features
