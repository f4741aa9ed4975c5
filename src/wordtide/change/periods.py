"""Which period each line belongs to, really and in the shuffled controls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordtide.corpus import Corpus
from wordtide.errors import InputError
from wordtide.vectors.space import Indices

MAX_PERIODS = 24
_SPANS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_USUAL_PERIODS = 12
_PASSAGES = 200  # in each period, at the least, for a shuffle to mix
_LONGEST_PASSAGE = 20_000  # tokens

Labels = NDArray[np.int8]


@dataclass(frozen=True)
class Periods:
    """Lines are numbered through all the corpora; an undated one has period -1."""

    corpora: Sequence[Corpus]
    names: list[str]
    labels: Labels
    dates: NDArray[np.int32]

    @property
    def line_sizes(self) -> Indices:
        return np.concatenate([np.diff(corpus.line_starts) for corpus in self.corpora])

    @property
    def sizes(self) -> Indices:
        return np.bincount(self.labels + 1, self.line_sizes, len(self.names) + 1)[1:].astype(np.int64)

    def shuffled(self, random: np.random.Generator) -> Labels:
        """The same periods, dealt at random to passages.

        Not to single lines: a word's uses cluster in one story or debate, and the control must too.
        """
        sizes = self.line_sizes
        length = min(max(1, self.sizes.min() // _PASSAGES), _LONGEST_PASSAGE)
        begins = np.diff(np.cumsum(sizes) // length, prepend=-1) != 0
        begins |= np.diff(self.labels, prepend=-2) != 0
        dealt = self.labels[begins]
        dealt[dealt >= 0] = random.permutation(dealt[dealt >= 0])
        labels: Labels = dealt[np.cumsum(begins) - 1]
        return labels


def _line_dates(corpora: Sequence[Corpus]) -> NDArray[np.int32]:
    return np.concatenate([shard.line_dates for corpus in corpora for shard in corpus.shards])


def by_corpus(corpora: Sequence[Corpus], names: list[str]) -> Periods:
    labels = np.repeat(np.arange(len(corpora), dtype=np.int8), [corpus.line_count for corpus in corpora])
    return Periods(corpora, names, labels, _line_dates(corpora))


def by_date(corpus: Corpus, span: int | None) -> Periods:
    """Periods of `span` years; by default the shortest round span that gives a dozen or fewer."""
    dates = _line_dates([corpus])
    years, dated = dates // 10_000, dates > 0
    distinct = np.unique(years[dated])
    if span is None:
        span = next((span for span in _SPANS if len(set(distinct // span)) <= _USUAL_PERIODS), _SPANS[-1])
    if span < 1:
        raise InputError(f"--span is a number of years, 1 or more, not {span}.")
    firsts = np.unique(distinct // span * span)
    if len(firsts) < 2:
        found = f"all its dates fall in one period of {span} years" if len(firsts) else "it has no dates"
        raise InputError(
            f"There is nothing to compare the corpus with: {found}. "
            "Give a second corpus, or a table with a date or year column."
        )
    if len(firsts) > MAX_PERIODS:
        raise InputError(
            f"That makes {len(firsts)} periods, and the limit is {MAX_PERIODS}. Give a longer --span."
        )
    labels = np.where(dated, np.searchsorted(firsts, years, "right") - 1, -1).astype(np.int8)
    names = [f"{first}–{first + span - 1}" if span > 1 else str(first) for first in firsts.tolist()]
    return Periods([corpus], names, labels, dates)
