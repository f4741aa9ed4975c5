"""The main job: all that wordtide can say about a text."""

from collections.abc import Sequence
from importlib import import_module
from os import PathLike

from wordtide.errors import InputError
from wordtide.files import Document, Inputs, read_documents
from wordtide.results import Table
from wordtide.scan.options import ScanOptions

__all__ = ["LANGUAGES", "ScanOptions", "scan", "scan_documents", "scan_text"]

LANGUAGES = {"ja": "japanese", "en": "english", "ja-classical": "classical", "ug": "uyghur"}


def scan_documents(documents: list[Document], lang: str, options: ScanOptions) -> Table:
    if lang not in LANGUAGES:
        raise InputError(f"scan reads {', '.join(LANGUAGES)}, not {lang!r}. Choose one with --lang.")
    report: Table = import_module(f"wordtide.scan.{LANGUAGES[lang]}").report(documents, options)
    report.language = options.report_lang
    return report
