"""The CRF's hot loops (Lafferty et al. 2001).

Weights are a sparse matrix with a row for each feature: `starts`, `labels`, `weights`.
`transitions` is [labels + 1, labels + 1]; the last row and column are a sequence's two ends.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]
Bounds = NDArray[np.int64]
Labels = NDArray[np.uint16]
Keys = NDArray[np.uint32]

BUCKET_SHIFT = 14
# Smaller errors change nothing that matters, and skipping them saves most of the work.
NEGLIGIBLE = 2e-3
# Keeps products of probabilities clear of denormal numbers, which are very slow.
LOWEST_SCORE = -30.0


@njit(cache=True, nogil=True)
def find_rows(features: Keys, keys: Keys, buckets: Bounds) -> Ints:
    """Each feature's index in the sorted `keys`, or -1."""
    rows = np.full(features.shape, -1, dtype=np.int32)
    for position in range(features.shape[0]):
        for slot in range(features.shape[1]):
            key = features[position, slot]
            for row in range(buckets[key >> BUCKET_SHIFT], buckets[(key >> BUCKET_SHIFT) + 1]):
                if keys[row] == key:
                    rows[position, slot] = row
                    break
    return rows


@njit(cache=True, nogil=True)
def seen_labels(rows: Ints, gold: Ints, seen: NDArray[np.bool_]) -> None:
    for position in range(len(rows)):
        for row in rows[position]:
            if row >= 0:
                seen[row, gold[position]] = True


@njit(cache=True, nogil=True, fastmath=True)
def emissions(rows: Ints, starts: Ints, labels: Labels, weights: Floats, size: int) -> Floats:
    scores = np.zeros((len(rows), size), dtype=np.float32)
    for position in range(len(rows)):
        score = scores[position]
        for row in rows[position]:
            if row < 0:
                continue
            first, last = starts[row], starts[row + 1]
            if last - first == size:
                full = weights[first:last]
                for label in range(size):
                    score[label] += full[label]
            else:
                for at in range(first, last):
                    score[labels[at]] += weights[at]
    return scores


@njit(cache=True, nogil=True, fastmath=True)
def viterbi(scores: Floats, bounds: Bounds, transitions: Floats) -> Ints:
    size = scores.shape[1]
    path = np.empty(len(scores), dtype=np.int32)
    # A label this far behind the leader cannot catch up in one step, so skipping it is exact.
    reach = np.empty(size, dtype=np.float32)
    for label in range(size):
        reach[label] = transitions[label, :size].min()
    highest = transitions[:size, :size].max()
    best = np.empty(size, dtype=np.float32)
    for sequence in range(len(bounds) - 1):
        first, last = bounds[sequence], bounds[sequence + 1]
        if first == last:
            continue
        for label in range(size):
            scores[first, label] += transitions[size, label]
        for position in range(first + 1, last):
            before = scores[position - 1]
            leader = np.argmax(before)
            floor = before[leader] + reach[leader] - highest
            best[:] = -1e30
            for previous in range(size):
                if previous == leader or before[previous] >= floor:
                    step, so_far = transitions[previous], before[previous] - before[leader]
                    for label in range(size):
                        best[label] = max(best[label], so_far + step[label])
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
    return path


