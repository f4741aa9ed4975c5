"""Rows as aligned columns, in which a kanji is two cells wide."""

import shutil
import sys
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from wordtide.results.cells import Rows, cell_text, is_numeric


def aligned(columns: Sequence[str], rows: Rows) -> str:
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
