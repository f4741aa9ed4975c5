"""Update the joint network: Adam on a sampled softmax, with a penalty on its normaliser."""

from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Floats, Ints, bounds_from, ranges, ranks_within
from wordtide.classical.smt.network import (
    ADVANCE,
    FIRST_PHASE,
    HISTORY,
    NEXT_PHASE,
    PHASES,
    REACH,
    START,
    WORD_FACTORS,
    Network,
    Source,
)
from wordtide.compiled import kernel

BATCH = 256  # source words
_NEGATIVES, _HARD_NEGATIVES = 250, 14
_NORMALISER_PENALTY = 0.1
_RATE, _EMBEDDING_RATE, _DECAY = 0.002, 0.006, 0.05
_WORD_DROPOUT = 0.08


class Steps(NamedTuple):
    symbols: Ints
    histories: Ints  # [steps, HISTORY], the latest first
    phases: Ints
    first: Ints  # the first step of each source word


def steps_of(words: Ints, aligned_source: Ints, bounds: Ints) -> Steps:
    """Each source word's target words, then ADVANCE."""
    written = bounds_from(np.bincount(aligned_source, minlength=bounds[-1]))  # before each source word
    symbols, first = np.insert(words, written[1:], ADVANCE), written + np.arange(len(written))
    is_word = np.insert(np.ones(len(words), bool), written[1:], False)
    lengths = np.diff(first[bounds])
    latest = (np.cumsum(is_word) - is_word)[:, None] - 1 - np.arange(HISTORY)
    in_sentence = latest >= np.repeat(written[bounds[:-1]], lengths)[:, None]
    histories = np.where(in_sentence, words[latest.clip(0)], START)
    phases = [
        accumulate(
            sentence[:-1].tolist(), lambda phase, wrote: NEXT_PHASE[int(wrote), phase], initial=FIRST_PHASE
        )
        for sentence in np.split(is_word, first[bounds[1:-1]])
    ]
    return Steps(symbols, histories, np.fromiter(chain.from_iterable(phases), np.int64), first)


@kernel(fastmath=True, allocates=False)
def _add_rows(ids: Ints, rows: Floats, sums: Floats) -> None:
    for row in range(len(rows)):
        for index in ids[row]:
            for column in range(rows.shape[1]):
                sums[index, column] += rows[row, column]


def _sum_rows(ids: Ints, rows: Floats, size: int) -> Floats:
    """Add each row to those of the result that its ids, [rows, any], name."""
    sums = np.zeros((size, rows.shape[1]), np.float32)
    _add_rows(ids, rows, sums)
    return sums


@kernel(fastmath=True, error_model="numpy", allocates=False)
def _adam(weights: Floats, moments: Floats, rows: Ints, gradient: Floats, rate: float) -> None:
    step, one = np.float32(rate), np.float32(1)
    keep, fast, slow = np.float32(1 - rate * _DECAY), np.float32(0.9), np.float32(0.99)
    for index, row in enumerate(rows):
        values, means, squares, slopes = weights[row], moments[0, row], moments[1, row], gradient[index]
        for at in range(len(values)):
            means[at] = fast * means[at] + (one - fast) * slopes[at] + np.float32(1e-20)
            squares[at] = slow * squares[at] + (one - slow) * slopes[at] * slopes[at] + np.float32(1e-20)
            values[at] = keep * values[at] - step * means[at] / (np.sqrt(squares[at]) + np.float32(1e-3))


