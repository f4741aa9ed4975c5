"""The running text of an HTML page."""

import re
from collections.abc import Mapping

from wordtide.errors import InputError
from wordtide.files import limits
from wordtide.files.aozora import UNKNOWN_CHARACTER, strip_notation
from wordtide.files.dates import iso_date
from wordtide.files.document import Document
from wordtide.files.markup import BREAK, rendered

_HIDDEN = {
    "head", "title", "script", "style", "template", "noscript", "svg", "math", "rt", "rp", "rtc", "nav",
    "select", "iframe",
}  # fmt: skip
_BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "button", "caption", "center", "dd", "details", "div",
    "dl", "dt", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr",
    "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
}  # fmt: skip
_RUBY_CLASSES = {"rt", "rp"}  # EPUB 2 has no ruby element
_MARKS = {"noteref", "pagebreak", "doc-noteref", "doc-pagebreak"}  # as epub:type and role name them
_NOT_SHOWN = re.compile(r"display\s*:\s*none", re.I)
_PUBLISHED = {"article:published_time", "date", "DC.Date"}
_CHARACTER = re.compile("[^\0-\u2e7f][\ufe00-\ufe0f\U000e0100-\U000e01ef]?")
_DESCRIPTION = re.compile(r"水準|U\+|^※")


def html_document(page: str, name: str) -> Document:
    """A line for each block. Scripts, menus, hidden elements and ruby readings are left out."""
    from lxml import etree

    if not page.strip():
        return Document("", name)
    parser = etree.HTMLParser(target=_Page(name), encoding="utf-8", huge_tree=True)
    document: Document = etree.fromstring(page.encode(), parser)
    return document


class _Page:
    """A target for lxml's parser. A tree could not hold the thousands of tags that old pages leave open."""

    def __init__(self, name: str) -> None:
        self._name, self._date = name, ""
        self._pieces: list[str] = []
        self._depth = self._preformatted = 0
        self._hidden_from = self._ruby_from = 0  # the depth of the element that began it
        self._divisions: dict[str, int] = {}  # where the first of each class starts among the pieces

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._depth += 1
        if self._depth > limits.HTML_DEPTH:
            raise InputError(
                f"{self._name}: elements are nested over {limits.HTML_DEPTH:,} deep. Save the page as text."
            )
        classes = attributes.get("class", "") if attributes else ""
        if tag == "meta" and _PUBLISHED & {attributes.get("property"), attributes.get("name")}:
            self._date = self._date or attributes.get("content", "")
        if tag == "rb" and self._hidden_from > self._ruby_from > 0:  # it ends a reading that was left open
            self._hidden_from = 0
        if self._hidden_from:
            return
        if tag in _HIDDEN or "hidden" in attributes or self._is_mark(tag, classes, attributes):
            self._hidden_from = self._depth
        elif tag in _BLOCKS:
            self._preformatted += tag == "pre"
            self._divisions.setdefault(classes, len(self._pieces))
            self._pieces.append(BREAK)
        elif tag == "img":
            self._pieces.append(_pictured_character(attributes.get("alt", "").strip(), "gaiji" in classes))
        elif tag == "ruby" or "ruby" in classes:
            self._ruby_from = self._ruby_from or self._depth

    def _is_mark(self, tag: str, classes: str, attributes: Mapping[str, str]) -> bool:
        """A reading, a page number or a footnote's number, any of which may stand inside a word."""
        if self._ruby_from and _RUBY_CLASSES.intersection(classes.split()):
            return True
        if tag not in ("a", "span") or not attributes:
            return tag == "pagenum"
        kinds = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}".split()
        # Only of these: a block that is not shown is often a tab or a panel, which a script opens.
        return not _MARKS.isdisjoint(kinds) or _NOT_SHOWN.search(attributes.get("style", "")) is not None

    def data(self, text: str) -> None:
        if not self._hidden_from:
            self._pieces.append(text.replace("\n", BREAK) if self._preformatted else text)

    def end(self, tag: str) -> None:
        if self._depth == self._hidden_from:
            self._hidden_from = 0
        elif not self._hidden_from and tag in _BLOCKS:
            self._preformatted -= tag == "pre"
            self._pieces.append(BREAK)
        if self._depth == self._ruby_from:
            self._ruby_from = 0
        self._depth -= 1

    def close(self) -> Document:
        try:
            date = iso_date(self._date)
        except ValueError:
            date = ""
        start, end = map(self._divisions.get, ("main_text", "bibliographical_information"))
        if start is None or end is None:
            return Document(rendered(self._pieces), self._name, date)
        return Document(strip_notation(rendered(self._pieces[start:end])), self._name, date)  # Aozora Bunko


def _pictured_character(alt: str, gaiji: bool) -> str:
    """Books show a rare kanji as a picture (gaiji), with the kanji or a description of it as its `alt`."""
    if _CHARACTER.fullmatch(alt):
        return alt
    if gaiji and _DESCRIPTION.search(alt):
        return strip_notation(f"※［＃{re.sub('[※［＃］]', '', alt)}］")
    return (alt or UNKNOWN_CHARACTER) if gaiji else ""
