"""The running text of an HTML page."""

import re
from collections.abc import Iterator
from typing import Any

from wordtide.errors import InputError
from wordtide.files.aozora import strip_notation
from wordtide.files.dates import iso_date
from wordtide.files.document import Document

_HIDDEN = {
    "head", "script", "style", "template", "noscript", "svg", "math", "rt", "rp", "rtc", "nav", "select",
    "iframe",
    "teiheader", "note",  # TEI
}  # fmt: skip
_BLOCKS = {
    "address", "article", "aside", "blockquote", "br", "button", "caption", "center", "dd", "details", "div",
    "dl", "dt", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr",
    "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th", "tr", "ul",
    "l", "lb",  # TEI
}  # fmt: skip
_DEPTH_LIMIT = 2000
_PUBLISHED = '//meta[@property="article:published_time" or @name="date" or @name="DC.Date"]/@content'
_AOZORA_BODY = '//div[@class="main_text"][//div[@class="bibliographical_information"]]'
_WHITE_SPACE = re.compile(r"[ \t\n\f\r]+")
_BREAK = "\0"  # decoding has removed these from the page itself
# As in a browser, a line break in the source is no space between two Japanese characters.
_SOURCE_BREAK = re.compile(r"(?<=[、-ヿ㐀-鿿！-～])[ \t]*+\n[ \t\n]*+(?=[、-ヿ㐀-鿿！-～])")


def html_document(page: str, name: str) -> Document:
    """A line for each block. Scripts, menus, hidden elements and ruby readings are left out."""
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
    root = etree.fromstring(page.encode(), parser)
    if any("depth" in error.message for error in parser.error_log):
        raise InputError(
            f"{name}: elements are nested over {_DEPTH_LIMIT} deep. Save the page as plain text."
        )
    if root is None:
        return Document("", name)
    aozora = root.xpath(_AOZORA_BODY)
    pieces = _pieces(etree.iterwalk(aozora[0] if aozora else root, events=("start", "end")))
    text = _WHITE_SPACE.sub(" ", _SOURCE_BREAK.sub("", "".join(pieces)))
    text = "\n".join(filter(None, (line.strip(" ") for line in text.split(_BREAK))))
    try:
        date = iso_date("".join(root.xpath(_PUBLISHED)[:1]))
    except ValueError:
        date = ""
    return Document(strip_notation(text) if aozora else text, name, date)


def _pieces(walk: Any) -> Iterator[str]:
    preformatted = 0
    for event, element in walk:
        if element.tag in _BLOCKS:
            yield _BREAK
        if element.tag == "pre":
            preformatted += 1 if event == "start" else -1
        if event == "end":
            text = element.tail
        elif element.tag in _HIDDEN or element.get("hidden") is not None:
            walk.skip_subtree()
            continue
        elif element.tag == "img" and element.get("class") == "gaiji":  # Aozora's described characters
            text = f"※［＃{element.get('alt', '').lstrip('※')}］"
        else:
            text = element.text
        yield (text or "").replace("\n", _BREAK) if preformatted else text or ""
