"""The errors in learners' essays, as rows."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any

from wordtide.drift.learner.essay import Essay, sections
from wordtide.drift.learner.lean import leaning_uses
from wordtide.drift.learner.table import Entry, ErrorTable, TableFiles, load_table
from wordtide.drift.learner.uses import errors_in
from wordtide.drift.model import DriftModel, ModelSource, load
from wordtide.drift.results import Finding, Span
from wordtide.drift.senses.table import FOREIGN, FORMATION_OF, VERDICT_OF
from wordtide.drift.verdicts import assess
from wordtide.languages import tokenizer

_SAMPLE = 20_000  # characters

_Mark = tuple[str, Span, dict[str, Any]]


def learner_errors(
    essays: Sequence[str], *, model: ModelSource = None, patterns: TableFiles = ()
) -> list[Finding]:
    """One finding for each word and sense, with the `sentence` that leans furthest to the Japanese sense.

    Offsets run through all the essays, with one character between two. The bundled table goes with the
    bundled model: another may be of another first language, so its own vectors decide.
    """
    opened = load(model)
    table = load_table(patterns, bundled=opened.is_bundled)
    marks = list(_table_marks(essays, table, opened))
    if not opened.is_bundled:
        listed = {spelling.lower() for entry in table.entries for spelling in entry.spellings}
        marks += [mark for mark in leaning_uses("\n".join(essays), opened) if mark[0] not in listed]
    found: dict[tuple[str, ...], list[_Mark]] = {}
    for mark in sorted(marks, key=lambda mark: mark[1]):
        found.setdefault((mark[0], *mark[2]["say_instead"]), []).append(mark)
    return [
        Finding(
            word, max((row for *_, row in uses), key=lambda row: row["lean"] or 0), [use[1] for use in uses]
        )
        for (word, *_), uses in found.items()
    ]


def is_english(text: str, *, model: ModelSource = None) -> bool:
    """Whether the model knows at least half of the first words."""
    known = load(model).donor.index
    words = [token.word for token in tokenizer("en").tokens(text[:_SAMPLE]) if token.word.isalpha()]
    return 2 * sum(word in known for word in words) >= len(words)


def _table_marks(essays: Sequence[str], table: ErrorTable, model: DriftModel) -> Iterator[_Mark]:
    row_of, offset = cache(partial(_row, model, table)), 0
    for text in essays:
        for skipped, section in sections(text):
            essay = Essay(section, table.classes)
            for use in errors_in(essay, table, model.donor):
                start, end = (offset + skipped + each for each in essay.span(use.first, use.last))
                found = {"lean": round(use.lean, 2), "cues": use.evidence, "sentence": essay.quote(use.first)}
                yield use.entry.name, (start, end), row_of(use.entry) | found
        offset += len(text) + 1


def _row(model: DriftModel, table: ErrorTable, entry: Entry) -> dict[str, Any]:
    """The model's figures for the pair, under the table's verdict."""
    row = assess(model, entry.loanword, None if entry.status == FOREIGN else entry.name)
    reason, reason_ja = entry.reasons
    return row | {
        "source": row["source"] or entry.name,
        "verdict": VERDICT_OF[entry.status],
        "basis": "your table" if entry in table.own else "table",
        "say_instead": entry.equivalents,
        "formation": FORMATION_OF.get(entry.status, row["formation"] or "loan"),
        "flags": [],
        "note": "",
        "reason": reason,
        "reason_ja": reason_ja,
    }
