"""Find the borrowed words of a text or a word list. `train` and `eval` have modules of their own."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from wordtide.errors import InputError
from wordtide.files import Document, FilePath, Inputs, as_paths, name_of, read_documents
from wordtide.loans import models, results
from wordtide.loans.batches import VIEWS, Job
from wordtide.loans.formats.labelled_words import read_etymologies
from wordtide.loans.formats.word_lists import read_words
from wordtide.loans.results import Tagged, model_settings, share_rows
from wordtide.loans.uyghur.language_id import not_uyghur
from wordtide.models import Folder
from wordtide.results import Table

_NONE_NOTE = "none means no sign of borrowing, not that a word is native."
_BRIEF = (
    "word",
    "donor",
    "probability",
    "source",
    "gloss",
    "source_probability",
    "kind",
    "romanised",
    "base_donor",
)
_ORIGIN_COLUMNS = ("donor", "probability", "source", "gloss", "kind", "base_donor")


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
    excerpt: int = 0,
) -> Tagged:
    """`tag` for documents. The result's `excerpt` has the marked words of the first `excerpt` characters."""
    if by not in VIEWS:
        raise InputError(f"Rows cannot be by {by!r}. Give --by with one of {', '.join(VIEWS)}.")
    job = Job(model, read_etymologies(etymologies), by, every_word, force, excerpt)
    totals = job.run(documents, scheduler, workers)
    notes = _language_notes(list(totals.other_language), bool(totals.groups))
    counts = totals.counts()
    shares = share_rows(counts, names)
    settings = {**model_settings(model, etymologies, names), "by": by, "words": counts.total()}
    result = Tagged((), [], settings, "Loanwords", notes, shares=shares)
    result.excerpt = list(results.excerpt_rows(totals.excerpt, names))
    if by == "token":
        result.columns, result.rows = results.TOKEN_COLUMNS, results.TokenRows(totals.tokens, names)
        result.brief = ("line", "word", "romanised", *_ORIGIN_COLUMNS)
    elif by == "stem":
        result.columns, result.rows = results.STEM_COLUMNS, results.stem_rows(totals.stems, names)
        result.brief = ("stem", "romanised", "count", *_ORIGIN_COLUMNS)
    else:
        if by != "file" and set(totals.groups) == {""}:
            raise InputError(
                "The input has no dates. Give a table with text and date columns, or use --by file."
            )
        donors = [row["donor"] for row in shares]
        result.columns = (by, *results.SHARE_COLUMNS)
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
    rows = results.pair_rows(stems.rows, min_probability)
    settings = {**model_settings(model, etymologies, names), "min_probability": min_probability}
    return Table(results.PAIR_COLUMNS, rows, settings, "Loanwords and their sources", stems.notes)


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
    words, concepts = read_words(file, encoding)
    return classify_words(
        words, concepts=concepts, names=names, model=model, etymologies=etymologies, force=force,
        name=name_of(file),
    )  # fmt: skip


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
    """`classify` for a list of strings. `concepts` help a model whose donor lists have them."""
    words = [words] if isinstance(words, str) else list(words)
    loaded = models.load(model, read_etymologies(etymologies))
    analyses = loaded.analyse(words, concepts)
    if not force and not loaded.list_in_language(words, analyses):
        raise not_uyghur(name)
    rows = [results.word_cells(word, each, names) for word, each in zip(words, analyses, strict=True)]
    settings = model_settings(model, etymologies, names)
    return Table(results.WORD_COLUMNS, rows, settings, "Loanwords", [_NONE_NOTE], _BRIEF)


def _language_notes(left_out: list[str], any_kept: bool) -> list[str]:
    """Names the files in another language, or refuses the input if it has nothing else."""
    if not left_out:
        return []
    files = (left_out[0] or "The text") + (f" (with {len(left_out) - 1} more)" if len(left_out) > 1 else "")
    if not any_kept:
        raise not_uyghur(files)
    return [f"Text in {files} does not look like Uyghur, and was left out."]
