"""One value of a row, as text or in JSON's types."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

Row = Mapping[str, Any]
Rows = Sequence[Row]

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def cell_text(value: Any, digits: int = 4) -> str:
    """A cell on one line, free of control characters."""
    if isinstance(value, str):
        return value if value.isprintable() else _CONTROLS.sub(" ", value)
    if isinstance(value, (list, tuple)):
        return cell_text(
            "; ".join([item if type(item) is str else cell_text(item, digits) for item in value])
        )
    value = plain(value)
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.2e}" if 0 < abs(value) < 10**-digits else f"{value:.{digits}f}"
    if isinstance(value, dict):
        return ", ".join(f"{key}: {cell_text(item, digits)}" for key, item in value.items())
    return str(value) if isinstance(value, int) else cell_text(value, digits)


def plain(value: Any) -> Any:
    """The value in JSON's types."""
    if isinstance(value, float):
        return float(f"{value:.7g}") if math.isfinite(value) else None
    if isinstance(value, str):  # a file's name may hold bytes that are no text
        return value if value.isprintable() else value.encode(errors="backslashreplace").decode()
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    return plain(value.tolist()) if hasattr(value, "tolist") else str(value)


def is_numeric(rows: Rows, column: str) -> bool:
    first = next((row[column] for row in rows if row.get(column) is not None), None)
    return type(plain(first)) in (int, float)