def _hard_negatives(lexemes: Ints, symbols: Ints, size: int) -> Ints:
    """[lexemes, _HARD_NEGATIVES]: the words most often written for each, which must be told apart."""
    width = symbols.max() + 1
    codes, counts = np.unique(lexemes * width + symbols, return_counts=True)
    ranks = ranks_within(codes // width, counts)
    hard_negatives = np.full((size, _HARD_NEGATIVES), ADVANCE)
    best = ranks < _HARD_NEGATIVES
    hard_negatives[codes[best] // width, ranks[best]] = codes[best] % width
    return hard_negatives


class Trainer:
    def __init__(self, network: Network, source: Source, steps: Steps, dropout: float, seed: int) -> None:
        self.network, self.source, self.steps = network, source, steps
        self.random = np.random.default_rng(seed)
        self.moments = {
            name: np.zeros((2, *each.shape), np.float32) for name, each in network.weights.items()
        }
        self.kept = 1 / np.float32(1 - dropout)
        self.noise = (self.random.random(1 << 21, np.float32) >= dropout) * self.kept
        counts = np.bincount(steps.symbols, minlength=len(network.classes))
        self.drawn = np.minimum((counts + 1) ** 0.6 / ((counts + 1) ** 0.6).sum() * _NEGATIVES, 1)
        lexemes = source.factors[source.rows, 1]
        self.hard_negatives = _hard_negatives(
            np.repeat(lexemes, np.diff(steps.first)), steps.symbols, len(network.factors)
        )
        brought = np.maximum(counts, np.bincount(self.hard_negatives[lexemes].ravel(), minlength=len(counts)))
        in_batch = 1 - np.exp(-brought * min(BATCH / len(source.rows), 1))
        self.log_included = np.log(1 - (1 - self.drawn) * (1 - in_batch)).astype(np.float32)

    def _dropout(self, layer: Floats) -> Floats:
        start = self.random.integers(len(self.noise) - layer.size)
        return np.asarray(layer * self.noise[start : start + layer.size].reshape(layer.shape))

    def _batch(self, positions: Ints) -> Source:
        """These positions with the rows around them. Some words lose their identity, as unknown ones have."""
        rows = self.source.rows[positions]
        near = np.unique(rows[:, None] + np.arange(-REACH, REACH + 1))
        factors, contexts = self.source.factors[near], self.source.contexts[positions]
        chances = self.random.random(len(near))
        factors[chances < 4 * _WORD_DROPOUT, 0] = 0
        factors[chances < _WORD_DROPOUT / 2, 1] = 0
        contexts[self.random.random(len(contexts)) < _WORD_DROPOUT, 0] = 0
        return Source(factors, contexts, np.searchsorted(near, rows))

    def gradients(self, positions: Ints) -> tuple[float, dict[str, tuple[Ints, Floats]]]:
        """The summed loss at these source positions and, for each matrix, some rows and their gradient."""
        network, weights, source = self.network, self.network.weights, self._batch(positions)
        counts = self.steps.first[positions + 1] - self.steps.first[positions]
        steps = ranges(self.steps.first[positions], counts)
        aligned_source = np.repeat(np.arange(len(positions)), counts)
        gold, histories, phases = (column[steps] for column in self.steps[:3])
        hard_negatives = self.hard_negatives[self.source.factors[self.source.rows[positions], 1]][
            aligned_source
        ]
        certain = np.column_stack([gold, hard_negatives])
        chosen = self.random.random(len(self.drawn)) < self.drawn
        chosen[certain] = True
        candidates, columns = np.flatnonzero(chosen), (np.cumsum(chosen) - 1)[certain]
        answers = np.arange(len(gold)), columns[:, 0]

        windows, inner, encoded = network.encode(source, self._dropout)
        past, joint, query, outputs, scores = network.predict(
            encoded[aligned_source], histories, phases, candidates, self._dropout
        )
        scores -= self.log_included[candidates]
        scores[answers[0][:, None], columns] += self.log_included[certain]
        errors = np.exp(scores.clip(-30, 30))
        totals = errors.sum(1)
        loss = float((np.log(totals) + _NORMALISER_PENALTY * np.log(totals) ** 2 - scores[answers]).sum())
        errors *= ((1 + 2 * _NORMALISER_PENALTY * np.log(totals)) / totals)[:, None]
        errors[answers] -= 1

        # A unit that is 0 was dropped or cut off, and passes nothing back.
        d_query = errors @ outputs
        d_joint = d_query @ weights["output"].T * (joint != 0) * self.kept
        d_encoded = _sum_rows(aligned_source[:, None], d_joint, len(positions))
        d_inner = d_encoded @ weights["encoded"].T * (inner > 0)
        d_windows = d_inner @ weights["window"].T * (windows != 0) * self.kept
        d_windows = d_windows.reshape(len(positions), 2 * REACH + 2, -1)
        d_past = (d_joint @ weights["history"].T * (past != 0) * self.kept).reshape(histories.size, -1)
        around = (source.rows[:, None] + np.arange(-REACH, REACH + 1)).reshape(-1, 1)
        d_words = _sum_rows(around, d_windows[:, :-1].reshape(len(around), -1), len(source.factors))
        dense = {
            "output": joint.T @ d_query,
            "history": past.T @ d_joint,
            "phase": _sum_rows(phases[:, None], d_joint, PHASES),
            "encoded": inner.T @ d_encoded,
            "window": windows.T @ d_inner,
            "window_bias": d_inner.sum(0, keepdims=True),
        }
        gradients = {name: (np.arange(len(gradient)), gradient) for name, gradient in dense.items()}
        symbols = np.append(candidates, histories)
        factors = np.vstack(
            [source.factors, np.pad(source.contexts, ((0, 0), (0, WORD_FACTORS - source.contexts.shape[1])))]
        )
        sparse = {
            "bias": (candidates[:, None], errors.sum(0)[:, None]),
            "target": (
                np.column_stack([symbols, network.classes[symbols]]),
                np.vstack([errors.T @ query, d_past]),
            ),
            "source": (factors, np.vstack([d_words, d_windows[:, -1]])),
        }
        for name, (ids, gradient) in sparse.items():
            rows, local = np.unique(ids, return_inverse=True)
            gradients[name] = rows, _sum_rows(local.reshape(ids.shape), gradient, len(rows))
        return loss, gradients

    def learn(self, positions: Ints, rate_scale: float) -> float:
        loss, gradients = self.gradients(positions)
        for name, (rows, gradient) in gradients.items():
            rate = _EMBEDDING_RATE if name in ("source", "target", "bias") else _RATE
            _adam(self.network.weights[name], self.moments[name], rows, gradient, rate * rate_scale)
        self.network.weights["source"][0] = 0  # the row of "no factor"
        return loss
