"""Tag documents in batches, here or on a cluster, and merge the results."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Ints
from wordtide.files import Document
from wordtide.languages.tokens import number
from wordtide.loans import models
from wordtide.loans.concordance import Concordance, concordances
from wordtide.loans.origins import FOREIGN, NONE, Etymology, Origin
from wordtide.loans.tokens import Tokens
from wordtide.models import Folder
from wordtide.progress import track
from wordtide.shards import map_shards

BATCH_CHARACTERS = 2_000_000
VIEWS = ("token", "stem", "file", "date", "month", "year")
_DATE_LENGTHS = {"date": 10, "month": 7, "year": 4}
# Most new words come early in a text, and each process would have to analyse them again.
_BATCHES_BEFORE_WORKERS = 16


class LocatedDocument(NamedTuple):
    """A document, with where it starts in its file and in the whole input."""

    document: Document
    offset: int
    line: int
    position: int


class LocatedTokens(NamedTuple):
    """The words to be listed, with offsets and lines counted from the start of each one's file."""

    tokens: Tokens
    lines: Ints
    files: NDArray[np.object_]
    parts_of_speech: NDArray[np.object_]


@dataclass
class Summary:
    """What one batch holds, or several. Only the view that was asked for is filled in."""

    # By file or date; other views have one group, named "".
    groups: dict[str, Counter[Origin]] = field(default_factory=lambda: defaultdict(Counter))
    stems: dict[Origin, Concordance] = field(default_factory=lambda: defaultdict(Concordance))
    tokens: list[LocatedTokens] = field(default_factory=list)
    excerpt: list[Tokens] = field(default_factory=list)  # with places in the whole input
    other_language: dict[str, None] = field(default_factory=dict)  # files with text that was left out

    def add(self, other: "Summary") -> None:
        for group, counts in other.groups.items():
            self.groups[group].update(counts)
        for origin, concordance in other.stems.items():
            self.stems[origin].add(concordance)
        self.tokens += other.tokens
        self.excerpt += other.excerpt
        self.other_language |= other.other_language

    def counts(self) -> Counter[Origin]:
        total: Counter[Origin] = Counter()
        for counts in self.groups.values():
            total.update(counts)
        return total


def batches(documents: Iterable[Document]) -> Iterator[list[LocatedDocument]]:
    batch: list[LocatedDocument] = []
    size, source, offset, line, position = 0, None, 0, 1, 0
    for document in documents:
        if document.source != source:
            source, offset, line = document.source, 0, 1
        batch.append(LocatedDocument(document, offset, line, position))
        offset, line = offset + len(document.text) + 1, line + document.text.count("\n") + 1
        size, position = size + len(document.text) + 1, position + len(document.text) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@dataclass(frozen=True)
class Job:
    """The settings of one run. Workers load the model themselves."""

    model: Folder | None
    etymologies: Mapping[str, Etymology]
    by: str
    every_word: bool = False
    force: bool = False
    excerpt: int = 0  # characters whose marked words are kept, whatever the view

    def run(self, documents: Iterable[Document], scheduler: str | None, workers: int | None) -> Summary:
        work = batches(documents)
        local = islice(work, _BATCHES_BEFORE_WORKERS if scheduler is None and workers is None else 0)
        rest = map_shards(self, work, scheduler=scheduler, workers=workers)
        totals = Summary()
        for summary in track(chain(map(self, local), rest), "Tagging"):
            totals.add(summary)
        return totals

    def __call__(self, batch: list[LocatedDocument]) -> Summary:
        model, summary = models.load(self.model, self.etymologies), Summary()
        text = "\n".join(each.document.text for each in batch)
        begins = np.cumsum([0, *(len(each.document.text) + 1 for each in batch[:-1])])
        tokens = model.tag(text)
        document_of = np.searchsorted(begins, tokens.starts, side="right") - 1
        tokens, in_language = model.check_language(
            model.in_documents(tokens, document_of), document_of, len(batch)
        )
        kept = in_language | self.force
        summary.other_language = {batch[at].document.source: None for at in np.flatnonzero(~kept)}
        tokens, document_of = tokens.only(kept[document_of]), document_of[kept[document_of]]
        summary.groups = _count(tokens, document_of, [self._group(each.document) for each in batch])
        listed = [self.every_word or each.origin.kind not in (NONE, FOREIGN) for each in tokens.analyses]
        shown = np.array(listed, dtype=bool)[tokens.ids]
        if (first := batch[0].position) < self.excerpt:
            placed = tokens._replace(starts=tokens.starts + first, ends=tokens.ends + first)
            summary.excerpt = [placed.only(shown & (placed.ends <= self.excerpt))]
        if self.by == "stem":
            summary.stems = concordances(text, tokens.only(shown))
        elif self.by == "token":
            tags = model.parts_of_speech(text, tokens)
            summary.tokens = [
                _locate(batch, text, begins, tokens.only(shown), document_of[shown], tags[shown])
            ]
        return summary

    def _group(self, document: Document) -> str:
        return document.source if self.by == "file" else document.date[: _DATE_LENGTHS.get(self.by, 0)]


def _count(tokens: Tokens, document_of: Ints, groups: list[str]) -> dict[str, Counter[Origin]]:
    """Token counts by group, given each document's group. Foreign words are not counted."""
    names, group_of = number([groups])
    size = max(len(tokens.analyses), 1)
    keys, totals = np.unique(group_of[document_of].astype(np.int64) * size + tokens.ids, return_counts=True)
    counts: dict[str, Counter[Origin]] = defaultdict(Counter)
    for key, total in zip(keys.tolist(), totals.tolist(), strict=True):
        origin = tokens.analyses[key % size].origin
        if origin.kind != FOREIGN:
            counts[names[key // size]][origin] += total
    return counts


def _locate(
    batch: list[LocatedDocument],
    text: str,
    begins: Ints,
    tokens: Tokens,
    document_of: Ints,
    tags: NDArray[np.object_],
) -> LocatedTokens:
    """From places in the batch's text, where each document `begins`, to places in the files."""
    breaks = np.array([found.start() for found in re.finditer("\n", text)])
    first_lines = np.array([each.line for each in batch]) - np.searchsorted(breaks, begins)
    lines = np.searchsorted(breaks, tokens.starts) + first_lines[document_of]
    shift = (np.array([each.offset for each in batch]) - begins)[document_of]
    files = np.array([each.document.source for each in batch], dtype=object)[document_of]
    return LocatedTokens(
        tokens._replace(starts=tokens.starts + shift, ends=tokens.ends + shift), lines, files, tags
    )
