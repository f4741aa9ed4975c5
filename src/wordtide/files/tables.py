"""Tables with named columns: TSV, CSV, xlsx, JSON Lines and Parquet."""

import io
import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from wordtide.errors import InputError
from wordtide.files.delimited import Cells, split_cells
from wordtide.files.document import NoTextError
from wordtide.files.parquet import parquet_cells
from wordtide.files.records import Record, cell_text, holds_object, json_values, records_in
from wordtide.files.streams import FilePath, ending_of, name_of, open_bytes
from wordtide.files.text import decode_blocks, lines_of
from wordtide.files.workbook import workbook_sheets

JSON_ENDINGS = {".jsonl", ".ndjson", ".json"}
TABLE_ENDINGS = {".tsv", ".csv", ".xlsx", ".parquet", *JSON_ENDINGS}

Column = str | tuple[str, ...]
"""A column's name, or its name followed by others that it may have."""

_HEADER_WITHIN = 50


class Row(dict[str, str]):
    """The cells of one row by column name, stripped; a missing optional one is empty."""

    __slots__ = ("line",)
    line: int


def read_table(
    path: FilePath,
    columns: Sequence[Column],
    optional: Sequence[Column] = (),
    *,
    encoding: str | None = None,
) -> Iterator[Row]:
    """The rows under the header. Without a header, the columns are taken in the order given."""
    with open_bytes(path) as stream:
        table = Columns(name_of(path), columns, optional, need_header=False)
        yield from table.read(stream, ending_of(path), encoding)


