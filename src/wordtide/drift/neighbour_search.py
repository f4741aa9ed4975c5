"""Exact nearest neighbours by CSLS among vectors that are stored as bytes."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from wordtide.vectors.space import Indices, Matrix, best, csls, row_products

_QUERIES = 64  # at a time
_CANDIDATES = 512  # made into floats at a time, so that they stay in the processor's cache
_GROUP = 16  # words, evenly spaced over the rows, whose maximum stands for them at first


class NeighbourSearch:
    def __init__(self, quantised: NDArray[np.int8], hubness: Matrix) -> None:
        self._quantised, self._hubness = quantised, hubness

    def nearest(self, queries: Matrix, count: int) -> Indices:
        """[queries, count]: the rows of each unit vector's nearest words, the nearest first."""
        count = min(count, len(self._hubness))
        found = np.empty((len(queries), count), np.int64)
        groups = -(-len(self._hubness) // _GROUP)
        buffer = np.full((min(len(queries), _QUERIES), groups * _GROUP), -np.inf, np.float32)
        for start in range(0, len(queries), _QUERIES):
            batch = queries[start : start + _QUERIES]
            scores = buffer[: len(batch)]
            for rows, block in self._blocks():
                scores[:, rows] = csls(batch @ block.T / self._lengths[rows], self._hubness[rows])
            # The best words lie in the groups with the best maxima, which are far fewer to sort.
            leading = best(scores.reshape(len(batch), _GROUP, groups).max(axis=1), count)
            members = (leading[:, :, None] + groups * np.arange(_GROUP)).reshape(len(batch), -1)
            chosen = best(np.take_along_axis(scores, members, 1), count)
            found[start : start + _QUERIES] = np.take_along_axis(members, chosen, 1)
        return found

    def _blocks(self) -> Iterator[tuple[slice, Matrix]]:
        for start in range(0, len(self._quantised), _CANDIDATES):
            block = self._quantised[start : start + _CANDIDATES].astype(np.float32)
            yield slice(start, start + len(block)), block

    @cached_property
    def _lengths(self) -> Matrix:
        squares = np.concatenate([row_products(block, block) for _, block in self._blocks()])
        return np.asarray(np.maximum(np.sqrt(squares), 1e-12))
