"""Read: a pasted or dropped text, annotated."""

import os
import re
import shutil
import threading
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, cast

from fastapi import APIRouter, Form, UploadFile
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field

from wordtide.errors import InputError
from wordtide.files import Document, read_documents
from wordtide.files.aozora import without_notation
from wordtide.files.text import tidy
from wordtide.languages import guess_language, looks_classical
from wordtide.results import Table
from wordtide.scan import LANGUAGES, ScanOptions, scan_documents
from wordtide.scan.marked import MarkedText
from wordtide.web.guard import REQUEST_MEGABYTES
from wordtide.web.loanwords.marks import marks_of, without_marks
from wordtide.web.refusals import Refusal, too_large
from wordtide.web.replies import Format, Rows, Visiting
from wordtide.web.samples import SAMPLES, Language
from wordtide.web.uploads import save_uploads
from wordtide.web.workbench import Workbench

MOST_CHARACTERS = 400_000
MOST_CLASSICAL = 20_000  # each word gets a row of the page

pages = APIRouter()
api = APIRouter(tags=["read"])
_OTHER_LANGUAGE = re.compile(r"--lang ([\w-]+)")
_one_at_a_time = {lang: threading.Lock() for lang in LANGUAGES}  # a model is not to be shared between threads
_prepared: set[Language] = set()


class Passage(BaseModel):
    text: str
    lang: Language | None = Field(default=None, description="By default the text decides.")
    left_out: list[int] = Field(default=[], description="The `offsets` of marks to leave out.")


class FileText(BaseModel):
    text: str


def report(bench: Workbench, passage: Passage, language: str) -> Table:
    _check_length(len(passage.text), MOST_CLASSICAL if passage.lang == "ja-classical" else MOST_CHARACTERS)
    (text,) = without_notation([tidy(passage.text)])
    if not text.strip():
        raise Refusal(
            "Paste a text or choose a file first.", "文章を貼り付けるか、ファイルを選んでください。"
        )
    lang = _language(passage)
    options = ScanOptions(report_lang=language)
    if lang == "ja":  # an Uyghur scan would take these files for etymologies
        options = replace(options, lexicon=bench.lexicon, known=bench.known, senses=bench.corrections.files)
    with _one_at_a_time[lang]:
        result = scan_documents([Document(text.rstrip("\n"))], lang, options)
    if passage.left_out and isinstance(result, MarkedText):
        return without_marks(result, set(passage.left_out))
    return result


def prepare(bench: Workbench, lang: Language) -> None:
    """Load a language's models and templates, by reading its sample."""
    if lang not in _prepared:
        _prepared.add(lang)
        with suppress(InputError):  # a request will meet it too, and can show it
            report(bench, Passage(text=SAMPLES[lang], lang=lang), "en").html(fragment=True)


def _language(passage: Passage) -> Language:
    if passage.lang:
        return passage.lang
    guessed = _guess(passage.text)
    return "ja" if guessed == "ja-classical" and len(passage.text) > MOST_CLASSICAL else guessed


def _guess(text: str) -> Language:
    guessed = cast(Language, guess_language(text))
    return "ja-classical" if guessed == "ja" and looks_classical(text[:MOST_CLASSICAL]) else guessed


def _check_length(characters: int, limit: int) -> None:
    if characters > limit:
        raise Refusal(
            f"This page takes up to {limit:,} characters of such text. Give a part of it, "
            "or use `wordtide scan` in a terminal.",
            f"このページで読めるのは{limit:,}字までです。分けるか、wordtide scan を使ってください。",
            413,
        )


@pages.get("/")
def read_page(visit: Visiting) -> HTMLResponse:
    return visit.page(
        "read.html", samples=SAMPLES, limit=REQUEST_MEGABYTES, too_large=too_large(REQUEST_MEGABYTES, False)
    )


@pages.post("/read/prepare", status_code=204)
def prepare_for(visit: Visiting, passage: Passage) -> None:
    """The page sends the start of a text as it is pasted or typed, ahead of the request to read it."""
    prepare(visit.bench, _language(passage))


@pages.post("/read/report")
def report_fragment(visit: Visiting, passage: Passage) -> HTMLResponse:
    result = report(visit.bench, passage, visit.language)
    language_notes = list(filter(_OTHER_LANGUAGE.search, result.notes))
    result.notes = [note for note in result.notes if note not in language_notes]
    lang, guessed = _language(passage), _guess(passage.text)
    offers = [*_OTHER_LANGUAGE.findall(" ".join(language_notes)), guessed]
    if lang == "ja-classical" and not passage.lang:
        offers.append("ja")
    return visit.page(
        "read_report.html",
        report=visit.fragment(result),
        loanwords=[(row["loanword"], row.get("sense") or None) for row in result.rows if row.get("loanword")],
        marks=marks_of(result) if isinstance(result, MarkedText) else {},
        left_out=len(passage.left_out),
        language_notes=language_notes,
        offers=[each for each in dict.fromkeys(offers) if each != lang],
    )


@api.post("/scan", response_model=Rows)
def scan(visit: Visiting, passage: Passage, format: Format = "json") -> Response:
    """All that wordtide can say about a text, as `wordtide scan` does."""
    return visit.table(report(visit.bench, passage, visit.language), format, "report")


@api.post("/text")
def text_of_file(
    visit: Visiting, file: UploadFile, encoding: Annotated[str, Form(max_length=80)] = ""
) -> FileText:
    """The text of a file in any format and encoding that wordtide reads."""
    folder, texts, size = visit.bench.scratch(), [], 0
    try:
        for document in read_documents(folder / save_uploads([file], folder)[0], encoding=encoding or None):
            texts.append(document.text)
            _check_length(size := size + len(document.text), MOST_CHARACTERS)
    except Refusal:
        raise
    except InputError as error:
        raise InputError(str(error).replace(f"{folder}{os.sep}", "")) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)
    return FileText(text="\n".join(texts))
