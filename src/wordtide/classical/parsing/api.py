"""`parse` and its table: a row for each word, and a sheet to print."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import Any, ClassVar

from wordtide.classical import pieces
from wordtide.classical.model import load
from wordtide.classical.parsing.parser import load_parser
from wordtide.classical.parsing.rows import word_rows
from wordtide.classical.passages.parses import with_checked_parses
from wordtide.classical.passages.store import Sources, sources
from wordtide.files import FilePath, Inputs
from wordtide.progress import track
from wordtide.results import Row, Table

COLUMNS = (
    "line", "word", "reading", "base", "pos", "conjugation", "form", "function", "renderings", "false_friend",
    "start", "end", "sense", "sense_basis", "reason", "runner_up", "subsidiary", "honorific", "respect",
    "binding", "bound_to", "measure", "devices", "basis", "citation",
)  # fmt: skip
_BRIEF = ("word", "reading", "base", "pos", "conjugation", "form", "function", "binding", "sense", "devices")
_WORTH_A_WORKER = 5  # batches; a process takes as long to start as two take to parse


@dataclass(repr=False)
class ParseTable(Table):
    """As HTML, a 品詞分解 sheet."""

    lines: Sequence[str] = ()

    template: ClassVar[str] = "classical_parse.html"

    def passages(self) -> Iterator[tuple[int, str, list[tuple[str, Row, str]]]]:
        """Each line's number and text, and its rows with the punctuation before and after each."""
        wrapped: dict[int, int] = {}  # by line: how much of it belongs to the last word of the line above
        for number, group in groupby(self.rows, itemgetter("line")):
            line, rows = self.lines[number - 1], list(group)
            ends = [*(row["start"] for row in rows[1:]), len(line)]
            opening = [line[wrapped.get(number, 0) : rows[0]["start"]], *[""] * (len(rows) - 1)]
            wrapped = {number + 1: max(rows[-1]["end"] - len(line) - 1, 0)}
            yield (
                number,
                line,
                [
                    (before, row, line[row["end"] : end])
                    for before, row, end in zip(opening, rows, ends, strict=True)
                ],
            )


def _parse_batch(
    model: str | None, dictionary: str | None, glossary: str | None, stored: Sources, lines: list[str]
) -> list[list[dict[str, Any]]]:
    loaded, parser = load(model), load_parser(glossary)
    rows: list[list[dict[str, Any]]] = [[] for _ in lines]
    lexicon = loaded.analyser.lexicon
    for analysed in pieces.analysed_pieces(loaded.analyser, lines, dictionary):
        for at, analysis in analysed:
            rows[at] += word_rows(lines[at], parser.parse(analysis, lexicon))
    return with_checked_parses(lines, rows, stored, glossary)


def parse_lines(
    lines: Iterable[str],
    model: FilePath | None,
    dictionary: FilePath | None,
    workers: int | None = None,
    glossary: FilePath | None = None,
    *,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
) -> ParseTable:
    stored = sources(set_passages, passage_table, model)
    if glossary is not None:
        load_parser(glossary)  # a fault in the file is reported before any text is read
    work = partial(
        _parse_batch, pieces.absolute(model), pieces.absolute(dictionary), pieces.absolute(glossary), stored
    )
    rows: list[Row] = []
    typed: list[str] = []
    for passage, words in track(pieces.map_passages(work, lines, _WORTH_A_WORKER, None, workers), "Parsing"):
        typed.append(passage.line)
        rows += pieces.typed_words(passage, len(typed), words)
    settings = {
        "model": str(model or "bundled"),
        "dictionary": str(dictionary or "none"),
        "glossary": str(glossary or "bundled"),
        "set_passages": stored.setting,
    }
    return ParseTable(COLUMNS, rows, settings, "Word by word (品詞分解)", brief=_BRIEF, lines=typed)


def parse(
    inputs: Inputs = "-",
    *,
    model: FilePath | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
    encoding: str | None = None,
    workers: int | None = None,
) -> ParseTable:
    """A row for each word of the files. `start` and `end` count characters in its line."""
    return parse_lines(
        pieces.file_lines(inputs, encoding),
        model,
        dictionary,
        workers,
        glossary,
        set_passages=set_passages,
        passage_table=passage_table,
    )


def parse_text(
    text: str,
    *,
    model: FilePath | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
) -> ParseTable:
    """As `parse`, for a string."""
    return parse_lines(
        pieces.text_lines(text),
        model,
        dictionary,
        glossary=glossary,
        set_passages=set_passages,
        passage_table=passage_table,
    )
