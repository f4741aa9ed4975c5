"""How far each word's contexts moved, against how far they move when the periods are shuffled."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wordtide.change.contexts import Contexts
from wordtide.change.controls import Cells, Mask, has_evidence
from wordtide.change.lexemes import CONTENT
from wordtide.change.mmd import Discrepancies, discrepancies
from wordtide.change.periods import Periods
from wordtide.change.vocabulary import Vocabulary, Word
from wordtide.errors import InputError
from wordtide.shards import in_thread
from wordtide.vectors.space import Indices, Matrix, row_products

_LEAST_CONTROLS, _MOST_CONTROLS = 8, 48
_CONTROL_WORDS = 200_000  # over all controls, which is enough to place the floor
_FALSE_ALARMS = 0.0035  # the share of a control's words that pass the noise floor
_LEAST_CHANGE = 0.02  # of the floor: with enough text, any word differs a little
_LEAST_WORDS = 20
_MOST_WORDS = 50_000
_ENOUGH_USES = 20_000  # a more frequent word is sampled
_CELL_USES = 40
_WORDS_PER_FACTOR, _MOST_FACTORS = 100, 32
_FULL_WEIGHT = 10  # in the fit of what words share, no word counts for more uses


class _Counted(NamedTuple):
    words: list[Word]
    cells: Cells
    counts: Indices  # (periods, words)
    ranges: Indices  # (2, cuts, words)
    judged: Mask  # (cuts, words)


class Usage(NamedTuple):
    sums: Matrix  # (periods, words, dim), less the period's style
    weights: Matrix  # (periods, words)
    counts: Indices  # (periods, words)

    def means(self, periods: slice) -> Matrix:
        means: Matrix = (
            self.sums[periods].sum(axis=0) / np.maximum(self.weights[periods].sum(axis=0), 1e-9)[:, None]
        )
        return means


@dataclass(frozen=True)
class Comparison:
    """Arrays have one item a word. Distances are squared, and 1 is that between two unrelated words."""

    vocabulary: Vocabulary
    contexts: Contexts
    words: list[Word]
    usage: Usage
    ranges: Indices  # (2, cuts, words)
    scale: float  # that unit, in the space of mean contexts
    cut: Indices  # the last period before the word's largest change
    change: Matrix  # the distance over the noise floor; NaN without enough uses
    distance: Matrix
    noise: Matrix

    @cached_property
    def judged(self) -> Mask:
        return np.isfinite(self.change)

    @cached_property
    def is_content(self) -> Mask:
        return np.array([word.kind == CONTENT and word.spelling.isalpha() for word in self.words])

    @cached_property
    def rows(self) -> dict[int, int]:
        """By a word's key."""
        return {word.key: row for row, word in enumerate(self.words)}


def compare(periods: Periods, min_count: int, seed: int) -> Comparison:
    vocabulary = Vocabulary(periods)
    with in_thread(lambda: _count(vocabulary, min_count)) as counted:  # training keeps to one core
        try:
            contexts = Contexts(vocabulary, min_count, seed)
        except InputError:
            counted()  # which says better how much text is missing
            raise
        words, cells, counts, ranges, judged = counted()
    is_judged = np.asarray(judged.any(axis=0))
    contexts.fit_axes(cells, is_judged)
    usage = _usage(contexts, cells, counts)
    styles = _styles(usage, is_judged)
    for sums, weights, style in zip(usage.sums, usage.weights, styles, strict=True):
        sums -= weights[:, None] * style
    scale = 2 * float(usage.means(slice(None))[is_judged].var(axis=0).sum())
    found = _discrepancies(contexts, cells, is_judged, styles, periods, seed)
    distances = np.where(judged, _distances(usage) / scale, np.nan)
    noise = np.maximum(distances - found.excess[0] / scale, 0)
    by_chance = _allowances(found, judged) * found.deviations[0] / scale
    change = distances / (noise + np.hypot(by_chance, _LEAST_CHANGE))
    cut = np.nan_to_num(change, nan=-1).argmax(axis=0)
    at = cut, np.arange(len(cut))
    return Comparison(
        vocabulary, contexts, words, usage, ranges, scale, cut, change[at], distances[at], noise[at]
    )


