"""Read labelled words and donor lists: tables, plain lists and CLDF word lists."""

import json
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import FilePath, name_of, read_lines, read_table
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS
from wordtide.files.text import tidy
from wordtide.sounds.alphabet import Sounds
from wordtide.sounds.wordlist import DonorWord

NONE = "none"
UNKNOWN_DONOR = "borrowed"
OWN_LIST = "your list"
CLEARLY = 0.9  # WOLD's score for "clearly borrowed"
_NOT_A_LOAN = {"", "-", "_", "o", "0", "0.0", "no", "false", NONE, "unmarked", "native", "inherited"}
_A_LOAN = {"1", "1.0", "yes", "true"}

_WORD = ("word", "form", "lemma", "headword", "loanword", "value")
_LABEL = ("donor", "label", "donor_language", "source_language", "origin")
_SOURCE = ("source", "donor_word", "donor_value", "source_word", "etymon")
_SEGMENTS = ("segments", "tokens", "ipa")
_CONCEPT = ("concept", "concept_id", "parameter_id", "meaning")
_LANGUAGE = ("language", "language_id", "doculect")
_BORROWED = ("borrowed_score", "borrowed")


class Example(NamedTuple):
    word: str
    sounds: Sounds
    label: str
    source: str = ""
    concept: str = ""
    language: str = ""

    def as_donor_word(self) -> DonorWord:
        return DonorWord(" ".join(self.word.split()), self.sounds, concept=self.concept)


class Etymology(NamedTuple):
    label: str
    source: str = ""
    name: bool = False
    probability: float = 1.0
    evidence: str = OWN_LIST


def letters(word: str) -> str:
    """A written word as a model of any language sees it."""
    composed = " ".join(unicodedata.normalize("NFKC", word).lower().split())
    return "".join(letter for letter in composed if unicodedata.category(letter) != "Cf")


def segments_of(text: str) -> tuple[str, ...]:
    return tuple(unicodedata.normalize("NFC", text).split())


def label_of(text: str) -> str:
    label = text.split("|")[0].strip().lower()
    return NONE if label in _NOT_A_LOAN else UNKNOWN_DONOR if label in _A_LOAN else label


def is_cldf(path: FilePath) -> bool:
    return Path(path).is_dir() or Path(path).name.endswith("metadata.json")


def read_examples(path: FilePath, *, segments: bool = False, encoding: str | None = None) -> list[Example]:
    """Labelled words, from a table or from a CLDF word list's folder or metadata file."""
    tables = _cldf_tables(path) if is_cldf(path) else {"FormTable": Path(path)}
    borrowings = dict(_borrowings(tables, encoding)) if "BorrowingTable" in tables else {}
    table = tables["FormTable"]
    optional = (_LABEL, _SOURCE[is_cldf(path) :], _SEGMENTS, _CONCEPT, _LANGUAGE, _BORROWED, "id")
    examples = []
    for row in read_table(table, [_WORD], optional, encoding=encoding):
        word, place = row["word"], f"{name_of(table)}, line {row.line}"
        # In CLDF, a form's Source is its bibliography.
        donor, source = borrowings.get(
            row["id"], (row["donor"], row.get("source") or row.get("donor_word", ""))
        )
        label = label_of(donor)
        if row["borrowed_score"]:
            label = (
                (UNKNOWN_DONOR if label == NONE else label)
                if _is_loan(row["borrowed_score"], place)
                else NONE
            )
        sounds: Sounds = segments_of(row["segments"]) if segments else letters(word)
        if not sounds:
            raise InputError(f"{place}: no {'segments' if segments else 'word'}. Fill in or remove the row.")
        examples.append(
            Example(word, sounds, label, source.split("|")[0].strip(), row["concept"], row["language"])
        )
    return examples


def read_etymologies(path: FilePath, *, encoding: str | None = None) -> dict[str, Etymology]:
    """A table of word, donor and, if known, source and kind; "name" as the kind or the donor marks a name."""
    found = {}
    for row in read_table(path, [_WORD, _LABEL], [_SOURCE, "kind"], encoding=encoding):
        label = label_of(row["donor"])
        name = "name" in (label, row["kind"].lower())
        found[row["word"]] = Etymology(NONE if label == "name" else label, row["source"], name)
    return found


