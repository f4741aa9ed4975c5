"""A corpus as the two passes see it: shards to map over, with their documents and dates."""

import copy
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from wordtide.corpus import Shard
from wordtide.neologisms import contexts, cues
from wordtide.neologisms.hashing import Array
from wordtide.neologisms.tally import ShardTally, Tally, spell, tally_text
from wordtide.progress import track
from wordtide.shards import map_shards

_SOURCES_REMEMBERED = 200_000  # past this, a source that comes back much later counts as a new one
_SENTENCE_BYTES = 180
_LINE_FEED, _BANG, _QUERY = b"\n!?"
_FULL_STOP = tuple("。".encode())


class Task(NamedTuple):
    shard: Shard
    source_ids: Array  # for the shard's own source numbers
    first_byte: int


def day_numbers(dates: Array) -> Array:
    """20240401 on a scale of 13 months of 32 days, which keeps order and the unknown month or day."""
    days: Array = (dates // 10000 * 13 + dates // 100 % 100) * 32 + dates % 100
    return days


def date_of(day: int) -> int:
    return day // 416 * 10000 + day // 32 % 13 * 100 + day % 32


class Text:
    def __init__(
        self, shards: Sequence[Shard], scheduler: str | None = None, workers: int | None = None
    ) -> None:
        self.tasks: list[Task] = []
        self.size = 0
        self.bytes_by_day: defaultdict[int, int] = defaultdict(int)
        self._scheduler, self._workers = scheduler, workers
        numbers: dict[str, int] = {}
        sources, sizes = 0, []
        for shard in shards:
            opened = _reopened(shard)
            if len(numbers) > _SOURCES_REMEMBERED:
                numbers = dict([numbers.popitem()])
            for name in opened.sources:
                if name not in numbers:
                    numbers[name], sources = sources, sources + 1
            self.tasks.append(Task(shard, np.array([numbers[name] for name in opened.sources]), self.size))
            self.size += len(opened.text)
            documents = opened.documents
            lengths = np.diff(opened.line_offsets[documents["line"]], append=len(opened.text))
            sizes.append(np.bincount(documents["source"], lengths, len(opened.sources)))
            days, which = np.unique(day_numbers(documents["date"]), return_inverse=True)
            for day, length in zip(days.tolist(), np.bincount(which, lengths).tolist(), strict=True):
                self.bytes_by_day[day] += int(length)
        self.bytes_by_day.pop(0, None)
        self.source_bytes = np.bincount(
            np.concatenate([task.source_ids for task in self.tasks]), np.concatenate(sizes)
        )

    def samples(self) -> list["Text"]:
        """Smaller corpora made of this one's shards: a fifth of them, and three single ones."""
        shards = [task.shard for task in self.tasks]
        if len(shards) < 5:
            return []
        parts = [shards[2::5], *([shards[len(shards) * at // 10]] for at in (0, 5, 8))]
        return [Text(part, self._scheduler, self._workers) for part in parts]

    def tally(self, threshold: int) -> tuple[Tally, list[str]]:
        """The first pass: all counts, and the strings that reach the threshold."""
        tally = Tally()
        frequent: list[str] = []
        for task, counted in self._each(_tally_task, "Counting"):
            frequent += spell(_reopened(task.shard).text, counted.spans[tally.add(counted, threshold)])
        return tally, list(dict.fromkeys(frequent))

    def contexts(self, words: Sequence[str], inflects: Array, since: int = 0) -> tuple[Array, Array]:
        """The second pass: a row of counters and a row of marks for each word, as `cues` lays them out."""
        counters = np.zeros((len(words), cues.COUNTERS), np.uint32)
        marks = np.zeros((len(words), cues.MARKS), np.uint64)
        if words:
            function = partial(_contexts_task, contexts.targets_for(words, inflects), self.size, since)
            for _, found in self._each(function, "Reading contexts"):
                contexts.merge(found.rows, found.counters, found.marks, counters, marks)
        return counters, marks

    def around(self, positions: Array, reach: int) -> Iterator[tuple[int, str]]:
        """For each byte position, in corpus order: its index, and the text within reach of it."""
        for indexes, text, offsets in self._by_shard(positions):
            data = text.data
            for index, at in zip(indexes, offsets.tolist(), strict=True):
                yield index, str(data[max(0, at - reach) : at + reach], "utf-8", "ignore")

    def sentences(self, positions: Array) -> list[str]:
        found = [""] * len(positions)
        for indexes, text, offsets in self._by_shard(positions):
            lines = _sentences(text, offsets).tobytes().decode(errors="ignore").replace("\0", "…").split("\n")
            for index, sentence in zip(indexes, lines, strict=False):
                found[index] = sentence.strip()
        return found

    def _by_shard(self, positions: Array) -> Iterator[tuple[list[int], Array, Array]]:
        order = np.argsort(positions, kind="stable")
        edges = np.searchsorted(positions[order], [task.first_byte for task in self.tasks] + [self.size])
        for task, first, last in zip(self.tasks, edges, edges[1:], strict=False):
            if first < last:
                indexes = order[first:last]
                yield indexes.tolist(), _reopened(task.shard).text, positions[indexes] - task.first_byte

    def _each(self, function: Callable[[Task], Any], description: str) -> Iterator[tuple[Task, Any]]:
        results = map_shards(
            function, self.tasks, scheduler=self._scheduler, workers=self._workers, threads=True
        )
        return zip(self.tasks, track(results, description, len(self.tasks)), strict=True)


def _reopened(shard: Shard) -> Shard:
    """With maps of its own, which go when it does: else every page read would stay resident."""
    return Shard(copy.copy(shard.store), shard.number)


def _tally_task(task: Task) -> ShardTally:
    return tally_text(_reopened(task.shard).text)


def _contexts_task(targets: contexts.Targets, size: int, since: int, task: Task) -> contexts.ShardContexts:
    shard = _reopened(task.shard)
    sources, days = task.source_ids[shard.line_sources], day_numbers(shard.line_dates)
    return contexts.contexts_in(
        shard.text, contexts.Lines(sources, days, task.first_byte, size, since), targets
    )


@njit(cache=True)
def _sentences(text: Array, offsets: Array) -> Array:
    """The sentence at each offset, one a line, with a zero byte wherever a long one was cut."""
    lines, size = np.zeros(len(offsets) * (2 * _SENTENCE_BYTES + 3), np.uint8), 0
    for offset in offsets:
        start, end = offset, offset + 1
        while not _sentence_starts(text, start) and offset - start < _SENTENCE_BYTES:
            start -= 1
        while not _sentence_starts(text, end) and end - offset < _SENTENCE_BYTES:
            end += 1
        size += not _sentence_starts(text, start)
        length = end - start - (text[end - 1] == _LINE_FEED)
        lines[size : size + length] = text[start : start + length]
        size += length + (not _sentence_starts(text, end)) + 1
        lines[size - 1] = _LINE_FEED
    return lines[:size]


@njit(cache=True, inline="always")
def _sentence_starts(text: Array, at: int) -> bool:
    if at == 0 or text[at - 1] in (_LINE_FEED, _BANG, _QUERY):
        return True
    return at >= 3 and (text[at - 3], text[at - 2], text[at - 1]) == _FULL_STOP
