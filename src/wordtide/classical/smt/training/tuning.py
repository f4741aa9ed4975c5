"""Set the feature weights for the highest expected BLEU (Smith and Eisner 2006) on held-out pairs.

The gradient comes from paths drawn from the search graphs under the present weights.
"""

import logging
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Floats, Ints, Ragged
from wordtide.classical.smt.decoding.decoder import Decoder
from wordtide.classical.smt.decoding.graphs import Graph, best_path, posteriors, random_paths
from wordtide.classical.smt.decoding.mbr import mbr_path
from wordtide.classical.smt.decoding.steps import Options
from wordtide.classical.smt.features import COLUMN, CONTEXT_FEATURES, FEATURES, GUARD, weight_vector
from wordtide.classical.smt.sentence import Sentence
from wordtide.classical.smt.system import System
from wordtide.compiled import kernel
from wordtide.progress import track

log = logging.getLogger(__name__)

_ORDER = 4
_COUNTS = 2 * _ORDER + 1  # matched n-grams of each order, all n-grams of each order, the reference's length
_STEPS, _SAMPLES = 40, 12
_PASSES, _LEAST_BATCH = 4, 4  # over the sentences in a round; sentences in a step
_SEARCHED_AT_ONCE = 100
_SHARPNESS = 3.0
_RATE = 0.04
_MBR_THRESHOLDS, _ENOUGH_FOR_MBR = (0, 1.2, 1.4, 1.6, 1.8), 200
_L2 = 10.0  # towards the starting weights; it counts for less the more text there is
_IS_CONTEXT = np.array([CONTEXT_FEATURES.get(name, 0) > 0 for name in FEATURES])


@kernel(allocates=False)
def _count_matches(
    paths: NDArray[np.bool_], written: Ragged, reference: Ints, found: Ints, used: Ints, counts: Doubles
) -> None:
    """Fill a row of `counts` for each path. `found` and `used` are room to work in."""
    for path in range(len(paths)):
        length = 0
        for arc in range(paths.shape[1]):
            if paths[path, arc]:
                for at in range(written.bounds[arc], written.bounds[arc + 1]):
                    found[length] = written.values[at]
                    length += 1
        for other in range(len(reference)):
            used[other] = 0  # a bit for each order
        for start in range(length):
            matched = 0
            for other in range(len(reference)):
                n = 0
                while n < _ORDER and start + n < length and other + n < len(reference):
                    if found[start + n] != reference[other + n]:
                        break
                    if not (used[other] | matched) >> n & 1:
                        used[other] |= 1 << n
                        matched |= 1 << n
                        counts[path, n] += 1
                    n += 1
            for n in range(_ORDER):
                counts[path, _ORDER + n] += start + n < length
        counts[path, -1] = len(reference)


class _Example(NamedTuple):
    """One searched sentence. Words are numbered as in its reference, and are -1 if they are not in it."""

    graph: Graph
    options: Options
    features: Floats  # by arc
    written: Ragged  # by arc
    reference: Ints

    def bleu_counts(self, paths: NDArray[np.bool_]) -> Doubles:
        counts = np.zeros((len(paths), _COUNTS))
        room = np.empty_like(self.written.values), np.empty_like(self.reference)
        _count_matches(paths, self.written, self.reference, *room, counts)
        return counts

    def best_counts(self, weights: Floats, mbr_threshold: float = 0) -> Doubles:
        scores = self.features @ weights
        path = np.zeros((1, len(scores)), bool)
        if mbr_threshold:
            arc_probs = posteriors(self.graph, scores)
            path[0, mbr_path(self.graph, self.options, scores, arc_probs, mbr_threshold)[0]] = True
        else:
            path[0, best_path(self.graph, scores)] = True
        return self.bleu_counts(path).ravel()

    def covariance(self, weights: Floats, random: np.random.Generator) -> Doubles:
        """Of the BLEU counts and the features, over random paths."""
        paths = random_paths(self.graph, self.features @ weights * _SHARPNESS, _SAMPLES, random)
        counts = self.bleu_counts(paths)
        return np.asarray((counts - counts.mean(0)).T @ (paths @ self.features) / (_SAMPLES - 1))


