"""Find the borrowed words of a text."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from wordtide.errors import InputError
from wordtide.files import Document, Inputs, as_paths, read_documents
from wordtide.loans.batches import VIEWS, Job, Summary, batches
from wordtide.loans.etymologies import read_etymologies
from wordtide.loans.reports import (
    PAIR_COLUMNS,
    STEM_COLUMNS,
    TOKEN_COLUMNS,
    Tagged,
    TokenRows,
    model_settings,
    pair_rows,
    stem_rows,
)
from wordtide.loans.shares import SHARE_COLUMNS, share_rows
from wordtide.loans.uyghur.screening import not_uyghur
from wordtide.models import Folder
from wordtide.progress import track
from wordtide.results import Table
from wordtide.shards import map_shards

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
    job = Job(model, read_etymologies(etymologies), by, every_word, force)
    totals = _run(job, documents, scheduler, workers)
    counts = totals.counts()
    shares = share_rows(counts, names)
    settings = {**model_settings(model, etymologies, names), "by": by, "words": counts.total()}
    result = Tagged((), [], settings, "Loanwords", _notes(totals), shares=shares)
    if by == "token":
        result.columns, result.rows = TOKEN_COLUMNS, TokenRows(totals.tokens, names)
        result.brief = ("line", "word", "romanised", "donor", "probability", "source", "kind", "base_donor")
    elif by == "stem":
        result.columns, result.rows = STEM_COLUMNS, stem_rows(totals.uses, names)
        result.brief = ("stem", "romanised", "count", "donor", "probability", "source", "kind", "base_donor")
    else:
        if by != "file" and set(totals.groups) == {""}:
            raise InputError(
                "The input has no dates. Give a table with text and date columns, or use --by file."
            )
        donors = [row["donor"] for row in shares]
        result.columns = (by, *SHARE_COLUMNS)
        result.rows = [
            {by: group if group or by == "file" else "undated", **row}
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
    stems = tag(
        inputs, by="stem", names=names, model=model, etymologies=etymologies, force=force, encoding=encoding,
        scheduler=scheduler, workers=workers,
    )  # fmt: skip
    rows = pair_rows(stems.rows, min_probability)
    settings = {**model_settings(model, etymologies, names), "min_probability": min_probability}
    return Table(PAIR_COLUMNS, rows, settings, "Loanwords and their sources", stems.notes)


def _run(job: Job, documents: Iterable[Document], scheduler: str | None, workers: int | None) -> Summary:
    work = batches(documents)

    def summaries() -> Iterator[Summary]:
        if scheduler is None and workers is None:
            yield from map(job, islice(work, _BATCHES_BEFORE_WORKERS))
        yield from map_shards(job, work, scheduler=scheduler, workers=workers)

    totals = Summary()
    for summary in track(summaries(), "Tagging"):
        totals.add(summary)
    if totals.other_language and not totals.groups:
        raise not_uyghur(_some(list(totals.other_language)))
    return totals


def _some(files: list[str]) -> str:
    return (files[0] or "The text") + (f" (with {len(files) - 1} more)" if len(files) > 1 else "")


def _notes(totals: Summary) -> list[str]:
    if not totals.other_language:
        return []
    return [f"Text in {_some(list(totals.other_language))} does not look like Uyghur, and was left out."]
