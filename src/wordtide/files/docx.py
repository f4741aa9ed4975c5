"""The text of a Word file (ECMA-376 WordprocessingML), read as a stream of XML events."""

import re
from collections.abc import Mapping

from wordtide.files.archives import Archive
from wordtide.files.streams import as_damage

_BODIES = ("word/document.xml", "word/document2.xml")  # Word for the web writes the second
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# Readings above kanji, deleted and moved text, tab stops, and a text box's copy for old versions.
_NOT_THE_TEXT = {"rt", "del", "moveFrom", "pPr", "Fallback"}
_PARAGRAPH_MARK_DEPTH = 3  # pPr/rPr/del deletes the break, and so joins the next paragraph
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word also stores ruby as an equation field, with the base last: EQ \* jc2 \o\ad(\s\up 9(うみ),海)
_RUBY_FIELD = re.compile(
    r"\s*EQ\b.*\\o\s*(?:\\a[cdlr]\s*)?\(\s*\\s\s*\\(?:up|do)\s*\d+\s*\(.*?\)[,;](.*)\)\s*", re.I
)


def is_docx(archive: Archive) -> bool:
    return any(part in archive for part in _BODIES)


def docx_text(archive: Archive) -> str:
    """A line for each paragraph, in tables and text boxes too, with changes accepted; then the notes."""
    body = next(_part_text(archive, part) for part in _BODIES if part in archive)
    notes = [
        line.strip() for part in _NOTES if part in archive for line in _part_text(archive, part).split("\n")
    ]
    return "\n".join([body.removesuffix("\n"), *filter(None, notes)])


def _part_text(archive: Archive, part: str) -> str:
    from lxml import etree

    parser = etree.XMLParser(target=_Paragraphs(), resolve_entities=False, huge_tree=True)
    with archive.open_markup(part) as xml, as_damage(archive.name):
        return str(etree.parse(xml, parser))


class _Paragraphs:
    """A target for lxml's parser, so that no tree is built."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._field: list[str] = []
        self._inside = ""
        self._skipped_depth = 0
        self._end = "\n"  # of this paragraph

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        name = self._inside = tag.rpartition("}")[2]
        if self._skipped_depth or name in _NOT_THE_TEXT:
            self._skipped_depth += 1
            if name == "del" and self._skipped_depth == _PARAGRAPH_MARK_DEPTH:
                self._end = ""
        elif name in _SIGNS:
            self._pieces.append(_SIGNS[name])
        elif name == "fldChar":
            self._add_ruby_base("".join(self._field))
            self._field.clear()
        elif name == "fldSimple":
            self._add_ruby_base("".join(value for key, value in attributes.items() if key.endswith("instr")))
        elif name == "txbxContent" and self._pieces[-1:] not in ([], ["\n"]):
            self._pieces.append("\n")

    def _add_ruby_base(self, field: str) -> None:
        if ruby := _RUBY_FIELD.fullmatch(field):
            self._pieces.append(ruby[1])

    def data(self, text: str) -> None:
        if not self._skipped_depth and self._inside in ("t", "instrText"):
            (self._pieces if self._inside == "t" else self._field).append(text)

    def end(self, tag: str) -> None:
        self._inside = ""
        if self._skipped_depth:
            self._skipped_depth -= 1
        elif tag.endswith("}p"):
            self._pieces.append(self._end)
            self._end = "\n"

    def close(self) -> str:
        return "".join(self._pieces)
