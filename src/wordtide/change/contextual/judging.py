"""Change in a word's contextual vectors: how much, whether by more than chance, and in which senses."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from wordtide.change.contextual.encoder import Encoder
from wordtide.change.contextual.space import use_vectors
from wordtide.change.controls import LEAST_RANGE, Cells, Mask, has_evidence, sample
from wordtide.change.evidence.clusters import cluster
from wordtide.change.evidence.senses import Senses
from wordtide.change.mmd import discrepancies
from wordtide.change.periods import Labels
from wordtide.change.rows import Figures, verdict_row
from wordtide.change.vocabulary import Vocabulary, Word
from wordtide.vectors.space import Indices, Matrix

_CONTROLS = 1000
_FALSE_ALARMS = 0.005
_LEAST_CHANGE = 0.03  # of the floor: with enough uses, any word differs a little
_STYLE = 2  # and by about as much as random words do, so the floor has this multiple of their shift
_PAIRWISE = 0.6  # the share of the average pairwise distance in the score; the rest is the means' distance
_SENSES_APART = 0.2  # the cosine distance between two senses
_ABSENT, _PRESENT = 0.05, 0.15  # a sense's share of one side


class Judged(NamedTuple):
    row: dict[str, Any]
    senses: Senses


def judge(
    vocabulary: Vocabulary, words: Sequence[Word], encoder: Encoder, most: int, min_count: int, seed: int
) -> Iterator[Judged]:
    periods = vocabulary.periods
    uses, counts = vocabulary.uses(words)
    ranges = Cells.of(uses, periods).ranges(*counts.shape)
    cells = Cells.of(sample(uses, periods, most, seed), periods)
    sampled = np.minimum(counts, most)
    enough = has_evidence(counts, ranges, min_count) & has_evidence(sampled, ranges, min(min_count, most))
    vectors, background, background_vectors = use_vectors(encoder, vocabulary, cells.uses, seed)
    dealt = periods.shuffled(_CONTROLS, seed)
    style = discrepancies(background.means(background_vectors), background, dealt[:0], len(counts), 1)
    least = _LEAST_CHANGE + _STYLE * np.fmax(style.excess[0, :, 0], 0)
    for number, word in enumerate(words):
        own, own_vectors = cells.part(number, number + 1), vectors[cells.uses["word"] == number]
        figures = _figures(own, own_vectors, dealt, enough[:, number], least)
        is_late = periods.labels[own.uses["line"]] > figures.cut if figures and figures.is_changed else None
        senses = Senses(vocabulary, own.uses, own_vectors, cluster(own_vectors, _SENSES_APART, is_late))
        row = verdict_row(word, figures, periods.names, counts[:, number], ranges[..., number])
        gained, lost = ([], []) if is_late is None else _gained_and_lost(senses, is_late)
        yield Judged(row | {"gained": gained, "lost": lost}, senses)


def _figures(cells: Cells, vectors: Matrix, dealt: Labels, enough: Mask, least: Matrix) -> Figures | None:
    if not enough.any():
        return None
    means = cells.means(vectors)
    found = discrepancies(means, cells, dealt, len(enough) + 1, 1)
    excess, variances = np.where(enough, found.excess[..., 0], np.nan), found.variances[..., 0]
    # Each control offers its largest over the cuts, as the real periods do.
    rates = np.fmax.reduce(excess / variances, axis=1)
    if np.isnan(rates[0]) or np.isnan(rates[1:]).all():
        return None
    floors = np.hypot(np.nanquantile(rates[1:], 1 - _FALSE_ALARMS) * variances[0], least)
    cut = int(np.nanargmax(excess[0] / floors))
    early, late = (
        np.average(means[side], axis=0, weights=cells.weights[side])
        for side in (cells.periods <= cut, cells.periods > cut)
    )
    distance, shift = float(np.square(early - late).sum()), float(excess[0, cut])
    change = _PAIRWISE * float(1 - early @ late) + (1 - _PAIRWISE) * shift / 2
    return Figures(cut, change, distance, max(distance - shift, 0), bool(shift > floors[cut]))


def _gained_and_lost(senses: Senses, is_late: Mask) -> tuple[list[str], list[str]]:
    blocks: Indices = senses.vocabulary.periods.blocks.numbers[senses.uses["line"]]

    def only_in(side: Mask) -> list[str]:
        shares = zip(senses.shares(side), senses.shares(~side), strict=True)
        return [
            senses.names[sense]
            for sense, (here, there) in enumerate(shares)
            if here >= _PRESENT
            and there <= _ABSENT
            and len(np.unique(blocks[side & (senses.labels == sense)])) >= LEAST_RANGE
        ]

    return only_in(is_late), only_in(~is_late)
