"""An Uyghur text coloured by donor language."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import groupby
from typing import NamedTuple

from wordtide import loans
from wordtide.files import Document
from wordtide.languages.uyghur import WORD, script_of
from wordtide.results import Row
from wordtide.scan.options import ScanOptions

SHOWN_CHARACTERS = 100_000
_LINE = re.compile(r"[\W\d_]*.+|\s+")  # with any before it that have no word


class Passage(NamedTuple):
    source: str
    direction: str
    pieces: list[tuple[str, Row | None]]  # the text in order, each marked word with its row


@dataclass(repr=False)
class UyghurReport(loans.Tagged):
    """A row for each borrowed stem, with the text that they came from."""

    passages: Sequence[Passage] = field(default_factory=list)


def report(documents: list[Document], options: ScanOptions) -> UyghurReport:
    etymologies = [*options.lexicon, *options.known]
    stems = loans.tag_documents(
        documents, by="stem", model=options.model, etymologies=etymologies, excerpt=SHOWN_CHARACTERS
    )
    shared = {each.name: getattr(stems, each.name) for each in fields(stems)}
    result = UyghurReport(**shared, passages=list(_passages(documents, stems.excerpt)))
    result.title = "Loanwords in Uyghur"
    if sum(len(document.text) + 1 for document in documents) - 1 > SHOWN_CHARACTERS:
        cut = f"The page shows the first {SHOWN_CHARACTERS:,} characters; counts are of the whole text."
        result.notes = [*result.notes, cut]
    return result


def _beginning(documents: list[Document]) -> Iterator[tuple[int, Document]]:
    """The documents that are shown, each with its place in the whole input."""
    position = 0
    for document in documents:
        if len(document.text) > (room := max(SHOWN_CHARACTERS - position, 0)):
            yield position, Document(document.text[:room].rpartition(" ")[0], document.source)
            return
        yield position, document
        position += len(document.text) + 1


def _passages(documents: list[Document], rows: Sequence[Row]) -> Iterator[Passage]:
    """One for each run of a document's lines that go in the same direction."""
    waiting = list(reversed(rows))
    for position, document in _beginning(documents):
        text, done = document.text, 0
        for direction, lines in groupby(_LINE.findall(text), key=_direction):
            end = done + sum(map(len, lines))
            done = end - len(text[done:end].lstrip("\n"))
            pieces: list[tuple[str, Row | None]] = []
            while waiting and waiting[-1]["end"] - position <= end:
                row = waiting.pop()
                pieces += [(text[done : row["start"] - position], None), (row["word"], row)]
                done = row["end"] - position
            yield Passage(document.source, direction, [*pieces, (text[done:end], None)])
            done = end


def _direction(line: str) -> str:
    scripts = [script_of(word) for word in WORD.findall(line[:2000])]
    return "rtl" if 2 * scripts.count("arabic") >= len(scripts) else "ltr"
