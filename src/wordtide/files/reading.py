"""Choosing a reader for each file."""

import io
import itertools
import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordtide.errors import InputError
from wordtide.files import limits
from wordtide.files.aozora import without_notation
from wordtide.files.archives import Archive
from wordtide.files.conllu import conllu_documents
from wordtide.files.document import Document, NoTextError
from wordtide.files.docx import docx_text, is_docx
from wordtide.files.inputs import InputFile, Inputs, input_files, is_corpus
from wordtide.files.pdf import pdf_text
from wordtide.files.streams import buffered, ending_of, join_whole, name_of, open_bytes
from wordtide.files.subtitles import is_subtitles, spoken_lines
from wordtide.files.tables import TABLE_ENDINGS, Columns
from wordtide.files.text import decode_blocks, lines_of
from wordtide.files.text_tables import row_documents, text_columns

logger = logging.getLogger(__name__)

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = (b"\xd0\xcf\x11\xe0\xa1\xb1", b"{\\rtf")
_HTML_ENDINGS = (".html", ".htm", ".xhtml")
_DUMP = re.compile(r"\ufeff?\s*(<\?xml[^>]*>\s*)?(<!DOCTYPE mediawiki|<mediawiki)")
_PROLOG = r"(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_HTML = re.compile(rf"{_PROLOG}<(!doctype html|html)", re.I | re.S)
_TEI = re.compile(rf"{_PROLOG}<(!DOCTYPE\s+)?(\w+:)?(TEI|teiCorpus)\b", re.S)
_EXTRACTOR = re.compile(r'\s*<doc id="[^"]*"[^\n]* title="')
_EXTRACTOR_JSON = re.compile(rb'[^"]{1,9}"(?:id|revid|url)": ?"[^\n]{0,200}?(?:"revid"|[?]curid=)')
_CONLLU = re.compile(r"(#.*\n)*+1(-\d+)?(\t[^\t\n]+){9}\n")
_JSON_LINES = re.compile(r'\s*\{\s*"\w+"\s*:')
_TATOEBA = re.compile(r"(^|[/\\])[a-z]{3}_sentences(_detailed|_CC0)?\.tsv(\.bz2)?$")


