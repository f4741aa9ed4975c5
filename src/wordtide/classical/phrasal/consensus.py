"""Prefer the path whose n-grams others share: minimum Bayes risk on a graph (Tromble et al. 2008)."""

import numpy as np
from numba import njit

from wordtide.classical.phrasal.decoder import Graph, Options, posteriors
from wordtide.classical.phrasal.network import ADVANCE, HISTORY, Floats

_STRETCH = 12  # an n-gram only counts as shared within about this many source words
_HASH = 1_000_003
_WEIGHT = 2.0


@njit(cache=True, nogil=True)
def _agreement(graph: Graph, options: Options, scores: Floats) -> Floats:
    """[arcs, orders]: summed over an arc's n-grams, the chance that a random path has that n-gram too."""
    chances = posteriors(graph, scores)
    mask = (64 << int(np.log2(len(scores)))) - 1
    expected = np.zeros((2, mask + 1), np.float32)  # two grids of stretches, half a stretch apart
    shared = np.zeros((len(scores), HISTORY + 1), np.float32)
    for counting in (True, False):
        for arc, option in enumerate(graph.options):
            if counting and chances[arc] < 1e-4:
                continue
            tail = graph.tails[arc]
            a, b, c = graph.histories[tail, 0], graph.histories[tail, 1], graph.histories[tail, 2]
            position = graph.positions[tail]
            for step in range(options.first_steps[option], options.first_steps[option + 1]):
                word, key = np.int64(options.steps[step, 0]), np.int64(7)
                if word == ADVANCE:
                    position += 1
                    continue
                for order, earlier in enumerate((word, a, b, c)):
                    key = ((key ^ key >> 13) * _HASH + earlier * 7919) & 0xFFFFFFFFF
                    first = (key + position // _STRETCH * _HASH) & mask
                    second = (key + (position + _STRETCH // 2) // _STRETCH * _HASH) & mask
                    if counting:
                        expected[0, first] += chances[arc]
                        expected[1, second] += chances[arc]
                    else:
                        shared[arc, order] += min(max(expected[0, first], expected[1, second]), 1)
                a, b, c = word, a, b
    return shared


def with_consensus(graph: Graph, options: Options, scores: Floats, words: Floats, needed: float) -> Floats:
    """Arc scores in which a word pays its way if it brings `needed` shared n-grams. 0 changes nothing."""
    if not needed:
        return scores
    return np.asarray(
        scores + _WEIGHT * (_agreement(graph, options, scores).sum(1) - needed * words), np.float32
    )
