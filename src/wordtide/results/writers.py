"""Rows as terminal columns, TSV, CSV, JSON and workbooks."""

import csv
import math
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TextIO

import orjson

from wordtide.errors import InputError

Rows = Sequence[Mapping[str, Any]]

WORKBOOK_ROWS = 1_048_575
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@].")


def cell_text(value: Any, digits: int = 4) -> str:
    """A cell on one line, free of control characters."""
    if isinstance(value, str):
        return value if value.isprintable() else _CONTROLS.sub(" ", value)
    if isinstance(value, list | tuple):
        return "; ".join([cell_text(item, digits) for item in value])
    value = _plain(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 10**-digits else f"{value:.{digits}f}"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {cell_text(item, digits)}" for key, item in value.items())
    return str(value) if isinstance(value, int) else cell_text(value, digits)


def _plain(value: Any) -> Any:
    """The value in JSON's types."""
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    if isinstance(value, str):  # a file's name may hold bytes that are no text
        return value if value.isprintable() else value.encode(errors="backslashreplace").decode()
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return _plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def is_numeric(rows: Rows, column: str) -> bool:
    first = next((row[column] for row in rows if row.get(column) is not None), None)
    return type(_plain(first)) in (int, float)


def aligned(columns: Sequence[str], rows: Rows) -> str:
    from rich.cells import cell_len, set_cell_size

    lines = [list(columns), *([cell_text(row.get(name), 3) for name in columns] for row in rows)]
    widths = [max(map(cell_len, cells)) for cells in zip(*lines, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * (len(widths) - 1)
        while sum(widths) > room and max(widths) > 12:
            widths[widths.index(max(widths))] -= 1
    numeric = [is_numeric(rows, name) for name in columns]
    lines.insert(1, ["─" * width for width in widths])

    def fit(text: str, width: int, right: bool) -> str:
        gap = width - cell_len(text)
        if gap < 0:
            return set_cell_size(text, width - 1) + "…"
        return " " * gap + text if right else text + " " * gap

    return "\n".join("  ".join(map(fit, line, widths, numeric)).rstrip() for line in lines)


def _sheet_text(value: Any) -> str:
    """A spreadsheet would run text that starts like a formula; an apostrophe keeps it text."""
    if type(value) is int or (type(value) is str and value.isalnum()):  # most cells
        return str(value)
    text = cell_text(value)
    return f"'{text}" if isinstance(value, str | list | tuple) and _FORMULA.match(text) else text


def write_tsv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    stream.write("\t".join(columns) + "\n")
    stream.writelines("\t".join([_sheet_text(row.get(name)) for name in columns]) + "\n" for row in rows)


def write_csv(stream: TextIO, columns: Sequence[str], rows: Rows) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows([_sheet_text(row.get(name)) for name in columns] for row in rows)


def json_document(rows: Rows, settings: Mapping[str, Any], notes: Sequence[str]) -> dict[str, Any]:
    return {"rows": _plain(list(rows)), "settings": _plain(settings), "notes": list(notes)}


def write_json(stream: TextIO, rows: Rows, settings: Mapping[str, Any], notes: Sequence[str]) -> None:
    stream.write(orjson.dumps(json_document(rows, settings, notes)).decode() + "\n")


def write_workbook(path: Path, columns: Sequence[str], rows: Rows, settings: Mapping[str, Any]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    if len(rows) > WORKBOOK_ROWS:
        raise InputError(f"A sheet holds {WORKBOOK_ROWS:,} rows, not {len(rows):,}. Use --top, or TSV.")
    book = Workbook(write_only=True)
    sheet = book.create_sheet("rows")

    def cell(value: Any) -> Any:
        value = _plain(value)
        if value is None or isinstance(value, int | float):
            return value
        text = WriteOnlyCell(sheet, cell_text(value))
        text.data_type = "s"  # never a formula
        return text

    sheet.freeze_panes = "A2"
    sheet.append(list(columns))
    for row in rows:
        sheet.append([cell(row.get(name)) for name in columns])
    settings_sheet = book.create_sheet("settings")
    for name, value in settings.items():
        settings_sheet.append([name, cell(value)])
    book.save(path)
