"""Monotone beam search over one sentence. Time and memory are linear in its length.

The kernels allocate nothing and use only loops over scalars, which keeps their first compilation short.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide import ngram
from wordtide.arrays import Floats, Ints
from wordtide.classical.smt.decoding.demands import Demands
from wordtide.classical.smt.decoding.graphs import Graph
from wordtide.classical.smt.decoding.steps import (
    ASSERTED,
    FIRST_KANJI,
    GENERAL_SYMBOL,
    KEY,
    LAST_KANJI,
    OWN_SYMBOL,
    SHOWN,
    Options,
)
from wordtide.classical.smt.features import CONTEXT_FEATURES
from wordtide.classical.smt.forbidden_bigrams import ForbiddenBigrams
from wordtide.classical.smt.markers import CHOSEN, LISTED, Marker
from wordtide.classical.smt.network import ADVANCE, FIRST_PHASE, HISTORY, NEXT_PHASE, START, Precomputed
from wordtide.compiled import inner, kernel

_BEAM, _ARCS, _MARGIN = 7, 20, 3.0  # nodes and arcs at a position, and how far behind the best they may be
# The lowest log probability of a copied word or a glossary's, which the network may never have seen.
_FLOOR = -3.0
_MEMO_BITS, _HASH, _NOT_YET = 12, 0x2545F4914F6CDD1D, -1

_NEGATIVE, _PAST, _CHOSEN, _LISTED = Marker.NEGATIVE.value, Marker.PAST.value, CHOSEN.value, LISTED.value
_CAUSATIVE = Marker.CAUSATIVE.value

_HISTORY = ("last", "second_last", "third_last")
_WEIGHTS = np.dtype([(name, np.float32) for name in CONTEXT_FEATURES])
# An option applied to a node, with the state that it leads to. A node is the best arc that enters it.
_ARC = np.dtype(
    [(name, np.int64) for name in ("own_state", "general_state")]
    + [
        (name, np.int32)
        for name in (*_HISTORY, "phase", "group", "markers", "tail", "head", "option", "position")
    ]
    + [(name, np.float32) for name in (*CONTEXT_FEATURES, "total")]
)
# What the models made of a step. Most options of a node begin alike, so most steps are taken many times.
_MEMO = np.dtype(
    [("key", np.int64), ("own_state", np.int32), ("general_state", np.int32)]
    + [(name, np.float32) for name in ("network", "own_ngrams", "general_ngrams")],
    align=True,
)


class Scorers(NamedTuple):
    """The models that score a step in its context."""

    network: Precomputed
    own: ngram.Ngrams
    general: ngram.Ngrams
    bigrams: ForbiddenBigrams
    demands: Demands


@inner(allocates=False, forceinline=True, fastmath=True)
def _look_up(network: Precomputed, arc: Any, symbol: np.int64) -> Any:
    """The network's log probability of a step, from its precomputed rows."""
    source, phases, rows, tables, biases = network
    last, second_last, third_last, row = (
        rows[arc.last],
        rows[arc.second_last],
        rows[arc.third_last],
        rows[symbol],
    )
    position, phase = arc.position, arc.phase
    total = zero = np.float32(0)
    for at in range(source.shape[1]):
        joint = source[position, at] + phases[phase, at]
        joint += tables[last, 0, at] + tables[second_last, 1, at] + tables[third_last, 2, at]
        total += (joint if joint > zero else zero) * tables[row, HISTORY, at]
    total += biases[symbol]
    return total if total < zero else zero


@inner(allocates=False, forceinline=True)
def _bits(mask: int) -> int:
    count = 0
    while mask:
        mask, count = mask & (mask - 1), count + 1
    return count


