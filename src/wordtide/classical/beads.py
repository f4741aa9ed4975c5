"""Pair the sentences of two texts in order: lengths as in Gale and Church (1993), and shared words."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordtide.classical.phrasal.units import Ragged

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_MOST = 5  # sentences on one side of a bead
_SHAPES = np.array(
    [
        (1, 0),
        (0, 1),
        *((a, b) for a in range(1, _MOST + 1) for b in range(1, _MOST + 1) if a * b <= _MOST + 1),
    ]
)
_UNPAIRED, _PER_EXTRA_SENTENCE = -7.0, -3.0
_CARRIED_OVER = 0.35  # the chance that a word's clue appears in its translation
_CLUE_WEIGHT = 0.4  # clues overlap, so they are not independent evidence
_FIRST_BAND = 40


class Text(NamedTuple):
    clues: Ragged  # for each sentence, the ids of its distinct clues
    lengths: Floats


@njit(cache=True, nogil=True)
def _evidence(own: Ragged, other: Ragged, rates: Floats, lows: Ints, highs: Ints) -> NDArray[np.float32]:
    """[other's i, own j - lows[i], n]: log odds that the n + 1 sentences up to i explain sentence j."""
    odds = np.zeros((len(lows), (highs - lows).max(), _MOST), np.float32)
    last_seen = np.full(len(rates), -_MOST - 1)
    found = np.empty((len(rates), _MOST))
    for n in range(_MOST):
        found[:, n] = np.log(1 - _CARRIED_OVER + _CARRIED_OVER / (1 - (1 - rates) ** (n + 1)))
    missing = np.log(1 - _CARRIED_OVER)
    for i in range(len(lows)):
        last_seen[other.values[other.bounds[i] : other.bounds[i + 1]]] = i
        for j in range(lows[i], highs[i]):
            for clue in own.values[own.bounds[j] : own.bounds[j + 1]]:
                for n in range(_MOST):
                    odds[i, j - lows[i], n] += found[clue, n] if i - last_seen[clue] <= n else missing
    return odds


@njit(cache=True, nogil=True, inline="always")
def _summed(
    odds: NDArray[np.float32], lows: Ints, end: int, size: int, other_end: int, other_size: int
) -> float:
    total = 0.0
    for j in range(other_end - other_size, other_end):
        at = j - lows[end - 1]
        total += odds[end - 1, at, size - 1] if 0 <= at < odds.shape[1] else -50.0
    return total


@njit(cache=True, nogil=True)
def _best(
    source_ends: Floats, target_ends: Floats, lows: Ints, highs: Ints,
    forward: NDArray[np.float32], forward_lows: Ints, backward: NDArray[np.float32], backward_lows: Ints,
) -> Floats:  # fmt: skip
    """Rows of (source end, target end, score), from the last bead to the first."""
    totals = np.full((len(lows), (highs - lows).max()), -np.inf)
    shapes = np.zeros(totals.shape, np.int8)
    totals[0, 0] = 0
    for i in range(len(lows)):
        for j in range(lows[i], highs[i]):
            for shape in range(len(_SHAPES)):
                a, b = _SHAPES[shape, 0], _SHAPES[shape, 1]
                if a > i or not lows[i - a] <= j - b < highs[i - a]:
                    continue
                score = _UNPAIRED
                if a and b:
                    first, second = source_ends[i] - source_ends[i - a], target_ends[j] - target_ends[j - b]
                    misfit = (first - second) ** 2 / (first + second + 8 + 0.02 * (first + second) ** 2)
                    clues = _summed(forward, forward_lows, i, a, j, b) + _summed(
                        backward, backward_lows, j, b, i, a
                    )
                    score = (
                        _PER_EXTRA_SENTENCE * (a + b - 2) - 4 * np.log1p(misfit / 2) + _CLUE_WEIGHT * clues
                    )
                total = totals[i - a, j - b - lows[i - a]] + score
                if total > totals[i, j - lows[i]]:
                    totals[i, j - lows[i]], shapes[i, j - lows[i]] = total, shape
    path = []
    i, j = len(source_ends) - 1, len(target_ends) - 1
    while i or j:
        a, b = _SHAPES[shapes[i, j - lows[i]]]
        path.append((float(i), float(j), totals[i, j - lows[i]] - totals[i - a, j - b - lows[i - a]]))
        i, j = i - a, j - b
    return np.array(path)


def _band(ends: Floats, other_ends: Floats, width: int, limit: int) -> tuple[Ints, Ints]:
    """For each end, the other text's ends that lie about as far along."""
    middle = np.searchsorted(other_ends, ends)
    before, after = np.append(0, middle[:-1]), np.append(middle[1:], len(other_ends))
    return (before - width).clip(0, limit - 1), (after + width).clip(1, limit)


def find_beads(source: Text, target: Text) -> list[tuple[int, int, float]]:
    """Where each bead ends on both sides, with its score. The search widens until it has room."""
    size = max(int(text.clues.values.max(initial=0)) for text in (source, target)) + 1
    rates = [
        (np.bincount(text.clues.values, minlength=size) + 0.5) / (len(text.lengths) + 8)
        for text in (source, target)
    ]
    scale = (source.lengths.sum() + 100) / (target.lengths.sum() + 130)
    ends = np.append(0, source.lengths.cumsum()), np.append(0, target.lengths.cumsum() * scale)
    shares = [each / each[-1] for each in ends]
    width = _FIRST_BAND
    while True:
        lows, highs = _band(shares[0], shares[1], width, len(ends[1]))
        ahead = _band(shares[0][1:], shares[1], width + 2 * _MOST, len(target.lengths))
        behind = _band(shares[1][1:], shares[0], 2 * (width + _MOST), len(source.lengths))
        forward = _evidence(target.clues, source.clues, rates[0], *ahead)
        backward = _evidence(source.clues, target.clues, rates[1], *behind)
        path = _best(*ends, lows, highs, forward, ahead[0], backward, behind[0])[::-1]
        i, j = path[:, 0].astype(int), path[:, 1].astype(int)
        room = np.minimum(
            np.where(lows[i] > 0, j - lows[i], width), np.where(highs[i] < len(ends[1]), highs[i] - j, width)
        )
        if room.min() > width // 4 or width > 32 * _FIRST_BAND:
            return list(zip(i.tolist(), j.tolist(), path[:, 2].tolist(), strict=True))
        width *= 2