def _count(vocabulary: Vocabulary, min_count: int) -> _Counted:
    periods, (words, totals) = vocabulary.periods, vocabulary.frequent(min_count, _MOST_WORDS)
    uses, counts = vocabulary.uses(words, _ENOUGH_USES / totals)
    cells = Cells.of(uses, periods, _CELL_USES)
    ranges = cells.ranges(*counts.shape)
    judged = has_evidence(counts, ranges, min_count)
    if np.count_nonzero(judged.any(axis=0)) < _LEAST_WORDS:
        raise InputError(
            f"Too little text: fewer than {_LEAST_WORDS} words occur {min_count} times on both sides "
            f"({', '.join(f'{size:,}' for size in periods.sizes)} tokens). Give about 100,000 tokens a side."
        )
    return _Counted(words, cells, counts, ranges, judged)


def _usage(contexts: Contexts, cells: Cells, counts: Indices) -> Usage:
    sums, weights = np.zeros((*counts.shape, contexts.dim), np.float32), np.zeros(counts.shape, np.float32)

    def fill(part: Cells, run: slice) -> None:
        shape, size = counts[:, run].shape, counts[:, run].size
        groups = part.periods * shape[1] + part.words
        found = contexts.sums(part.uses, groups.repeat(part.sizes), part.use_weights, size)
        sums[:, run] = found.reshape(*shape, -1)
        weights[:, run] = np.bincount(groups, part.weights, size).reshape(shape)

    list(cells.in_parts(fill, counts.shape[1], "Reading contexts"))
    return Usage(sums, weights, counts)


def _styles(usage: Usage, judged: Mask) -> Matrix:
    """(periods, words, dim): the shift that a word shares with words like it, which is grammar and genre.

    It is a regression on the main axes of the words' usual contexts, fitted in turn with those contexts.
    """
    usual, count = usage.means(slice(None)), np.count_nonzero(judged)
    centred = usual - usual[judged].mean(axis=0)
    axes = np.linalg.eigh(centred[judged].T @ centred[judged])[1][:, ::-1]
    factors = centred @ axes[:, : min(count // _WORDS_PER_FACTOR, _MOST_FACTORS)]
    factors = np.column_stack([np.ones(len(usual), np.float32), factors])
    weights = usage.weights[:, judged, None]
    means, capped = usage.sums[:, judged] / np.maximum(weights, 1e-9), np.minimum(weights, _FULL_WEIGHT)
    weighted = (capped * factors[judged]).transpose(0, 2, 1)
    solver = np.linalg.inv(weighted @ factors[judged] + np.eye(factors.shape[1], dtype=np.float32)) @ weighted
    slopes = solver @ (means - usual[judged])
    for _ in range(3):
        plain = (capped * (means - factors[judged] @ slopes)).sum(axis=0) / capped.sum(axis=0)
        slopes = solver @ (means - plain)
    styles: Matrix = factors @ slopes
    return styles


def _distances(usage: Usage) -> Matrix:
    """(cuts, words): between the mean before each cut and the mean after it."""
    shifts = (usage.means(slice(cut)) - usage.means(slice(cut, None)) for cut in range(1, len(usage.counts)))
    return np.array([row_products(shift, shift) for shift in shifts], np.float32)


def _discrepancies(
    contexts: Contexts, cells: Cells, judged: Mask, styles: Matrix, periods: Periods, seed: int
) -> Discrepancies:
    count = styles.shape[1]
    dealt = periods.shuffled(int(np.clip(_CONTROL_WORDS // count, _LEAST_CONTROLS, _MOST_CONTROLS)), seed)

    def of_words(part: Cells, run: slice) -> Discrepancies:
        part = part.select(judged[run][part.words])
        groups, shares = np.arange(len(part.words)).repeat(part.sizes), (1 / part.sizes).astype(np.float32)
        means = contexts.sums(part.uses, groups, shares[groups], len(shares))
        means -= styles[part.periods, run.start + part.words]
        return discrepancies(means, part, dealt, len(styles), run.stop - run.start)

    parts = cells.in_parts(of_words, count, "Shuffling periods")
    return Discrepancies(*(np.concatenate(arrays, axis=-1) for arrays in zip(*parts, strict=True)))


def _allowances(found: Discrepancies, judged: Mask) -> Matrix:
    """(cuts, 1): the standard deviations that few words reach in the controls, each at its best cut.

    They count from the median word: a control deals out its authors' styles too, which moves every word.
    """
    scores = np.ma.masked_invalid(np.where(judged, found.excess / found.deviations, np.nan))
    medians = np.ma.median(scores, axis=2, keepdims=True)  # type: ignore[no-untyped-call]
    chance = (scores - medians)[1:].max(axis=1).compressed()
    reached = np.quantile(chance, 1 - _FALSE_ALARMS) if len(chance) else np.nan
    allowances: Matrix = reached + medians[0].filled(0)
    return allowances
