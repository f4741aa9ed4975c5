"""The tables of a CLDF word list (cldf.clld.org), found and read as its metadata describes them."""

import io
import itertools
import json
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from wordtide.errors import InputError
from wordtide.files import FilePath, Row, open_bytes, read_lines
from wordtide.files.delimited import split_cells
from wordtide.files.streams import as_damage, buffered, checked_zip, ending_of
from wordtide.files.tables import Column, Columns
from wordtide.files.text import decode_blocks, lines_of
from wordtide.loans.formats import columns
from wordtide.loans.origins import UNKNOWN_DONOR

# The ontology's terms, and the columns that they are here. Any other name may stand in the file.
_TERMS = {
    "id": "id", "form": "word", "segments": "segments", "languageReference": "language",
    "parameterReference": "concept", "source": "bibliography",
    "targetFormReference": "target_form_id", "sourceFormReference": "source_form_id",
}  # fmt: skip


def is_cldf(path: FilePath) -> bool:
    return Path(path).is_dir() or Path(path).name.endswith("metadata.json")


@dataclass
class _Table:
    path: Path
    encoding: str | None
    names: dict[str, str] = field(default_factory=dict)  # the file's name for a column of ours
    separators: dict[str, str] = field(default_factory=dict)
    delimiter: str | None = None
    header: list[str] | None = None  # for a file that has none

    @property
    def archive(self) -> Path:
        """Large tables are published zipped, under a name that the metadata does not give."""
        return self.path.with_name(f"{self.path.name}.zip")

    def exists(self) -> bool:
        return self.path.is_file() or self.archive.is_file()

    def rows(self, required: Sequence[Column], optional: Sequence[Column]) -> Iterator[Row]:
        table = Columns(str(self.path), required, optional, need_header=True)
        table.rename(self.names, ignored=self.names.get("bibliography", "Source"))
        with open_bytes(self.path if self.path.is_file() else self.archive) as stream:
            content = stream if self.path.is_file() else self._unzipped(stream)
            lines = lines_of(decode_blocks(content, str(self.path), self.encoding))
            if self.delimiter or self.header:
                cells = split_cells(lines, self.delimiter or ",", str(self.path))
                rows = table.from_cells(itertools.chain([(0, self.header)] if self.header else [], cells))
            else:
                rows = table.from_lines(lines, ending_of(self.path))
            for row in rows:
                if "segments" in row and "segments" in self.separators:
                    row["segments"] = row["segments"].replace(self.separators["segments"], " ")
                yield row

    def _unzipped(self, stream: io.BufferedReader) -> io.BufferedReader:
        with as_damage(str(self.archive)), zipfile.ZipFile(checked_zip(stream, str(self.archive))) as archive:
            return buffered(io.BytesIO(archive.read(archive.namelist()[0])))


class WordList:
    """From a word list's folder or its metadata file. Without metadata, the usual names are taken."""

    def __init__(self, path: FilePath, encoding: str | None) -> None:
        folder = Path(path) if Path(path).is_dir() else Path(path).parent
        if not Path(path).exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        if Path(path).is_dir() and not (folder / "forms.csv").exists() and (folder / "cldf").is_dir():
            folder = folder / "cldf"
        files = (
            [Path(path)] if Path(path).is_file() else sorted(folder.glob("*metadata.json"), key=_own_first)
        )
        described = (_described(file, encoding) for file in files)
        tables = next((each for each in described if "FormTable" in each), {})
        self.forms = tables.get("FormTable") or _Table(folder / "forms.csv", encoding)
        self._borrowings = tables.get("BorrowingTable") or _Table(folder / "borrowings.csv", encoding)
        for table in (self.forms, tables.get("BorrowingTable")):
            if table and not table.exists():
                raise InputError(
                    f"{path} is not a CLDF word list: it has no {table.path.name}. "
                    "Put that back, or name a table of labelled words."
                )

    def borrowings(self) -> dict[str, tuple[str, str]]:
        """The immediate donor and source word of each borrowed form, by its id. A certain one comes first."""
        if not self._borrowings.exists():
            return {}
        rows = self.forms.rows(["id", columns.WORD], [columns.LANGUAGE])
        by_id = {row["id"]: (row["language"], row["word"]) for row in rows}
        optional = ("source_form_id", "source_languoid", "source_word", "source_relation", columns.CERTAIN)
        candidates = []
        for row in self._borrowings.rows(["target_form_id"], optional):
            if row["source_relation"].lower() != "earlier":
                donor, source = by_id.get(row["source_form_id"], (row["source_languoid"], row["source_word"]))
                rank = columns.is_doubted(row["certain"]), not donor
                label = columns.language_label(donor) or UNKNOWN_DONOR
                candidates.append((rank, row["target_form_id"], label, columns.alternative(source, 0)))
        found: dict[str, tuple[str, str]] = {}
        for _, form, label, source in sorted(candidates, key=lambda candidate: candidate[0]):
            found.setdefault(form, (label, source))
        return found


def _own_first(path: Path) -> tuple[bool, Path]:
    """A bare metadata.json is usually the repository's own, and no CLDF."""
    return path.name == "metadata.json", path


def _described(metadata: Path, encoding: str | None) -> dict[str, _Table]:
    text = "\n".join(read_lines(metadata))
    try:
        group = json.loads(text)
        return {
            _term(table, "dc:conformsTo"): _table(table, group, metadata.parent, encoding)
            for table in group["tables"]
        }
    except (ValueError, RecursionError) as error:
        cause = f"not valid JSON ({error})"
    except (KeyError, TypeError, AttributeError):
        cause = "it lists no tables with their url"
    raise InputError(f"{metadata} is not CLDF metadata: {cause}. Mend it, or give the folder's forms.csv.")


def _table(described: dict[str, Any], group: dict[str, Any], folder: Path, encoding: str | None) -> _Table:
    dialect = (group.get("dialect") or {}) | (described.get("dialect") or {})
    table = _Table(folder / described["url"], encoding or dialect.get("encoding"))
    table.delimiter = dialect.get("delimiter")
    schema = [each for each in described.get("tableSchema", {}).get("columns", []) if not each.get("virtual")]
    if dialect.get("header") is False or dialect.get("headerRowCount") == 0:
        table.header = [column["name"] for column in schema]
    for column in schema:
        if ours := _TERMS.get(_term(column, "propertyUrl")):
            title = None if table.header else column.get("titles")
            table.names[ours] = title if isinstance(title, str) else column["name"]
            if column.get("separator"):
                table.separators[ours] = column["separator"]
    return table


def _term(described: dict[str, Any], key: str) -> str:
    return str(described.get(key, "")).rpartition("#")[2]
