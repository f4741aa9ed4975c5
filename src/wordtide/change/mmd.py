"""The squared distance between two sides' mean vectors, without the part that sampling adds.

It is the unbiased maximum mean discrepancy with a linear kernel: only
pairs of cells from different blocks are multiplied, so one author's habits cannot add to it.
"""

import math
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Doubles
from wordtide.change.controls import Cells
from wordtide.change.periods import Labels
from wordtide.compiled import inner, kernel
from wordtide.vectors.space import Indices, Matrix

_BLOCKS_FOR_SPREAD = 96
_LEAST_PAIRS = 0.5  # a side with one block has none
# Totals by period: the weight; then the products and the weights of pairs of cells inside one block,
# each by the pair's earlier and by its later period.
_WEIGHT, _PRODUCT_FROM, _PRODUCT_TO, _PAIRS_FROM, _PAIRS_TO = range(5)


class Discrepancies(NamedTuple):
    """(1 + controls, cuts, words), the real periods first. NaN where a side has fewer than two blocks."""

    excess: Matrix
    variances: Matrix  # of the difference of the means, if each use has a variance of 1
    spreads: Matrix  # (words,): the standard deviation of `excess` by chance, for a variance of 1

    @property
    def deviations(self) -> Matrix:
        deviations: Matrix = np.maximum(self.variances * self.spreads, 1e-9)
        return deviations


def discrepancies(means: Matrix, cells: Cells, dealt: Labels, periods: int, words: int) -> Discrepancies:
    """`means` has a vector for each cell, and `dealt` a period for each control and block."""
    excess, variances = np.full((2, words, 1 + len(dealt), periods - 1), np.nan, np.float32)
    weights, spreads = cells.weights, np.zeros(words, np.float32)
    bounds, vectors = np.searchsorted(cells.words, np.arange(words + 1)), means.copy()
    sums, totals = np.zeros((periods, means.shape[1]), np.float32), np.zeros((5, periods))
    _fill(
        vectors,
        weights,
        cells.blocks.copy(),
        cells.periods,
        bounds,
        dealt,
        sums,
        totals,
        excess,
        variances,
        spreads,
    )
    return Discrepancies(np.moveaxis(excess, 0, -1), np.moveaxis(variances, 0, -1), spreads)


@kernel(allocates=False)
def _fill(
    vectors: Matrix,
    weights: Matrix,
    blocks: Indices,
    periods: Indices,
    bounds: Indices,
    dealt: Labels,
    sums: Matrix,
    totals: Doubles,
    excess: Matrix,
    variances: Matrix,
    spreads: Matrix,
) -> None:
    """It overwrites the first three, and works in `sums` and `totals`: allocating is slow to compile."""
    for word in range(len(spreads)):
        first, end = bounds[word], bounds[word + 1]
        if first == end:
            continue
        _centre_and_weigh(vectors, weights, first, end, sums[0])
        start = first
        for cell in range(first, end):
            start = start if blocks[cell] == blocks[start] else cell
            _add(sums[periods[cell]], vectors[cell], 1.0)
            totals[_WEIGHT, periods[cell]] += weights[cell]
            for other in range(start, cell + 1):
                times = 1.0 if other == cell else 2.0
                product, pairs = _dot(vectors[other], vectors[cell]), weights[other] * weights[cell]
                _count_pair(totals, periods[other], periods[cell], times * product, times * pairs)
        _across_cuts(sums, totals, excess[word, 0], variances[word, 0])
        end = _join_blocks(vectors, weights, blocks, first, end)
        for control in range(len(dealt)):
            for block in range(first, end):
                period, weight = dealt[control, blocks[block]] * 1, weights[block] * 1.0
                _add(sums[period], vectors[block], 1.0)
                totals[_WEIGHT, period] += weight
                _count_pair(totals, period, period, _dot(vectors[block], vectors[block]), weight * weight)
            _across_cuts(sums, totals, excess[word, 1 + control], variances[word, 1 + control])
        spreads[word] = _spread(vectors, weights, first, end)