@inner(allocates=False, forceinline=True, fastmath=True)
def _mark(demands: Demands, step: NDArray[np.int32], weights: Any, arc: Any) -> None:
    """Score the markers that a word brings to its phrase.

    A required one counts as -1 error when it comes, so that the beam need not wait for the phrase's end.
    """
    phrase, shown = demands.phrases[arc.position], np.int64(step[SHOWN])
    for row in range(demands.first_words[phrase], demands.first_words[phrase + 1]):
        if demands.words[row, 0] == step[KEY]:
            shown |= demands.words[row, 1]
    met = shown & demands.markers[phrase, 0] & ~arc.markers
    broken = step[ASSERTED] & demands.markers[phrase, 1] & ~arc.markers
    broken |= step[ASSERTED] & arc.markers & _PAST  # たのであった
    if met | broken:
        arc.markers |= met | broken
        negation = _bits(broken & _NEGATIVE) - _bits(met & _NEGATIVE)
        meant, added = _bits(met & ~(_NEGATIVE | _CHOSEN | _LISTED)), _bits(broken & ~_NEGATIVE)
        added += _bits(broken & _CAUSATIVE)  # twice, as the table is so sure of させ for させ
        chosen, listed = _bits(met & _CHOSEN), _bits(met & _LISTED)
        arc.wrong_negation += negation
        arc.meaning_lost -= meant
        arc.meaning_added += added
        arc.other_sense -= chosen
        arc.unlisted_sense -= listed
        arc.total += weights.wrong_negation * negation + weights.meaning_added * added
        arc.total -= (
            weights.meaning_lost * meant + weights.other_sense * chosen + weights.unlisted_sense * listed
        )


@inner(allocates=False, forceinline=True, fastmath=True)
def _follow(
    options: Options, scorers: Scorers, weights: Any, memos: NDArray[Any], arc: Any, floor: float
) -> None:
    """Take the steps of `arc.option` from the state in `arc`. Give up once its total is under `floor`."""
    network, own, general, bigrams, demands = scorers
    steps, key = options.steps, arc.tail + 1
    arc.clash = arc.kanji_lost = arc.own_ngrams = arc.general_ngrams = arc.network = arc.network_advance = 0
    arc.wrong_negation = arc.meaning_lost = arc.meaning_added = arc.other_sense = arc.unlisted_sense = 0
    has_written, kept_kanji, replaces_kanji, is_silent = False, 0, False, True
    for at in range(options.taken.bounds[arc.option], options.taken.bounds[arc.option + 1]):
        step = options.taken.values[at]
        word, symbol = np.int64(steps[step, OWN_SYMBOL]), np.int64(steps[step, GENERAL_SYMBOL])
        if word != ADVANCE and not has_written and bigrams.forbidden[arc.group, bigrams.groups[symbol]]:
            arc.clash = 1
            arc.total += weights.clash
        if word != ADVANCE:
            _mark(demands, steps[step], weights, arc)
        if arc.total < floor:
            return
        key = ((key ^ key >> 29) * _HASH + (word << 32) + symbol) * _HASH
        memo = memos[key >> (64 - _MEMO_BITS) & (len(memos) - 1)]
        if memo.key != key:
            memo.key, memo.network, memo.own_state = key, _look_up(network, arc, word), _NOT_YET
        first, last = options.kanji[arc.position, 0], options.kanji[arc.position, 1]
        predicted = _FLOOR if options.floored[at] and memo.network < _FLOOR else memo.network
        if word == ADVANCE:
            arc.network_advance += predicted
            arc.total += weights.network_advance * predicted
            if first and kept_kanji < 3 and (replaces_kanji or is_silent):
                arc.kanji_lost += 1 + is_silent
                arc.total += weights.kanji_lost * (1 + is_silent)
            kept_kanji, replaces_kanji, is_silent = 0, False, True
            arc.position += 1
            arc.markers *= demands.phrases[arc.position] == demands.phrases[arc.position - 1]
            arc.phase = NEXT_PHASE[0, arc.phase]
            continue
        for column in (FIRST_KANJI, LAST_KANJI):
            kept_kanji |= (first == steps[step, column]) + 2 * (last == steps[step, column])
        replaces_kanji |= steps[step, FIRST_KANJI] != 0
        has_written, is_silent = True, False
        arc.network += predicted
        arc.total += weights.network * predicted
        if arc.total < floor:  # the n-grams cost more than the network, and most steps end here
            return
        if memo.own_state == _NOT_YET:
            memo.own_ngrams, memo.own_state = ngram.advance(own, arc.own_state, word)
            memo.general_ngrams, memo.general_state = ngram.advance(general, arc.general_state, symbol)
        arc.own_ngrams += memo.own_ngrams
        arc.general_ngrams += memo.general_ngrams
        arc.total += weights.own_ngrams * memo.own_ngrams + weights.general_ngrams * memo.general_ngrams
        arc.last, arc.second_last, arc.third_last = word, arc.last, arc.second_last
        arc.own_state, arc.general_state = memo.own_state, memo.general_state
        arc.group, arc.phase = bigrams.groups[symbol], NEXT_PHASE[1, arc.phase]


