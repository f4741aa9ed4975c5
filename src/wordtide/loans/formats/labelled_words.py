"""Words with their donors: examples to learn from, and etymologies that override a model."""

from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import FilePath, Inputs, Row, as_paths, name_of, read_table
from wordtide.loans.formats import cldf, columns
from wordtide.loans.formats.columns import (
    alternative,
    is_loan,
    is_table,
    label_of,
    language_label,
    unless_missing,
)
from wordtide.loans.origins import NAME, NONE, OWN_LIST, UNKNOWN_DONOR, Etymology
from wordtide.sounds.alphabet import Sounds, letters, segments_of


class Example(NamedTuple):
    word: str
    sounds: Sounds
    label: str
    source: str = ""
    concept: str = ""
    language: str = ""


def is_word_list(path: FilePath) -> bool:
    """As against CoNLL text."""
    return cldf.is_cldf(path) or is_table(path)


def read_examples(path: FilePath, *, segments: bool = False, encoding: str | None = None) -> list[Example]:
    borrowings: dict[str, tuple[str, str]] = {}
    optional = [columns.DONOR, columns.SOURCE, columns.SEGMENTS, columns.CONCEPT]
    optional += [columns.LANGUAGE, columns.BORROWED, columns.CERTAIN, ("id",)]
    if cldf.is_cldf(path):
        word_list = cldf.WordList(path, encoding)
        borrowings = word_list.borrowings()
        name, rows = str(word_list.forms.path), word_list.forms.rows([columns.WORD], optional)
    else:
        name, rows = name_of(path), read_table(path, [columns.WORD], optional, encoding=encoding)
    examples = []
    for row in rows:
        place = f"{name}, line {row.line}"
        sounds: Sounds = segments_of(row["segments"]) if segments else letters(row["word"])
        if not sounds:
            raise InputError(f"{place}: no {'segments' if segments else 'word'}. Fill in or remove the row.")
        donor, source = borrowings.get(row["id"]) or _donor_and_source(row)
        label, concept = _scored_label(donor, row, place), unless_missing(row["concept"])
        examples.append(Example(row["word"], sounds, label, source, concept, row["language"]))
    return examples


def _donor_and_source(row: Row) -> tuple[str, str]:
    place = columns.first_certain(row["certain"])
    donor = alternative(row["donor"], place) or alternative(row["donor"], 0)
    return label_of(donor), alternative(row["source"], place)


def _scored_label(donor: str, row: Row, place: str) -> str:
    """A `borrowed` cell decides whether the word is a loan."""
    if not (score := unless_missing(row["borrowed_score"])):
        return donor
    if not is_loan(score, place):
        return NONE
    return UNKNOWN_DONOR if donor == NONE else donor


def choose_language(examples: list[Example], lang: str | None, name: str) -> list[Example]:
    """The words of `lang`, if the list has several languages."""
    languages = sorted({example.language for example in examples})
    if len(languages) < 2:
        return examples
    wanted = {each for each in languages if language_label(each) == language_label(lang or "")}
    if not lang or not wanted:
        raise InputError(
            f"{name} has several languages. Choose one with --lang: {', '.join(languages[:50])}."
        )
    return [example for example in examples if example.language in wanted]


def read_etymologies(paths: Inputs) -> dict[str, Etymology]:
    """Tables of word, donor and any of source, gloss and kind. A name has "name" as its kind or donor."""
    return {word: etymology for path in as_paths(paths) for word, etymology in _etymologies(path).items()}


def _etymologies(path: FilePath) -> dict[str, Etymology]:
    found = {}
    optional = (columns.SOURCE, "gloss", "kind", columns.CERTAIN)
    for row in read_table(path, [columns.WORD, columns.DONOR], optional):
        label, source = _donor_and_source(row)
        if row["word"]:
            is_name = NAME in (label, row["kind"].lower())
            found[row["word"]] = Etymology(
                NONE if label == NAME else label,
                source,
                is_name,
                evidence=OWN_LIST,
                gloss=unless_missing(row["gloss"]),
            )
        elif row["donor"] or source:
            raise InputError(f"{name_of(path)}, line {row.line}: no word. Fill in or remove the row.")
    if not found:
        raise InputError(f"{name_of(path)} has no words under its header. Add words with their donors.")
    return found
