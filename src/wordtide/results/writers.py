"""Rows as TSV, CSV, JSON and workbooks, written as they come."""

import csv
import itertools
import logging
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, TextIO

import orjson

from wordtide.errors import InputError
from wordtide.results.cells import Rows, cell_text, plain

WORKBOOK_ROWS = 1_048_575
WORKBOOK_CELL_CHARACTERS = 32_767
_FORMULA = re.compile(r"\s*[=+\-@].")
_SCALARS = {str, int, float, bool, type(None)}
_ROWS_AT_ONCE = 1000


def _converted(
    columns: Sequence[str], rows: Rows, convert: Callable[[Any], Any]
) -> Iterator[tuple[Any, ...]]:
    """Each row's cells. Most values of a long table repeat, so their conversions are remembered."""
    remembered = lru_cache(1 << 16, typed=True)(convert)
    remaining = iter(rows)
    while batch := list(itertools.islice(remaining, _ROWS_AT_ONCE)):
        by_column = ([row.get(name) for row in batch] for name in columns)
        converted = [
            map(remembered if _SCALARS.issuperset(map(type, cells)) else convert, cells)
            for cells in by_column
        ]
        yield from zip(*converted, strict=True)


def _sheet_text(value: Any) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    text = cell_text(value)
    return f"'{text}" if _FORMULA.match(text) and isinstance(value, str | list | tuple) else text


def _tab_cell(value: Any) -> str:
    """A spreadsheet takes a leading quotation mark for quoting, and reads on to the next, over rows."""
    text = _sheet_text(value)
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text


def write_tsv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    stream.write("\t".join(columns) + "\n")
    stream.writelines("\t".join(cells) + "\n" for cells in _converted(columns, rows, _tab_cell))


def write_csv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(_converted(columns, rows, _sheet_text))


def json_pieces(rows: Rows, settings: Mapping[str, Any], notes: Sequence[str]) -> Iterator[bytes]:
    """Joined, they are {"rows": [...], "settings": {...}, "notes": [...]}."""
    remaining, separator = iter(rows), b""
    yield b'{"rows":['
    while batch := list(itertools.islice(remaining, _ROWS_AT_ONCE)):
        yield separator + orjson.dumps(plain(batch))[1:-1]
        separator = b","
    yield b'],"settings":%b,"notes":%b}' % (orjson.dumps(plain(settings)), orjson.dumps(plain(notes)))


def write_json(stream: TextIO, rows: Rows, settings: Mapping[str, Any], notes: Sequence[str]) -> None:
    stream.writelines(piece.decode() for piece in json_pieces(rows, settings, notes))
    stream.write("\n")


def _workbook_value(value: Any) -> str | float | None:
    value = plain(value)
    if value is None or isinstance(value, int | float):
        return value
    text = cell_text(value)
    if len(text) <= WORKBOOK_CELL_CHARACTERS:
        return text
    logging.getLogger(__name__).warning(
        "A cell of %s characters is cut to a workbook's limit. TSV and JSON keep it whole.", f"{len(text):,}"
    )
    return text[: WORKBOOK_CELL_CHARACTERS - 1] + "…"


def write_workbook(path: Path, columns: Sequence[str], rows: Rows, settings: Mapping[str, Any]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > WORKBOOK_ROWS:
        raise InputError(f"A sheet holds {WORKBOOK_ROWS:,} rows, not {len(rows):,}. Use --top, or TSV.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("rows")

    def inert(value: str | float | None) -> Any:
        """Left to itself, openpyxl takes =1+1 for a formula and #N/A for an error."""
        if not (isinstance(value, str) and value.startswith(("=", "#"))):
            return value
        cell = WriteOnlyCell(sheet, value)
        cell.data_type = "s"
        return cell

    sheet.freeze_panes = "A2"
    for cells in itertools.chain([columns], _converted(columns, rows, _workbook_value)):
        sheet.append(list(map(inert, cells)))
    settings_sheet = book.create_sheet("settings")
    for name, value in settings.items():
        settings_sheet.append([name, inert(_workbook_value(value))])
    book.save(path)
