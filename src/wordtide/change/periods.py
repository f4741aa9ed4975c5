"""Which period each line belongs to, really and in the shuffled controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import bounds_from
from wordtide.corpus import Corpus, Shard
from wordtide.errors import InputError
from wordtide.vectors.space import Indices

MAX_PERIODS = 24
_SPANS = (1, 2, 5, 10, 20, 25, 50, 100, 200, 500)
_USUAL_PERIODS = 12
_LEAST_BLOCKS = 4  # on each side; fewer cannot be shuffled in enough ways
_PASSAGES = 100  # in each period, at the least, for a shuffle to mix
_LONGEST_PASSAGE = 20_000  # tokens

Labels = NDArray[np.int8]


class Blocks(NamedTuple):
    """The parts of the text that count as independent, and that a control deals out whole."""

    kind: str  # author, source or passage
    numbers: Indices  # one for each line


@dataclass(frozen=True)
class Periods:
    """Lines are numbered through all the corpora; an undated one has period -1."""

    corpora: Sequence[Corpus]
    names: list[str]
    labels: Labels
    dates: NDArray[np.int32]

    @cached_property
    def line_sizes(self) -> Indices:
        return np.concatenate([np.diff(corpus.line_starts) for corpus in self.corpora])

    @cached_property
    def sizes(self) -> Indices:
        return np.bincount(self.labels + 1, self.line_sizes, len(self.names) + 1)[1:].astype(np.int64)

    @cached_property
    def shards(self) -> list[Shard]:
        return [shard for corpus in self.corpora for shard in corpus.shards]

    @cached_property
    def first_lines(self) -> Indices:
        """Of each of `shards`."""
        return bounds_from([shard.line_count for shard in self.shards])

    def locate(self, line: int) -> tuple[Shard, int]:
        number = int(np.searchsorted(self.first_lines, line, "right")) - 1
        return self.shards[number], line - int(self.first_lines[number])

    @cached_property
    def blocks(self) -> Blocks:
        """The largest kind of which there are enough to shuffle."""
        has_authors = any(any(shard.authors) for shard in self.shards)
        for kind in ("author", "source") if has_authors else ("source",):
            numbers = self._credited(kind)
            if self._can_shuffle(numbers):
                return Blocks(kind, numbers)
        return Blocks("passage", self._passages())

    def shuffled(self, controls: int, seed: int) -> Labels:
        """(controls, blocks): a period at random for each block, each about as often as it really is."""
        random, (blocks, periods) = np.random.default_rng(seed), self._cells(self.blocks.numbers)
        present = np.unique(blocks)
        dealt = np.zeros((controls, self.blocks.numbers.max() + 1), np.int8)
        for labels in dealt:
            labels[present] = random.permutation(periods)[: len(present)]
        return dealt

    def _cells(self, numbers: Indices) -> tuple[Indices, Indices]:
        """Each block and period that have text together."""
        return np.divmod(
            np.unique((numbers * len(self.names) + self.labels)[self.labels >= 0]), len(self.names)
        )

    def _can_shuffle(self, numbers: Indices) -> bool:
        blocks, periods = self._cells(numbers)
        return len(blocks) >= 2 * len(self.names) and any(
            min(len(np.unique(blocks[periods <= cut])), len(np.unique(blocks[periods > cut])))
            >= _LEAST_BLOCKS
            for cut in range(len(self.names) - 1)
        )

    def _credited(self, kind: str) -> Indices:
        """A work with no author stands for one of its own."""
        known: dict[str, int] = {}
        numbers = []
        for shard in self.shards:
            authors = shard.authors if kind == "author" else [""] * len(shard.sources)
            names = [author or source for author, source in zip(authors, shard.sources, strict=True)]
            own = np.array([known.setdefault(name, len(known)) for name in names], np.int64)
            lines = np.diff(shard.documents["line"], append=shard.line_count)
            numbers.append(np.repeat(own[shard.documents["source"]], lines))
        return np.concatenate(numbers)

    def _passages(self) -> Indices:
        """Not single lines: a word's uses cluster in one story or debate, and the control's must too."""
        length = min(max(1, self.sizes.min() // _PASSAGES), _LONGEST_PASSAGE)
        begins = np.diff(np.cumsum(self.line_sizes) // length, prepend=-1) != 0
        begins |= np.diff(self.labels, prepend=-2) != 0
        numbers: Indices = np.cumsum(begins) - 1
        return numbers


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
