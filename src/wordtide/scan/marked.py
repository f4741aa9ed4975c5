"""A report whose rows point into the scanned text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from wordtide.drift.verdicts import VERDICTS
from wordtide.files import Document
from wordtide.results import Row, Table

Span = tuple[int, int]
Piece = tuple[str, Row | None]


def starts_of(documents: Sequence[Document]) -> Iterator[tuple[int, Document]]:
    """Offsets count characters through all the input, with one for each line end."""
    start = 0
    for document in documents:
        yield start, document
        start += len(document.text) + 1


def text_row(row: dict[str, Any], word: str, kind: str, spans: list[Span]) -> dict[str, Any]:
    """A drift row about a text: `count` is now the text's, and the model's is `corpus_count`."""
    places = {"offsets": [start for start, _ in spans], "ends": [end for _, end in spans]}
    return (
        {"word": word, "kind": kind} | row | {"count": len(spans), "corpus_count": row.get("count")} | places
    )


@dataclass(repr=False)
class MarkedText(Table):
    documents: Sequence[Document] = ()

    def __post_init__(self) -> None:
        self.rows = [{**row, "number": number} for number, row in enumerate(self.rows)]

    @property
    def sources(self) -> set[str]:
        return {document.source for document in self.documents}

    @property
    def tally(self) -> list[tuple[str, int]]:
        counts = Counter(row["verdict"] for row in self.rows)
        return [(verdict, counts[verdict]) for verdict in VERDICTS if counts[verdict]]

    def passages(self) -> Iterator[tuple[str, list[Piece]]]:
        """Each source's text, cut into plain pieces and those that a row is about."""
        marks = [
            (start, end, row)
            for row in self.rows
            for start, end in zip(row["offsets"], row["ends"], strict=True)
        ]
        marks.sort(key=lambda mark: (mark[0], mark[2]["number"]), reverse=True)
        for source, group in groupby(starts_of(self.documents), key=lambda item: item[1].source):
            starts, documents = zip(*group, strict=True)
            text, done = "\n".join(document.text for document in documents), 0
            pieces: list[Piece] = []
            while marks and marks[-1][0] < starts[0] + len(text):
                start, end, row = marks.pop()
                if start - starts[0] >= done:
                    pieces += [
                        (text[done : start - starts[0]], None),
                        (text[start - starts[0] : end - starts[0]], row),
                    ]
                    done = end - starts[0]
            yield source, [*pieces, (text[done:], None)]
