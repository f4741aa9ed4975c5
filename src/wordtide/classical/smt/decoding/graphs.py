"""What a search leaves of one sentence, and the paths through it."""

from math import exp, log1p
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Floats, Ints
from wordtide.compiled import kernel

_IMPOSSIBLE = -1e30
_SURELY_REACHED = 1 - 1e-6  # by chances that sum to one but for rounding


class Graph(NamedTuple):
    """The arcs that survived, by rising end position. Node 0 starts the sentence and the last ends it."""

    tails: Ints
    heads: Ints
    options: Ints
    context: Floats  # [arcs, context features]
    positions: Ints  # by node
    histories: Ints  # [nodes, HISTORY]


class Sweep(NamedTuple):
    """By node, the paths between it and one end of the sentence."""

    totals: Doubles  # the log of their summed probability
    best: Doubles  # the score of the best
    arcs: Ints  # the best one's arc at this node


@kernel(allocates=False)
def _sweep(starts: Ints, ends: Ints, scores: Floats, order: Ints, sweep: Sweep) -> None:
    totals, best, arcs = sweep
    for at in range(len(order)):
        arc = order[at]
        start, end = starts[arc], ends[arc]
        old, new = totals[end], totals[start] + scores[arc]
        totals[end] = old + log1p(exp(new - old)) if old > new else new + log1p(exp(old - new))
        if best[start] + scores[arc] > best[end]:
            best[end], arcs[end] = best[start] + scores[arc], arc


def sweep(graph: Graph, scores: Floats, *, backward: bool = False) -> Sweep:
    """From the start, or from the end. A path's score is the sum of its arcs' `scores`."""
    totals, step = np.full(len(graph.positions), _IMPOSSIBLE), -1 if backward else 1
    totals[-backward] = 0
    found = Sweep(totals, totals.copy(), np.zeros(len(totals), np.int64))
    starts, ends = (graph.tails, graph.heads)[::step]
    _sweep(starts, ends, scores, np.arange(len(scores))[::step].copy(), found)
    return found


def best_path(graph: Graph, scores: Floats) -> Ints:
    """The arcs of the path with the highest score."""
    return path_to_end(graph, sweep(graph, scores).arcs)


def path_to_end(graph: Graph, entering: Ints) -> Ints:
    """From the arc that is taken into each node."""
    path, node = [], len(entering) - 1
    while node:
        path.append(entering[node])
        node = graph.tails[path[-1]]
    return np.array(path[::-1], np.int64)


def posteriors(graph: Graph, scores: Floats) -> Doubles:
    """The share of all paths' probability that passes through each arc."""
    before, after = sweep(graph, scores).totals, sweep(graph, scores, backward=True).totals
    return np.asarray(np.exp(before[graph.tails] + scores + after[graph.heads] - before[-1]))


@kernel(allocates=False)
def _walk_back(graph: Graph, arc_probs: Doubles, draws: Doubles, taken: NDArray[np.bool_]) -> None:
    for sample in range(len(draws)):
        node, passed = len(graph.positions) - 1, 0.0
        for arc in range(len(arc_probs) - 1, -1, -1):
            if graph.heads[arc] == node:
                passed += arc_probs[arc]
                if passed > draws[sample, graph.positions[node]]:
                    taken[sample, arc] = True
                    node, passed = graph.tails[arc], 0.0


def random_paths(graph: Graph, scores: Floats, count: int, random: np.random.Generator) -> NDArray[np.bool_]:
    """[count, arcs]: the arcs of paths drawn by their probability."""
    before = sweep(graph, scores).totals
    arc_probs = np.exp(before[graph.tails] + scores - before[graph.heads])
    draws = random.uniform(0, _SURELY_REACHED, (count, graph.positions[-1] + 1))
    taken = np.zeros((count, len(scores)), bool)
    _walk_back(graph, arc_probs, draws, taken)
    return taken
