"""Train a network with one hidden layer, by Adam (Kingma and Ba 2015).

scikit-learn's takes twice the time, and a second more to import.
"""

import math
from typing import Self

import numpy as np

from wordtide.arrays import Array, softmax

_HIDDEN, _BATCH = 128, 256
_L2 = 0.1  # on each batch's summed loss
_MOMENTUM, _MEMORY, _EPSILON = 0.9, 0.999, 1e-8


class Network:
    """`layers` are (features, hidden), (hidden, classes), and their biases."""

    def __init__(self, layers: list[Array], rate: float, random: np.random.Generator) -> None:
        self.layers = [layer.astype(np.float32) for layer in layers]
        self._moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self.layers]
        self._rate, self._random, self._steps = rate, random, 0

    @classmethod
    def untrained(cls, features: int, classes: int, rate: float, random: np.random.Generator) -> Self:
        """With Glorot's uniform weights."""
        shapes = (features, _HIDDEN), (_HIDDEN, classes)
        matrices = [random.uniform(-1, 1, shape) * math.sqrt(6 / sum(shape)) for shape in shapes]
        return cls([*matrices, np.zeros(_HIDDEN), np.zeros(classes)], rate, random)

    def epoch(self, inputs: Array, classes: Array, weights: Array, rows: Array) -> None:
        """One pass over these rows, in a random order."""
        for batch in np.array_split(self._random.permutation(rows), math.ceil(len(rows) / _BATCH)):
            self._step(self.gradients(inputs.take(batch, axis=0), classes[batch], weights[batch]))

    def gradients(self, inputs: Array, classes: Array, weights: Array) -> list[Array]:
        """Of the weighted mean cross-entropy, with the penalty."""
        first, second, first_bias, second_bias = self.layers
        hidden, total = np.maximum(inputs @ first + first_bias, 0), weights.sum()
        errors = softmax(hidden @ second + second_bias)
        errors[np.arange(len(classes)), classes] -= 1
        errors *= (weights / total)[:, None]
        hidden_errors = errors @ second.T * (hidden > 0)
        return [
            inputs.T @ hidden_errors + _L2 / total * first,
            hidden.T @ errors + _L2 / total * second,
            hidden_errors.sum(axis=0),
            errors.sum(axis=0),
        ]

    def _step(self, gradients: list[Array]) -> None:
        self._steps += 1
        rate = self._rate * math.sqrt(1 - _MEMORY**self._steps) / (1 - _MOMENTUM**self._steps)
        for layer, gradient, (mean, square) in zip(self.layers, gradients, self._moments, strict=True):
            mean += (1 - _MOMENTUM) * (gradient - mean)
            square += (1 - _MEMORY) * (gradient * gradient - square)
            layer -= rate * mean / (np.sqrt(square) + _EPSILON)
