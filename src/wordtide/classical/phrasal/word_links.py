"""Which source word each target word translates.

Two hidden Markov models (Vogel et al. 1996), one for each direction, learn from the links that they agree on
(Liang et al. 2006). Words that look alike start ahead, which matters in a language pair as close as this.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

_ROUNDS = 5
_BACK = 4
_JUMPS = np.array([0.004, 0.006, 0.012, 0.025, 0.16, 0.58, 0.13, 0.04, 0.018, 0.01, 0.005, 0.003], np.float32)
_ANY_JUMP = 0.007
_NULL = 0.2
_SOLO_SHARE = 0.1  # of one model's links, learnt without the other's agreement: one word may become several


class Side(NamedTuple):
    """One language's sentences end to end."""

    words: Ints
    bounds: Ints
    marks: Ints  # [vocabulary, 5]: keys of lemma, spelling, reading and two kanji; 0 for none


class Links(NamedTuple):
    owners: Ints  # for each target word, a source position; never decreasing
    tied: NDArray[np.bool_]  # for each source word: no phrase may start here
    forward: Floats  # for each target word, log p(word | its owner)
    backward: Floats  # for each source word, log p(word | the likeliest target word nearby)


@njit(cache=True, nogil=True)
def _number_pairs(source: Side, target: Side) -> tuple[NDArray[np.int32], Ints]:
    cells = np.empty((np.diff(source.bounds) * np.diff(target.bounds)).sum(), np.int32)
    numbers = {np.int64(0): np.int32(0)}
    at = 0
    for row in range(len(source.bounds) - 1):
        for first in source.words[source.bounds[row] : source.bounds[row + 1]]:
            for second in target.words[target.bounds[row] : target.bounds[row + 1]]:
                cells[at] = numbers.setdefault(second << 32 | (first ^ second), np.int32(len(numbers)))
                at += 1
    return cells, np.array(list(numbers.keys()))


@njit(cache=True, nogil=True, fastmath=True)
def _spread(before: Floats, after: Floats, direction: int) -> None:
    size = len(before)
    after[:] = before.sum() * _ANY_JUMP / size
    for index in range(len(_JUMPS)):
        jump, chance = (index - _BACK) * direction, _JUMPS[index]
        if abs(jump) < size:
            into, out_of = after[max(jump, 0) : size + min(jump, 0)], before[max(-jump, 0) :]
            for at in range(len(into)):
                into[at] += chance * out_of[at]


@njit(cache=True, nogil=True, fastmath=True)
def _posteriors(emit: Floats, null: Floats) -> Floats:
    """p(word j comes from position i), as [j, i]. A word that comes from nothing leaves the position be."""
    steps, size = emit.shape
    moved, ahead = np.empty_like(emit), np.empty(size, np.float32)
    here = np.full(size, 1e-4, np.float32)
    here[0] = 1
    kept = np.empty_like(emit)
    for j in range(steps):
        _spread(here, ahead, 1)
        if j == 0:
            ahead[0] += _JUMPS[_BACK + 1]
        total = np.float32(0)
        for i in range(size):
            moved[j, i], kept[j, i] = ahead[i] * emit[j, i], here[i] * null[j]
            total += moved[j, i] + kept[j, i]
        for i in range(size):
            here[i] = (moved[j, i] + kept[j, i]) / total + np.float32(1e-12)
    here[:] = 1e-3
    here[-2:] = 1
    scaled = np.empty(size, np.float32)
    for j in range(steps - 1, -1, -1):
        total = np.float32(1e-37)
        for i in range(size):
            total += (moved[j, i] + kept[j, i]) * here[i]
        for i in range(size):
            moved[j, i] *= here[i] / total
            scaled[i] = here[i] * emit[j, i]
        _spread(scaled, ahead, -1)
        for i in range(size):
            here[i] = ahead[i] + here[i] * null[j]
        total = here.sum()
        for i in range(size):
            here[i] = here[i] / total + np.float32(1e-12)
    return moved


@njit(cache=True, nogil=True)
def _both_ways(cells: Any, firsts: Ints, seconds: Ints, odds: Floats, nulls: Any) -> tuple[Floats, Floats]:
    forward, backward = np.empty(cells.shape[::-1], np.float32), np.empty(cells.shape, np.float32)
    for i in range(len(firsts)):
        for j in range(len(seconds)):
            forward[j, i], backward[i, j] = odds[cells[i, j], 0], odds[cells[i, j], 1]
    return _posteriors(forward, nulls[0][seconds]).T, _posteriors(backward, nulls[1][firsts])


