"""Subsampling and negative sampling, as in word2vec."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from wordtide.compiled import inner, kernel
from wordtide.vectors.space import Indices, Matrix

LINE_END = -1
_CERTAIN = 0xFFFFFFFF  # probabilities are out of this
_MOST_PARTS = 4
_LEAST_PART = 5000  # words, so that each part is a fair sample
_BLOCK_ROWS = 2048  # rows move only within a stretch of this many, so no second matrix is needed

Ids = NDArray[np.int32]
AliasTable = NDArray[np.uint32]
"""Walker's table, to draw with one memory access. An entry is a probability, a row, and its alias."""


def keep_probabilities(counts: Indices, sample: float) -> NDArray[np.uint32]:
    ratio = (sample or 1) * counts.sum() / np.maximum(counts, 1)
    probabilities: NDArray[np.uint32] = (np.minimum(np.sqrt(ratio) + ratio, 1) * _CERTAIN).astype(np.uint32)
    return probabilities


class Negatives:
    """The unigram distribution to the power of 3/4, cut into parts of equal weight and like frequencies.

    Threads that draw from different parts seldom take an output row out of each other's cache. A part's
    rows must then lie together, since a processor also fetches what follows the row that it is asked for.
    """

    def __init__(self, counts: Indices, threads: int) -> None:
        parts = max(1, min(threads, _MOST_PARTS, int(np.count_nonzero(counts)) // _LEAST_PART))
        words = np.arange(len(counts))
        self._words_by_row = np.lexsort((words % parts, words // _BLOCK_ROWS))
        self.rows = np.argsort(self._words_by_row).astype(np.int32)  # of each word, during training
        by_part = np.argsort(words % parts, kind="stable")
        edges = np.concatenate([[0], np.cumsum(counts[by_part] ** 0.75)])
        edges *= parts / edges[-1]
        self.tables = [
            _alias_table(self.rows[by_part], np.diff(edges.clip(part, part + 1))) for part in range(parts)
        ]

    @contextmanager
    def arranged(self, outputs: Matrix) -> Iterator[None]:
        """Inside the block, a word's output is in `rows[word]`."""
        _reorder(outputs, self._words_by_row)
        yield
        _reorder(outputs, self.rows)


def _reorder(matrix: Matrix, order: Indices | Ids) -> None:
    for start in range(0, len(matrix), _BLOCK_ROWS):
        matrix[start : start + _BLOCK_ROWS] = matrix[order[start : start + _BLOCK_ROWS]]


def _alias_table(rows: Ids, weights: NDArray[np.float64]) -> AliasTable:
    rows, weights = rows[weights > 0], weights[weights > 0]
    table = np.column_stack([np.full(len(rows), _CERTAIN), rows, rows]).astype(np.uint32)
    _fill_aliases(table, weights / weights.mean(), np.argsort(weights, kind="stable"))
    return table


@kernel()
def _fill_aliases(table: AliasTable, shares: NDArray[np.float64], rising: Indices) -> None:
    """Fill each entry that has less than its share from the richest, until that is poor itself."""
    poorest, richest = 0, len(rising) - 1
    while poorest < richest:
        if shares[rising[richest]] < 1:
            poor, richest = rising[richest], richest - 1
        else:
            poor, poorest = rising[poorest], poorest + 1
        rich = rising[richest]
        if shares[poor] < 1:
            table[poor, 0], table[poor, 2] = shares[poor] * _CERTAIN, table[rich, 1]
            shares[rich] -= 1 - shares[poor]


@inner()
def random_bits(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """SplitMix64: the next state and 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@inner()
def below(bits: np.uint64, limit: int) -> np.int64:
    return np.int64(((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@inner(forceinline=True)
def draw_negative(table: AliasTable, bits: np.uint64, target: int) -> np.uint32:
    """An output row, nearly never the `target` itself."""
    entry = below(bits, len(table))
    drawn: np.uint32 = table[entry, 1 + (np.uint32(bits) >= table[entry, 0])]
    return drawn if drawn != target else table[below(bits * bits, len(table)), 1]


def subsample(tokens: Ids, starts: Indices, rows: Ids, keep: NDArray[np.uint32], state: np.uint64) -> Ids:
    """The lines between `starts` as matrix rows, frequent words thinned, with LINE_END around each."""
    kept = np.full(starts[-1] - starts[0] + len(starts), LINE_END, np.int32)
    return kept[: _subsample_lines(tokens, starts, rows, keep, state, kept)]


@kernel()
def _subsample_lines(
    tokens: Ids, starts: Indices, rows: Ids, keep: NDArray[np.uint32], state: np.uint64, kept: Ids
) -> int:
    size = 1
    for line in range(len(starts) - 1):
        for at in range(starts[line], starts[line + 1]):
            state, bits = random_bits(state)
            kept[size] = rows[tokens[at]]
            size += np.uint32(bits) < keep[tokens[at]]
        kept[size] = LINE_END
        size += 1
    return size
