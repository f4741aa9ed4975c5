"""Which source word each target word translates.

Two hidden Markov models (Vogel et al. 1996), one for each direction, learn from the links that they agree on
(Liang et al. 2006). Words that look alike start ahead, which matters in a language pair as close as this.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Doubles, Floats, Ints, Ragged
from wordtide.compiled import inner, kernel
from wordtide.progress import track

Cells = NDArray[np.int32]  # for each source word of a sentence and each target word, the number of that pair
Flags = NDArray[np.bool_]

_ROUNDS = 5
_BACK = 4
_JUMPS = np.array([0.004, 0.006, 0.012, 0.025, 0.16, 0.58, 0.13, 0.04, 0.018, 0.01, 0.005, 0.003], np.float32)
_ANY_JUMP = 0.007
_NULL = 0.2
# Of one model's links, learnt without the other's agreement: one word may become several.
_UNAGREED_SHARE = 0.1
_WEAKEST_LINK, _BINDING_LINK = 0.15, 0.45


class Side(NamedTuple):
    """One language's sentences end to end."""

    words: Ints
    bounds: Ints
    cognate_keys: Ints  # [vocabulary, 5]: keys of lemma, spelling, reading and two kanji; 0 for none


class WordAlignment(NamedTuple):
    aligned_source: Ints  # for each target word, a source position; never decreasing
    no_boundary: NDArray[np.bool_]  # for each source word: no phrase may start here
    forward: Floats  # for each target word, log p(word | its source word)
    backward: Floats  # for each source word, log p(word | the likeliest target word nearby)


class _Parameters(NamedTuple):
    """The two models' probabilities, or the expected counts behind them."""

    pairs: Floats  # [pairs, 2]: p(target | source), p(source | target)
    target_nulls: Floats  # by word: that it is aligned to null
    source_nulls: Floats


@inner(fastmath=True, allocates=False)
def _transition(before: Floats, after: Floats, direction: np.int64) -> None:
    """Move the probability of each position by one jump."""
    size, total = len(before), np.float32(0)
    for at in range(size):
        total += before[at]
    for at in range(size):
        after[at] = total * _ANY_JUMP / size
    for index in range(len(_JUMPS)):
        jump, chance = (index - _BACK) * direction, _JUMPS[index]
        into, out_of = (after[jump:], before) if jump >= 0 else (after, before[-jump:])
        for at in range(size - abs(jump)):
            into[at] += chance * out_of[at]


@inner(fastmath=True)
def _forward_backward(emit: Floats, words: Ints, nulls: Floats) -> Floats:
    """p(word j comes from position i), as [j, i]. A word that comes from nothing leaves the position be."""
    steps, size = emit.shape
    moved, kept = np.empty((steps, size), np.float32), np.empty((steps, size), np.float32)
    rows = np.empty((3, size), np.float32)
    here, ahead, scaled = rows[0], rows[1], rows[2]
    onward, back = np.int64(1), np.int64(-1)  # as literals, each would compile its own `_transition`
    for i in range(size):
        here[i] = 1e-4 if i else 1
    for j in range(steps):
        _transition(here, ahead, onward)
        if j == 0:
            ahead[0] += _JUMPS[_BACK + 1]
        total, null = np.float32(0), nulls[words[j]]
        for i in range(size):
            moved[j, i], kept[j, i] = ahead[i] * emit[j, i], here[i] * null
            total += moved[j, i] + kept[j, i]
        for i in range(size):
            here[i] = (moved[j, i] + kept[j, i]) / total + np.float32(1e-12)
    for i in range(size):
        here[i] = 1e-3 if i < size - 2 else 1
    for j in range(steps - 1, -1, -1):
        total, null = np.float32(1e-37), nulls[words[j]]
        for i in range(size):
            total += (moved[j, i] + kept[j, i]) * here[i]
        for i in range(size):
            moved[j, i] *= here[i] / total
            scaled[i] = here[i] * emit[j, i]
        _transition(scaled, ahead, back)
        total = np.float32(0)
        for i in range(size):
            here[i] = ahead[i] + here[i] * null
            total += here[i]
        for i in range(size):
            here[i] = here[i] / total + np.float32(1e-12)
    return moved


