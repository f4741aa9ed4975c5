"""The cells of an xlsx workbook, through openpyxl."""

import io
import logging
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from wordtide.files.delimited import Cells
from wordtide.files.records import typed_cells
from wordtide.files.streams import as_damage, checked_zip

logger = logging.getLogger(__name__)

# openpyxl shows a formula that was never calculated as an empty cell, so the sheets' XML is searched.
_CELL = re.compile(rb'<(?:\w+:)?c ([^>]*\br="([A-Z]+)(\d+)"[^>/]*)>(.{0,20000}?)</(?:\w+:)?c>', re.S)
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_VALUE = re.compile(rb"<(?:\w+:)?(?:v(?: [^>/]*)?>[^<]|is>)")
_CELLS_NAMED = 10


def workbook_sheets(stream: IO[bytes], name: str) -> Iterator[Cells]:
    import openpyxl

    data = checked_zip(stream, name, markup=True)
    with as_damage(name):
        _report_cells_without_values(data, name)
        book = openpyxl.load_workbook(data, read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        yield typed_cells((map(_workbook_value, row) for row in sheet.iter_rows()), name)


def _workbook_value(cell: Any) -> object:
    value = None if cell.data_type == "e" else cell.value
    if not isinstance(value, str) or "_x" not in value:
        return value
    from openpyxl.utils.escape import unescape

    # _x000D_ is a carriage return, and an emoji may be escaped as two surrogates.
    text = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("\r+\n?", "\n", text)


def _report_cells_without_values(data: io.BytesIO, name: str) -> None:
    with zipfile.ZipFile(data) as archive:
        sheets = [member for member in archive.namelist() if re.search(r"worksheets/[^/]+\.xml$", member)]
        for sheet in sheets:
            if not (found := list(_cells_without_values(archive.read(sheet)))):
                continue
            logger.warning(
                "%s, %s%s: a formula has no value, and is read as empty. Open the workbook in a spreadsheet "
                "program, mend any error there, and save it.",
                name if len(sheets) == 1 else f"{name}, {Path(sheet).stem}",
                ", ".join(found[:_CELLS_NAMED]),
                f" and {len(found) - _CELLS_NAMED:,} more" if found[_CELLS_NAMED:] else "",
            )


def _cells_without_values(xml: bytes) -> Iterator[str]:
    if b't="e"' not in xml and not _FORMULA.search(xml):
        return
    for cell in _CELL.finditer(xml):
        attributes, column, row, content = cell.groups()
        gives_empty_text = b't="str"' in attributes and re.search(rb"[<:]v[ />]", content)
        if b't="e"' in attributes or (
            _FORMULA.search(content) and not _VALUE.search(content) and not gives_empty_text
        ):
            yield f"row {int(row)} ({column.decode()}{int(row)})"
