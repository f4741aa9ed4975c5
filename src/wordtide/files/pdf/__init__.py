"""The text layer of a PDF: glyphs from PDFium, set into lines, joined into paragraphs."""

import threading
from collections.abc import Iterator
from contextlib import closing
from typing import IO, TYPE_CHECKING, Any

from wordtide.errors import InputError, require
from wordtide.files.document import NoTextError
from wordtide.files.streams import as_damage, read_whole
from wordtide.files.text import tidy

if TYPE_CHECKING:
    from wordtide.files.pdf.lines import Glyphs

_one_at_a_time = threading.Lock()  # PDFium is not thread-safe
_LINE_END_HYPHEN = "\x02\ufffe"  # as PDFium marks one
_MOST_UNMAPPED = 0.5


def pdf_text(stream: IO[bytes], name: str) -> str:
    from wordtide.files.pdf.lines import page_lines
    from wordtide.files.pdf.paragraphs import paragraphs

    pdfium, data = require("pypdfium2", "formats"), read_whole(stream, name)
    with _one_at_a_time, as_damage(name):
        pages = [page_lines(glyphs) for glyphs in _pages(pdfium, data, name)]
    text = tidy("\n".join(paragraphs(pages)))
    if not text.strip():
        raise NoTextError(f"{name}: the PDF has no text layer. Run it through OCR first.")
    if text.count("\ufffd") > _MOST_UNMAPPED * len(text):
        raise NoTextError(
            f"{name}: the PDF's fonts do not say which characters they show. Run it through OCR."
        )
    return text


def _pages(pdfium: Any, data: bytes, name: str) -> Iterator["Glyphs"]:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise InputError(f"{name}: the PDF needs a password. Save a copy without one.") from None
        raise
    with closing(document):
        for page in document:
            with closing(page), closing(page.get_textpage()) as layer:
                yield _glyphs(pdfium.raw, page, layer.raw)


def _glyphs(api: Any, page: Any, layer: Any) -> "Glyphs":
    from wordtide.files.pdf.lines import Glyphs

    drawn = page.get_objects([api.FPDF_PAGEOBJ_TEXT])
    ranks = {bytes(each.raw): rank for rank, each in enumerate(drawn)}  # by the object's address
    glyphs, box, matrix = Glyphs(page.get_bbox(), page.get_rotation()), api.FS_RECTF(), api.FS_MATRIX()
    rank, size = None, 0.0
    for index in range(api.FPDFText_CountChars(layer)):
        code = api.FPDFText_GetUnicode(layer, index)
        char = chr(code) if 0 < code <= 0x10FFFF else "\ufffd"
        if char.isspace():
            glyphs.add_space(char, drawn=not api.FPDFText_IsGenerated(layer, index))
            continue
        if api.FPDFText_HasUnicodeMapError(layer, index) == 1 and not char.isascii():
            char = "\ufffd"  # else it is the glyph's number, read as a character
        if rank != (rank := ranks.get(bytes(api.FPDFText_GetTextObject(layer, index)), 0)):
            api.FPDFText_GetMatrix(layer, index, matrix)
            size = abs(api.FPDFText_GetFontSize(layer, index) * complex(matrix.c, matrix.d))
        api.FPDFText_GetLooseCharBox(layer, index, box)
        char = "-" if char in _LINE_END_HYPHEN else char
        glyphs.add(char, box.left, box.bottom, box.right, box.top, size, rank)
    return glyphs
