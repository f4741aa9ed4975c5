"""Word, name or neither: one small network for each fold of the words, trained on the other folds.

So no candidate is ever scored by a network that saw its label, on this corpus or any other.
"""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from wordtide.models import Folder, load_model, save_model
from wordtide.neologisms.counting.hashing import Array
from wordtide.progress import track

KIND, FORMAT = "neologisms", 1
NEITHER, WORD, NAME = range(3)
NETWORKS = 4
_HIDDEN, _EPOCHS, _AVERAGED_EPOCHS, _BATCH = 128, 8, 4, 256
_ARRAYS = ("low", "high", "mean", "scale", "first", "second", "first_bias", "second_bias")


@dataclass(frozen=True)
class Classifier:
    low: Array  # features are held to the range seen in training
    high: Array
    mean: Array
    scale: Array
    first: Array  # (networks, features, hidden)
    second: Array  # (networks, hidden, classes)
    first_bias: Array
    second_bias: Array
    meta: dict[str, Any]

    def probabilities(self, features: Array, folds: Array) -> Array:
        """(candidates, classes)"""
        logits = np.zeros((len(features), 3), np.float32)
        for net in range(NETWORKS):
            rows = folds % NETWORKS == net
            hidden = np.maximum(
                self._standardised(features[rows]) @ self.first[net] + self.first_bias[net], 0
            )
            logits[rows] = hidden @ self.second[net] + self.second_bias[net]
        odds = np.exp(logits.astype(np.float64) - logits.max(axis=1, keepdims=True))
        shares: Array = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def _standardised(self, features: Array) -> Array:
        held: Array = np.clip(features, self.low, self.high, dtype=np.float32)
        held -= self.mean
        held /= self.scale
        return held

    def save(self, folder: Folder) -> None:
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        save_model(folder, KIND, FORMAT, self.meta, arrays, compress=True)

    @classmethod
    def load(cls, folder: Folder | None = None) -> "Classifier":
        stored = load_model(folder, KIND, FORMAT)
        return cls(**{name: stored.arrays[name] for name in _ARRAYS}, meta=stored.meta)


def fit(
    features: Array,
    classes: Array,
    folds: Array,
    weights: Array,
    meta: dict[str, Any],
    *,
    start: Classifier | None = None,
    seed: int = 0,
) -> Classifier:
    """Train from nothing, or go on from `start`. Each network is the mean of its last few epochs."""
    from sklearn.neural_network import MLPClassifier

    if start is None:
        # The floor keeps a cue that is almost never seen from being blown up.
        ranges = [
            features.min(axis=0),
            features.max(axis=0),
            features.mean(axis=0),
            features.std(axis=0) + 0.1,
        ]
    else:
        ranges = [start.low, start.high, start.mean, start.scale]
    inputs = (np.clip(features, ranges[0], ranges[1]) - ranges[2]) / ranges[3]
    networks = []
    for net in track(range(NETWORKS), "Training"):
        rows = folds % NETWORKS != net
        data = inputs[rows], classes[rows]
        learner = MLPClassifier(
            (_HIDDEN,),
            alpha=0.1,
            batch_size=min(_BATCH, len(data[1])),
            learning_rate_init=0.002 if start is None else 0.0005,
            random_state=np.random.RandomState(seed + net),
        )
        epochs = []
        with warnings.catch_warnings():
            # scikit-learn swallows Ctrl-C with a warning, and would go on to save half a model.
            warnings.filterwarnings("error", "Training interrupted")
            try:
                learner.partial_fit(*data, classes=[NEITHER, WORD, NAME])
                if start is not None:
                    learner.coefs_ = [start.first[net].copy(), start.second[net].copy()]
                    learner.intercepts_ = [start.first_bias[net].copy(), start.second_bias[net].copy()]
                for _ in range(_EPOCHS):
                    learner.partial_fit(*data, sample_weight=weights[rows])
                    epochs.append([array.copy() for array in (*learner.coefs_, *learner.intercepts_)])
            except UserWarning:
                raise KeyboardInterrupt from None
        networks.append([np.mean(arrays, axis=0) for arrays in zip(*epochs[-_AVERAGED_EPOCHS:], strict=True)])
    arrays = [*ranges, *(np.stack(layers) for layers in zip(*networks, strict=True))]
    return Classifier(
        **{name: array.astype(np.float32) for name, array in zip(_ARRAYS, arrays, strict=True)}, meta=meta
    )
