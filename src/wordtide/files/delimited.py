"""The cells of CSV and TSV files."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from wordtide.errors import InputError
from wordtide.files import limits

Cells = Iterator[tuple[int, list[str]]]
"""Each row of a table, with the number of its first line."""

_INSIDE_QUOTES = r'(?:[^"\t]|"")*+'
_QUOTED = re.compile(f'"({_INSIDE_QUOTES})"')
_OPEN_CELL = re.compile(f'"{_INSIDE_QUOTES}')
_CLOSES_CELL = re.compile(f'{_INSIDE_QUOTES}"(\t|$)')
_LINES_PER_CELL = 1000


def split_cells(lines: Iterable[str], delimiter: str, name: str) -> Cells:
    return _tab_cells(iter(lines)) if delimiter == "\t" else _csv_cells(lines, delimiter, name)


def _csv_cells(lines: Iterable[str], delimiter: str, name: str) -> Cells:
    csv.field_size_limit(limits.LINE_BYTES)
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 1
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{name}, line {number}: a quotation mark is unmatched ({error}). In CSV, put such "
            'a cell in quotes and write each " inside it as "".'
        ) from None


def _tab_cells(lines: Iterator[str]) -> Cells:
    """Spreadsheets quote cells and corpora do not, so quotes count only around a whole cell."""
    ahead: deque[str] = deque()
    number = 1
    while (line := ahead.popleft() if ahead else next(lines, None)) is not None:
        if '"' not in line:
            yield number, line.split("\t")
        else:
            while _OPEN_CELL.fullmatch(line.rpartition("\t")[2]):
                if not (count := _lines_to_closing_quote(lines, ahead)):
                    break
                line = "\n".join([line, *(ahead.popleft() for _ in range(count))])
            yield number, [_unquote(cell) for cell in line.split("\t")]
        number += line.count("\n") + 1


def _lines_to_closing_quote(lines: Iterator[str], ahead: deque[str]) -> int:
    """How many more lines the open cell takes, or 0 if its quote was only text."""
    for index in range(_LINES_PER_CELL):
        if index == len(ahead):
            if (line := next(lines, None)) is None:
                break
            ahead.append(line)
        if _CLOSES_CELL.match(ahead[index]):
            return index + 1
        if not _OPEN_CELL.fullmatch('"' + ahead[index]):
            break
    return 0


def _unquote(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell
