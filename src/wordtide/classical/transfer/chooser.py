"""A log-linear model over each slot's options.

A weight belongs to a feature of the slot and a name of the option: its own, or one that like options share.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Floats, Ints, bounds_of
from wordtide.classical.transfer.features import Hashes, hashed
from wordtide.classical.transfer.slots import Slot
from wordtide.classical.transfer.vocabulary import Option
from wordtide.compiled import inner, kernel

BITS = 21
_MIX = 0x2545F4914F6CDD1D
_LATER_OPTION = -0.3  # the tables list the likeliest wording first
_RUNS = 12
_RATE, _DAMPING, _SHRINK = 0.06, 0.3, 0.004


class Choices(NamedTuple):
    features: Hashes  # by slot
    bounds: Ints  # of each slot's options
    names: Hashes  # [options, 2]

    @classmethod
    def of(cls, slots: Sequence[Slot], features: Hashes) -> "Choices":
        names = [pair for slot in slots for pair in _names(slot.name, slot.options)]
        return cls(
            features, bounds_of(slot.options for slot in slots), np.array(names, np.uint64).reshape(-1, 2)
        )


@lru_cache(1 << 15)
def _names(name: str, options: tuple[Option, ...]) -> list[tuple[int, int]]:
    return [(hashed(f"{name} {option.wording}"), hashed(option.origin)) for option in options]


@inner(allocates=False, forceinline=True)
def _index(feature: np.uint64, name: np.uint64) -> np.uint64:
    return ((feature >> np.uint64(17)) + name * np.uint64(_MIX) + feature) * np.uint64(_MIX) >> np.uint64(
        64 - BITS
    )


@inner(allocates=False, fastmath=True)
def _softmax(choices: Choices, weights: Floats, slot: int, probs: Floats) -> None:
    features, bounds, names = choices
    first, last, top = bounds[slot], bounds[slot + 1], -1e9
    for option in range(first, last):
        score = _LATER_OPTION * (option - first)
        for feature in features[slot]:
            score += weights[_index(feature, names[option, 0])] + weights[_index(feature, names[option, 1])]
        probs[option], top = score, max(top, score)
    total = 0.0
    for option in range(first, last):
        probs[option] = np.exp(probs[option] - top)
        total += probs[option]
    for option in range(first, last):
        probs[option] /= total


@kernel(allocates=False)
def _predict(choices: Choices, weights: Floats, probs: Floats) -> None:
    for slot in range(len(choices.features)):
        _softmax(choices, weights, slot, probs)


@kernel(allocates=False, fastmath=True)
def _learn(
    choices: Choices,
    answers: Ints,
    scales: Floats,
    order: Ints,
    weights: Floats,
    squares: Floats,
    probs: Floats,
) -> None:
    """AdaGrad, with each weight that moves drawn a little towards 0."""
    features, bounds, names = choices
    for slot in order:
        _softmax(choices, weights, slot, probs)
        for option in range(bounds[slot], bounds[slot + 1]):
            slope = (probs[option] - (option == bounds[slot] + answers[slot])) * scales[slot]
            if abs(slope) > 0.01:
                for feature in features[slot]:
                    for name in names[option]:
                        at = _index(feature, name)
                        squares[at] += slope * slope
                        weights[at] -= (
                            _RATE * (slope + _SHRINK * weights[at]) / np.sqrt(squares[at] + _DAMPING)
                        )


def probabilities(choices: Choices, weights: Floats) -> Floats:
    probs = np.empty(len(choices.names), np.float32)
    _predict(choices, weights, probs)
    return probs


def fit(choices: Choices, answers: Ints, scales: NDArray[np.float32], epochs: int, seed: int = 0) -> Floats:
    """`answers` are each slot's right option, and `scales` how much it counts.

    Several runs are averaged, or the order of the examples would decide the close choices.
    """
    runs = np.zeros((_RUNS, 2, 1 << BITS), np.float32)
    random, probs = np.random.default_rng(seed), np.empty(len(choices.names), np.float32)
    for weights, squares in runs:
        for _ in range(epochs):
            _learn(choices, answers, scales, random.permutation(len(answers)), weights, squares, probs)
    return np.asarray(runs[:, 0].mean(axis=0))
