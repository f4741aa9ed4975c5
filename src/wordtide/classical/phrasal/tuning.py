"""Set the feature weights for the highest expected BLEU (Smith and Eisner 2006) on held-out pairs.

The gradient comes from paths drawn from the search graphs under the present weights.
"""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordtide.classical.phrasal.consensus import with_consensus
from wordtide.classical.phrasal.decoder import Graph, best_path, forward
from wordtide.classical.phrasal.network import Floats, Ints
from wordtide.classical.phrasal.system import Lattice, System
from wordtide.classical.phrasal.units import COLUMN, CONTEXT_FEATURES, FEATURES, Ragged, weight_vector
from wordtide.languages.classical_japanese.words import Word
from wordtide.progress import track

log = logging.getLogger(__name__)

_ORDER = 4
_SAMPLES, _BATCH, _STEPS = 12, 64, 80
_SHARPNESS = 3.0
_RATE = 0.03
_CONSENSUS, _ENOUGH_FOR_CONSENSUS = (0, 1.2, 1.4, 1.6, 1.8), 200
PULL = 10.0  # towards the starting weights; it counts for less the more text there is
_IS_CONTEXT = np.array([CONTEXT_FEATURES.get(name, 0) > 0 for name in FEATURES])
# BLEU barely notices a lost negation, and a reader does. A weight that starts this low may not rise.
_GUARD = -1.0


@njit(cache=True)
def _bleu_counts(found: Ints, wanted: Ints) -> NDArray[np.float64]:
    """Matched n-grams of each order, all n-grams of each order, and the reference's length."""
    counts = np.zeros(2 * _ORDER + 1)
    used = np.zeros((_ORDER, len(wanted)), np.bool_)
    for start in range(len(found)):
        matched = 0
        for other in range(len(wanted)):
            n = 0
            while n < _ORDER and start + n < len(found) and other + n < len(wanted):
                if found[start + n] != wanted[other + n]:
                    break
                if not used[n, other] and not matched >> n & 1:
                    used[n, other], matched = True, matched | 1 << n
                    counts[n] += 1
                n += 1
        for n in range(min(_ORDER, len(found) - start)):
            counts[_ORDER + n] += 1
    counts[-1] = len(wanted)
    return counts


def _log_bleu(counts: NDArray[Any]) -> tuple[float, NDArray[Any]]:
    """With a smooth brevity penalty; and its gradient."""
    matched, total = counts[:_ORDER] + 0.5, counts[_ORDER:-1] + 0.5
    shortfall = 200 * (counts[-1] / total[0] - 1)
    gradient = np.concatenate([1 / matched / _ORDER, -1 / total / _ORDER, [0]])
    gradient[_ORDER] += (1 + np.tanh(shortfall / 2)) / 2 * counts[-1] / total[0] ** 2
    return float(np.log(matched / total).mean() - np.logaddexp(0, shortfall) / 200), gradient


@njit(cache=True)
def _path_counts(graph: Graph, path: Ints, written: Ragged, wanted: Ints) -> NDArray[np.float64]:
    words = [
        written.values[at]
        for option in graph.options[path]
        for at in range(written.bounds[option], written.bounds[option + 1])
    ]
    return _bleu_counts(np.array(words), wanted)


