"""The results of tagging, as rows for words, tokens, stems, word pairs and each donor's share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, overload

from wordtide.files import Inputs, as_paths
from wordtide.loans.batches import LocatedTokens
from wordtide.loans.concordance import Concordance
from wordtide.loans.origins import DERIVATIVE, LOAN, NAME, NONE, Analysis, Origin
from wordtide.loans.tokens import Tokens
from wordtide.models import Folder
from wordtide.results import Row, Table
from wordtide.stats import wilson

_ORIGIN = ("donor", "probability", "source", "source_probability", "other_sources", "kind")
_BASE = ("base", "base_donor", "base_source", "evidence")
_WORD = ("word", *_ORIGIN, "stem", "romanised", "suffixes", "ipa", *_BASE)
_MEANING = ("gloss", "via_persian")
WORD_COLUMNS = (*_WORD, *_MEANING)
TOKEN_COLUMNS = (*_WORD, "pos", "file", "line", "start", "end", *_MEANING)
STEM_COLUMNS = ("stem", "romanised", "count", *_ORIGIN, "ipa", *_BASE, "forms", "concordance", *_MEANING)
PAIR_COLUMNS = (
    "word",
    "romanised",
    "donor",
    "source",
    "probability",
    "source_probability",
    "count",
    *_MEANING,
)
SHARE_COLUMNS = (
    "donor", "tokens", "token_share", "token_low", "token_high",
    "types", "type_share", "type_low", "type_high",
)  # fmt: skip
_NOT_DONORS = (DERIVATIVE, NAME, NONE)
_FORMS_SHOWN = 5


@dataclass(repr=False)
class Tagged(Table):
    """Rows of tokens, stems or shares, with each donor's share of the whole input."""

    shares: Sequence[Row] = field(default_factory=list)
    excerpt: Sequence[Row] = field(default_factory=list)

    template: ClassVar[str] = "loans.html"

    @property  # type: ignore[misc]
    def rows(self) -> Sequence[Row]:
        """A list, made when it is first asked for. Printing and writing do without it."""
        if not isinstance(self.row_view, list):
            self.rows = list(self.row_view)
        return self.row_view

    @rows.setter
    def rows(self, rows: Sequence[Row]) -> None:
        self._rows: Sequence[Row] = rows

    @property
    def row_view(self) -> Sequence[Row]:
        return self._rows

    def text(self, limit: int | None = None) -> str:
        parts = [
            f"{row['donor']} {row['token_share']:.1%} ({row['token_low']:.1%} to {row['token_high']:.1%})"
            for row in self.shares
            if row["tokens"] and row["donor"] != NONE
        ]
        total = sum(row["tokens"] for row in self.shares)
        return super().text(limit) + (f"\nOf {total:,} words: " + ", ".join(parts) if parts else "")


def model_settings(model: Folder | None, etymologies: Inputs, names: bool) -> dict[str, Any]:
    return {
        "model": str(model or "bundled"),
        "etymologies": as_paths(etymologies),
        "names_count_as_loans": names,
    }


def word_cells(word: str, analysis: Analysis, names: bool) -> dict[str, Any]:
    return {"word": word, **analysis.origin.cells(names), "suffixes": analysis.suffixes}


def excerpt_rows(batches: Iterable[Tokens], names: bool) -> Iterator[Row]:
    """`start` and `end` count the characters of all the documents, with one more after each."""
    for starts, ends, ids, analyses, words in batches:
        cells = {number: word_cells(words[number], analyses[number], names) for number in set(ids.tolist())}
        for number, start, end in zip(ids.tolist(), starts.tolist(), ends.tolist(), strict=True):
            yield {**cells[number], "start": start, "end": end}


class TokenRows(Sequence[Row]):
    """Rows made on demand from arrays, since a large text has millions."""

    def __init__(self, batches: list[LocatedTokens], names: bool) -> None:
        self._batches, self._names = batches, names
        self._length = sum(len(batch.lines) for batch in batches)

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        places = range(len(self))[index]
        if isinstance(places, int):
            return next(self._between(places, places + 1))
        if places.step != 1:
            return [self[place] for place in places]
        return list(self._between(places.start, places.stop))

    def __iter__(self) -> Iterator[Row]:
        return self._between(0, len(self))

    def _between(self, start: int, stop: int) -> Iterator[Row]:
        for tokens, lines, files, tags in self._batches:
            part, words = slice(max(start, 0), max(stop, 0)), {}
            columns = (
                each[part].tolist() for each in (tokens.ids, tags, files, lines, tokens.starts, tokens.ends)
            )
            for number, pos, file, line, first, last in zip(*columns, strict=True):
                if number not in words:
                    words[number] = word_cells(tokens.words[number], tokens.analyses[number], self._names)
                yield {**words[number], "pos": pos, "file": file, "line": line, "start": first, "end": last}
            start, stop = start - len(lines), stop - len(lines)


def stem_rows(uses: Mapping[Origin, Concordance], names: bool) -> list[Row]:
    """One row a stem, the commonest first. Of probabilities that vary with context, the usual is shown."""
    usual: dict[tuple[str, str, str], Origin] = {}
    merged: dict[tuple[str, str, str], Concordance] = defaultdict(Concordance)
    for origin in sorted(uses, key=lambda origin: (-uses[origin].forms.total(), origin)):
        key = origin.stem, origin.kind, origin.language
        usual.setdefault(key, origin)
        merged[key].add(uses[origin])
    rows: list[Row] = []
    for key, use in merged.items():
        forms = sorted(use.forms, key=lambda form: (-use.forms[form], form))[:_FORMS_SHOWN]
        rows.append(
            {**usual[key].cells(names), "forms": forms, "concordance": use.lines, "count": use.forms.total()}
        )
    return sorted(rows, key=lambda row: -row["count"])


def pair_rows(stems: Sequence[Row], least: float) -> list[Row]:
    """The stems whose donor and source together have at least this probability."""
    return [
        {column: row["stem" if column == "word" else column] for column in PAIR_COLUMNS}
        for row in stems
        if row["kind"] in (LOAN, NAME)
        and row["source"]
        and row["probability"] * row["source_probability"] >= least
    ]


def share_rows(counts: Mapping[Origin, int], names: bool, categories: Iterable[str] = ()) -> list[Row]:
    """Shares of tokens and of stems, with 95% Wilson intervals; the commonest donor first."""
    tokens: Counter[str] = Counter(dict.fromkeys(categories, 0))
    stems: dict[str, set[str]] = defaultdict(set)
    for origin, count in counts.items():
        donor = origin.donor(names)
        category = origin.kind if donor == NONE and origin.kind in _NOT_DONORS else donor
        tokens[category] += count
        stems[category].add(origin.stem)
    donors = sorted(tokens.keys() - _NOT_DONORS, key=lambda name: (-tokens[name], name))
    token_total, type_total = tokens.total(), sum(map(len, stems.values()))
    cells = (
        (name, *_share(tokens[name], token_total), *_share(len(stems[name]), type_total))
        for name in [*donors, *(name for name in _NOT_DONORS if name in tokens)]
    )
    return [dict(zip(SHARE_COLUMNS, row, strict=True)) for row in cells]


def _share(count: int, total: int) -> tuple[float, ...]:
    return count, count / total, *wilson(count, total)
