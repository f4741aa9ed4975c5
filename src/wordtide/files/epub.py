"""The chapters of an EPUB 2 or 3, in the order of its spine."""

import html
import posixpath
import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from wordtide.errors import InputError
from wordtide.files.archives import Archive
from wordtide.files.document import Document
from wordtide.files.streams import as_damage, buffered, damaged, join_whole
from wordtide.files.text import decode_blocks
from wordtide.files.webpage import html_document

_ENCRYPTION = "META-INF/encryption.xml"
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.S)  # text in XHTML, a comment in HTML


def epub_documents(archive: Archive) -> Iterator[Document]:
    chapters = _spine(archive)
    if _ENCRYPTION in archive:  # which may list only fonts
        locked = _xml(archive, _ENCRYPTION).xpath("//*[local-name()='CipherReference']/@URI")
        if {_member("", path) for path in locked} & set(chapters):
            raise InputError(f"{archive.name}: the book is locked (DRM). Give a copy without a lock.")
    for chapter in chapters:
        name = f"{archive.name}/{chapter}"
        with archive.open_markup(chapter) as stream, as_damage(name):
            page = join_whole(decode_blocks(buffered(stream), name), name)
        page = _CDATA.sub(lambda found: html.escape(found[1]), page)
        if (document := html_document(page, name)).text:  # covers and plates have none
            yield document


def _spine(archive: Archive) -> list[str]:
    packages = _xml(archive, "META-INF/container.xml").xpath("//*[local-name()='rootfile']/@full-path")
    if not packages:
        raise damaged(archive.name, "it names no package file")
    package = _member("", packages[0])
    contents = _xml(archive, package)
    items = {item.get("id"): item for item in contents.iter("{*}item")}
    chapters = []
    for reference in contents.iter("{*}itemref"):
        if (item := items.get(reference.get("idref"))) is None:
            raise damaged(archive.name, f"its spine names {reference.get('idref')!r}, which it lacks")
        if not item.get("media-type", "").startswith("image/"):
            chapters.append(_member(posixpath.dirname(package), item.get("href", "")))
    return chapters


def _member(folder: str, link: str) -> str:
    return unicodedata.normalize("NFC", posixpath.normpath(posixpath.join(folder, unquote(link))))


def _xml(archive: Archive, member: str) -> Any:
    from lxml import etree

    with archive.open_markup(member) as xml, as_damage(archive.name):
        return etree.parse(xml, etree.XMLParser(resolve_entities=False))
