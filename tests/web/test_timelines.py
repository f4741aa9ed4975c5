import itertools
import signal
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from wordtide import change, corpus
from wordtide.progress import track
from wordtide.web.app import create_app

WORDS = [
    "ホテル",
    "ピアノ",
    "バス",
    "テレビ",
    "カメラ",
    "パン",
    "ドア",
]  # more than a browser has connections


@pytest.fixture
def dated(sentences, tmp_path):
    """dated(n): a built corpus with n lines in each of two years."""

    def build(count):
        rows = [f"{line}\t{year}" for year in (1990, 2020) for line in sentences("と".join(WORDS), count)]
        (tmp_path / "dated.tsv").write_text("\n".join(["text\tdate", *rows]), encoding="utf-8")
        corpus.build(tmp_path / "dated.tsv", tmp_path / "news")
        return tmp_path / "news"

    return build


@pytest.fixture
def under_way(api, bench, dated, monkeypatch):
    """The query of a timeline that is held at its start until it is cancelled, and its future reply."""
    bench.corpora.add("news", dated(150))
    query = {"corpus": bench.corpora.current.id, "word": "ホテル"}
    show, started = change.show, threading.Event()

    def held(*arguments):
        monkeypatch.setattr(change, "show", show)
        started.set()
        for _ in track(itertools.count(), "Held"):  # a report of progress raises, once it is cancelled
            time.sleep(0.01)

    monkeypatch.setattr(change, "show", held)
    with ThreadPoolExecutor(1) as thread:
        reply = thread.submit(api.get, "/api/timeline", params=query)
        started.wait()
        yield query, reply
        bench.timelines.cancel_all()


def test_cancelling_stops_the_training_until_a_timeline_is_asked_for(api, bench, under_way):
    query, reply = under_way
    waiting = bench.timelines.ask("会議", bench.corpora.current)
    assert api.post("/api/timeline/cancel", params=query).status_code == 204
    assert (reply.result().status_code, waiting.exception().status) == (409, 409)
    assert "data-load" not in api.get("/lookup/corpus", params=query).text

    assert [row["count"] for row in api.get("/api/timeline", params=query).json()["rows"]] == [150, 150]
    assert "data-load" in api.get("/lookup/corpus", params=query).text


def test_deleting_a_corpus_stops_its_timeline(api, bench, under_way):
    query, reply = under_way
    assert api.delete(f"/api/corpora/{query['corpus']}").status_code == 204
    assert reply.result().status_code == 409
    assert not list(bench.folder.glob("corpora/*"))


@pytest.fixture
def served(bench):
    """The application of this process, on a socket."""
    server = uvicorn.Server(uvicorn.Config(create_app(bench), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        thread.submit(server.run, [listener])
        yield SimpleNamespace(address=f"http://127.0.0.1:{listener.getsockname()[1]}")
        server.should_exit = True


def test_many_waiting_timelines_leave_the_page_free_to_cancel_them(served, under_way, visit):
    page = visit(served, "/lookup?word=" + ",".join(WORDS))
    expect(page.get_by_role("button", name="Cancel")).to_have_count(len(WORDS))
    page.get_by_role("button", name="Cancel").last.click()
    expect(page.get_by_text("was cancelled")).to_have_count(len(WORDS))
    page.goto("/lookup?word=ホテル")
    page.get_by_role("button", name="Compare the periods").click()
    expect(page.locator(".history .timeline")).to_be_visible()


# The program, with a timeline that reports no progress, as when it compiles, for as long as its file exists.
STUCK = """
import pathlib, time
from wordtide import change, cli

def show(*arguments):
    flag = pathlib.Path({flag!r})
    flag.touch()
    while flag.exists():
        time.sleep(0.01)

change.show = show
cli.run()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="A process cannot send Ctrl-C to just one other.")
def test_ctrl_c_does_not_wait_for_a_timeline(start, dated, tmp_path):
    flag = tmp_path / "under-way"
    server = start("--corpus", dated(150), program=["-c", STUCK.format(flag=str(flag))])
    with httpx.Client(base_url=server.address, timeout=None, trust_env=False) as client:
        query = {"corpus": client.get("/api/corpora").json()[0]["id"], "word": "ホテル"}
        with ThreadPoolExecutor(1) as thread:
            reply = thread.submit(client.get, "/api/timeline", params=query)
            while not (flag.exists() or reply.done()):
                time.sleep(0.01)
            server.process.send_signal(signal.SIGINT)
            assert reply.result().status_code == 409
    flag.unlink()
    assert server.process.wait() == 0
