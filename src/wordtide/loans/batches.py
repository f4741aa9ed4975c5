"""Tag one batch of documents: the unit of work, here or on a cluster."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordtide.files import Document
from wordtide.loans import models
from wordtide.loans.examples import NONE, Etymology
from wordtide.loans.marks import FOREIGN, Marks, Origin
from wordtide.loans.screening import screen
from wordtide.loans.uyghur import UyghurModel
from wordtide.models import Folder

BATCH_CHARACTERS = 2_000_000
CONCORDANCE = 3
_CONTEXT = 40
_SENTENCE_END = re.compile("[\n.!?؟]")


class Piece(NamedTuple):
    """A document, with where it starts in its file."""

    document: Document
    offset: int
    line: int


class Tokens(NamedTuple):
    """The words to be listed, with offsets and lines counted from the start of each one's file."""

    marks: Marks
    lines: NDArray[Any]
    pieces: NDArray[Any]
    places: list[tuple[str, str]]  # each piece's file and date
    parts_of_speech: list[str]


class Summary(NamedTuple):
    counts: dict[tuple[str, str], Counter[Origin]]  # by file and date
    forms: dict[Origin, Counter[str]]
    concordance: dict[Origin, list[str]]
    tokens: Tokens | None
    other_language: list[str]  # files with text that was left out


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
    tokens: bool = False
    every_word: bool = False
    force: bool = False

    def __call__(self, batch: list[Piece]) -> Summary:
        model = models.load(self.model, self.etymologies)
        text = "\n".join(piece.document.text for piece in batch)
        begins = np.cumsum([0, *(len(piece.document.text) + 1 for piece in batch[:-1])])
        marks = model.mark(text)
        pieces = np.searchsorted(begins, marks.starts, side="right") - 1
        readable = [True] * len(batch)
        if isinstance(model, UyghurModel):
            marks, verdicts = screen(marks, pieces, len(batch))
            readable = readable if self.force else verdicts
        kept = np.array(readable)[pieces]
        marks, pieces = _only(marks, kept), pieces[kept]
        listed = [self.every_word or each.origin.kind not in (NONE, FOREIGN) for each in marks.readings]
        shown = np.array(listed, dtype=bool)[marks.ids]
        places = [(piece.document.source, piece.document.date) for piece in batch]
        counts = _count(marks, pieces, places)
        other_language = [source for (source, _), ok in zip(places, readable, strict=True) if not ok]
        if not self.tokens:
            return Summary(counts, *_examples(text, _only(marks, shown)), None, other_language)
        names = _parts_of_speech(model, text, marks, shown) if isinstance(model, UyghurModel) else []
        marks, pieces = _only(marks, shown), pieces[shown]
        breaks = [found.start() for found in re.finditer("\n", text)]
        first_lines = np.array([piece.line for piece in batch]) - np.searchsorted(breaks, begins)
        lines = np.searchsorted(breaks, marks.starts) + first_lines[pieces]
        shift = (np.array([piece.offset for piece in batch]) - begins)[pieces]
        tokens = Tokens(
            marks._replace(starts=marks.starts + shift, ends=marks.ends + shift), lines, pieces, places, names
        )
        return Summary(counts, {}, {}, tokens, other_language)


def _only(marks: Marks, kept: NDArray[np.bool_]) -> Marks:
    return marks._replace(starts=marks.starts[kept], ends=marks.ends[kept], ids=marks.ids[kept])


def _count(
    marks: Marks, pieces: NDArray[Any], places: list[tuple[str, str]]
) -> dict[tuple[str, str], Counter[Origin]]:
    numbers = {place: number for number, place in enumerate(dict.fromkeys(places))}
    counts: list[Counter[Origin]] = [Counter() for _ in numbers]
    size = max(len(marks.readings), 1)
    keys, totals = np.unique(
        np.array([numbers[place] for place in places])[pieces] * size + marks.ids, return_counts=True
    )
    for key, total in zip(keys.tolist(), totals.tolist(), strict=True):
        origin = marks.readings[key % size].origin
        if origin.kind != FOREIGN:
            counts[key // size][origin] += total
    return dict(zip(numbers, counts, strict=True))


def _examples(text: str, marks: Marks) -> tuple[dict[Origin, Counter[str]], dict[Origin, list[str]]]:
    """Each stem's forms with their counts, and its first few places in the text."""
    forms: dict[Origin, Counter[str]] = {}
    places: dict[Origin, list[int]] = {}
    order = np.argsort(marks.ids, kind="stable")
    ids, firsts, totals = (
        each.tolist() for each in np.unique(marks.ids[order], return_index=True, return_counts=True)
    )
    for number, first, total in zip(ids, firsts, totals, strict=True):
        origin = marks.readings[number].origin
        forms.setdefault(origin, Counter())[marks.words[number]] += total
        places.setdefault(origin, []).extend(order[first : first + min(total, CONCORDANCE)].tolist())
    concordance = {
        origin: [
            _in_context(text, int(marks.starts[at]), int(marks.ends[at]))
            for at in sorted(found)[:CONCORDANCE]
        ]
        for origin, found in places.items()
    }
    return forms, concordance


def _in_context(text: str, start: int, end: int) -> str:
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    before = (
        before.rpartition("\n")[2] if "\n" in before or start <= _CONTEXT else "… " + before.partition(" ")[2]
    )
    after = (
        after.partition("\n")[0]
        if "\n" in after or len(after) < _CONTEXT
        else after.rpartition(" ")[0] + " …"
    )
    return f"{before}[{text[start:end]}]{after}"


def _parts_of_speech(model: UyghurModel, text: str, marks: Marks, shown: NDArray[np.bool_]) -> list[str]:
    stops = [found.start() for found in _SENTENCE_END.finditer(text)]
    bounds = np.unique([0, *np.searchsorted(marks.starts, stops), len(marks.ids)])
    tags = model.pos.tag([marks.words[number] for number in marks.ids.tolist()], bounds)
    return [model.pos.names[tag] for tag in tags[shown].tolist()]
