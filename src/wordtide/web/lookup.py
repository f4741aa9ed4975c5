"""Look up: one loanword's evidence, the whole ranking, and classroom material from a selection."""

import asyncio
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel, Field

from wordtide import change, drift
from wordtide.corpus import search
from wordtide.drift import teaching
from wordtide.drift.pairs import counted_form
from wordtide.drift.verdicts import VERDICTS
from wordtide.errors import InputError
from wordtide.languages import normalise
from wordtide.languages.kana import katakana
from wordtide.results import Table
from wordtide.web.refusals import message
from wordtide.web.replies import Format, Rows, Visiting, download
from wordtide.web.wordmap import word_map

PAGE_ROWS = 50
_EXAMPLES = 8
_ORDERS: dict[str, Any] = {
    "drift": lambda row: -row["drift"],
    "count": lambda row: -(row["count"] or 0),
    "loanword": lambda row: row["loanword"],
    "source": lambda row: row["source"].lower(),
}

pages = APIRouter()
api = APIRouter(tags=["look up"])
_comparing = asyncio.Lock()  # the first timeline of a corpus trains vectors, which the rest then share
Word = Annotated[str, Query(min_length=1, max_length=100)]


class Filters(BaseModel):
    contains: str = Field("", description="Part of the loanword, its source or an equivalent.")
    verdict: list[str] = Field([], description=f"Any of: {', '.join(VERDICTS)}.")
    min_count: int = Field(0, ge=0)
    flagged: bool = Field(False, description="Keep homophones, names, rare and unclear words.")
    order: Literal["drift", "count", "loanword", "source"] = "drift"


class RankingQuery(Filters):
    format: Format = "json"


class PageQuery(Filters):
    word: str = Field("", max_length=100)
    page: int = Field(1, ge=1)


class Selection(BaseModel):
    words: list[Annotated[str, Field(max_length=100)]] = Field(min_length=1, max_length=10_000)


@cache
def whole_ranking(flagged: bool = False) -> Table:
    return drift.rank(flagged=flagged)


def filtered(filters: Filters) -> Table:
    if unknown := set(filters.verdict) - set(VERDICTS):
        raise InputError(f"There is no verdict {unknown.pop()!r}. Choose from: {', '.join(VERDICTS)}.")
    ranking = whole_ranking(True) if filters.flagged else whole_ranking()
    part = katakana(normalise(filters.contains).text.strip().lower())
    rows = [
        row
        for row in ranking.rows
        if row["verdict"] in (filters.verdict or VERDICTS) and (row["count"] or 0) >= filters.min_count
    ]
    if part:
        parts = {part, counted_form(part)}
        texts = ("\n".join([row["loanword"], row["source"], *row["say_instead"]]).lower() for row in rows)
        rows = [row for row, text in zip(rows, texts, strict=True) if any(each in text for each in parts)]
    return replace(ranking, rows=sorted(rows, key=_ORDERS[filters.order]), notes=())


@pages.get("/lookup")
def lookup_page(visit: Visiting, query: Annotated[PageQuery, Query()]) -> HTMLResponse:
    if word := query.word.strip():
        found = drift.show(word)
        profiles = [
            (row, visit.fragment(replace(found, rows=[row])), word_map(drift.load(), row))
            for row in found.rows
        ]
        return visit.page("lookup_word.html", word=word, profiles=profiles)
    rows = filtered(query).rows
    last = max(1, -(-len(rows) // PAGE_ROWS))
    page = min(query.page, last)
    shown = rows[(page - 1) * PAGE_ROWS : page * PAGE_ROWS]
    words = [row["loanword"] for row in rows]
    return visit.page(
        "lookup_ranking.html", word="", query=query, rows=shown, words=words, page=page, last=last
    )


@pages.get("/lookup/corpus")
def corpus_fragment(visit: Visiting, word: Word, corpus: str) -> HTMLResponse:
    listed = visit.bench.listed(corpus)
    hits = search(listed.corpus, word, word=True, top=_EXAMPLES)
    return visit.page("lookup_corpus.html", hits=hits, listed=listed, word=word, whole_word=True)


@pages.get("/lookup/timeline")
async def timeline_fragment(visit: Visiting, word: Word, corpus: str) -> HTMLResponse:
    """Fetched after the page, since it reads the corpus."""
    try:
        return HTMLResponse(visit.fragment(await _timeline(visit, word, corpus)))
    except InputError as error:
        return visit.page("remark.html", remark=message(error, visit.language))


async def _timeline(visit: Visiting, word: str, corpus: str) -> Table:
    async with _comparing:  # those that wait hold no thread
        return await run_in_threadpool(lambda: change.show([word], visit.bench.listed(corpus).corpus))


@api.get("/loanword", response_model=Rows)
def loanword(visit: Visiting, word: Word, format: Format = "json") -> Rows | Response:
    """A loanword's verdict, interval and neighbours. A source word finds its loanwords."""
    return visit.table(drift.show(word), format, "loanword")


@api.get("/timeline", response_model=Rows)
async def timeline(visit: Visiting, word: Word, corpus: str, format: Format = "json") -> Rows | Response:
    """A word through the periods of a dated corpus."""
    return visit.table(await _timeline(visit, word, corpus), format, "timeline")


@api.get("/ranking", response_model=Rows)
def ranking(visit: Visiting, query: Annotated[RankingQuery, Query()]) -> Rows | Response:
    """Every loanword that passes the filters."""
    return visit.table(filtered(query), query.format, "loanwords")


@api.post("/teaching/{kind}", response_class=Response)
def teaching_material(
    visit: Visiting, kind: Literal["handout", "quiz", "cards"], selection: Selection
) -> Response:
    """A handout or a quiz as a page to print, or cards as a text file that Anki imports."""
    if kind == "cards":
        return download("anki-cards.txt", teaching.cards(selection.words, report_lang=visit.language).save)
    make = teaching.handout if kind == "handout" else teaching.quiz
    return download(f"{kind}.html", make(selection.words, report_lang=visit.language).write)