@kernel()
def _link_posteriors(
    cells: Cells, sources: Ints, targets: Ints, params: _Parameters
) -> tuple[Floats, Floats]:
    """One sentence pair's links by each model: as [target, source], and as [source, target]."""
    forward = np.empty((len(targets), len(sources)), np.float32)
    backward = np.empty((len(sources), len(targets)), np.float32)
    for i in range(len(sources)):
        for j in range(len(targets)):
            forward[j, i], backward[i, j] = params.pairs[cells[i, j], 0], params.pairs[cells[i, j], 1]
    return _forward_backward(forward, targets, params.target_nulls), _forward_backward(
        backward, sources, params.source_nulls
    )


@kernel(allocates=False)
def _count_pairs(cells: Cells, forward: Floats, backward: Floats, counts: Floats) -> None:
    for i in range(cells.shape[0]):
        for j in range(cells.shape[1]):
            if forward[j, i] + backward[i, j] > 1e-3:
                agreed = forward[j, i] * backward[i, j]
                counts[cells[i, j], 0] += agreed + _UNAGREED_SHARE * forward[j, i]
                counts[cells[i, j], 1] += agreed + _UNAGREED_SHARE * backward[i, j]


@kernel(allocates=False)
def _monotone(
    strength: Floats, attaches_right: Flags, best: Doubles, backpointers: Ints, aligned_source: Ints
) -> None:
    """Fill `aligned_source` with the strongest that never go back. An unlinked word joins a neighbour."""
    size, steps = strength.shape
    for j in range(steps + 1):
        top, where = -1e9, 0
        for i in range(size):
            if best[i] > top:
                top, where = best[i], i
            if j < steps:
                backpointers[j, i] = where
                link = strength[i, j] if strength[i, j] > _WEAKEST_LINK else 0
                best[i] = top + link + (1e-4 if attaches_right[j] else -1e-4) * i
    for j in range(steps - 1, -1, -1):
        aligned_source[j] = where
        where = backpointers[j, where]


class _Sentence(NamedTuple):
    """The words of a pair of sentences."""

    cells: Cells
    sources: Ints
    targets: Ints


@kernel(allocates=False)
def _number_pairs(
    order: Ints, sources: Ints, partners: Ragged, rows: Ints, numbers: Ints, cells: Ragged
) -> int:
    """Fill `cells`, by source position. `order` puts like words together, and `numbers` starts at -1."""
    count, first, last_word = 0, 0, -1
    for position in order:
        if sources[position] != last_word:
            first, last_word = count, sources[position]
        cell = cells.bounds[position]
        for at in range(partners.bounds[rows[position]], partners.bounds[rows[position] + 1]):
            if numbers[partners.values[at]] < first:
                numbers[partners.values[at]] = count
                count += 1
            cells.values[cell] = numbers[partners.values[at]]
            cell += 1
    return count


def _word_pairs(source: Side, target: Side) -> tuple[list[_Sentence], Cells, Ints]:
    """Number the pairs of words that share a sentence. Also returns their words, [2, pairs], and counts."""
    rows = np.repeat(np.arange(len(source.bounds) - 1), np.diff(source.bounds))
    widths = np.diff(target.bounds)[rows]
    cells = Ragged.of_lengths(np.empty(widths.sum(), np.int32), widths)
    partners, numbers = Ragged(target.words, target.bounds), np.full(len(target.cognate_keys), -1)
    count = _number_pairs(np.argsort(source.words), source.words, partners, rows, numbers, cells)
    sentences, words = [], np.empty((2, count), np.int32)
    for row, (first, last) in enumerate(pairwise(source.bounds.tolist())):
        own = cells.values[cells.bounds[first] : cells.bounds[last]].reshape(last - first, -1)
        sentences.append(sentence := _Sentence(own, source.words[first:last], partners.row(row)))
        words[0][own], words[1][own] = sentence.sources[:, None], sentence.targets
    return sentences, words, np.bincount(cells.values)


