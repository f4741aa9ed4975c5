"""drift show and drift rank."""

import os
from collections.abc import Sequence
from typing import Any

import numpy as np

from wordtide.drift import neighbours
from wordtide.drift.loanwords import counted_form, read_pairs
from wordtide.drift.model import POOR_FIT, DriftModel, ModelSource, Vocabulary, source_row
from wordtide.drift.results import BRIEF, Profiles, Ranking
from wordtide.drift.senses.judge import COLUMNS, MARKED, Judge
from wordtide.drift.senses.table import SenseFiles
from wordtide.drift.verdicts import TOO_LITTLE, row_filter
from wordtide.errors import InputError
from wordtide.files import FilePath
from wordtide.languages.japanese.script import is_katakana, katakana
from wordtide.languages.japanese.spelling import spelling_key

_EXAMPLES = 3
_LOANWORDS_OF_A_SOURCE = 3

Words = Sequence[str | tuple[str, str | None]]
"""Loanwords, each alone or with the sense, or else the source, that is meant: ("バイト", "byte")."""


def show(
    words: str | Sequence[str],
    *,
    source: str | None = None,
    pivot: Sequence[str] = (),
    top: int = 10,
    corpus: FilePath | None = None,
    lexicon: FilePath | None = None,
    model: ModelSource = None,
    senses: SenseFiles = (),
) -> Profiles:
    """Each loanword's verdict and evidence. A source word, such as "mansion", finds its loanwords.

    `pivot` words are measured against both sides. `corpus` gives examples, and `lexicon` glosses.
    `senses` are tables of your own, which override the bundled one.
    """
    judge = Judge.of(model, senses)
    opened = judge.model
    rows = [
        row for word in ([words] if isinstance(words, str) else words) for row in look_up(judge, word, source)
    ]
    neighbours.add_neighbours(opened, rows, top)
    for row in rows if pivot else ():
        row["pivots"] = [pivot_cosines(opened, row["loanword"], row["source"], word) for word in pivot]
    if lexicon is not None:
        _add_glosses(rows, lexicon)
    if corpus is not None:
        _add_examples(rows, corpus)
    columns = list(rows[0]) if rows else [*COLUMNS, *neighbours.NEIGHBOUR_COLUMNS]
    return Profiles(columns, rows, opened.signature, "Loanword drift")


def listed_form(judge: Judge, word: str) -> str:
    """As the table or the model has it, also if it was typed in another case or in hiragana."""
    counted = counted_form(word)
    if counted in judge:
        return counted
    forms = counted, counted.lower(), counted_form(katakana(counted))
    return next((form for form in forms if form in judge or form in judge.model.borrower.index), counted)


def look_up(judge: Judge, typed: str, source: str | None) -> list[dict[str, Any]]:
    """The row of a loanword, or the rows of a source's commonest loanwords."""
    word = listed_form(judge, typed)
    if word in judge or source or is_katakana(word):
        return [judge.word_row(word, source)]
    found = [judge.word_row(each, word.lower()) for each in judge.loanwords_of(word.lower())]
    found.sort(key=lambda row: -(row["count"] or 0))
    return found[:_LOANWORDS_OF_A_SOURCE] or [judge.word_row(word)]


def pair_row(judge: Judge, typed: str, source: str) -> dict[str, Any]:
    return judge.word_row(listed_form(judge, typed), source) | {"loanword": typed}


def chosen_rows(judge: Judge, words: Words) -> list[dict[str, Any]]:
    rows = []
    for chosen in [words] if isinstance(words, str) else words:
        word, meant = (chosen, None) if isinstance(chosen, str) else chosen
        in_sense = judge.named_sense_row(listed_form(judge, word), meant)
        rows += [in_sense] if in_sense else look_up(judge, word, meant)
    neighbours.add_missing_equivalents(judge.model, rows)
    return rows