def read_documents(
    inputs: Inputs, *, encoding: str | None = None, column: str | None = None, lang: str | None = None
) -> Iterator[Document]:
    """Stream the text of every input. A long file comes in pieces, cut at line ends.

    `column` names the column of a table that holds the text, if it is not `text`. `lang` narrows the
    encodings that are tried.
    """
    files = input_files(inputs)
    reader = Reader(encoding, column, lang=lang)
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
    lang: str | None = None

    def documents(self, file: InputFile) -> Iterator[Document]:
        return (_not_empty if file.named else _skipping)(self._read(file.path), name_of(file.path))

    def _read(self, path: str) -> Iterator[Document]:
        if is_corpus(path):
            from wordtide.corpus.store import stored_documents

            yield from stored_documents(path)
            return
        with open_bytes(path) as stream:
            yield from self._read_stream(stream, name_of(path), ending_of(path))

    def _read_stream(self, stream: io.BufferedReader, name: str, ending: str) -> Iterator[Document]:
        head = stream.peek(1)
        if head.startswith(_ZIP) and ending != ".xlsx":
            return self._read_archive(stream, name)
        if head.startswith(b"%PDF-"):
            return iter([Document(pdf_text(stream, name), name)])
        if head.startswith(_OLD_OFFICE):
            raise NoTextError(
                f"{name}: RTF, .doc, .xls or locked files are not read. Save it as docx, xlsx or text."
            )
        if self.encoding is None and _DUMP.match(head.decode(errors="replace")):
            return self._read_dump(iter(lambda: stream.read(2 * limits.MB), b""), name, utf8=True)
        if _EXTRACTOR_JSON.match(head):
            from wordtide.files.mediawiki import extractor_article

            rows = self._columns(name).read(stream, ".jsonl", self.encoding)
            return filter(
                None, (extractor_article(each.source, each.lines) for each in row_documents(rows, name))
            )
        if ending in TABLE_ENDINGS and not _TATOEBA.search(name):
            return row_documents(self._columns(name).read(stream, ending, self.encoding), name)
        return self._read_text(decode_blocks(stream, name, self.encoding, self.lang), name, ending)

    def _read_text(self, blocks: Iterator[str], name: str, ending: str) -> Iterator[Document]:
        """The ending decides; without a known one, as on standard input, the first lines do."""
        head = next(blocks, "")
        blocks = itertools.chain([head], blocks)
        if ending == ".conllu" or _CONLLU.match(head):
            return conllu_documents(lines_of(blocks), name)
        if _TATOEBA.search(name):
            return _tatoeba_documents(lines_of(blocks), name)
        if _TEI.match(head):
            from wordtide.files.tei import tei_text

            return iter([Document(tei_text(join_whole(blocks, name), name), name)])
        if is_subtitles(head):
            return (Document(block, name) for block in spoken_lines(blocks))
        if ending in _HTML_ENDINGS or _HTML.match(head):
            from wordtide.files.webpage import html_document

            return iter([html_document(join_whole(blocks, name), name)])
        if _DUMP.match(head):
            return self._read_dump((f"{block}\n".encode() for block in blocks), name, utf8=False)
        if _EXTRACTOR.match(head):
            from wordtide.files.mediawiki import extractor_documents

            return extractor_documents(lines_of(blocks), name)
        if ending != ".txt" and _JSON_LINES.match(head):
            return row_documents(self._columns(name).from_json(lines_of(blocks)), name)
        if self._columns(name).is_header_line(head.partition("\n")[0]):
            return row_documents(self._columns(name).from_lines(lines_of(blocks), ending), name)
        if head.startswith("<?xml"):
            raise NoTextError(
                f"{name}: XML other than XHTML, TEI or a wiki dump is not read. Save it as text."
            )
        return (Document(block, name) for block in without_notation(blocks))

    def _read_dump(self, xml: Iterator[bytes], name: str, utf8: bool) -> Iterator[Document]:
        from wordtide.files.mediawiki import dump_documents

        return dump_documents(xml, name, self.scheduler, self.workers, utf8=utf8)

    def _read_archive(self, stream: io.BufferedReader, name: str) -> Iterator[Document]:
        """A Word file, an EPUB, or a zip of texts, which is read as a folder is."""
        archive = Archive(stream, name, self.lang)
        if is_docx(archive):
            yield Document(docx_text(archive), name)
        elif "META-INF/container.xml" in archive:
            from wordtide.files.epub import epub_documents

            yield from epub_documents(archive)
        elif ending_of(name) == ".docx" or "[Content_Types].xml" in archive or "mimetype" in archive:
            raise NoTextError(f"{name}: this office format is not read. Save it as docx, xlsx or text.")
        else:
            for member in archive.texts():
                path = f"{name}/{member}"
                yield from _skipping(self._read_member(archive.read(member), path), path)

    def _read_member(self, content: bytes, name: str) -> Iterator[Document]:
        if content.startswith(_ZIP) and ending_of(name) not in (".docx", ".epub", ".xlsx"):
            raise NoTextError(f"{name}: an archive inside an archive is not read.")
        yield from self._read_stream(buffered(io.BytesIO(content)), name, ending_of(name))

    def _columns(self, name: str) -> Columns:
        return text_columns(name, self.column)


def _tatoeba_documents(lines: Iterable[str], name: str) -> Iterator[Document]:
    for number, line in enumerate(lines, 1):
        cells = line.split("\t")
        if len(cells) < 3:
            raise InputError(
                f"{name}, line {number}: expected Tatoeba's id, language and text, parted by tabs."
            )
        yield Document(cells[2], f"Tatoeba {cells[0]}")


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


def _skipping(documents: Iterable[Document], name: str) -> Iterator[Document]:
    try:
        yield from _not_empty(documents, name)
    except NoTextError as error:
        logger.warning("Skipped %s.", str(error).rsplit(". ", 1)[0].rstrip("."))  # without the advice
