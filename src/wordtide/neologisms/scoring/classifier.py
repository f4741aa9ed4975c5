"""Old word, added word, name or neither: a small network for each fold, trained on the other folds.

So no candidate is ever scored by a network that saw its label, on this corpus or any other.
"""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from threadpoolctl import threadpool_limits

from wordtide.arrays import Array, softmax
from wordtide.models import Folder, load_model, save_model
from wordtide.neologisms.scoring.acceptance import Acceptance
from wordtide.neologisms.scoring.network import Network
from wordtide.progress import track
from wordtide.shards import map_shards

KIND, FORMAT = "neologisms", 1
CLASSES = NEITHER, WORD, NAME, ADDED = range(4)  # ADDED: a word that editors accepted lately
NETWORKS = 4
_EPOCHS, _AVERAGED_EPOCHS = 8, 4
_RATE, _ADAPTING_RATE = 0.002, 0.0005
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
    inputs = scaler.standardise(features)
    networks = [
        Network([layer[net] for layer in start.layers], _ADAPTING_RATE, random)
        if start
        else Network.untrained(inputs.shape[1], len(CLASSES), _RATE, random)
        for net, random in enumerate(np.random.default_rng(seed).spawn(NETWORKS))
    ]

    def epoch(net: int) -> list[Array]:
        networks[net].epoch(inputs, classes, weights, np.flatnonzero(folds % NETWORKS != net))
        return networks[net].layers

    epochs = []
    with threadpool_limits(1, "blas"):  # the networks share out the cores
        for _ in track(range(_EPOCHS), "Training"):
            by_network = map_shards(epoch, range(NETWORKS), threads=True)
            epochs.append([np.stack(layer) for layer in zip(*by_network, strict=True)])
    return scaler, [np.mean(layer, axis=0) for layer in zip(*epochs[-_AVERAGED_EPOCHS:], strict=True)]
