"""The result object."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, Self, TextIO

from wordtide.errors import InputError, require
from wordtide.files.atomic import atomic_file, errors_naming
from wordtide.results import writers
from wordtide.results.cells import Row

FORMATS = ("table", "tsv", "csv", "json", "xlsx", "html")
SCREEN_ROWS = 50
_ENDINGS = {"txt": "table", "htm": "html"}


def output_format(path: str | os.PathLike[str] | None, format: str | None) -> str:
    """The format asked for, or the one that the file's ending implies."""
    ending = Path(path).suffix.lower().lstrip(".") if path else "table"
    chosen = format.lower() if format else _ENDINGS.get(ending, ending)
    if chosen not in FORMATS:
        cause = f"There is no format {format!r}" if format else f"The ending of {path} names no format"
        raise InputError(f"{cause}. Give --format with one of {', '.join(FORMATS)}.")
    if chosen == "xlsx" and path is None:
        raise InputError("A workbook cannot be printed. Name a file with -o FILE.xlsx.")
    return chosen


@dataclass(repr=False)
class Table:
    """Rows with the settings that made them.

    A cell is text, a number, None or a list of those. A subclass with more to show names its own
    `template`, which extends table.html or base.html, and may override `text`.
    """

    columns: Sequence[str]
    rows: Sequence[Row]
    settings: Mapping[str, Any] = field(default_factory=dict)
    title: str = "wordtide"
    notes: Sequence[str] = ()  # for the reader, such as "too little text to judge"
    brief: Sequence[str] = ()  # the columns that a terminal has room for; all, if empty
    language: str = "en"  # of the HTML page: "en" or "ja"

    template: ClassVar[str] = "table.html"

    @property
    def row_view(self) -> Sequence[Row]:
        """The rows, for one pass or a slice. A subclass may make them on demand."""
        return self.rows

    def __len__(self) -> int:
        return len(self.row_view)

    def __getitem__(self, index: int) -> Row:
        return self.row_view[index]

    def __repr__(self) -> str:
        return self.text(SCREEN_ROWS)

    def head(self, top: int | None) -> Self:
        return self if top is None else replace(self, rows=self.row_view[:top])

    def text(self, limit: int | None = None) -> str:
        """Aligned columns for a terminal, of at most `limit` rows."""
        from wordtide.results.terminal import aligned

        shown = self.row_view[:limit]
        lines = [aligned(self.brief or self.columns, shown)] if shown else []
        if len(shown) < len(self.row_view):
            lines.append(f"{len(shown)} of {len(self.row_view):,} rows. For more, use --top N or -o FILE.")
        return "\n".join([*lines, *self.notes]) or "Nothing found."

    def html(self, *, fragment: bool = False) -> str:
        """One self-contained page, or only its content, for a page that has the styles already."""
        from wordtide.results.html import render

        return render(self.template, result=self, language=self.language, fragment=fragment)

    def _repr_html_(self) -> str:
        from html import escape

        # A frame keeps the page's styles out of the notebook.
        page = escape(self.head(10 * SCREEN_ROWS).html())
        return f'<iframe srcdoc="{page}" style="width:100%;height:32em;border:0"></iframe>'

    def to_dataframe(self) -> Any:
        return require("pandas", "eval").DataFrame(list(self.row_view), columns=list(self.columns))

    def write(
        self, path: str | os.PathLike[str] | None = None, format: str | None = None, top: int | None = None
    ) -> None:
        """Save to `path`, or print. Only a printed table is cut short without `top`."""
        chosen, part = output_format(path, format), self.head(top)
        if path is None:
            with errors_naming("standard output"):
                part._write_text(sys.stdout, chosen, None if top else SCREEN_ROWS)
            return
        with atomic_file(path) as draft:
            if chosen == "xlsx":
                writers.write_workbook(draft, part.columns, part.row_view, part.settings)
                return
            # Without the byte order mark, Excel reads CSV in the system's code page.
            with draft.open("w", encoding="utf-8-sig" if chosen == "csv" else "utf-8", newline="") as stream:
                part._write_text(stream, chosen, None)

    def _write_text(self, stream: TextIO, format: str, limit: int | None) -> None:
        if format == "json":
            writers.write_json(stream, self.row_view, self.settings, self.notes)
        elif format == "tsv":
            writers.write_tsv(stream, self.columns, self.row_view)
        elif format == "csv":
            writers.write_csv(stream, self.columns, self.row_view)
        else:
            stream.write((self.html() if format == "html" else self.text(limit)) + "\n")