@njit(cache=True, nogil=True)
def _expect(source: Side, target: Side, cells: Any, odds: Floats, nulls: Any) -> Any:
    counts = np.zeros_like(odds)
    unlinked = np.zeros_like(nulls[0]), np.zeros_like(nulls[1])
    at = 0
    for row in range(len(source.bounds) - 1):
        firsts = source.words[source.bounds[row] : source.bounds[row + 1]]
        seconds = target.words[target.bounds[row] : target.bounds[row + 1]]
        grid = cells[at : at + len(firsts) * len(seconds)].reshape(len(firsts), len(seconds))
        at += grid.size
        forward, backward = _both_ways(grid, firsts, seconds, odds, nulls)
        for i in range(len(firsts)):
            unlinked[1][firsts[i]] += max(1 - backward[i].sum(), 0)
            for j in range(len(seconds)):
                if forward[i, j] + backward[i, j] > 1e-3:
                    agreed = forward[i, j] * backward[i, j]
                    counts[grid[i, j], 0] += agreed + _SOLO_SHARE * forward[i, j]
                    counts[grid[i, j], 1] += agreed + _SOLO_SHARE * backward[i, j]
        for j in range(len(seconds)):
            unlinked[0][seconds[j]] += max(1 - forward[:, j].sum(), 0)
    return counts, unlinked


@njit(cache=True, nogil=True)
def _monotone(strength: Floats, leans_forward: NDArray[np.bool_]) -> Ints:
    """The strongest owners that never go back. A word with no link joins the neighbour that it leans on."""
    size, steps = strength.shape
    best, came_from = np.zeros(size), np.zeros((steps, size), np.int64)
    for j in range(steps):
        top, where = -1e9, 0
        for i in range(size):
            if best[i] > top:
                top, where = best[i], i
            came_from[j, i] = where
            link = strength[i, j] if strength[i, j] > 0.15 else 0
            best[i] = top + link + (1e-4 if leans_forward[j] else -1e-4) * i
    owners = np.empty(steps, np.int64)
    owners[-1] = best.argmax()
    for j in range(steps - 1, 0, -1):
        owners[j - 1] = came_from[j, owners[j]]
    return owners


@njit(cache=True, nogil=True)
def _decide(
    source: Side, target: Side, cells: Any, odds: Floats, nulls: Any, content: Any, leans: Any
) -> Links:
    owners, tied = np.empty_like(target.words), np.zeros(len(source.words), np.bool_)
    given_source, given_target = np.empty(len(owners), np.float32), np.empty(len(tied), np.float32)
    at = 0
    for row in range(len(source.bounds) - 1):
        start, first = source.bounds[row], target.bounds[row]
        firsts, seconds = (
            source.words[start : source.bounds[row + 1]],
            target.words[first : target.bounds[row + 1]],
        )
        grid = cells[at : at + len(firsts) * len(seconds)].reshape(len(firsts), len(seconds))
        at += grid.size
        forward, backward = _both_ways(grid, firsts, seconds, odds, nulls)
        strength = (forward + backward) * np.float32(0.5)
        chosen = _monotone(strength, leans[seconds])
        given_target[start : start + len(firsts)] = nulls[1][firsts]
        for j, i in enumerate(chosen):
            owners[first + j] = start + i
            given_source[first + j] = odds[grid[i, j], 0] + nulls[0][seconds[j]]
            given_target[start + i] = max(given_target[start + i], odds[grid[i, j], 1])
            for other in range(len(firsts)):
                if content[firsts[other]] and strength[other, j] > 0.45:
                    tied[start + min(i, other) + 1 : start + max(i, other) + 1] = True
    return Links(owners, tied, np.log(given_source), np.log(given_target))


def _likeness(first: Ints, second: Ints) -> Floats:
    def same(a: int, b: int) -> NDArray[np.bool_]:
        return np.asarray((first[:, a] == second[:, b]) & (first[:, a] != 0))

    shared_kanji = same(3, 3) | same(3, 4) | same(4, 3) | same(4, 4)
    return np.select([same(0, 0) | same(1, 1), same(2, 2), shared_kanji], [1.0, 0.5, 0.3]).astype(np.float32)


def link_words(source: Side, target: Side, content: Sequence[bool], leans_forward: Sequence[bool]) -> Links:
    """`content` is by source word and `leans_forward` by target word. No sentence may be empty."""
    cells, codes = _number_pairs(source, target)
    seconds = codes >> 32
    firsts = (codes & 0xFFFFFFFF) ^ seconds
    alike = _likeness(source.marks[firsts], target.marks[seconds])[:, None]
    unlinked = [np.bincount(side.words, minlength=len(side.marks)) for side in (target, source)]
    together = np.bincount(cells, minlength=len(codes))
    counts = np.repeat((together / (unlinked[0][seconds] + unlinked[1][firsts] + 5))[:, None] ** 2, 2, 1)
    for round_ in range(_ROUNDS + 1):
        counts = counts + alike * (3 if round_ == 0 else 0.5)
        totals = [
            np.bincount(ids, column)[ids] + 0.3
            for ids, column in zip((firsts, seconds), counts.T, strict=True)
        ]
        odds = (counts / np.transpose(totals) + 1e-7).astype(np.float32, order="C")
        nulls = tuple((_NULL * (each + 0.01) / (each.sum() + 1)).astype(np.float32) for each in unlinked)
        if round_ < _ROUNDS:
            counts, unlinked = _expect(source, target, cells, odds, nulls)
    links: Links = _decide(source, target, cells, odds, nulls, np.array(content), np.array(leans_forward))
    return links