@inner(fastmath={"reassoc", "contract"}, allocates=False)
def _dot(left: Matrix, right: Matrix) -> float:
    total = np.float32(0)
    for d in range(len(left)):
        total += left[d] * right[d]
    return float(np.float64(total))


@inner(fastmath={"reassoc", "contract"}, allocates=False)
def _add(total: Matrix, vector: Matrix, weight: float) -> None:
    for d in range(len(total)):
        total[d] += np.float32(weight) * vector[d]


@inner(allocates=False)
def _centre_and_weigh(vectors: Matrix, weights: Matrix, first: int, end: int, centre: Matrix) -> None:
    """`centre` is zero before and after."""
    total = 0.0
    for cell in range(first, end):
        total += weights[cell]
    for cell in range(first, end):
        _add(centre, vectors[cell], weights[cell] / total)
    for cell in range(first, end):
        for d in range(len(centre)):
            vectors[cell, d] = weights[cell] * (vectors[cell, d] - centre[d])
    _add(centre, centre, -1.0)


@inner(allocates=False)
def _join_blocks(vectors: Matrix, weights: Matrix, blocks: Indices, first: int, end: int) -> int:
    """Each block's cells become one. Returns their new end."""
    last = first - 1
    for cell in range(first, end):
        if cell > first and blocks[cell] == blocks[last]:
            _add(vectors[last], vectors[cell], 1.0)
            weights[last] += weights[cell]
        else:
            last += 1
            weights[last], blocks[last] = weights[cell], blocks[cell]
            for d in range(vectors.shape[1]):
                vectors[last, d] = vectors[cell, d]
    return last + 1


@inner(allocates=False)
def _spread(vectors: Matrix, weights: Matrix, first: int, end: int) -> float:
    squares, pairs, step = 0.0, 1e-9, (end - first) // _BLOCKS_FOR_SPREAD + 1
    for block in range(first, end, step):
        for other in range(first, block, step):
            product = _dot(vectors[block], vectors[other])
            squares += product * product
            pairs += weights[block] * weights[other]
    return math.sqrt(2 * squares / pairs)


@inner(allocates=False)
def _count_pair(totals: Doubles, earlier: int, later: int, product: float, weight: float) -> None:
    totals[_PRODUCT_FROM, earlier] += product
    totals[_PRODUCT_TO, later] += product
    totals[_PAIRS_FROM, earlier] += weight
    totals[_PAIRS_TO, later] += weight


@inner(allocates=False)
def _across_cuts(sums: Matrix, totals: Doubles, excess: Matrix, variances: Matrix) -> None:
    """It clears `sums` and `totals`. The vectors are centred, so the late side's sum is minus the early's."""
    last = len(sums) - 1
    for period in range(1, last + 1):
        _add(sums[period], sums[period - 1], 1.0)
        for row in range(len(totals)):
            totals[row, period] += totals[row, period - 1]
    for cut in range(last):
        upto, whole, square = totals[:, cut], totals[:, last], _dot(sums[cut], sums[cut])
        early, late = upto[_WEIGHT], whole[_WEIGHT] - upto[_WEIGHT]
        early_pairs = early * early - upto[_PAIRS_TO]
        late_pairs = late * late - (whole[_PAIRS_FROM] - upto[_PAIRS_FROM])
        if early_pairs > _LEAST_PAIRS and late_pairs > _LEAST_PAIRS:
            cross_pairs = 2 * early * late - (upto[_PAIRS_FROM] - upto[_PAIRS_TO])
            excess[cut] = (
                (square - upto[_PRODUCT_TO]) / early_pairs
                + (square - (whole[_PRODUCT_FROM] - upto[_PRODUCT_FROM])) / late_pairs
                + 2 * (2 * square + upto[_PRODUCT_FROM] - upto[_PRODUCT_TO]) / cross_pairs
            )
            variances[cut] = 1 / early + 1 / late
    sums.fill(0)
    totals.fill(0)
