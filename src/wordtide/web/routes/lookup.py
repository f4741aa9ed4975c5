"""Look up: the page, one loanword's evidence, and classroom material from a selection."""

from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import quote

import orjson
from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field

from wordtide import drift
from wordtide.corpus import search
from wordtide.drift import teaching
from wordtide.drift.api import chosen_rows
from wordtide.drift.senses.judge import COLUMNS, Judge
from wordtide.results import Row, Table
from wordtide.web.loanwords.queries import MOST_CHARACTERS, parse_query
from wordtide.web.loanwords.wordmap import word_map
from wordtide.web.replies import Format, Rows, Visiting, Word, download, paged
from wordtide.web.routes.ranking import Filters, filtered

PAGE_ROWS = 50
_EXAMPLES = 8
_NOTE_LENGTH = 1000

pages = APIRouter()
api = APIRouter(tags=["look up"])
Name = Annotated[str, Field(max_length=500)]


class PageQuery(Filters):
    word: str = Field("", max_length=MOST_CHARACTERS)
    page: int = Field(1, ge=1)


class Selection(BaseModel):
    words: list[Name | tuple[Name, Name | None]] = Field(
        min_length=1, max_length=50_000, description="Each alone, or with the source or sense that is meant."
    )


def _pick(row: Row, *, is_usual: bool = True) -> tuple[str, str | None, str]:
    """What ticking a row selects: the loanword, what it means unless that is usual, and a label."""
    return row["loanword"], None if is_usual else row["sense"] or row["source"], row["source"]


@pages.get("/lookup")
def lookup_page(visit: Visiting, query: Annotated[PageQuery, Query()]) -> HTMLResponse:
    senses = visit.bench.corrections.files
    shared = {"word": query.word.strip(), "most_characters": MOST_CHARACTERS}
    if word := query.word.strip():
        judge = Judge.of(None, senses)
        asked = parse_query(word, judge)
        found = drift.show(asked.words, senses=senses)
        profiles = [
            (
                row,
                visit.fragment(replace(found, rows=[row])),
                word_map(judge.model, row),
                _pick(row, is_usual=judge.word_row(row["loanword"])["source"] == row["source"]),
            )
            for row in {(row["loanword"], row["source"]): row for row in found.rows}.values()
        ]
        return visit.page("lookup_word.html", **shared, profiles=profiles, replaced=asked.replaced)
    rows = filtered(visit.bench, query).rows
    shown, picks = paged(rows, query.page, PAGE_ROWS), orjson.dumps([*map(_pick, rows)]).decode()
    return visit.page(
        "lookup_ranking.html", **shared, **shown, query=query, total=len(rows), picks=picks, pick=_pick
    )


@pages.get("/lookup/corpus")
def corpus_fragment(visit: Visiting, word: Word, corpus: str) -> HTMLResponse:
    listed = visit.bench.corpora[corpus]
    hits = search(listed.corpus, word, word=True, top=_EXAMPLES)
    return visit.page("lookup_corpus.html", hits=hits, listed=listed, word=word)


@api.get("/loanword", response_model=Rows)
def loanword(
    visit: Visiting,
    word: Annotated[str, Query(min_length=1, max_length=MOST_CHARACTERS)],
    format: Format = "json",
) -> Response:
    """A loanword's verdict, interval and neighbours. A source word finds its loanwords."""
    senses = visit.bench.corrections.files
    asked = parse_query(word, Judge.of(None, senses))
    return visit.table(drift.show(asked.words, senses=senses), format, "loanword")


@api.post("/selection", response_model=Rows)
def selection_rows(visit: Visiting, selection: Selection, format: Format = "json") -> Response:
    """The chosen words, as rows of the ranking."""
    judge = Judge.of(None, visit.bench.corrections.files)
    rows = chosen_rows(judge, selection.words)
    return visit.table(Table(COLUMNS, rows, judge.model.signature, "Loanwords"), format, "loanwords")


@api.post("/teaching/{kind}", response_class=Response)
def teaching_material(
    visit: Visiting, kind: Literal["handout", "quiz", "cards"], selection: Selection
) -> Response:
    """A handout or a quiz as a page to print, or cards as a text file that Anki imports.

    The header `wordtide-notes` says, percent-encoded, which words were left out.
    """
    make = getattr(teaching, kind)
    made = make(selection.words, report_lang=visit.language, senses=visit.bench.corrections.files)
    reply = (
        download("anki-cards.txt", made.save)
        if isinstance(made, teaching.Cards)
        else download(f"{kind}.html", made.write)
    )
    reply.headers["wordtide-notes"] = quote(" / ".join(note[:_NOTE_LENGTH] for note in made.notes))
    return reply
