"""JSON as the rows of a table, and typed values as its cells."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from wordtide.errors import InputError
from wordtide.files.delimited import Cells
from wordtide.files.streams import as_damage

Record = dict[str, Any]


def cell_text(value: object) -> str:
    """A list gives a line for each item, and an object one for each value."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | dict):
        items = value.values() if isinstance(value, dict) else value
        return "\n".join(filter(None, map(cell_text, items)))
    if isinstance(value, bytes):
        return value.decode()
    return "" if value is None or value != value else str(value)  # NaN is how pandas writes an empty cell


def typed_cells(rows: Iterable[Iterable[object]], name: str) -> Cells:
    """From the rows that a binary format's library gives."""
    with as_damage(name):
        for number, row in enumerate(rows, 1):
            yield number, list(map(cell_text, row))


def holds_object(value: object) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and any(map(holds_object, value)))


def json_values(lines: Iterator[str], name: str) -> Iterator[tuple[int, object]]:
    """One object a line, or else one JSON value over the whole file."""
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        if line.lstrip().startswith("[") or line.rstrip().endswith(("{", "[")):
            line = "\n".join([line, *lines])
        try:
            value = json.loads(line)
        except (ValueError, RecursionError) as error:
            number += getattr(error, "lineno", 1) - 1
            cause = getattr(error, "msg", "nested too deeply or a number too long")
            raise InputError(
                f"{name}, line {number}: not valid JSON ({cause}). Write one object on each line."
            ) from None
        yield number, value


def records_in(value: object, is_row: Callable[[Record], bool]) -> Iterable[object]:
    """The rows of a list, of an object that wraps one (as our results do), or of a list for each column."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if not (lists := [each for each in value.values() if isinstance(each, list)]):
        return [value]
    if not is_row(value):
        tables = [each for each in lists if each and isinstance(each[0], dict) and is_row(each[0])]
        tables = tables or [each for each in lists if each is value.get("rows")]
        return [row for table in tables for row in table] if tables else [value]
    if len(lists) == len(value) > 1 and len(set(map(len, lists))) == 1:
        return [dict(zip(value, cells, strict=True)) for cells in zip(*lists, strict=True)]
    return [value]