def pivot_cosines(model: DriftModel, word: str, source: str, pivot: str) -> dict[str, Any]:
    """A pivot word's cosine with each side (Takamura et al. 2017, §4.3); None where a vector is missing."""
    at = source_row(model.donor.index, pivot)

    def cosine(side: Vocabulary, row: int | None) -> float | None:
        return None if at is None or row is None else float(side.vectors(row) @ model.donor.vectors(at))

    own = cosine(model.borrower, model.borrower.index.get(word))
    return {
        "pivot": pivot,
        "loanword": own,
        "source": cosine(model.donor, source_row(model.donor.index, source)),
    }


def _add_glosses(rows: list[dict[str, Any]], lexicon: FilePath) -> None:
    from wordtide.lexicon import read_entries

    glosses: dict[str, list[str]] = {row["loanword"]: [] for row in rows}
    for entry in read_entries(lexicon):
        for word in glosses.keys() & map(spelling_key, entry.spellings):
            glosses[word] += [", ".join(sense.glosses) for sense in entry.senses]
    for row in rows:
        row["glosses"] = list(dict.fromkeys(glosses[row["loanword"]]))


def _add_examples(rows: list[dict[str, Any]], texts: FilePath) -> None:
    from wordtide.corpus import open_corpus, search
    from wordtide.files import is_corpus

    with open_corpus(texts, None if is_corpus(texts) else "ja") as corpus:
        for row in rows:
            hits = search(corpus, row["loanword"], word=True, top=_EXAMPLES).rows
            row["examples"] = [f"{hit['left']}【{hit['match']}】{hit['right']}" for hit in hits]


def rank(
    pairs: FilePath | Sequence[tuple[str, str]] | None = None,
    *,
    flagged: bool = False,
    unscored: bool = False,
    verdict: Sequence[str] = (),
    min_count: int = 0,
    model: ModelSource = None,
    senses: SenseFiles = (),
    encoding: str | None = None,
) -> Ranking:
    """Loanwords by drift, furthest first.

    Homophones, names and words whose use the dictionary cannot account for come only with `flagged`.
    `unscored` adds, at the end, misleading words that only the table or the dictionary knows.
    Given `pairs` are scored as they stand, and none is left out for its flags.
    """
    judge, notes = Judge.of(model, senses), []
    opened, is_wanted = judge.model, row_filter(verdict, min_count)
    if pairs is None:
        rows = _candidates(judge, unscored)
        clear = [row for row in rows if flagged or not (row["flags"] or row["verdict"] == TOO_LITTLE)]
        if opened.is_poor:
            notes.append(f"{POOR_FIT} --flagged ranks its words by drift all the same.")
        elif left_out := len(rows) - len(clear):
            notes.append(
                f"{left_out:,} homophones, names, rare and unclear words are left out; --flagged shows them."
            )
        if not unscored:
            notes.append("--unscored adds misleading words that have no drift, such as phrases.")
        rows = clear
    else:
        given = read_pairs(pairs, encoding) if isinstance(pairs, str | os.PathLike) else pairs
        rows = [pair_row(judge, word, source) for word, source in given]
    rows = list(filter(is_wanted, rows))
    neighbours.add_missing_equivalents(opened, rows)
    rows.sort(key=lambda row: np.inf if row["drift"] is None else -row["drift"])
    brief = (*BRIEF, "flags") if any(row["flags"] for row in rows) else BRIEF
    return Ranking(COLUMNS, rows, opened.signature, "Loanwords by drift", notes, brief)


def _candidates(judge: Judge, unscored: bool) -> list[dict[str, Any]]:
    words = [word for word in judge.model.borrower.words if word in judge]
    if unscored:
        words = list(dict.fromkeys([*words, *judge.senses, *judge.model.loanwords]))
    if not words:
        raise InputError("This model lists no loanwords. Give a table of loanword and source with --pairs.")
    wanted_unscored = MARKED if unscored else ()
    return [
        row
        for row in map(judge.word_row, words)
        if row["drift"] is not None or row["verdict"] in wanted_unscored
    ]
