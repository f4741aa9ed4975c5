"""The hot loops of source-word search: a stochastic edit distance (Ristad and Yianilos 1998) over a trie.

Each source symbol, BEGIN and END included, is dropped or becomes a sound, which more sounds may follow.
Costs are negative log probabilities, less the cost of the same sounds by chance: below zero is a match.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from wordtide.sounds.wordlist import Trie

Floats = NDArray[np.float32]
Ints = NDArray[np.int32]

NO_MATCH = 30.0
LONGEST = 40  # longer words are not searched
_STATES = 1024


class Edits(NamedTuple):
    become: Floats  # [sound, source symbol]
    follow: Floats  # [sound, source symbol]
    drop: Floats  # [source symbol]


@njit(cache=True, nogil=True, inline="always")
def _offer(nodes: Ints, costs: Floats, slots: NDArray[np.int16], size: int, node: int, cost: float) -> int:
    """Keep the cheaper way to a node; returns the new number of states."""
    slot = slots[node]
    if slot < size and nodes[slot] == node:
        costs[slot] = min(costs[slot], cost)
    elif size < _STATES:
        nodes[size], costs[size], slots[node] = node, cost, size
        return size + 1
    return size


@njit(cache=True, nogil=True)
def search(
    trie: Trie, edits: Edits, sounds: Ints, bounds: NDArray[np.int64], top: int, beam: float, ceiling: float
) -> tuple[Ints, Floats, Floats]:
    """Each word's `top` END nodes (or -1) with their costs, and the best cost after each of its sounds.

    The states after a prefix are kept for the next word, so sorted words are searched fastest.
    """
    symbols, children, priors = trie
    count = len(bounds) - 1
    found = np.full((count, top), -1, dtype=np.int32)
    found_costs = np.full((count, top), NO_MATCH, dtype=np.float32)
    prefix_costs = np.full(len(sounds), NO_MATCH, dtype=np.float32)
    all_nodes = np.zeros((LONGEST + 1, _STATES), dtype=np.int32)
    all_costs = np.zeros((LONGEST + 1, _STATES), dtype=np.float32)
    sizes = np.zeros(LONGEST + 1, dtype=np.int64)
    finished = np.full(LONGEST + 1, NO_MATCH, dtype=np.float32)
    path = np.zeros(LONGEST + 1, dtype=np.int32)
    slots = np.zeros(len(symbols), dtype=np.int16)
    ready = 0
    for word in range(count):
        first, length = bounds[word], bounds[word + 1] - bounds[word]
        if length > LONGEST:
            continue
        for depth in range(length + 1):
            sound = sounds[first + depth - 1] if depth else 0
            if depth >= ready or path[depth] != sound:
                nodes, costs = all_nodes[depth], all_costs[depth]
                size, limit = 0, np.float32(ceiling)
                if depth == 0:
                    size = _offer(nodes, costs, slots, 0, 0, edits.drop[0])
                    limit = np.float32(beam)
                for state in range(sizes[depth - 1] if depth else 0):
                    node, so_far = all_nodes[depth - 1, state], all_costs[depth - 1, state]
                    cost = so_far + edits.follow[sound, symbols[node]]
                    if cost < limit:
                        size = _offer(nodes, costs, slots, size, node, cost)
                        limit = min(limit, cost + np.float32(beam))
                    so_far -= priors[node]
                    for child in range(children[node], children[node + 1]):
                        cost = so_far + priors[child] + edits.become[sound, symbols[child]]
                        if cost < limit:
                            size = _offer(nodes, costs, slots, size, child, cost)
                            limit = min(limit, cost + np.float32(beam))
                state = 0
                while state < size:
                    node = nodes[state]
                    if costs[state] < limit:
                        so_far = costs[state] - priors[node]
                        for child in range(children[node], children[node + 1]):
                            cost = so_far + priors[child] + edits.drop[symbols[child]]
                            if cost < limit or symbols[child] == 1:
                                size = _offer(nodes, costs, slots, size, child, cost)
                    state += 1
                kept, finished[depth] = 0, NO_MATCH
                for state in range(size):
                    is_end = symbols[nodes[state]] == 1
                    if is_end:
                        finished[depth] = min(finished[depth], costs[state])
                    if costs[state] < limit or is_end:
                        nodes[kept], costs[kept] = nodes[state], costs[state]
                        if costs[kept] < costs[0]:  # the best goes first, to narrow the next beam at once
                            nodes[0], nodes[kept] = nodes[kept], nodes[0]
                            costs[0], costs[kept] = costs[kept], costs[0]
                        kept += 1
                sizes[depth], path[depth], ready = kept, sound, depth + 1
            if depth:
                prefix_costs[first + depth - 1] = finished[depth]
        for state in range(sizes[length]):
            node, cost = all_nodes[length, state], all_costs[length, state]
            for rank in range(top if symbols[node] == 1 else 0):
                if cost < found_costs[word, rank]:
                    found[word, rank], node = node, found[word, rank]
                    found_costs[word, rank], cost = cost, found_costs[word, rank]
    return found, found_costs, prefix_costs


@njit(cache=True, nogil=True)
def align(edits: Edits, source: Ints, sounds: Ints, counts: Edits, weight: float) -> float:
    """The cost of the best alignment of one pair, whose edits are added to `counts` with this weight."""
    table = np.full((len(source), len(sounds) + 1), np.inf)
    moves = np.zeros(table.shape, dtype=np.int8)
    table[0, 0] = edits.drop[0]
    for row, symbol in enumerate(source):
        for column in range(len(sounds) + 1):
            if row:
                table[row, column] = table[row - 1, column] + edits.drop[symbol]
            if column:
                follow = table[row, column - 1] + edits.follow[sounds[column - 1], symbol]
                if follow < table[row, column]:
                    table[row, column], moves[row, column] = follow, 1
            if row and column:
                become = table[row - 1, column - 1] + edits.become[sounds[column - 1], symbol]
                if become < table[row, column]:
                    table[row, column], moves[row, column] = become, 2
    row, column = len(source) - 1, len(sounds)
    while row >= 0 and weight > 0:
        if moves[row, column] == 0:
            counts.drop[source[row]] += weight
            row -= 1
        elif moves[row, column] == 1:
            counts.follow[sounds[column - 1], source[row]] += weight
            column -= 1
        else:
            counts.become[sounds[column - 1], source[row]] += weight
            row, column = row - 1, column - 1
    return float(table[-1, -1])
