"""What both methods share: no block may carry a word, and chance is what shuffling whole blocks gives."""

from collections.abc import Callable, Iterator
from itertools import pairwise, starmap
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from wordtide.arrays import bounds_from, ranks_within
from wordtide.change.periods import Periods
from wordtide.change.vocabulary import Uses
from wordtide.progress import track
from wordtide.shards import map_shards
from wordtide.vectors.space import Indices, Matrix

LEAST_RANGE = 3  # blocks that must use a word on each side

_CORRELATION = 0.3  # between one block's uses of a word, which therefore weigh at most 1 / 0.3 in all
_CELLS_AT_ONCE = 4000  # so that their vectors stay in the cache

Mask = NDArray[np.bool_]
Result = TypeVar("Result")


class Cells(NamedTuple):
    """The uses of one word by one block in one period, in that order."""

    uses: Uses
    bounds: Indices  # of each cell's uses
    words: Indices
    blocks: Indices
    periods: Indices

    @classmethod
    def of(cls, uses: Uses, periods: Periods, most: int | None = None) -> "Cells":
        """Of a larger cell, about `most` uses are kept, at even steps."""
        shape = uses["word"].max(initial=0) + 1, periods.blocks.numbers.max() + 1, len(periods.names)
        lines = uses["line"]
        keys = np.ravel_multi_index(
            (uses["word"], periods.blocks.numbers[lines], periods.labels[lines]), shape
        )
        order = np.argsort(keys, kind="stable")
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        sizes = np.diff(firsts, append=len(keys))
        if most:
            steps = -(-sizes // most)
            order = order[(np.arange(len(keys)) - firsts.repeat(sizes)) % steps.repeat(sizes) == 0]
            sizes = -(-sizes // steps)
        words, blocks, labels = map(np.ascontiguousarray, np.unravel_index(keys[firsts], shape))
        return cls(uses.take(order), bounds_from(sizes), words, blocks, labels)

    @property
    def sizes(self) -> Indices:
        return np.diff(self.bounds)

    @property
    def weights(self) -> Matrix:
        """The number of independent uses that each is worth."""
        return (self.sizes / (1 + (self.sizes - 1) * _CORRELATION)).astype(np.float32)

    @property
    def use_weights(self) -> Matrix:
        return (self.weights / self.sizes).astype(np.float32).repeat(self.sizes)

    def means(self, vectors: Matrix) -> Matrix:
        """From a vector for each use."""
        means: Matrix = (np.add.reduceat(vectors, self.bounds[:-1]) / self.sizes[:, None]).astype(np.float32)
        return means

    def part(self, first: int, end: int) -> "Cells":
        """Those of these words."""
        start, stop = np.searchsorted(self.words, [first, end])
        bounds, own = self.bounds[start : stop + 1], slice(start, stop)
        uses = self.uses[bounds[0] : bounds[-1]]
        return Cells(uses, bounds - bounds[0], self.words[own] - first, self.blocks[own], self.periods[own])

    def in_parts(
        self, function: Callable[["Cells", slice], Result], words: int, description: str
    ) -> Iterator[Result]:
        """Calls it on every core, each time with the cells of a run of words, and that run."""
        runs = list(starmap(slice, pairwise(np.unique([0, *self.words[::_CELLS_AT_ONCE], words]).tolist())))
        results = map_shards(lambda run: function(self.part(run.start, run.stop), run), runs, threads=True)
        with threadpool_limits(1, "blas"):  # or its threads would fight with ours
            yield from track(results, description, len(runs))

    def select(self, chosen: Mask) -> "Cells":
        uses, bounds = self.uses.compress(chosen.repeat(self.sizes)), bounds_from(self.sizes[chosen])
        return Cells(uses, bounds, self.words[chosen], self.blocks[chosen], self.periods[chosen])

    def ranges(self, periods: int, words: int) -> Indices:
        """(2, cuts, words): how many blocks use the word up to the cut, and after it."""
        is_first = np.diff(self.words, prepend=-1) | np.diff(self.blocks, prepend=-1) != 0
        places = self.periods * words + self.words
        firsts, lasts = (
            np.bincount(places[ends], minlength=periods * words).reshape(periods, words)
            for ends in (is_first, np.roll(is_first, -1))
        )
        return np.array([firsts.cumsum(axis=0)[:-1], lasts[::-1].cumsum(axis=0)[-2::-1]])


def sample(uses: Uses, periods: Periods, most: int, seed: int) -> Uses:
    """Up to `most` uses of each word in each period, taken from the blocks in turn."""
    cells, random = Cells.of(uses, periods), np.random.default_rng(seed)
    cell = np.arange(len(cells.words)).repeat(cells.sizes)
    turns = ranks_within(cell, random.random(len(cell))) + random.random(len(cell))
    return cells.uses[ranks_within((cells.words * len(periods.names) + cells.periods)[cell], -turns) < most]


def has_evidence(counts: Indices, ranges: Indices, min_count: int) -> Mask:
    """(cuts, words): whether enough uses, in enough blocks, lie on each side."""
    before = counts.cumsum(axis=0)[:-1]
    enough: Mask = (np.minimum(before, counts.sum(axis=0) - before) >= min_count) & (
        ranges.min(axis=0) >= min(LEAST_RANGE, min_count)
    )
    return enough
