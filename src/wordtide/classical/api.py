"""translate: one line of today's Japanese for each line of classical."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import ClassVar

from wordtide.classical import pieces
from wordtide.classical.model import Folders, load
from wordtide.classical.parsing import load_parser
from wordtide.classical.passages.store import sources
from wordtide.classical.passages.translations import with_set_passages
from wordtide.classical.translation.lines import Request, translate_batch
from wordtide.files import FilePath, Inputs
from wordtide.progress import track
from wordtide.results import Row, Table

COLUMNS = (
    "line", "source", "translation", "period", "confidence", "unsure", "unknown", "basis", "citation",
    "doubtful", "poem",
)  # fmt: skip
_WORTH_A_WORKER = 12  # batches; a process takes a second to start, and holds its own copy of the model
_NAMES_SHOWN = 12


class Translation(Table):
    """A row for each line. With links, a row also has its `sentences`, each with its `phrases`."""

    template: ClassVar[str] = "classical.html"

    def text(self, limit: int | None = None) -> str:
        return "\n".join(row["translation"] for row in self.rows)


def translated_rows(
    lines: Iterable[str], request: Request, *, scheduler: str | None = None, workers: int | None = None
) -> Iterator[Row]:
    """Rows as they are ready, for input of any size."""
    model = load(request.model)
    if request.period is not None:
        model.style_named(request.period)  # refuses an unknown one
    if request.glossary is not None:
        load_parser(request.glossary)  # a fault in the file is reported before any text is read
    stored = sources(request.set_passages, request.passage_table, request.model)
    work = partial(with_set_passages, partial(translate_batch, request), stored)
    rows = pieces.map_passages(work, lines, _WORTH_A_WORKER, scheduler, workers)
    for number, (passage, row) in enumerate(rows, 1):
        yield {"line": number, **pieces.typed_row(passage, row)}


def notes_on(rows: Iterable[Row]) -> list[str]:
    """Reads the rows once."""
    unknown: dict[str, None] = {}
    cited: dict[str, None] = {}
    unsure = total = 0
    for row in rows:
        unknown |= dict.fromkeys(row["unknown"])
        cited |= dict.fromkeys(row["citation"])
        unsure, total = unsure + row["unsure"], total + 1
    notes = [f"Set passages, with stored translations: {_some(cited)}."] if cited else []
    if unsure:
        notes.append(f"Unsure of a phrase in {unsure:,} of {total:,} lines. TSV, JSON and HTML mark them.")
    if unknown:
        notes.append(f"Unknown words, only respelt: {_some(unknown)}.")
    return notes


def _some(names: Collection[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN:,} more" if len(names) > _NAMES_SHOWN else ""
    return "、".join(islice(names, _NAMES_SHOWN)) + more


def translate_lines(
    lines: Iterable[str], request: Request, *, scheduler: str | None = None, workers: int | None = None
) -> Translation:
    rows = list(track(translated_rows(lines, request, scheduler=scheduler, workers=workers), "Translating"))
    settings = {"model": request.model_name, "period": request.period or "picked for each line"}
    settings |= {name: path for name in ("dictionary", "glossary") if (path := getattr(request, name))}
    settings["set_passages"] = sources(request.set_passages, request.passage_table, request.model).setting
    return Translation(COLUMNS, rows, settings, "Classical Japanese in today's Japanese", notes_on(rows))


def translate(
    inputs: Inputs = "-",
    *,
    period: str | None = None,
    model: Folders | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    links: bool = False,
    mark_unknown: bool = False,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
    encoding: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Translation:
    """Translate files. `links` adds each line's phrases and their alternatives.

    Several models of the paper's system, as a list, translate as an ensemble.
    """
    request = Request(model, period, dictionary, glossary, links, mark_unknown, set_passages, passage_table)
    return translate_lines(pieces.file_lines(inputs, encoding), request, scheduler=scheduler, workers=workers)


def translate_text(
    text: str,
    *,
    period: str | None = None,
    model: Folders | None = None,
    dictionary: FilePath | None = None,
    glossary: FilePath | None = None,
    links: bool = True,
    mark_unknown: bool = False,
    set_passages: bool = True,
    passage_table: FilePath | None = None,
) -> Translation:
    """As `translate`, for a string."""
    request = Request(model, period, dictionary, glossary, links, mark_unknown, set_passages, passage_table)
    return translate_lines(pieces.text_lines(text), request)
