"""Binary formats, each through its library: xlsx, Parquet, docx and PDF."""

import io
import itertools
import logging
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from wordtide.errors import InputError, require
from wordtide.files.delimited import Cells
from wordtide.files.document import NoTextError
from wordtide.files.streams import check_expansion, check_whole_size, damaged, read_whole

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# Readings above kanji, the old place of moved text, and a text box's copy for old versions.
_NOT_THE_TEXT = {_WORD + "rt", _WORD + "moveFrom", _WORD + "del", _WORD + "pPr"} | {
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
}
_WORD_SIGNS = {_WORD + "tab": "\t", _WORD + "br": "\n", _WORD + "noBreakHyphen": "-"}
_WRAPPED_JAPANESE = re.compile(r"(?<=[、ぁ-ヿ㐀-鿿])\n(?=[、。」』）ぁ-ヿ㐀-鿿])")


def workbook_sheets(stream: IO[bytes], name: str) -> Iterator[Cells]:
    import openpyxl

    with as_damage(name):
        book = openpyxl.load_workbook(checked_zip(stream, name), read_only=True, data_only=True)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs record a wrong size
        yield _cells(sheet.iter_rows(values_only=True), name)


def parquet_cells(stream: IO[bytes], name: str) -> Cells:
    parquet = require("pyarrow.parquet", "formats")
    on_disk = name.lower().endswith(".parquet") and Path(name).is_file()
    with as_damage(name):
        file = parquet.ParquetFile(name if on_disk else io.BytesIO(read_whole(stream, name)))
    rows = (row.values() for batch in file.iter_batches(1024) for row in batch.to_pylist())
    return _cells(itertools.chain([file.schema_arrow.names], rows), name)


def docx_text(archive: io.BytesIO, name: str) -> str:
    """A line for each paragraph, in tables and text boxes too, with tracked changes accepted."""
    docx = require("docx", "formats")
    with as_damage(name):
        return "".join(_word_pieces(docx.Document(archive).element.body))[:-1]


def pdf_text(stream: IO[bytes], name: str) -> str:
    pypdf = require("pypdf", "formats")
    logging.getLogger("pypdf").setLevel(logging.ERROR)
    with as_damage(name):
        reader = pypdf.PdfReader(io.BytesIO(read_whole(stream, name)))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{name}: the PDF needs a password. Save a copy without one.")
        text = "\n".join(page.extract_text().strip("\n") for page in reader.pages)
    if not text.strip():
        raise NoTextError(f"{name}: the PDF has no text layer. Run it through OCR first.")
    # A page wraps Japanese in the middle of words.
    return _WRAPPED_JAPANESE.sub("", text)


def checked_zip(stream: IO[bytes], name: str) -> io.BytesIO:
    """The archive in memory. zipfile unpacks no more than the sizes that are checked here."""
    data = read_whole(stream, name)
    with as_damage(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
    check_expansion(size, len(data), name)
    check_whole_size(size, name)
    return io.BytesIO(data)


def _word_pieces(element: Any) -> Iterator[str]:
    for child in element:
        if child.tag == _WORD + "t":
            yield child.text or ""
        elif child.tag in _WORD_SIGNS:
            yield _WORD_SIGNS[child.tag]
        elif child.tag not in _NOT_THE_TEXT:
            yield from _word_pieces(child)
            if child.tag == _WORD + "p":
                yield "\n"


def _cells(rows: Iterable[Iterable[object]], name: str) -> Cells:
    with as_damage(name):
        for number, row in enumerate(rows, 1):
            yield number, ["" if value is None else str(value) for value in row]


@contextmanager
def as_damage(name: str) -> Iterator[None]:
    """These libraries raise errors of many kinds on a broken file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        raise damaged(name, error) from None
