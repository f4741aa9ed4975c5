"""The results of tagging, as rows for tokens, stems, shares and word pairs."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, ClassVar, overload

from wordtide.loans.batches import CONCORDANCE, Summary, Tokens
from wordtide.loans.examples import NONE
from wordtide.loans.marks import DERIVATIVE, LOAN, NAME, Origin
from wordtide.results import Row, Table
from wordtide.stats import wilson

_VERDICT = ("donor", "probability", "source", "source_probability", "other_sources", "kind")
_BASE = ("base", "base_donor", "base_source", "evidence")
WORD_COLUMNS = ("word", *_VERDICT, "stem", "romanised", "suffixes", "ipa", *_BASE)
TOKEN_COLUMNS = (*WORD_COLUMNS, "pos", "file", "line", "start", "end")
STEM_COLUMNS = ("stem", "romanised", "count", *_VERDICT, "ipa", *_BASE, "forms", "concordance")
SHARE_COLUMNS = (
    "donor", "tokens", "token_share", "token_low", "token_high",
    "types", "type_share", "type_low", "type_high",
)  # fmt: skip
PAIR_COLUMNS = ("word", "romanised", "donor", "source", "probability", "source_probability", "count")


@dataclass(repr=False)
class Tagged(Table):
    """Rows of tokens, stems or shares, with each donor's share of the whole input."""

    shares: Sequence[Row] = field(default_factory=list)

    template: ClassVar[str] = "loans.html"

    def text(self, limit: int | None = None) -> str:
        parts = [
            f"{row['donor']} {row['token_share']:.1%} ({row['token_low']:.1%} to {row['token_high']:.1%})"
            for row in self.shares
            if row["tokens"] and row["donor"] != NONE
        ]
        total = sum(row["tokens"] for row in self.shares)
        return super().text(limit) + (f"\nOf {total:,} words: " + ", ".join(parts) if parts else "")


class TokenRows(Sequence[Row]):
    """Rows made on demand from arrays, since a large text has millions."""

    def __init__(self, batches: list[Tokens], names: bool) -> None:
        self._batches, self._names = batches, names
        self._starts = [0, *accumulate(len(batch.lines) for batch in batches)]

    def __len__(self) -> int:
        return self._starts[-1]

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        number = bisect_right(self._starts, places) - 1
        at = places - self._starts[number]
        return next(self._rows(self._batches[number], slice(at, at + 1)))

    def __iter__(self) -> Iterator[Row]:
        return (row for batch in self._batches for row in self._rows(batch, slice(None)))

    def _rows(self, batch: Tokens, part: slice) -> Iterator[Row]:
        marks = batch.marks
        columns = [
            column[part].tolist()
            for column in (marks.ids, batch.pieces, batch.lines, marks.starts, marks.ends)
        ]
        tags = batch.parts_of_speech[part] or [""] * len(columns[0])
        words: dict[int, dict[str, Any]] = {}
        for pos, number, piece, line, start, end in zip(tags, *columns, strict=True):
            if number not in words:
                origin, suffixes, _ = marks.readings[number]
                words[number] = {
                    "word": marks.words[number],
                    **origin.cells(self._names),
                    "suffixes": suffixes,
                }
            yield words[number] | {
                "pos": pos,
                "file": batch.places[piece][0],
                "line": line,
                "start": start,
                "end": end,
            }


@dataclass
class Totals:
    """The sum of the batches' summaries."""

    counts: Counter[Origin] = field(default_factory=Counter)
    groups: dict[str, Counter[Origin]] = field(default_factory=lambda: defaultdict(Counter))
    forms: dict[Origin, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    concordance: dict[Origin, list[str]] = field(default_factory=dict)
    tokens: list[Tokens] = field(default_factory=list)
    other_language: dict[str, None] = field(default_factory=dict)

    def add(self, summary: Summary, by: str) -> None:
        for (source, date), counts in summary.counts.items():
            self.counts.update(counts)
            groups = {"file": source, "date": date, "month": date[:7], "year": date[:4]}
            if counts and by in groups:
                self.groups[groups[by]].update(counts)
        for origin, forms in summary.forms.items():
            self.forms[origin].update(forms)
            self.concordance[origin] = (self.concordance.get(origin, []) + summary.concordance[origin])[
                :CONCORDANCE
            ]
        self.tokens += [summary.tokens] if summary.tokens else []
        self.other_language |= dict.fromkeys(summary.other_language)

    def stem_rows(self, names: bool) -> list[Row]:
        """One row a stem. Where its probability differs with context, the commonest is shown."""
        rows: dict[tuple[str, ...], dict[str, Any]] = {}
        for origin in sorted(self.forms, key=lambda origin: (-self.forms[origin].total(), origin)):
            row = rows.setdefault(origin[:3], {**origin.cells(names), "forms": Counter(), "concordance": []})
            row["forms"].update(self.forms[origin])
            row["concordance"] = (row["concordance"] + self.concordance[origin])[:CONCORDANCE]
        for row in rows.values():
            commonest = sorted(row["forms"].items(), key=lambda item: (-item[1], item[0]))
            row["count"], row["forms"] = row["forms"].total(), [form for form, _ in commonest[:5]]
        return sorted(rows.values(), key=lambda row: -row["count"])

    def pair_rows(self, least: float, names: bool) -> list[Row]:
        return [
            {**row, "word": row["stem"]}
            for row in self.stem_rows(names)
            if row["kind"] in (LOAN, NAME)
            and row["source"]
            and row["probability"] * row["source_probability"] >= least
        ]


def category(origin: Origin, names: bool) -> str:
    """The donor, or what keeps the word from being counted under one."""
    return (
        origin.kind
        if origin.kind == DERIVATIVE or (origin.kind == NAME and not names)
        else origin.donor(names)
    )


def share_rows(
    counts: Mapping[Origin, int], names: bool, categories: Iterable[str] = ()
) -> list[dict[str, Any]]:
    """Shares of tokens and of stems, with 95% Wilson intervals; the commonest donor first."""
    tokens: Counter[str] = Counter(dict.fromkeys(categories, 0))
    stems: dict[str, set[str]] = defaultdict(set)
    for origin, count in counts.items():
        tokens[name := category(origin, names)] += count
        stems[name].add(origin.stem)
    totals = {"token": tokens.total(), "type": sum(map(len, stems.values()))}
    last = [DERIVATIVE, NAME, NONE]
    rows = []
    for name in sorted(
        tokens, key=lambda name: (last.index(name) if name in last else -1, -tokens[name], name)
    ):
        row: dict[str, Any] = {"donor": name}
        for unit, count in (("token", tokens[name]), ("type", len(stems[name]))):
            low, high = wilson(count, totals[unit])
            row |= {
                f"{unit}s": count,
                f"{unit}_share": count / totals[unit],
                f"{unit}_low": low,
                f"{unit}_high": high,
            }
        rows.append(row)
    return rows
