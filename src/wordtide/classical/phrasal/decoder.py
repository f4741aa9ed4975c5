"""Monotone beam search over one sentence. Time and memory are linear in its length."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordtide import ngram
from wordtide.classical.phrasal.clashes import Clashes
from wordtide.classical.phrasal.network import ADVANCE, FIRST_PHASE, HISTORY, PHASES, START, Floats, Ints
from wordtide.classical.phrasal.units import CONTEXT_FEATURES

_CANDIDATES = 600
# The columns of a search state. The first three are the last words written, the latest first.
_PHASE, _OWN, _GENERAL, _GROUP, _STATE = range(HISTORY, HISTORY + 5)
_CONTEXT = len(CONTEXT_FEATURES)
_EXCUSED = (
    -3.0
)  # the lowest log probability for a word that stands for itself, which the network never saw do so


class Options(NamedTuple):
    """What may be written for the sentences of one batch. A block is the options of one source phrase."""

    blocks: Ints  # [positions, 1 + lengths]: the block of built options, then of each length; or -1
    first_options: Ints  # by block
    scores: Floats  # by option: its weighted static features
    first_steps: Ints  # by option
    steps: NDArray[np.int32]  # [steps, 6]: row of `tables`, both n-gram symbols, excused, two kanji
    kanji: Ints  # by position: the word's first, or 0


class Layers(NamedTuple):
    """The network's joint layer, taken apart so that a step costs a few vector additions."""

    source: Floats  # [positions, joint]
    phases: Floats
    tables: Floats  # [symbols, HISTORY + 1, joint]; the first two rows are ADVANCE and START
    biases: Floats


class Graph(NamedTuple):
    """The arcs that survived, by rising end position. Node 0 starts the sentence and the last ends it."""

    tails: Ints
    heads: Ints
    options: Ints
    context: Floats  # [arcs, context features]
    positions: Ints  # by node
    histories: Ints  # [nodes, HISTORY]


@njit(cache=True, nogil=True, fastmath=True, inline="always")
def _predict(layers: Layers, position: int, a: int, b: int, c: int, phase: int, row: int) -> float:
    source, phases, tables = layers.source, layers.phases, layers.tables
    total, zero = np.float32(0), np.float32(0)
    for at in range(source.shape[1]):
        joint = (
            source[position, at] + phases[phase, at] + tables[a, 0, at] + tables[b, 1, at] + tables[c, 2, at]
        )
        total += max(joint, zero) * tables[row, HISTORY, at]
    return float(min(total + layers.biases[row], zero))


@njit(cache=True, nogil=True, fastmath=True)
def _extend(
    options: Options, layers: Layers, own: ngram.Ngrams, general: ngram.Ngrams, clashes: Clashes,
    weights: Floats, states: Ints, totals: Floats, first_nodes: Ints, start: int, end: int, is_last: bool,
    margin: float, arcs: Ints, values: Floats,
) -> int:  # fmt: skip
    """Fill `arcs` (state, tail, option) and `values` (context features, total) with ways to `end`."""
    count, best, steps = 0, -1e30, options.steps
    for column in range(min(end - start, options.blocks.shape[1] - 1), -1, -1):
        begin = end - max(column, 1)
        block = options.blocks[begin, column]
        if block < 0:
            continue
        for tail in range(first_nodes[begin - start], first_nodes[begin - start + 1]):
            for option in range(options.first_options[block], options.first_options[block + 1]):
                a, b, c, phase = states[tail, 0], states[tail, 1], states[tail, 2], states[tail, _PHASE]
                own_state, general_state, group = (
                    states[tail, _OWN],
                    states[tail, _GENERAL],
                    states[tail, _GROUP],
                )
                total, position = totals[tail] + options.scores[option], begin
                first = options.first_steps[option]
                while first + 1 < options.first_steps[option + 1] and steps[first, 0] == ADVANCE:
                    first += 1
                clash = 1.0 * clashes.forbidden[group, clashes.groups[steps[first, 2]]]
                total += weights[0] * clash
                own_sum = general_sum = written = advanced = lost = 0.0
                kept, replaced, silent = False, False, True  # what became of this source word's kanji
                for step in range(options.first_steps[option], options.first_steps[option + 1]):
                    if total < best - margin:
                        break
                    row = steps[step, 0]
                    predicted = _predict(layers, position, a, b, c, phase, row)
                    if row == ADVANCE:
                        advanced += predicted
                        total += weights[5] * predicted
                        if options.kanji[position] and not kept and (replaced or silent):
                            lost += 1
                            total += weights[1]
                        kept, replaced, silent = False, False, True
                        position += 1
                        phase = max(min(phase + 1, PHASES - 1), FIRST_PHASE)
                        continue
                    kept |= options.kanji[position] in (steps[step, 4], steps[step, 5])
                    replaced, silent = replaced or steps[step, 4] != 0, False
                    if steps[step, 3]:
                        predicted = max(predicted, _EXCUSED)
                    own_score, own_state = ngram.step(own, own_state, steps[step, 1])
                    general_score, general_state = ngram.step(general, general_state, steps[step, 2])
                    own_sum += own_score
                    general_sum += general_score
                    written += predicted
                    total += weights[2] * own_score + weights[3] * general_score + weights[4] * predicted
                    a, b, c, group = row, a, b, clashes.groups[steps[step, 2]]
                    phase = 0 if phase >= FIRST_PHASE else min(phase + 1, FIRST_PHASE - 1)
                if total < best - margin:
                    continue
                if is_last:
                    ending = ngram.finish(own, own_state)
                    own_sum, total = own_sum + ending, total + weights[2] * ending
                    a = b = c = phase = own_state = general_state = group = 0
                slot = count if count < len(arcs) else values[:, -1].argmin()
                count = min(count + 1, len(arcs))
                for at, value in enumerate((a, b, c, phase, own_state, general_state, group, tail, option)):
                    arcs[slot, at] = value
                for at, part in enumerate((clash, lost, own_sum, general_sum, written, advanced, total)):
                    values[slot, at] = part
                best = max(best, total)
    return count


