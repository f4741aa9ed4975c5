"""Find the borrowed words of a word list."""

from collections.abc import Sequence

from wordtide.errors import InputError
from wordtide.files import FilePath, Inputs, name_of, read_table
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS
from wordtide.loans import columns, models
from wordtide.loans.donor_files import words_by_line
from wordtide.loans.etymologies import read_etymologies
from wordtide.loans.reports import WORD_COLUMNS, model_settings, word_cells
from wordtide.loans.uyghur.model import UyghurModel
from wordtide.loans.uyghur.screening import is_uyghur_list, not_uyghur
from wordtide.models import Folder
from wordtide.results import Row, Table
from wordtide.sounds.alphabet import letters

_NONE_NOTE = "none means no sign of borrowing, not that a word is native."
_BRIEF = ("word", "donor", "probability", "source", "source_probability", "kind", "romanised", "base_donor")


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
    words, concepts = _read_words(file, encoding)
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
    words = [words] if isinstance(words, str) else list(words)
    loaded = models.load(model, read_etymologies(etymologies))
    readings = loaded.read(words, concepts)
    if isinstance(loaded, UyghurModel) and not force and not is_uyghur_list(words, readings):
        raise not_uyghur(name)
    rows: list[Row] = [
        word_cells(word, reading, names) for word, reading in zip(words, readings, strict=True)
    ]
    return Table(
        WORD_COLUMNS, rows, model_settings(model, etymologies, names), "Loanwords", [_NONE_NOTE], _BRIEF
    )


def _read_words(path: FilePath, encoding: str | None) -> tuple[list[str], list[str]]:
    """Words, with their concepts if a table gives them."""
    if ending_of(path) in TABLE_ENDINGS:
        table = read_table(path, [columns.WORD], [columns.CONCEPT], encoding=encoding)
        rows = [row for row in table if letters(row["word"]).strip()]
        words, concepts = [row["word"] for row in rows], [row["concept"] for row in rows]
    else:
        words, concepts = list(words_by_line(path, encoding)), []
    if not words:
        raise InputError(f"{name_of(path)} has no words. Give one word a line.")
    return words, concepts
