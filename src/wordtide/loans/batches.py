"""Tag one batch of documents: the unit of work, here or on a cluster."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.files import Document
from wordtide.languages.tokens import number
from wordtide.loans import models
from wordtide.loans.concordance import Use, uses_in
from wordtide.loans.labels import NONE
from wordtide.loans.marks import Marks
from wordtide.loans.origins import FOREIGN, Etymology, Origin
from wordtide.loans.uyghur.model import UyghurModel
from wordtide.loans.uyghur.screening import screen
from wordtide.models import Folder

BATCH_CHARACTERS = 2_000_000
VIEWS = ("token", "stem", "file", "date", "month", "year")
_DATE_LENGTHS = {"date": 10, "month": 7, "year": 4}


class Piece(NamedTuple):
    """A document, with where it starts in its file."""

    document: Document
    offset: int
    line: int


class Tokens(NamedTuple):
    """The words to be listed, with offsets and lines counted from the start of each one's file."""

    marks: Marks
    lines: NDArray[Any]
    files: NDArray[np.object_]
    parts_of_speech: NDArray[np.object_]


@dataclass
class Summary:
    """What one batch holds, or several. Only the view that was asked for is filled in."""

    # By file or date; other views have one group, named "".
    groups: dict[str, Counter[Origin]] = field(default_factory=lambda: defaultdict(Counter))
    uses: dict[Origin, Use] = field(default_factory=lambda: defaultdict(Use))
    tokens: list[Tokens] = field(default_factory=list)
    other_language: dict[str, None] = field(default_factory=dict)  # files with text that was left out

    def add(self, other: "Summary") -> None:
        for group, counts in other.groups.items():
            self.groups[group].update(counts)
        for origin, use in other.uses.items():
            self.uses[origin].add(use)
        self.tokens += other.tokens
        self.other_language |= other.other_language

    def counts(self) -> Counter[Origin]:
        total: Counter[Origin] = Counter()
        for counts in self.groups.values():
            total.update(counts)
        return total


def batches(documents: Iterable[Document]) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size, source, offset, line = 0, None, 0, 1
    for document in documents:
        if document.source != source:
            source, offset, line = document.source, 0, 1
        batch.append(Piece(document, offset, line))
        offset, line = offset + len(document.text) + 1, line + document.text.count("\n") + 1
        size += len(document.text) + 1
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@dataclass(frozen=True)
class Job:
    model: Folder | None
    etymologies: Mapping[str, Etymology]
    by: str
    every_word: bool = False
    force: bool = False

    def __call__(self, batch: list[Piece]) -> Summary:
        model, summary = models.load(self.model, self.etymologies), Summary()
        text = "\n".join(piece.document.text for piece in batch)
        begins = np.cumsum([0, *(len(piece.document.text) + 1 for piece in batch[:-1])])
        marks = model.mark(text)
        pieces = np.searchsorted(begins, marks.starts, side="right") - 1
        if isinstance(model, UyghurModel):
            marks, is_uyghur = screen(marks, pieces, len(batch))
            kept = is_uyghur | self.force
            summary.other_language = {batch[at].document.source: None for at in np.flatnonzero(~kept)}
            marks, pieces = marks.only(kept[pieces]), pieces[kept[pieces]]
        summary.groups = _count(marks, pieces, [self._group(piece.document) for piece in batch])
        listed = [self.every_word or each.origin.kind not in (NONE, FOREIGN) for each in marks.readings]
        shown = np.array(listed, dtype=bool)[marks.ids]
        if self.by == "stem":
            summary.uses = uses_in(text, marks.only(shown))
        elif self.by == "token":
            untagged = np.full(len(shown), "", dtype=object)
            tags = model.parts_of_speech(text, marks) if isinstance(model, UyghurModel) else untagged
            summary.tokens = [_place(batch, text, begins, marks.only(shown), pieces[shown], tags[shown])]
        return summary

    def _group(self, document: Document) -> str:
        return document.source if self.by == "file" else document.date[: _DATE_LENGTHS.get(self.by, 0)]


def _count(marks: Marks, pieces: NDArray[Any], groups: list[str]) -> dict[str, Counter[Origin]]:
    """`groups` has each piece's. Foreign words are not counted."""
    names, group_of = number([groups])
    size = max(len(marks.readings), 1)
    keys, totals = np.unique(group_of[pieces].astype(np.int64) * size + marks.ids, return_counts=True)
    counts: dict[str, Counter[Origin]] = defaultdict(Counter)
    for key, total in zip(keys.tolist(), totals.tolist(), strict=True):
        origin = marks.readings[key % size].origin
        if origin.kind != FOREIGN:
            counts[names[key // size]][origin] += total
    return counts


def _place(
    batch: list[Piece],
    text: str,
    begins: NDArray[Any],
    marks: Marks,
    pieces: NDArray[Any],
    tags: NDArray[Any],
) -> Tokens:
    """From places in the batch's text, where each piece `begins`, to places in the files."""
    breaks = np.array([found.start() for found in re.finditer("\n", text)])
    first_lines = np.array([piece.line for piece in batch]) - np.searchsorted(breaks, begins)
    lines = np.searchsorted(breaks, marks.starts) + first_lines[pieces]
    shift = (np.array([piece.offset for piece in batch]) - begins)[pieces]
    files = np.array([piece.document.source for piece in batch], dtype=object)[pieces]
    return Tokens(marks._replace(starts=marks.starts + shift, ends=marks.ends + shift), lines, files, tags)
