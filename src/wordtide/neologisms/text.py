"""A corpus as the two passes see it: shards to map over, with their documents and dates."""

import copy
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from wordtide.corpus import Shard
from wordtide.neologisms import contexts, cues
from wordtide.neologisms.hashing import Array
from wordtide.neologisms.tally import ShardTally, Tally, spell, tally_text
from wordtide.progress import track
from wordtide.shards import map_shards

_SOURCES_REMEMBERED = 200_000  # past this, a source that comes back much later counts as a new one
_SENTENCE_BYTES = 180
_SENTENCE_END = re.compile("[\n。!?]")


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
        return tally, sorted(set(frequent))

    def contexts(self, words: Sequence[str], inflects: Array, since: int = 0) -> tuple[Array, Array]:
        """The second pass: a row of counters and a row of marks for each word, as `cues` lays them out."""
        counters = np.zeros((len(words), cues.COUNTERS), np.uint32)
        marks = np.zeros((len(words), cues.MARKS), np.uint64)
        if words:
            function = partial(_contexts_task, contexts.targets_for(words, inflects), self.size, since)
            for _, found in self._each(function, "Reading contexts"):
                contexts.merge(found.rows, found.counters, found.marks, counters, marks)
        return counters, marks

    def around(self, positions: Array, reach: int) -> Iterator[tuple[int, str, str]]:
        """For each byte position, in corpus order: its index, and the text just before and from there on."""
        order = np.argsort(positions, kind="stable")
        edges = np.searchsorted(positions[order], [task.first_byte for task in self.tasks] + [self.size])
        for task, first, last in zip(self.tasks, edges, edges[1:], strict=False):
            if first < last:
                data = _reopened(task.shard).text.data
                offsets = positions[order[first:last]] - task.first_byte
                for index, at in zip(order[first:last].tolist(), offsets.tolist(), strict=True):
                    before, after = data[max(0, at - reach) : at], data[at : at + reach]
                    yield index, str(before, "utf-8", "ignore"), str(after, "utf-8", "ignore")

    def sentences(self, positions: Array) -> list[str]:
        found = [""] * len(positions)
        for index, before, after in self.around(positions, _SENTENCE_BYTES):
            start = max(before.rfind("\n"), before.rfind("。"), before.rfind("!"), before.rfind("?")) + 1
            end = _SENTENCE_END.search(after)
            opening = before[start:] if start or len(before) < _SENTENCE_BYTES // 3 - 1 else "…" + before
            found[index] = (opening + (after[: end.end()] if end else after + "…")).strip()
        return found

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