class Columns:
    """Finds the wanted columns in one table, whatever its format."""

    def __init__(
        self, name: str, required: Sequence[Column], optional: Sequence[Column], need_header: bool
    ) -> None:
        wanted = [(each,) if isinstance(each, str) else each for each in (*required, *optional)]
        self.name = name
        self.spellings = {names[0]: _ranks(names) for names in wanted}
        self.required = list(self.spellings)[: len(required)]
        self.need_header = need_header
        self._empty_row = dict.fromkeys(self.spellings, "")

    def rename(self, names: Mapping[str, str], ignored: str) -> None:
        """Prefer these names, as a file's metadata gives them, and take no column named `ignored`."""
        for column, ranks in self.spellings.items():
            usual = [name for name in ranks if name != fold_label(ignored)]
            self.spellings[column] = _ranks((names[column], *usual) if column in names else tuple(usual))

    def read(self, stream: io.BufferedReader, ending: str, encoding: str | None) -> Iterator[Row]:
        if ending == ".xlsx":
            return self._from_sheets(workbook_sheets(stream, self.name))
        if ending == ".parquet":
            return self.from_cells(parquet_cells(stream, self.name, self._wanted))
        lines = lines_of(decode_blocks(stream, self.name, encoding))
        if ending in JSON_ENDINGS:
            return self.from_json(lines)
        return self.from_lines(lines, ending)

    def is_header_line(self, line: str) -> bool:
        """Whether a line of a file of unknown kind names two of the columns, the required ones among them."""
        found = (self._places(line[:1000].split(delimiter)) for delimiter in "\t,;")
        return any(len(places) > 1 and self._is_header(places) for places in found)

    def from_lines(self, lines: Iterator[str], ending: str) -> Iterator[Row]:
        lines = map(_without_fence, lines)
        head = list(itertools.islice(lines, _HEADER_WITHIN))
        delimiter = self._delimiter(head, ending)
        return self.from_cells(split_cells(itertools.chain(head, lines), delimiter, self.name))

    def from_json(self, lines: Iterable[str]) -> Iterator[Row]:
        keys: list[str] | None = None
        places: dict[str, int] = {}

        def is_row(record: Record) -> bool:
            return self._is_header(places if list(record) == keys else self._places(list(record)))

        for number, value in json_values(map(_without_fence, lines), self.name):
            for found in records_in(value, is_row):
                record = self._as_record(found, number)
                if list(record) != keys:
                    earlier, keys = keys, list(record)
                    places = self._places(keys)
                    if not self._is_header(places):
                        error = self._no_column(number, keys)
                        raise error if earlier is None else InputError(str(error))
                yield self._json_row(number, list(record.values()), places)

    def _wanted(self, header: list[str]) -> list[str]:
        """Of a format that always names its columns."""
        places = self._places(header)
        if not self._is_header(places):
            raise self._no_column(1, header)
        return [header[at] for at in sorted(set(places.values()))]

    def _as_record(self, value: object, number: int) -> Record:
        if isinstance(value, dict):
            return value
        if isinstance(value, str) and len(self.required) == 1:
            return {self.required[0]: value}
        raise InputError(f'{self.name}, line {number}: expected an object, as in {{"a": "b"}}.')

    def _json_row(self, number: int, values: list[Any], places: dict[str, int]) -> Row:
        for column, at in places.items():
            if not isinstance(values[at], str):
                if column in self.required and holds_object(values[at]):
                    raise InputError(
                        f"{self.name}, line {number}: {column!r} holds an object. "
                        "Make it a string, or a list of strings."
                    )
                values[at] = cell_text(values[at])
        return self._row(number, values, places)

    def _delimiter(self, head: list[str], ending: str) -> str:
        """The one that reveals a header; failing that, the one in most lines."""

        def evidence(delimiter: str) -> tuple[int, int]:
            rows = [line.split(delimiter) for line in head]
            named = max((len(self._places(row)) for row in rows), default=0)
            alone = any(len(row) == 1 and self._is_header(self._places(row)) for row in rows)
            return named, 0 if alone else sum(len(row) > 1 for row in rows)

        return max(",;\t" if ending == ".csv" else "\t,;", key=evidence)

    def _from_sheets(self, sheets: Iterable[Cells]) -> Iterator[Row]:
        """Every sheet that has the header; failing that, the first that has anything."""
        first: Cells | None = None
        found = False
        for rows in sheets:
            head = list(itertools.islice(rows, _HEADER_WITHIN))
            if any(self._is_header(self._places(cells)) for _, cells in head):
                found = True
                yield from self.from_cells(itertools.chain(head, rows))
            elif first is None and head:
                first = itertools.chain(head, rows)
        if not found:
            yield from self.from_cells(first or iter(()))

    def from_cells(self, rows: Cells) -> Iterator[Row]:
        rows = (row for row in rows if any(map(str.strip, row[1])))
        head = list(itertools.islice(rows, _HEADER_WITHIN))
        if not head:
            raise NoTextError(f"{self.name}: the file is empty.")
        index = max(range(len(head)), key=lambda at: self._header_rank(head[at][1]))
        number, header = head[index]
        places = self._places(header)
        if not self._is_header(places):
            if self.need_header or len(header) < len(self.required) or (places and not index):
                raise self._no_column(number, header)
            places = {column: place for place, column in enumerate(self.spellings)}
            index, header = -1, []
        for number, cells in itertools.chain(head[index + 1 :], rows):
            if len(cells) > len(header) > 0 and any(map(str.strip, cells[len(header) :])):
                raise InputError(
                    f"{self.name}, line {number}: {len(cells)} cells under a header of "
                    f"{len(header)}. Name every column, and quote cells that hold the separator."
                )
            if cells != header or len(header) == 1:  # joined files repeat their header
                yield self._row(number, cells, places)

    def _header_rank(self, cells: list[str]) -> tuple[bool, int, int]:
        places = self._places(cells)
        if self._is_header(places):
            return True, len(places), 0
        return False, len(places), min(len(cells), len(self.required))

    def _places(self, header: list[str]) -> dict[str, int]:
        folded = [fold_label(cell[:100]) for cell in header]
        return {
            column: folded.index(min(found, key=ranks.__getitem__))
            for column, ranks in self.spellings.items()
            if (found := [name for name in folded if name in ranks])
        }

    def _is_header(self, places: dict[str, int]) -> bool:
        return all(column in places for column in self.required)

    def _row(self, number: int, cells: list[str], places: dict[str, int]) -> Row:
        row = Row(self._empty_row)
        for column, at in places.items():
            if at < len(cells):
                row[column] = cells[at].strip()
        row.line = number
        return row

    def _no_column(self, number: int, header: list[str]) -> NoTextError:
        missing = " or ".join(repr(c) for c in self.required if c not in self._places(header))
        found = ", ".join(repr(cell[:30]) for cell in header[:12])
        return NoTextError(
            f"{self.name}, line {number}: no column named {missing}; found {found}. "
            f"Give the table a header row with: {', '.join(self.required)}."
        )


@cache
def _ranks(names: tuple[str, ...]) -> dict[str, int]:
    """Of two names that a header has, the earlier is preferred."""
    return {name: rank for rank, name in enumerate(dict.fromkeys(map(fold_label, names)))}


def _without_fence(line: str) -> str:
    """A table pasted from Markdown has a line of backticks above and below it."""
    return "" if line.startswith("```") and line[3:] in ("", "csv", "tsv", "json", "jsonl", "text") else line


def fold_label(name: str) -> str:
    """A header or label without its case, width, spaces and punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))
