"""The hot loops that apply a linear-chain CRF (Lafferty et al. 2001).

`transitions` is [labels + 1, labels + 1]; the last row and column are a sequence's two ends.
Callers allocate every array, and loops are written out: NumPy's functions are slow to compile.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.compiled import inner, kernel
from wordtide.tagging.features import Bounds

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Labels = NDArray[np.uint16]


# Keeps products of probabilities clear of denormal numbers, which are very slow.
LOWEST_SCORE = -30.0


class Weights(NamedTuple):
    """A sparse matrix with a row for each feature: row n is from starts[n] to starts[n + 1]."""

    starts: Ints
    labels: Labels
    values: Floats


class Lattice(NamedTuple):
    """Room for the forward-backward algorithm."""

    forward: Floats  # [longest sequence, labels]
    backward: Floats  # [labels]
    ahead: Floats  # [labels]
    odds: Floats  # the exponentials of the transitions
    expected: Floats  # sums the expected count of each transition


def lattice_for(bounds: Bounds, transitions: Floats) -> Lattice:
    size = len(transitions) - 1
    forward = np.empty((np.diff(bounds).max(initial=0), size), np.float32)
    backward, ahead = np.empty((2, size), np.float32)
    return Lattice(forward, backward, ahead, np.exp(transitions), np.zeros_like(transitions))


@kernel(allocates=False, fastmath=True)
def emissions(rows: Ints, weights: Weights, scores: Floats) -> None:
    """Fill `scores`, [positions, labels], with the sum of each position's weights."""
    starts, labels, values = weights
    size = scores.shape[1]
    for position in range(len(rows)):
        score = scores[position]
        for label in range(size):
            score[label] = 0
        for slot in range(rows.shape[1]):
            row = rows[position, slot]
            if row < 0:
                continue
            first, last = np.uint32(starts[row]), np.uint32(starts[row + 1])  # no check for negative indices
            if last - first == size:
                full = values[first:last]
                for label in range(size):
                    score[label] += full[label]
            else:
                for at in range(first, last):
                    score[labels[at]] += values[at]


@kernel(allocates=False, fastmath=True)
def viterbi(
    scores: Floats, bounds: Bounds, transitions: Floats, margins: Floats, best: Floats, path: Ints
) -> None:
    """Fill `path` with the likeliest labels. `scores` is overwritten, and `best` is room for one row.

    A label that is more than the leader's margin behind it cannot catch up in one step, and is skipped.
    """
    size = scores.shape[1]
    for sequence in range(len(bounds) - 1):
        first, last = bounds[sequence], bounds[sequence + 1]
        if first == last:
            continue
        for label in range(size):
            scores[first, label] += transitions[size, label]
        for position in range(first + 1, last):
            before = scores[position - 1]
            leader = 0
            for label in range(size):
                best[label] = -1e30
                if before[label] > before[leader]:
                    leader = label
            for previous in range(size):
                behind = before[leader] - before[previous]
                if behind <= margins[leader]:
                    step = transitions[previous]
                    for label in range(size):
                        best[label] = max(best[label], step[label] - behind)
            for label in range(size):
                scores[position, label] += best[label]
        following = size
        for position in range(last - 1, first - 1, -1):
            top, choice = np.float32(-1e30), 0
            for label in range(size):
                total = scores[position, label] + transitions[label, following]
                if total > top:
                    top, choice = total, label
            path[position] = following = choice


@inner(allocates=False, fastmath=True)
def _normalise(shares: Floats) -> None:
    total = np.float32(0)
    for label in range(len(shares)):
        total += shares[label]
    for label in range(len(shares)):
        shares[label] /= total


@inner(allocates=False, fastmath=True)
def _forward(scores: Floats, lattice: Lattice) -> None:
    """Also turns `scores` into odds."""
    length, size = scores.shape
    for position in range(length):
        score, now = scores[position], lattice.forward[position]
        top = score[0]
        for label in range(size):
            top = max(top, score[label])
        for label in range(size):
            score[label] = np.exp(max(score[label] - top, np.float32(LOWEST_SCORE)))
            now[label] = 0 if position else lattice.odds[size, label]
        for previous in range(size if position else 0):
            share = lattice.forward[position - 1, previous]
            if share > 1e-6:
                step = lattice.odds[previous]
                for label in range(size):
                    now[label] += share * step[label]
        for label in range(size):
            now[label] *= score[label]
        _normalise(now)


@inner(allocates=False, fastmath=True)
def forward_backward(scores: Floats, lattice: Lattice) -> None:
    """Replace one sequence's scores with label probabilities, and add to the expected transitions."""
    _forward(scores, lattice)
    forward, backward, ahead, odds, expected = lattice
    length, size = scores.shape
    for label in range(size):
        backward[label] = odds[label, size]
    for position in range(length - 1, -1, -1):
        now, score = forward[position], scores[position]
        total = np.float32(0)
        for label in range(size):
            total += now[label] * backward[label]
        for label in range(size):
            share = now[label] / total
            now[label] = share * backward[label]
            if position == length - 1:
                expected[label, size] += now[label]
            elif now[label] > 1e-4:
                step, counts = odds[label], expected[label]
                for following in range(size):
                    counts[following] += share * step[following] * ahead[following]
        for label in range(size):
            ahead[label] = backward[label] * score[label]
            score[label] = now[label]
        _normalise(ahead)
        for previous in range(size if position else 0):
            total = np.float32(0)
            if forward[position - 1, previous] > 1e-6:
                step = odds[previous]
                for label in range(size):
                    total += step[label] * ahead[label]
            backward[previous] = total
    for label in range(size):
        expected[size, label] += scores[0, label]


@kernel(allocates=False)
def marginals(scores: Floats, bounds: Bounds, lattice: Lattice) -> None:
    """Replace `scores` with label probabilities."""
    for sequence in range(len(bounds) - 1):
        first, last = bounds[sequence], bounds[sequence + 1]
        if first < last:
            forward_backward(scores[first:last], lattice)