@njit(cache=True, nogil=True)
def search(
    options: Options, layers: Layers, own: ngram.Ngrams, general: ngram.Ngrams, clashes: Clashes,
    weights: Floats, start: int, stop: int, beam: int, margin: float,
) -> Graph:  # fmt: skip
    """Search the positions from `start` to `stop`. `weights` are those of the context features."""
    most_nodes, most_arcs = (stop - start) * beam + 1, (stop - start) * beam * 4
    states, totals = np.zeros((most_nodes, _STATE), np.int64), np.zeros(most_nodes, np.float32)
    states[0, :HISTORY], states[0, _PHASE] = START, FIRST_PHASE
    states[0, _OWN], states[0, _GENERAL] = ngram.begin(own), ngram.begin(general)
    first_nodes, positions = np.ones(stop - start + 2, np.int64), np.zeros(most_nodes, np.int64)
    first_nodes[0] = 0
    kept, context = np.empty((3, most_arcs), np.int64), np.empty((most_arcs, _CONTEXT), np.float32)
    arcs, values = (
        np.empty((_CANDIDATES, _STATE + 2), np.int64),
        np.empty((_CANDIDATES, _CONTEXT + 1), np.float32),
    )
    nodes, arc_count = 1, 0
    for end in range(start + 1, stop + 1):
        count = _extend(
            options, layers, own, general, clashes, weights, states, totals, first_nodes, start, end,
            end == stop, margin, arcs, values,
        )  # fmt: skip
        first, room = nodes, arc_count + 4 * beam
        for index in np.argsort(-values[:count, -1]):
            if arc_count == room or (nodes > first and values[index, -1] < totals[first] - margin):
                break
            head = first
            while head < nodes and not _same(states, head, arcs, index):
                head += 1
            if head == first + beam:
                continue
            if head == nodes:
                states[head], totals[head], positions[head] = (
                    arcs[index, :_STATE],
                    values[index, -1],
                    end - start,
                )
                nodes += 1
            kept[0, arc_count], kept[1, arc_count], kept[2, arc_count] = (
                arcs[index, _STATE],
                head,
                arcs[index, -1],
            )
            context[arc_count] = values[index, :-1]
            arc_count += 1
        first_nodes[end - start + 1] = nodes
    tails, heads, chosen = kept[0, :arc_count].copy(), kept[1, :arc_count].copy(), kept[2, :arc_count].copy()
    return Graph(
        tails,
        heads,
        chosen,
        context[:arc_count].copy(),
        positions[:nodes].copy(),
        states[:nodes, :HISTORY].copy(),
    )


@njit(cache=True, nogil=True, inline="always")
def _same(states: Ints, node: int, arcs: Ints, index: int) -> bool:
    for column in range(_STATE):  # noqa: SIM110
        if states[node, column] != arcs[index, column]:
            return False
    return True


@njit(cache=True, nogil=True)
def best_path(graph: Graph, scores: Floats) -> Ints:
    """The arcs of the path with the highest sum of `scores`."""
    totals, entering = np.full(len(graph.positions), -np.inf), np.zeros(len(graph.positions), np.int64)
    totals[0] = 0
    for arc in range(len(scores)):
        total = totals[graph.tails[arc]] + scores[arc]
        if total > totals[graph.heads[arc]]:
            totals[graph.heads[arc]], entering[graph.heads[arc]] = total, arc
    path, node = [], len(totals) - 1
    while node:
        path.append(entering[node])
        node = graph.tails[entering[node]]
    return np.array(path[::-1], np.int64)


@njit(cache=True, nogil=True)
def forward(graph: Graph, scores: Floats) -> NDArray[np.float64]:
    """By node, the log of the summed probability of the paths that reach it."""
    before = np.full(len(graph.positions), -1e30)
    before[0] = 0
    for arc in range(len(scores)):
        head = graph.heads[arc]
        before[head] = np.logaddexp(before[head], before[graph.tails[arc]] + scores[arc])
    return before


@njit(cache=True, nogil=True)
def posteriors(graph: Graph, scores: Floats) -> NDArray[np.float64]:
    """The share of all paths' probability that passes through each arc."""
    before, after = forward(graph, scores), np.full(len(graph.positions), -1e30)
    after[-1] = 0
    for arc in range(len(scores) - 1, -1, -1):
        tail = graph.tails[arc]
        after[tail] = np.logaddexp(after[tail], after[graph.heads[arc]] + scores[arc])
    return np.asarray(np.exp(before[graph.tails] + scores + after[graph.heads] - before[-1]))