@njit(cache=True)
def _sample(
    graph: Graph,
    features: Floats,
    weights: Floats,
    written: Ragged,
    wanted: Ints,
    random: np.random.Generator,
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The best path's BLEU counts, and the covariance of counts and features over random paths."""
    scores = np.float32(_SHARPNESS) * (features @ weights)
    before = forward(graph, scores)
    entering = np.argsort(graph.heads)
    firsts = np.searchsorted(graph.heads[entering], np.arange(len(before) + 1))
    counts, sums = np.zeros((_SAMPLES, 2 * _ORDER + 1)), np.zeros((_SAMPLES, len(weights)))
    for sample in range(_SAMPLES):
        path, node = [], len(before) - 1
        while node:
            left = random.random()
            for arc in entering[firsts[node] : firsts[node + 1]]:
                left -= np.exp(before[graph.tails[arc]] + scores[arc] - before[node])
                if left <= 0:
                    break
            path.append(arc)
            sums[sample] += features[arc]
            node = graph.tails[arc]
        counts[sample] = _path_counts(graph, np.array(path[::-1]), written, wanted)
    covariance = (counts - counts.sum(0) / _SAMPLES).T @ sums / (_SAMPLES - 1)
    return _path_counts(graph, best_path(graph, scores), written, wanted), covariance


def _written(lattice: Lattice, numbers: dict[str, int]) -> Ragged:
    """By option, its words as numbered in the references; -1 for the rest."""
    used = np.unique(np.concatenate([graph.options for graph in lattice.graphs]))
    words = [
        [numbers.get(word, -1) for unit in lattice.written(option) for word in unit]
        for option in used.tolist()
    ]
    lengths = np.zeros(len(lattice.features), np.int64)
    lengths[used] = list(map(len, words))
    return Ragged.of_lengths(np.array([word for each in words for word in each], np.int64), lengths)


def tune(
    system: System,
    style: int,
    sources: Sequence[Sequence[Word]],
    references: Sequence[Sequence[str]],
    start: Mapping[str, float] = FEATURES,
    *,
    rounds: int = 3,
    pull: float = PULL,
) -> dict[str, float]:
    """Each round searches again, then takes small steps with Adam."""
    random, numbers = np.random.default_rng(0), dict[str, int]()
    wanted = [
        np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int64) for words in references
    ]
    weights = anchor = weight_vector(start)
    mean, square = np.zeros((2, len(weights)))
    for done in track(range(rounds), "Tuning"):
        lattice = system.search(sources, style, weights)
        written = _written(lattice, numbers)
        features = list(map(lattice.arc_features, lattice.graphs))
        counts = np.zeros((len(sources), 2 * _ORDER + 1))
        for step in range(_STEPS + 1):
            rows = random.permutation(len(sources))[: _BATCH if step else None]
            covariance = np.zeros((counts.shape[1], len(weights)))
            for row in rows:
                counts[row], spread = _sample(
                    lattice.graphs[row], features[row], weights, written, wanted[row], random
                )
                covariance += spread * len(sources) / len(rows)
            value, slopes = _log_bleu(totals := counts.sum(0))
            if step in (0, _STEPS):
                log.debug(
                    "BLEU on UniDic words %.2f, length %.3f", 100 * np.exp(value), totals[_ORDER] / totals[-1]
                )
            gradient = _SHARPNESS * slopes @ covariance - 2 * pull / totals[-1] * (weights - anchor)
            mean, square = 0.6 * mean + 0.4 * gradient, np.maximum(0.97 * square, gradient**2)
            moved = weights + _RATE * (1.1 - (done + step / _STEPS) / rounds) * mean / np.sqrt(square + 1e-12)
            # Scaling every weight would change no translation, only what the beam's margin means.
            moved *= anchor[_IS_CONTEXT].sum() / moved[_IS_CONTEXT].sum()
            weights = moved.clip(
                np.where(_IS_CONTEXT, anchor / 2, -np.inf), np.where(anchor <= _GUARD, anchor, np.inf)
            ).astype(np.float32)
    tuned = {name: round(float(weight), 4) for name, weight in zip(FEATURES, weights, strict=True)}

    def bleu_with(needed: float) -> float:
        totals = np.zeros(2 * _ORDER + 1)
        for graph, arcs, reference in zip(lattice.graphs, features, wanted, strict=True):
            scores = with_consensus(graph, lattice.options, arcs @ weights, arcs[:, COLUMN["words"]], needed)
            totals += _path_counts(graph, best_path(graph, scores), written, reference)
        log.debug("Consensus %.2f: BLEU %.2f", needed, 100 * np.exp(value := _log_bleu(totals)[0]))
        return value

    return tuned | {
        "consensus": max(_CONSENSUS, key=bleu_with) if len(sources) >= _ENOUGH_FOR_CONSENSUS else 0
    }