@njit(cache=True, nogil=True, fastmath=True)
def forward_backward(scores: Floats, odds: Floats, expected: Floats) -> Floats:
    """One sequence's label probabilities. Adds its expected transition counts to `expected`."""
    length, size = scores.shape
    forward = np.zeros((length, size), dtype=np.float32)
    for position in range(length):
        score, now = scores[position], forward[position]
        top = score.max()
        for label in range(size):
            score[label] = np.exp(max(score[label] - top, np.float32(LOWEST_SCORE)))
        if position == 0:
            now[:] = odds[size, :size]
        else:
            for previous in range(size):
                share = forward[position - 1, previous]
                if share > 1e-6:
                    step = odds[previous]
                    for label in range(size):
                        now[label] += share * step[label]
        total = np.float32(0)
        for label in range(size):
            now[label] *= score[label]
            total += now[label]
        for label in range(size):
            now[label] /= total
    ahead = np.empty(size, dtype=np.float32)
    backward = odds[:size, size].copy()
    for position in range(length - 1, -1, -1):
        now = forward[position]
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
            ahead[label] = backward[label] * scores[position, label]
        ahead /= ahead.sum()
        if position > 0:
            for previous in range(size):
                total = np.float32(0)
                if forward[position - 1, previous] > 1e-6:
                    step = odds[previous]
                    for label in range(size):
                        total += step[label] * ahead[label]
                backward[previous] = total
    expected[size, :size] += forward[0]
    return forward


@njit(cache=True, nogil=True)
def marginals(scores: Floats, bounds: Bounds, transitions: Floats) -> Floats:
    odds, unused = np.exp(transitions), np.zeros_like(transitions)
    for sequence in range(len(bounds) - 1):
        first, last = bounds[sequence], bounds[sequence + 1]
        if first < last:
            scores[first:last] = forward_backward(scores[first:last], odds, unused)
    return scores


@njit(cache=True, nogil=True, fastmath=True)
def _step(weights: Floats, squares: Floats, at: int, gradient: float, rate: float, decay: float) -> None:
    """AdaGrad, with an L2 penalty paid whenever a weight is touched."""
    squares[at] += gradient * gradient
    weights[at] -= rate * (gradient + decay * weights[at]) / np.sqrt(squares[at])


@njit(cache=True, nogil=True, fastmath=True)
def epoch(
    rows: Ints,
    gold: Ints,
    bounds: Bounds,
    order: Bounds,
    starts: Ints,
    labels: Labels,
    weights: Floats,
    transitions: Floats,
    squares: tuple[Floats, Floats],
    rate: float,
    decay: float,
    dropout: float,
    seed: int,
) -> None:
    """One pass of stochastic gradient descent over the sequences in `order`."""
    np.random.seed(seed)
    size = len(transitions) - 1
    odds, errors = np.exp(transitions), np.zeros_like(transitions)
    flat_transitions, flat_odds, flat_errors = transitions.ravel(), odds.ravel(), errors.ravel()
    wrong = np.empty(size, dtype=np.int32)
    for sequence in order:
        first, last = bounds[sequence], bounds[sequence + 1]
        if first == last:
            continue
        active = rows[first:last].copy()
        if dropout > 0:
            for position in range(last - first):
                for slot in range(active.shape[1]):
                    if active[position, slot] >= 0 and np.random.random() < dropout:
                        active[position, slot] = -1
        scores = emissions(active, starts, labels, weights, size)
        gradients = forward_backward(scores, odds, errors)
        previous = size
        for position in range(last - first):
            truth, gradient = gold[first + position], gradients[position]
            errors[previous, truth] -= 1
            previous = truth
            gradient[truth] -= 1
            count = 0
            for label in range(size):
                if abs(gradient[label]) > NEGLIGIBLE:
                    wrong[count] = label
                    count += 1
            if count == 0:
                continue
            for row in active[position]:
                if row < 0:
                    continue
                if starts[row + 1] - starts[row] == size:
                    for label in wrong[:count]:
                        at = starts[row] + label
                        _step(weights, squares[0], at, gradient[label], rate, decay)
                else:
                    for at in range(starts[row], starts[row + 1]):
                        if abs(gradient[labels[at]]) > NEGLIGIBLE:
                            _step(weights, squares[0], at, gradient[labels[at]], rate, decay)
        errors[previous, size] -= 1
        for at in range(len(flat_errors)):
            if abs(flat_errors[at]) > NEGLIGIBLE:
                _step(flat_transitions, squares[1], at, flat_errors[at], rate, 0.0)
                flat_odds[at] = np.exp(flat_transitions[at])
                flat_errors[at] = 0