def _is_loan(score: str, place: str) -> bool:
    if score.lower() in _A_LOAN | _NOT_A_LOAN:
        return score.lower() in _A_LOAN
    if score[0].isdigit() and score[1:3] == ". ":  # WOLD's "1. clearly borrowed"
        return score[0] == "1"
    try:
        return float(score.replace(",", ".")) >= CLEARLY
    except ValueError:
        raise InputError(f"{place}: borrowed is {score!r}. Write yes, no, or a score from 0 to 1.") from None


def _cldf_tables(path: FilePath) -> dict[str, Path]:
    folder = Path(path) if Path(path).is_dir() else Path(path).parent
    if not (folder / "forms.csv").exists() and (folder / "cldf").is_dir():
        folder = folder / "cldf"
    usual = {"FormTable": "forms.csv", "BorrowingTable": "borrowings.csv"}
    for metadata in [Path(path)] if Path(path).is_file() else sorted(folder.glob("*metadata.json"))[:1]:
        try:
            described = json.loads(metadata.read_bytes())["tables"]
            usual |= {table.get("dc:conformsTo", "").rpartition("#")[2]: table["url"] for table in described}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InputError(
                f"{metadata} is not CLDF metadata. Give the folder's forms.csv instead."
            ) from None
    tables = {kind: folder / name for kind, name in usual.items() if (folder / name).is_file()}
    if "FormTable" not in tables:
        raise InputError(
            f"{path} is not a CLDF word list: it has no forms.csv. Name a table of labelled words."
        )
    return tables


def _borrowings(tables: dict[str, Path], encoding: str | None) -> Iterator[tuple[str, tuple[str, str]]]:
    """Each borrowed form's id, with its donor and source word."""
    forms = read_table(tables["FormTable"], ["id", _WORD], [_LANGUAGE], encoding=encoding)
    by_id = {row["id"]: (row["language"], row["word"]) for row in forms}
    optional = ("source_form_id", "source_languoid", "source_word", "source_relation")
    for row in read_table(tables["BorrowingTable"], ["target_form_id"], optional, encoding=encoding):
        if row["source_relation"] != "earlier":
            named = row["source_languoid"] or UNKNOWN_DONOR, row["source_word"]
            yield row["target_form_id"], by_id.get(row["source_form_id"], named)


def read_donor_words(path: FilePath, *, encoding: str | None = None) -> list[DonorWord]:
    """One word a line, or a table of word and, if known, segments, frequency, name and concept."""
    if ending_of(path) not in TABLE_ENDINGS:
        lines = map(str.strip, read_lines(path, encoding=encoding))
        words = [DonorWord(word, letters(word)) for word in lines if letters(word)]
    else:
        words = []
        optional = (_SEGMENTS, ("frequency", "count"), "name", _CONCEPT)
        for row in read_table(path, [_WORD], optional, encoding=encoding):
            spoken = row["segments"].split(",")[0].strip("/[] ")
            sounds = segments_of(spoken) if " " in spoken else spoken or letters(row["word"])
            weight = _frequency(row["frequency"], f"{name_of(path)}, line {row.line}") ** 0.5
            word = " ".join(row["word"].split())
            words.append(DonorWord(word, sounds, weight, label_of(row["name"]) != NONE, row["concept"]))
    if not any(word.sounds for word in words):
        raise InputError(
            f"{name_of(path)} has no words. Give one word a line, or a table with a word column."
        )
    return words


def _frequency(cell: str, place: str) -> float:
    try:
        frequency = float(cell or 1)
    except ValueError:
        frequency = -1
    if not 0 <= frequency < float("inf"):
        raise InputError(f"{place}: the frequency is {cell!r}. Write a plain number, such as 1200 or 0.003.")
    return frequency or 1e-9


def read_words(path: FilePath, *, encoding: str | None = None) -> tuple[list[str], list[str]]:
    """Words to classify, with their concepts if a table gives them."""
    if ending_of(path) in TABLE_ENDINGS:
        rows = [
            (row["word"], row["concept"]) for row in read_table(path, [_WORD], [_CONCEPT], encoding=encoding)
        ]
    else:
        rows = [(tidy(line).strip(), "") for line in read_lines(path, encoding=encoding)]
    rows = [(word, concept) for word, concept in rows if letters(word).strip()]
    if not rows:
        raise InputError(f"{name_of(path)} has no words. Give one word a line.")
    return [word for word, _ in rows], [concept for _, concept in rows]