@inner(allocates=False, forceinline=True)
def _same_state(one: Any, other: Any) -> Any:
    return (
        (one.last == other.last)
        & (one.second_last == other.second_last)
        & (one.third_last == other.third_last)
        & (one.phase == other.phase)
        & (one.own_state == other.own_state)
        & (one.general_state == other.general_state)
        & (one.group == other.group)
        & (one.markers == other.markers)
    )


@kernel(allocates=False)
def _search(
    options: Options, scorers: Scorers, weights: Any, memos: NDArray[Any], ranked: NDArray[Any],
    nodes: NDArray[Any], arcs: NDArray[Any], first_nodes: Ints,
) -> int:  # fmt: skip
    """Fill `nodes`, `arcs` and `first_nodes` (by position) from node 0. Returns the number of arcs."""
    start, length = nodes[0].position, len(first_nodes) - 2
    arc, arc_count = ranked[_ARCS + 1], 0
    for end in range(1, length + 1):
        # Every way to reach `end`, the best first.
        count, floor = 0, -1e30
        for column in range(len(options.lengths)):
            begin = end - options.lengths[column]
            block = options.blocks[start + begin, column] if begin >= 0 else -1
            if block < 0:
                continue
            for tail in range(first_nodes[begin], first_nodes[begin + 1]):
                for option in range(options.first_options[block], options.first_options[block + 1]):
                    ranked[_ARCS + 1] = nodes[tail]
                    arc.tail, arc.option = tail, option
                    arc.total += options.scores[option]
                    _follow(options, scorers, weights, memos, arc, floor)
                    if arc.total < floor:
                        continue
                    if end == length:
                        ending = ngram.advance(scorers.own, arc.own_state, scorers.own.size)[0]
                        arc.own_ngrams += ending
                        arc.total += weights.own_ngrams * ending
                    rank = count
                    while rank and ranked[rank - 1].total < arc.total:
                        ranked[rank] = ranked[rank - 1]
                        rank -= 1
                    ranked[rank] = arc
                    count += count < _ARCS
                    floor = max(floor, ranked[0].total - _MARGIN)
                    while ranked[count - 1].total < floor:
                        count -= 1
                    if count == _ARCS:
                        floor = ranked[count - 1].total

        # Arcs with the same state share a node.
        first = stop = first_nodes[end]
        for rank in range(count):
            head = first
            while head < stop and end < length and not _same_state(nodes[head], ranked[rank]):
                head += 1
            if head < first + _BEAM:
                if head == stop:
                    nodes[head] = ranked[rank]
                    stop += 1
                arcs[arc_count] = ranked[rank]
                arcs[arc_count].head = head
                arc_count += 1
        first_nodes[end + 1] = stop
    return arc_count


def search(options: Options, scorers: Scorers, weights: Floats, start: int, stop: int) -> Graph:
    """Search the positions from `start` to `stop`, with these weights for the context features."""
    length = stop - start
    nodes, arcs = np.zeros(length * _BEAM + 1, _ARC), np.empty(length * _ARCS, _ARC)
    opening = {"phase": FIRST_PHASE, "own_state": scorers.own.begin, "general_state": scorers.general.begin}
    for name, value in (opening | dict.fromkeys(_HISTORY, START) | {"position": start}).items():
        nodes[0][name] = value
    first_nodes = np.append(0, np.ones(length + 1, np.int64))
    memos, ranked = np.zeros(1 << _MEMO_BITS, _MEMO), np.empty(_ARCS + 2, _ARC)
    count = _search(options, scorers, weights.view(_WEIGHTS)[0], memos, ranked, nodes, arcs, first_nodes)
    arcs, nodes = arcs[:count], nodes[: first_nodes[-1]]
    return Graph(
        arcs["tail"].astype(np.int64),
        arcs["head"].astype(np.int64),
        arcs["option"].astype(np.int64),
        np.column_stack([arcs[name] for name in CONTEXT_FEATURES]),
        nodes["position"].astype(np.int64) - start,
        np.column_stack([nodes[name] for name in _HISTORY]).astype(np.int64),
    )
