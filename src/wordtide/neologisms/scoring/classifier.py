"""Old word, added word, name or neither: a small network for each fold, trained on the other folds.

So no candidate is ever scored by a network that saw its label, on this corpus or any other.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from threadpoolctl import threadpool_limits

from wordtide.arrays import Array, softmax
from wordtide.models import Folder, load_model, save_model
from wordtide.neologisms.scoring.acceptance import Acceptance
from wordtide.progress import track
from wordtide.shards import map_shards

KIND, FORMAT = "neologisms", 1
CLASSES = NEITHER, WORD, NAME, ADDED = range(4)  # ADDED: a word that editors accepted lately
NETWORKS = 4
_HIDDEN, _EPOCHS, _AVERAGED_EPOCHS, _BATCH = 128, 8, 4, 256
_LEAST_SPREAD = 0.1  # keeps a cue that is almost never seen from being blown up
_LAYERS = ("first", "second", "first_bias", "second_bias")  # (features, hidden), (hidden, classes), biases


class Scaler(NamedTuple):
    low: Array  # features are held to the range seen in training
    high: Array
    mean: Array
    scale: Array

    @classmethod
    def fit(cls, features: Array) -> Self:
        return cls(features.min(0), features.max(0), features.mean(0), features.std(0) + _LEAST_SPREAD)

    def standardise(self, features: Array) -> Array:
        """In place."""
        np.clip(features, self.low, self.high, out=features)
        features -= self.mean
        features /= self.scale
        return features


@dataclass(frozen=True)
class Classifier:
    scaler: Scaler
    layers: list[Array]  # as `_LAYERS` names them, each stacked over the networks
    meta: dict[str, Any]
    acceptance: Acceptance | None = None

    def probabilities(self, features: Array, folds: Array) -> Array:
        """(candidates, classes). A model of 0.2.0 takes only the first features, and has no ADDED."""
        logits = np.full((len(features), len(CLASSES)), -np.inf, np.float32)
        for net, (first, second, first_bias, second_bias) in enumerate(zip(*self.layers, strict=True)):
            rows = folds % NETWORKS == net
            hidden = np.maximum(self.scaler.standardise(features[rows, : len(first)]) @ first + first_bias, 0)
            logits[rows, : len(second_bias)] = hidden @ second + second_bias
        return softmax(logits.astype(np.float64))

    def save(self, folder: Folder) -> None:
        halved = (layer.astype(np.float16) for layer in self.layers)
        arrays = self.scaler._asdict() | dict(zip(_LAYERS, halved, strict=True))
        if self.acceptance:
            arrays |= self.acceptance.arrays()
        save_model(folder, KIND, FORMAT, self.meta, arrays, compress=True)

    @classmethod
    def load(cls, folder: Folder | None = None) -> Self:
        stored = load_model(folder, KIND, FORMAT)
        scaler = Scaler(*(stored.arrays[name] for name in Scaler._fields))
        acceptance = Acceptance.from_arrays(stored.arrays) if "leaves" in stored.arrays else None
        return cls(
            scaler, [stored.arrays[name].astype(np.float32) for name in _LAYERS], stored.meta, acceptance
        )


def fit(
    features: Array, classes: Array, folds: Array, weights: Array, start: Classifier | None, seed: int
) -> tuple[Scaler, list[Array]]:
    """Train from nothing, or go on from `start`. `features` is overwritten, to spare a copy."""
    scaler = start.scaler if start else Scaler.fit(features)
    inputs, networks, epochs = scaler.standardise(features), [], []
    for net in range(NETWORKS):
        layers = [layer[net].copy() for layer in start.layers] if start else None
        networks.append(_epochs(inputs, classes, weights, folds % NETWORKS != net, layers, seed + net))
    with threadpool_limits(1, "blas"), warnings.catch_warnings():  # the networks share out the cores
        # scikit-learn swallows Ctrl-C with a warning, and would go on to save half a model.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            for _ in track(range(_EPOCHS), "Training"):
                by_network = map_shards(next, networks, threads=True)
                epochs.append([np.stack(layer, dtype=np.float32) for layer in zip(*by_network, strict=True)])
        except UserWarning:
            raise KeyboardInterrupt from None
    return scaler, [np.mean(layer, axis=0) for layer in zip(*epochs[-_AVERAGED_EPOCHS:], strict=True)]


def _epochs(
    inputs: Array, classes: Array, weights: Array, rows: Array, start: list[Array] | None, seed: int
) -> Iterator[list[Array]]:
    """The arrays of `_LAYERS` after each pass over the rows of this mask."""
    from sklearn.neural_network import MLPClassifier

    learner = MLPClassifier(
        (_HIDDEN,),
        alpha=0.1,
        batch_size=min(_BATCH, np.count_nonzero(rows)),
        learning_rate_init=0.0005 if start else 0.002,
        random_state=np.random.RandomState(seed),
    )
    learner.partial_fit(inputs[rows], classes[rows], classes=CLASSES)
    if start:
        learner.coefs_, learner.intercepts_ = start[:2], start[2:]
    while True:
        learner.partial_fit(inputs[rows], classes[rows], sample_weight=weights[rows])
        yield [*learner.coefs_, *learner.intercepts_]
