"""How each stem is used in a text: its forms, and its first few places."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from wordtide.loans.marks import Marks
from wordtide.loans.origins import Origin

LINES = 3
_CONTEXT = 40


@dataclass(slots=True)
class Use:
    forms: Counter[str] = field(default_factory=Counter)
    lines: list[str] = field(default_factory=list)

    def add(self, other: "Use") -> None:
        self.forms.update(other.forms)
        self.lines += other.lines[: LINES - len(self.lines)]


def uses_in(text: str, marks: Marks) -> dict[Origin, Use]:
    order = np.argsort(marks.ids, kind="stable")
    ids, firsts, totals = np.unique(marks.ids[order], return_index=True, return_counts=True)
    spans = np.column_stack([marks.starts, marks.ends])[order]
    uses: dict[Origin, Use] = {}
    places: dict[Origin, list[list[int]]] = {}
    for number, first, total in zip(ids.tolist(), firsts.tolist(), totals.tolist(), strict=True):
        origin = marks.readings[number].origin
        if origin not in uses:
            uses[origin], places[origin] = Use(), []
        uses[origin].forms[marks.words[number]] += total
        places[origin] += spans[first : first + min(total, LINES)].tolist()
    for origin, found in places.items():
        uses[origin].lines = [_in_context(text, start, end) for start, end in sorted(found)[:LINES]]
    return uses


def _in_context(text: str, start: int, end: int) -> str:
    """The word in brackets, with whole words from its line on each side."""
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if "\n" in before or start <= _CONTEXT:
        before = before.rpartition("\n")[2]
    else:
        before = "… " + before.partition(" ")[2]
    if "\n" in after or len(after) < _CONTEXT:
        after = after.partition("\n")[0]
    else:
        after = after.rpartition(" ")[0] + " …"
    return f"{before}[{text[start:end]}]{after}"
