"""Train, store and apply the sequence labeller."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wordtide.tagging import kernels
from wordtide.tagging.kernels import Bounds, Floats, Ints, Keys, Labels

# A feature has a weight for every label, rather than only for those it was seen with,
# when there are this few labels or it is this frequent.
FEW_LABELS = 8
FREQUENT = 50


@dataclass(frozen=True)
class Tagger:
    """A trained CRF over the labels 0, 1, 2, ...; the caller keeps their names."""

    keys: Keys
    starts: Ints
    labels: Labels
    weights: Floats
    transitions: Floats

    @property
    def label_count(self) -> int:
        return len(self.transitions) - 1

    def tag(self, features: Keys, bounds: Bounds, bias: ArrayLike | None = None) -> Ints:
        """The likeliest label of each position.

        `bias`, [labels] or [positions, labels], is added to the scores: -1e4 forbids a label.
        """
        path: Ints = kernels.viterbi(self._scores(features, bounds, bias), bounds, self.transitions)
        return path

    def probabilities(self, features: Keys, bounds: Bounds, bias: ArrayLike | None = None) -> Floats:
        """[positions, labels] marginal probabilities."""
        scores = self._scores(features, bounds, bias)
        result: Floats = kernels.marginals(scores, bounds, self.transitions)
        return result

    def pruned(self, smallest: float) -> "Tagger":
        """A smaller tagger, without the weights nearer to zero than `smallest`."""
        keep = np.abs(self.weights) >= smallest
        sizes = np.diff(np.concatenate([[0], np.cumsum(keep)])[self.starts])
        return Tagger(
            self.keys[sizes > 0],
            _starts(sizes[sizes > 0]),
            self.labels[keep],
            self.weights[keep],
            self.transitions,
        )

    def arrays(self, prefix: str = "") -> dict[str, NDArray[Any]]:
        """Compact arrays for a model folder: 5 bytes a feature and 3 a weight."""
        small = np.min_scalar_type(self.label_count)
        return {
            f"{prefix}keys": self.keys,
            f"{prefix}sizes": np.diff(self.starts).astype(small),
            f"{prefix}labels": self.labels.astype(small),
            f"{prefix}weights": self.weights.astype(np.float16),
            f"{prefix}transitions": self.transitions,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]], prefix: str = "") -> Self:
        return cls(
            np.array(arrays[f"{prefix}keys"]),
            _starts(arrays[f"{prefix}sizes"]),
            arrays[f"{prefix}labels"].astype(np.uint16),
            arrays[f"{prefix}weights"].astype(np.float32),
            np.array(arrays[f"{prefix}transitions"]),
        )

    @cached_property
    def _key_buckets(self) -> Bounds:
        return _buckets(self.keys)

    def _scores(self, features: Keys, bounds: Bounds, bias: ArrayLike | None) -> Floats:
        _check_bounds(features, bounds)
        rows = kernels.find_rows(features, self.keys, self._key_buckets)
        scores: Floats = kernels.emissions(rows, self.starts, self.labels, self.weights, self.label_count)
        if bias is not None:
            scores += np.asarray(bias, dtype=np.float32)
        return scores


def train(
    features: Keys,
    labels: ArrayLike,
    bounds: Bounds,
    *,
    label_count: int | None = None,
    epochs: int = 5,
    rate: float = 0.25,
    decay: float = 0.01,
    dropout: float = 0.0,
    min_count: int = 1,
    seed: int = 0,
) -> Tagger:
    """Fit a CRF by AdaGrad.

    `dropout` hides that share of the features at each step, so that weak features learn to
    stand in for words that will be unseen. Features rarer than `min_count` are left out.
    """
    gold = np.ascontiguousarray(labels, dtype=np.int32)
    size = label_count or int(gold.max(initial=0)) + 1
    _check_bounds(features, bounds)
    if len(gold) != len(features) or gold.min(initial=0) < 0 or gold.max(initial=0) >= size:
        raise ValueError(f"expected {len(features)} labels from 0 to {size - 1}")
    keys, counts = np.unique(features, return_counts=True)
    kept = (keys != 0) & (counts >= min_count)
    keys, counts = keys[kept], counts[kept]
    rows = kernels.find_rows(features, keys, _buckets(keys))
    seen = np.zeros((len(keys), size), dtype=np.bool_)
    seen[(counts >= FREQUENT) | (size <= FEW_LABELS)] = True
    kernels.seen_labels(rows, gold, seen)
    starts = _starts(seen.sum(axis=1))
    weight_labels = (np.flatnonzero(seen) % size).astype(np.uint16)
    weights = np.zeros(len(weight_labels), dtype=np.float32)
    transitions = np.zeros((size + 1, size + 1), dtype=np.float32)
    squares = np.full_like(weights, 0.1), np.full(transitions.size, 0.1, dtype=np.float32)
    random = np.random.default_rng(seed)
    for number in range(epochs):
        order = random.permutation(len(bounds) - 1)
        kernels.epoch(
            rows, gold, bounds, order, starts, weight_labels, weights, transitions, squares,
            float(rate), float(decay), float(dropout), seed + number,
        )  # fmt: skip
    weights *= 1 - dropout
    return Tagger(keys, starts, weight_labels, weights, transitions).pruned(1e-3)


def _starts(sizes: NDArray[Any]) -> Ints:
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)]).astype(np.int32)


def _buckets(keys: Keys) -> Bounds:
    """Where each run of keys with the same top bits starts, so that a look-up is a short scan."""
    sizes = np.bincount(keys >> kernels.BUCKET_SHIFT, minlength=1 << (32 - kernels.BUCKET_SHIFT))
    return np.concatenate([[0], np.cumsum(sizes)])


def _check_bounds(features: Keys, bounds: Bounds) -> None:
    # The kernels do not check their indices.
    if bounds[0] != 0 or bounds[-1] != len(features) or (np.diff(bounds) < 0).any():
        raise ValueError(f"bounds must rise from 0 to the number of positions, {len(features)}")
