"""Gradient-boosted trees as arrays. Every tree is complete, so node n has the children 2n + 1 and 2n + 2."""

from typing import NamedTuple

import numpy as np

from wordtide.arrays import Array
from wordtide.compiled import kernel

DEPTH = 4
SPLITS = 2**DEPTH - 1


class Trees(NamedTuple):
    """Each array is (folds, questions, trees, nodes)."""

    features: Array
    thresholds: Array  # a greater value goes right
    leaves: Array

    def log_odds(self, features: Array, folds: Array) -> Array:
        """(rows, questions), each row by the trees of its fold."""
        sums = np.zeros((len(features), self.leaves.shape[1]), np.float32)
        for fold, (columns, thresholds, leaves) in enumerate(zip(*self, strict=True)):
            rows = np.flatnonzero(folds % len(self.leaves) == fold)
            _add_leaves(features, rows, columns, thresholds, leaves.astype(np.float32), sums)
        return sums


@kernel(allocates=False)
def _add_leaves(
    features: Array, rows: Array, columns: Array, thresholds: Array, leaves: Array, sums: Array
) -> None:
    for row in rows:
        for question in range(leaves.shape[0]):
            for tree in range(leaves.shape[1]):
                node = 0
                for _ in range(DEPTH):
                    value = features[row, columns[question, tree, node]]
                    node = 2 * node + 1 + (value > thresholds[question, tree, node])
                sums[row, question] += leaves[question, tree, node - SPLITS]