def _examples(
    decoder: Decoder,
    style: int,
    weights: Floats,
    sources: Sequence[Sentence],
    references: Sequence[Sequence[str]],
) -> Iterator[_Example]:
    for first in range(0, len(sources), _SEARCHED_AT_ONCE):
        batch = slice(first, first + _SEARCHED_AT_ONCE)
        lattice = decoder.search(sources[batch], style, weights)
        numbers: dict[str, int] = {}
        reference = [
            [numbers.setdefault(word, len(numbers)) for word in words] for words in references[batch]
        ]
        used = np.unique(np.concatenate([graph.options for graph in lattice.graphs]))
        rows = [
            [numbers.get(word, -1) for unit in lattice.written(option) for word in unit]
            for option in used.tolist()
        ]
        written = Ragged.of_rows(rows)
        for graph, words in zip(lattice.graphs, reference, strict=True):
            by_arc = written.take(np.searchsorted(used, graph.options))
            yield _Example(graph, lattice.options, lattice.arc_features(graph), by_arc, np.array(words))


def log_bleu(counts: Doubles) -> tuple[float, Doubles]:
    """With a smooth brevity penalty; and its gradient."""
    matched, total = counts[:_ORDER] + 0.5, counts[_ORDER:-1] + 0.5
    shortfall = 200 * (counts[-1] / total[0] - 1)
    gradient = np.concatenate([1 / matched / _ORDER, -1 / total / _ORDER, [0]])
    gradient[_ORDER] += (1 + np.tanh(shortfall / 2)) / 2 * counts[-1] / total[0] ** 2
    return float(np.log(matched / total).mean() - np.logaddexp(0, shortfall) / 200), gradient


def _within_limits(weights: Doubles, anchor: Floats) -> Floats:
    # Scaling every weight would change no translation, only what the beam's margin means.
    scaled = weights * anchor[_IS_CONTEXT].sum() / weights[_IS_CONTEXT].sum()
    lowest, highest = np.where(_IS_CONTEXT, anchor / 2, -np.inf), np.where(anchor <= GUARD, anchor, np.inf)
    return np.asarray(scaled.clip(lowest, highest), np.float32)


def _best_mbr_threshold(examples: Sequence[_Example], weights: Floats) -> float:
    def score(needed: float) -> float:
        return log_bleu(np.sum([each.best_counts(weights, needed) for each in examples], 0))[0]

    return max(_MBR_THRESHOLDS, key=score) if len(examples) >= _ENOUGH_FOR_MBR else 0


def tune(
    system: System,
    style: int,
    sources: Sequence[Sentence],
    references: Sequence[Sequence[str]],
    start: Mapping[str, float] = FEATURES,
    fixed: Collection[str] = (),
    rounds: int = 2,
) -> dict[str, float]:
    """Each round searches again, then takes small steps with Adam.

    Features that are not in `start` stay off, and those in `fixed` keep their weight.
    """
    decoder, random = Decoder(system), np.random.default_rng(0)
    weights = anchor = weight_vector(start)
    is_free = np.array([name in start and name not in fixed for name in FEATURES])
    mean, square = np.zeros((2, len(weights)))
    examples: list[_Example] = []
    batch = max(len(sources) * _PASSES // _STEPS, _LEAST_BATCH)
    for done in track(range(rounds), "Tuning"):
        examples.clear()  # the last round's would double the memory
        examples += _examples(decoder, style, weights, sources, references)
        counts = np.zeros((len(sources), _COUNTS))
        for step in range(_STEPS + 1):
            rows = random.permutation(len(sources))[: batch if step else None]
            counts[rows] = [examples[row].best_counts(weights) for row in rows]
            covariance = len(sources) * np.mean(
                [examples[row].covariance(weights, random) for row in rows], 0
            )
            value, slopes = log_bleu(totals := counts.sum(0))
            gradient = _SHARPNESS * slopes @ covariance - 2 * _L2 / totals[-1] * (weights - anchor)
            mean, square = 0.6 * mean + 0.4 * gradient, np.maximum(0.97 * square, gradient**2)
            rate = _RATE * (1.1 - (done + step / _STEPS) / rounds)
            weights = np.where(
                is_free,
                _within_limits(weights + is_free * rate * mean / np.sqrt(square + 1e-12), anchor),
                anchor,
            )
        log.debug("BLEU on UniDic words %.2f, length %.3f", 100 * np.exp(value), totals[_ORDER] / totals[-1])
    tuned = {name: round(float(weights[COLUMN[name]]), 4) for name in FEATURES if name in start}
    return tuned | {
        "consensus": start["consensus"] if "consensus" in fixed else _best_mbr_threshold(examples, weights)
    }
