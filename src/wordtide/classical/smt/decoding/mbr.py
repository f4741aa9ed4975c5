"""Lattice minimum Bayes risk (Tromble et al. 2008): prefer the path whose n-grams other paths share."""

from typing import Any, NamedTuple

import numpy as np

from wordtide.arrays import Doubles, Floats, Ints
from wordtide.classical.smt.decoding.graphs import Graph, path_to_end
from wordtide.classical.smt.decoding.steps import OWN_SYMBOL, Options
from wordtide.classical.smt.network import ADVANCE, HISTORY, START
from wordtide.compiled import inner, kernel

ORDER = HISTORY + 1
_STRETCH = 12  # an n-gram only counts as shared within about this many source words
_RECENT = 8  # how far back a path is searched for an n-gram that it is about to repeat, in words
_HASH = 1_000_003
_WEIGHT = 2.0
_NEGLIGIBLE = 1e-4


class _Paths(NamedTuple):
    """By node, the best path to it."""

    scores: Doubles
    arcs: Ints
    recent: Ints  # [nodes + 1, words]: the latest first. The last row is room to work in


@inner(allocates=False, forceinline=True)
def _cells(key: Any, position: int, size: int) -> tuple[int, int]:
    """An n-gram's place in the hash tables of two grids of stretches, half a stretch apart."""
    first, second = position // _STRETCH, (position + _STRETCH // 2) // _STRETCH
    return (key + first * _HASH) & (size - 1), (key + second * _HASH) & (size - 1)


@inner(allocates=False, forceinline=True)
def _longer(key: Any, word: Any) -> Any:
    return ((key ^ key >> 13) * _HASH + word * 7919) & 0xFFFFFFFFF


@kernel(allocates=False)
def _count_expected(graph: Graph, options: Options, arc_probs: Doubles, expected: Floats) -> None:
    """How often a random path has each n-gram."""
    for arc in range(len(arc_probs)):
        if arc_probs[arc] < _NEGLIGIBLE:
            continue
        tail, option = graph.tails[arc], graph.options[arc]
        a, b, c = graph.histories[tail, 0], graph.histories[tail, 1], graph.histories[tail, 2]
        position = graph.positions[tail]
        for step in range(options.taken.bounds[option], options.taken.bounds[option + 1]):
            word, key = np.int64(options.steps[options.taken.values[step], OWN_SYMBOL]), np.int64(7)
            if word == ADVANCE:
                position += 1
                continue
            for earlier in (word, a, b, c):
                key = _longer(key, earlier)
                first, second = _cells(key, position, expected.shape[1])
                expected[0, first] += arc_probs[arc]
                expected[1, second] += arc_probs[arc]
            a, b, c = word, a, b


@inner(allocates=False, forceinline=True)
def _shared_by_last(recent: Ints, position: int, expected: Floats) -> float:
    """Of the n-grams that end in the latest word. As in BLEU, a repeat counts only if others have it too."""
    shared, key, repeats = 0.0, np.int64(7), (2 << _RECENT) - 2  # a bit for each distance
    for n in range(ORDER):
        key, times = _longer(key, recent[n]), 0
        for distance in range(1, _RECENT + 1 if repeats else 0):
            repeats &= ~((recent[n + distance] != recent[n]) << distance)
            times += repeats >> distance & 1
        first, second = _cells(key, position, expected.shape[1])
        shared += min(max(max(expected[0, first], expected[1, second]) - times, 0.0), 1.0)
    return shared


@kernel(allocates=False)
def _best_paths(
    graph: Graph, options: Options, scores: Floats, threshold: float, expected: Floats, paths: _Paths,
    shared: Floats,
) -> None:  # fmt: skip
    recent = paths.recent[-1]
    for arc in range(len(scores)):
        tail, head, option = graph.tails[arc], graph.heads[arc], graph.options[arc]
        position, words = graph.positions[tail], 0
        for at in range(len(recent)):
            recent[at] = paths.recent[tail, at]
        for step in range(options.taken.bounds[option], options.taken.bounds[option + 1]):
            word = options.steps[options.taken.values[step], OWN_SYMBOL]
            if word == ADVANCE:
                position += 1
                continue
            for at in range(len(recent) - 1, 0, -1):
                recent[at] = recent[at - 1]
            recent[0], words = word, words + 1
            shared[arc] += _shared_by_last(recent, position, expected)
        score = paths.scores[tail] + scores[arc]
        if threshold:
            score += _WEIGHT * (shared[arc] - threshold * words)
        if score > paths.scores[head]:
            paths.scores[head], paths.arcs[head] = score, arc
            for at in range(len(recent)):
                paths.recent[head, at] = recent[at]


def mbr_path(
    graph: Graph, options: Options, scores: Floats, arc_probs: Doubles, threshold: float
) -> tuple[Ints, Floats]:
    """The best path when a word gains by sharing over `threshold` of its n-grams; 0 turns that off.

    Also returns, for each of its arcs, how many of its n-grams a random path has too, on average.
    """
    expected = np.zeros((2, 32 << len(scores).bit_length()), np.float32)
    _count_expected(graph, options, arc_probs, expected)
    nodes, shared = len(graph.positions), np.zeros(len(scores), np.float32)
    paths = _Paths(
        np.full(nodes, -np.inf), np.zeros(nodes, np.int64), np.full((nodes + 1, _RECENT + ORDER), START)
    )
    paths.scores[0] = 0
    _best_paths(graph, options, scores, float(threshold), expected, paths, shared)
    path = path_to_end(graph, paths.arcs)
    return path, shared[path]
