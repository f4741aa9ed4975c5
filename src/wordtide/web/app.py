"""The four pages and their API, put together."""

from contextlib import suppress
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from wordtide import __version__
from wordtide.errors import InputError
from wordtide.web import corpora, lookup, read, review
from wordtide.web.guard import Guard
from wordtide.web.refusals import Refusal, message
from wordtide.web.replies import visit_of
from wordtide.web.workbench import Workbench

_HERE = Path(__file__).parent
# Named here, since a Windows registry may call a script plain text.
_MEDIA = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_ASSETS = {
    path.name: path
    for folder in (_HERE.parent / "results" / "templates", _HERE / "assets")
    for path in folder.iterdir()
    if path.suffix in _MEDIA
}


class Problem(BaseModel):
    detail: str


def create_app(bench: Workbench) -> FastAPI:
    app = FastAPI(
        title="wordtide",
        version=__version__,
        openapi_url="/api/openapi.json",
        docs_url=None,  # both viewers load their scripts from the internet
        redoc_url=None,
        responses={"4XX": {"model": Problem, "description": "The cause and the way out"}},
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.bench = bench
    app.add_middleware(Guard, max_upload=bench.max_upload)
    app.add_api_route("/assets/{name}", _asset, include_in_schema=False)
    for part in (read, lookup, review, corpora):
        app.include_router(part.pages, include_in_schema=False)
        app.include_router(part.api, prefix="/api")
    for kind in (InputError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    return app


def warm_up(bench: Workbench) -> None:
    """Load the models while the browser starts."""
    with suppress(InputError):
        read.report(bench, read.Passage(text="テスト"), "en")
        lookup.whole_ranking()


async def _asset(name: str) -> FileResponse:
    if name not in _ASSETS:
        raise HTTPException(404)
    return FileResponse(_ASSETS[name], media_type=_MEDIA[_ASSETS[name].suffix])


async def _explain(request: Request, error: Exception) -> Response:
    visit = await visit_of(request)
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}" for fault in error.errors())
        status, detail = 422, "; ".join(faults)
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, error.detail
    elif isinstance(error, InputError):
        status, detail = error.status if isinstance(error, Refusal) else 400, message(error, visit.language)
    else:
        fault = Refusal(
            f"The workbench failed: {error!r}. Its terminal may say more.",
            f"ワークベンチでエラーが起きました: {error!r}。詳細はターミナルをご覧ください。",
        )
        status, detail = 500, message(fault, visit.language)
    if request.headers.get("accept", "").startswith("text/html"):
        return visit.page("problem.html", status, detail=detail)
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status)
