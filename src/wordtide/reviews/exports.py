"""Decisions with the evidence that the list had for them, as files to submit."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple, TextIO

from wordtide.lexicon.formats.mecab import write_mecab
from wordtide.lexicon.formats.submission import Citation, Submission, unknown_codes, write_jmdict
from wordtide.results.writers import write_csv
from wordtide.reviews.decisions import Decision

EXPORT_FORMATS = ("jmdict", "csv", "mecab")
_FIGURES = {"count": "uses", "documents": "documents", "first_date": "first seen", "trend": "trend"}
_GUESSED = ("guess", "full form")


def is_guessed(reading: str, row: Mapping[str, Any]) -> bool:
    """The reading came from the list, which had no firm source for it, and no editor has confirmed it."""
    listed = row.get("reading_basis", "guess") in _GUESSED and reading == row.get("reading")
    return bool(reading) and (listed or reading == row.get("guessed")) and reading != row.get("confirmed")


class Reviewed(NamedTuple):
    decision: Decision
    row: Mapping[str, Any]  # of `neologisms.find`; empty if the word was never listed

    @property
    def reading_is_a_guess(self) -> bool:
        is_spelled_out = self.decision.word in self.decision.entry().readings
        return not is_spelled_out and is_guessed(self.decision.reading, self.row)

    def to_do(self) -> list[str]:
        """What the entry still needs."""
        entry = self.decision.entry()
        faults = {
            "no gloss": not entry.senses[0].glosses,
            "no reading": not entry.readings,
            "reading is a guess": self.reading_is_a_guess,
            "no evidence": not self.row.get("count"),
        }
        unknown = [] if entry.is_name else [f"unknown code {code}" for code in unknown_codes(entry)]
        return [fault for fault, holds in faults.items() if holds] + unknown

    def citations(self) -> list[Citation]:
        """The editor's own example first."""
        sources = dict(zip_longest(self.row.get("examples", ()), self.row.get("sources", ()), fillvalue=""))
        sentences = dict.fromkeys(filter(None, [self.decision.example, *sources]))
        return [Citation(sentence, sources.get(sentence, "")) for sentence in sentences]

    def submission(self) -> Submission:
        figures = [f"{title}: {self.row[name]}" for name, title in _FIGURES.items() if self.row.get(name)]
        notes = [", ".join(figures)] if figures else []
        if to_do := self.to_do():
            notes.append(f"to do: {', '.join(to_do)}")
        if self.reading_is_a_guess and (others := self.row.get("other_readings")):
            notes.append(f"other readings: {others}")
        return Submission(self.decision.entry(), notes, self.citations())

    def cells(self) -> dict[str, Any]:
        cited = (f"{sentence} ({source})" if source else sentence for sentence, source in self.citations())
        figures = {name: self.row.get(name) for name in _FIGURES}
        return (
            self.decision._asdict()
            | figures
            | {"citations": "\n".join(cited), "to_do": ", ".join(self.to_do())}
        )


def write_reviewed(stream: TextIO, reviewed: Sequence[Reviewed], format: str) -> None:
    if format == "csv":
        fields = [name for name in Decision._fields if name != "verdict"]
        write_csv(stream, [*fields, *_FIGURES, "citations", "to_do"], [one.cells() for one in reviewed])
    elif format == "jmdict":
        write_jmdict(stream, map(Reviewed.submission, reviewed))
    else:
        write_mecab(stream, (one.decision.entry() for one in reviewed))
