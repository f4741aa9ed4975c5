"""The squared distance between two sides' mean vectors, without the part that sampling adds.

It is the unbiased maximum mean discrepancy with a linear kernel: only
pairs of cells from different blocks are multiplied, so one author's habits cannot add to it.
"""

from typing import NamedTuple

import numpy as np

from wordtide.change.controls import Cells
from wordtide.change.periods import Labels
from wordtide.compiled import inner, kernel
from wordtide.vectors.space import Indices, Matrix

_BLOCKS_FOR_SPREAD = 96
_LEAST_PAIRS = 0.5  # a side with one block has none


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
    excess, variances = np.full((2, 1 + len(dealt), periods - 1, words), np.nan, np.float32)
    weights, spreads = cells.weights, np.zeros(words, np.float32)
    bounds = np.searchsorted(cells.words, np.arange(words + 1))
    _fill(means, weights, cells.blocks, cells.periods, bounds, dealt, excess, variances, spreads)
    return Discrepancies(excess, variances, spreads)


@inner(fastmath={"reassoc", "contract"}, allocates=False)
def _dot(left: Matrix, right: Matrix) -> np.float32:
    total = np.float32(0)
    for d in range(len(left)):
        total += left[d] * right[d]
    return total


@inner(fastmath={"reassoc", "contract"}, allocates=False)
def _add(total: Matrix, vector: Matrix, weight: float) -> None:
    for d in range(len(total)):
        total[d] += np.float32(weight) * vector[d]


@kernel()
def _fill(
    means: Matrix,
    weights: Matrix,
    blocks: Indices,
    periods: Indices,
    bounds: Indices,
    dealt: Labels,
    excess: Matrix,
    variances: Matrix,
    spreads: Matrix,
) -> None:
    dim, count = means.shape[1], excess.shape[1] + 1
    for word in range(len(spreads)):
        first, size = bounds[word], bounds[word + 1] - bounds[word]
        own, centre = weights[first : first + size], np.zeros(dim, np.float32)
        total = own.sum()
        for at in range(size):
            _add(centre, means[first + at], own[at] / total)
        # Each cell and each block as a weighted sum of centred vectors.
        cells, wholes = np.zeros((size, dim), np.float32), np.zeros((size, dim), np.float32)
        whole_weights, numbers, whole = np.zeros(size), np.zeros(size, np.int64), -1
        sums, totals, inside = np.zeros((count, dim), np.float32), np.zeros(count), np.zeros((2, 2, count))
        for at in range(size):
            cell = first + at
            if at == 0 or blocks[cell] != blocks[cell - 1]:
                whole, start = whole + 1, at
            _add(cells[at], means[cell], own[at])
            _add(cells[at], centre, -own[at])
            _add(wholes[whole], cells[at], 1.0)
            _add(sums[periods[cell]], cells[at], 1.0)
            whole_weights[whole] += own[at]
            totals[periods[cell]] += own[at]
            numbers[whole] = blocks[cell]
            for other in range(start, at + 1):
                times = 1.0 if other == at else 2.0
                product, weight = times * float(_dot(cells[other], cells[at])), times * own[other] * own[at]
                _count_pair(inside, periods[first + other], periods[cell], product, weight)
        _across_cuts(sums, totals, inside, excess[0, :, word], variances[0, :, word])
        squares = np.zeros(whole + 1)
        for at in range(whole + 1):
            squares[at] = _dot(wholes[at], wholes[at])
        for control in range(len(dealt)):
            sums.fill(0)
            totals.fill(0)
            inside.fill(0)
            for at in range(whole + 1):
                period = int(dealt[control, numbers[at]])
                _add(sums[period], wholes[at], 1.0)
                totals[period] += whole_weights[at]
                _count_pair(inside, period, period, squares[at], whole_weights[at] * whole_weights[at])
            _across_cuts(sums, totals, inside, excess[1 + control, :, word], variances[1 + control, :, word])
        products, pairs, step = 0.0, 1e-9, whole // _BLOCKS_FOR_SPREAD + 1
        for at in range(0, whole + 1, step):
            for other in range(0, at, step):
                product = float(_dot(wholes[at], wholes[other]))
                products += product * product
                pairs += whole_weights[at] * whole_weights[other]
        spreads[word] = np.sqrt(2 * products / pairs)


@inner(allocates=False)
def _count_pair(inside: Matrix, earlier: int, later: int, product: float, weight: float) -> None:
    """Pairs inside one block: their products and weights, by their earlier and by their later period."""
    inside[0, 0, earlier] += product
    inside[0, 1, later] += product
    inside[1, 0, earlier] += weight
    inside[1, 1, later] += weight


@inner(allocates=False)
def _across_cuts(sums: Matrix, totals: Matrix, inside: Matrix, excess: Matrix, variances: Matrix) -> None:
    """Its first three arguments become running sums. The late side's vector is minus the early side's."""
    last = len(totals) - 1
    for period in range(1, last + 1):
        _add(sums[period], sums[period - 1], 1.0)
        totals[period] += totals[period - 1]
        for row in range(4):
            inside[row // 2, row % 2, period] += inside[row // 2, row % 2, period - 1]
    products, weights = inside[0], inside[1]
    for cut in range(last):
        early, late, square = totals[cut], totals[last] - totals[cut], _dot(sums[cut], sums[cut])
        early_pairs = early * early - weights[1, cut]
        late_pairs = late * late - (weights[0, last] - weights[0, cut])
        if min(early_pairs, late_pairs) > _LEAST_PAIRS:
            cross_pairs = 2 * early * late - (weights[0, cut] - weights[1, cut])
            excess[cut] = (
                (square - products[1, cut]) / early_pairs
                + (square - (products[0, last] - products[0, cut])) / late_pairs
                + 2 * (2 * square + products[0, cut] - products[1, cut]) / cross_pairs
            )
            variances[cut] = 1 / early + 1 / late
