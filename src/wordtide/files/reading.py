"""Choosing a reader for each file."""

import io
import itertools
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordtide.errors import InputError
from wordtide.files.aozora import aozora_body, is_aozora
from wordtide.files.conllu import conllu_documents
from wordtide.files.dates import iso_date
from wordtide.files.document import Document, NoTextError
from wordtide.files.inputs import InputFile, Inputs, input_files, is_corpus
from wordtide.files.streams import ending_of, name_of, open_bytes
from wordtide.files.tables import TABLE_ENDINGS, Columns, Row
from wordtide.files.text import decode_blocks, lines_of

logger = logging.getLogger(__name__)

_TEXT = ("text", "body", "content", "sentence", "本文", "テキスト")
_DATE = ("date", "year", "timestamp", "published", "日付", "年月日", "年")
_SOURCE = ("source", "title", "work", "url", "出典", "タイトル")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_documents(
    inputs: Inputs, *, encoding: str | None = None, column: str | None = None
) -> Iterator[Document]:
    """Stream the text of every input. A long file comes in pieces, cut at line ends.

    `column` names the column of a table that holds the text, if it is not `text`.
    """
    files = input_files(inputs)
    reader = Reader(encoding, column)
    found = False
    for file in files:
        for document in reader.documents(file):
            found = True
            yield document
    if not found:
        raise no_text_in(files)


def no_text_in(files: list[InputFile]) -> InputError:
    return InputError(f"No text was found in {len(files)} file(s), from {files[0].path} on.")


@dataclass(frozen=True)
class Reader:
    encoding: str | None = None
    column: str | None = None
    scheduler: str | None = None
    workers: int | None = None

    def documents(self, file: InputFile) -> Iterator[Document]:
        try:
            yield from _not_empty(self._read(file.path), name_of(file.path))
        except NoTextError as error:
            if file.named:
                raise
            logger.warning("Skipped %s", str(error).partition(". ")[0].rstrip(".") + ".")

    def _read(self, path: str) -> Iterator[Document]:
        if is_corpus(path):
            from wordtide.files.store import stored_documents

            yield from stored_documents(path)
            return
        with open_bytes(path) as stream:
            yield from self._read_stream(stream, name_of(path), ending_of(path))

    def _read_stream(self, stream: io.BufferedReader, name: str, ending: str) -> Iterator[Document]:
        if ending in TABLE_ENDINGS:
            return _row_documents(self._columns(name).read(stream, ending, self.encoding), name)
        return self._read_text(decode_blocks(stream, name, self.encoding), name, ending)

    def _read_text(self, blocks: Iterator[str], name: str, ending: str) -> Iterator[Document]:
        if (head := next(blocks, None)) is None:
            return iter(())
        blocks = itertools.chain([head], blocks)
        if ending == ".conllu":
            return conllu_documents(lines_of(blocks), name)
        if is_aozora(head):
            blocks = aozora_body(blocks)
        return (Document(block, name) for block in blocks)

    def _columns(self, name: str) -> Columns:
        text = self.column or _TEXT
        return Columns(name, [text], [_DATE, _SOURCE], need_header=True)


def _row_documents(rows: Iterable[Row], name: str) -> Iterator[Document]:
    for row in rows:
        if not (text := next(iter(row.values()))):
            continue
        try:
            date = iso_date(row["date"])
        except ValueError as error:
            raise InputError(
                f"{name}, line {row.line}: {row['date'][:40]!r} {error}. "
                "Write dates with the year first, as in 2024-04-01."
            ) from None
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        yield Document(text, row["source"] or name, date)


def _not_empty(documents: Iterable[Document], name: str) -> Iterator[Document]:
    blank: list[Document] | None = []
    for document in documents:
        if blank is None:
            yield document
        elif document.text.strip():
            yield from (*blank, document)
            blank = None
        else:
            blank.append(document)
    if blank is not None:
        raise NoTextError(f"{name}: the file is empty, or has no text in it.")