def _expected_counts(sentences: Sequence[_Sentence], params: _Parameters) -> _Parameters:
    counts = _Parameters(*map(np.zeros_like, params))
    for sentence in sentences:
        forward, backward = _link_posteriors(*sentence, params)
        _count_pairs(sentence.cells, forward, backward, counts.pairs)
        np.add.at(counts.target_nulls, sentence.targets, np.maximum(1 - forward.sum(1), 0))
        np.add.at(counts.source_nulls, sentence.sources, np.maximum(1 - backward.sum(1), 0))
    return counts


def _symmetrise(
    sentence: _Sentence, params: _Parameters, content: Flags, attaches_right: Flags
) -> WordAlignment:
    cells, sources, targets = sentence
    forward, backward = _link_posteriors(*sentence, params)
    strength = np.ascontiguousarray((forward.T + backward) / 2)
    aligned_source, backpointers = np.empty_like(targets), np.empty(forward.shape, np.int64)
    _monotone(strength, attaches_right[targets], np.zeros(len(sources)), backpointers, aligned_source)

    no_boundary = np.zeros(len(sources), bool)
    for other, j in np.argwhere((strength > _BINDING_LINK) & content[sources, None]).tolist():
        no_boundary[min(aligned_source[j], other) + 1 : max(aligned_source[j], other) + 1] = True
    linked = params.pairs[cells[aligned_source, np.arange(len(targets))]]
    given_target = params.source_nulls[sources]
    np.maximum.at(given_target, aligned_source, linked[:, 1])
    return WordAlignment(
        aligned_source,
        no_boundary,
        np.log(linked[:, 0] + params.target_nulls[targets]),
        np.log(given_target),
    )


def _cognate_prior(first: Ints, second: Ints) -> Floats:
    def same(a: int, b: int) -> NDArray[np.bool_]:
        return np.asarray((first[:, a] == second[:, b]) & (first[:, a] != 0))

    shared_kanji = same(3, 3) | same(3, 4) | same(4, 3) | same(4, 4)
    return np.select([same(0, 0) | same(1, 1), same(2, 2), shared_kanji], [1.0, 0.5, 0.3]).astype(np.float32)


def align_words(
    source: Side, target: Side, content: Sequence[bool], attaches_right: Sequence[bool]
) -> WordAlignment:
    """`content` is by source word and `attaches_right` by target word. No sentence may be empty."""
    sentences, paired, together = _word_pairs(source, target)
    sources, targets = paired
    cognates = _cognate_prior(source.cognate_keys[sources], target.cognate_keys[targets])[:, None]

    def estimated(counts: _Parameters, prior_weight: float) -> _Parameters:
        pairs = counts.pairs + prior_weight * cognates
        totals = [np.bincount(ids, pairs[:, side])[ids] + 0.3 for side, ids in enumerate(paired)]
        nulls = [_NULL * (each + 0.01) / (each.sum() + 1) for each in counts[1:]]
        return _Parameters(
            *(each.astype(np.float32, "C") for each in (pairs / np.transpose(totals) + 1e-7, *nulls))
        )

    source_counts, target_counts = (np.bincount(side.words).astype(np.float32) for side in (source, target))
    dice = together / (target_counts[targets] + source_counts[sources] + 5)
    params = estimated(_Parameters(np.column_stack([dice, dice]) ** 2, target_counts, source_counts), 3)
    for _ in track(range(_ROUNDS), "Aligning words"):
        params = estimated(_expected_counts(sentences, params), 0.5)
    flags = np.array(content), np.array(attaches_right)
    decided = [_symmetrise(sentence, params, *flags) for sentence in sentences]
    aligned_source, *rest = map(np.concatenate, zip(*decided, strict=True))
    return WordAlignment(aligned_source + np.repeat(source.bounds[:-1], np.diff(target.bounds)), *rest)
