"""Find the borrowed words of a text or of a word list."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from wordtide.errors import InputError
from wordtide.files import Document, FilePath, Inputs, as_paths, name_of, read_documents
from wordtide.loans import models
from wordtide.loans.batches import Job, Summary, batches
from wordtide.loans.examples import read_words
from wordtide.loans.marks import Reading
from wordtide.loans.reports import (
    PAIR_COLUMNS,
    SHARE_COLUMNS,
    STEM_COLUMNS,
    TOKEN_COLUMNS,
    WORD_COLUMNS,
    Tagged,
    TokenRows,
    Totals,
    share_rows,
)
from wordtide.loans.screening import is_uyghur_list, not_uyghur
from wordtide.loans.uyghur import UyghurModel
from wordtide.models import Folder
from wordtide.progress import track
from wordtide.results import Row, Table
from wordtide.shards import map_shards

GROUPS = ("file", "date", "month", "year")
VIEWS = ("token", "stem", *GROUPS)
NONE_NOTE = "none means no sign of borrowing, not that a word is native."
# Most new words come early in a text, and each process would have to analyse them again.
_BATCHES_BEFORE_WORKERS = 16


def tag(
    inputs: Inputs,
    *,
    by: str | None = None,
    names: bool = False,
    every_word: bool = False,
    model: Folder | None = None,
    etymologies: Inputs = (),
    force: bool = False,
    encoding: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Tagged:
    """Mark each borrowed word with its donor and likely source.

    `by` is "token" (the default for files), "stem" (for folders and corpora), or "file", "date", "month"
    or "year" for each donor's share. `names` counts names as loans; `every_word` also lists the rest.
    """
    paths = as_paths(inputs)
    by = by or ("stem" if any(Path(path).is_dir() for path in paths) else "token")
    return tag_documents(
        read_documents(paths, encoding=encoding), by=by, names=names, every_word=every_word, model=model,
        etymologies=etymologies, force=force, scheduler=scheduler, workers=workers,
    )  # fmt: skip


def tag_text(text: str, **options: Any) -> Tagged:
    """`tag` for a string."""
    return tag_documents([Document(text, "the text")], **options)


def tag_documents(
    documents: Iterable[Document],
    *,
    by: str = "token",
    names: bool = False,
    every_word: bool = False,
    model: Folder | None = None,
    etymologies: Inputs = (),
    force: bool = False,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Tagged:
    if by not in VIEWS:
        raise InputError(f"Rows cannot be by {by!r}. Give --by with one of {', '.join(VIEWS)}.")
    job = Job(model, models.own_etymologies(etymologies), by == "token", every_word, force)
    totals = _run(job, documents, by, scheduler, workers)
    shares = share_rows(totals.counts, names)
    settings = {**_settings(model, etymologies, names), "by": by, "words": totals.counts.total()}
    result = Tagged((), [], settings, "Loanwords", _notes(totals), shares=shares)
    if by == "token":
        result.columns, result.rows = TOKEN_COLUMNS, TokenRows(totals.tokens, names)
        result.brief = ("line", "word", "romanised", "donor", "probability", "source", "kind", "base_donor")
    elif by == "stem":
        result.columns, result.rows = STEM_COLUMNS, totals.stem_rows(names)
        result.brief = ("stem", "romanised", "count", "donor", "probability", "source", "kind", "base_donor")
    else:
        if set(totals.groups) == {""}:
            raise InputError(
                "The input has no dates. Give a table with text and date columns, or use --by file."
            )
        donors = [row["donor"] for row in shares]
        result.columns = (by, *SHARE_COLUMNS)
        result.rows = [
            {by: group or "undated", **row}
            for group in sorted(totals.groups)
            for row in share_rows(totals.groups[group], names, donors)
        ]
    return result


def dictionary(
    inputs: Inputs,
    *,
    min_probability: float = 0.5,
    names: bool = False,
    model: Folder | None = None,
    etymologies: Inputs = (),
    force: bool = False,
    encoding: str | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
) -> Table:
    """A bilingual dictionary: each loan with its source word, where donor and source together are likely."""
    job = Job(model, models.own_etymologies(etymologies), force=force)
    totals = _run(job, read_documents(inputs, encoding=encoding), "stem", scheduler, workers)
    rows = [
        {column: row[column] for column in PAIR_COLUMNS} for row in totals.pair_rows(min_probability, names)
    ]
    settings = {**_settings(model, etymologies, names), "min_probability": min_probability}
    return Table(PAIR_COLUMNS, rows, settings, "Loanwords and their sources", _notes(totals))


def classify(
    file: FilePath = "-",
    *,
    names: bool = False,
    model: Folder | None = None,
    etymologies: Inputs = (),
    force: bool = False,
    encoding: str | None = None,
) -> Table:
    """One row for each word of a list: one a line, or a table's `word` column."""
    words, concepts = read_words(file, encoding=encoding)
    return classify_words(
        words,
        concepts=concepts,
        names=names,
        model=model,
        etymologies=etymologies,
        force=force,
        name=name_of(file),
    )


def classify_words(
    words: Sequence[str],
    *,
    concepts: Sequence[str] = (),
    names: bool = False,
    model: Folder | None = None,
    etymologies: Inputs = (),
    force: bool = False,
    name: str = "The list",
) -> Table:
    """`classify` for words in hand. `concepts` help a model whose donor lists have them."""
    words = [words] if isinstance(words, str) else words
    loaded = models.load(model, models.own_etymologies(etymologies))
    readings: list[Reading] = loaded.read(words, concepts)
    if isinstance(loaded, UyghurModel) and not force and not is_uyghur_list(words, readings):
        raise not_uyghur(name)
    rows: list[Row] = [
        {"word": word, **reading.origin.cells(names), "suffixes": reading.suffixes}
        for word, reading in zip(words, readings, strict=True)
    ]
    brief = (
        "word",
        "donor",
        "probability",
        "source",
        "source_probability",
        "kind",
        "romanised",
        "base_donor",
    )
    return Table(WORD_COLUMNS, rows, _settings(model, etymologies, names), "Loanwords", [NONE_NOTE], brief)


def _run(
    job: Job, documents: Iterable[Document], by: str, scheduler: str | None, workers: int | None
) -> Totals:
    work = batches(documents)

    def summaries() -> Iterator[Summary]:
        if scheduler is None and workers is None:
            yield from map(job, islice(work, _BATCHES_BEFORE_WORKERS))
        yield from map_shards(job, work, scheduler=scheduler, workers=workers)

    totals = Totals()
    for summary in track(summaries(), "Tagging"):
        totals.add(summary, by)
    if totals.other_language and not totals.counts:
        raise not_uyghur(_some(list(totals.other_language)))
    return totals


def _some(files: list[str]) -> str:
    return (files[0] or "The text") + (f" (with {len(files) - 1} more)" if len(files) > 1 else "")


def _notes(totals: Totals) -> list[str]:
    if not totals.other_language:
        return []
    return [f"Text in {_some(list(totals.other_language))} does not look like Uyghur, and was left out."]


def _settings(model: Folder | None, etymologies: Inputs, names: bool) -> dict[str, Any]:
    return {
        "model": str(model or "bundled"),
        "etymologies": as_paths(etymologies),
        "names_count_as_loans": names,
    }
