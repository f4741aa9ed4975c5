import bz2
import gzip
import hashlib
import random
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from wordtide import InputError, data

JMDICT = "/pub/Nihongo/JMdict_e.gz"
DICTIONARY = gzip.compress(b"<JMdict><entry>" + random.Random(0).randbytes(3000))
DUMP_NAME = "jawiki-20240601-pages-articles-multistream.xml.bz2"


class Publisher(BaseHTTPRequestHandler):
    """Serves `files` with ranges, and hangs up after each of `cuts` bytes."""

    def do_GET(self):
        if (body := self.server.files.get(self.path)) is None:
            return self.send_error(404)
        tag = f'"{hashlib.sha1(body).hexdigest()}"'
        start = int(self.headers["Range"][6:-1]) if self.headers["If-Range"] == tag else 0
        self.server.starts.append(start)
        self.send_response(206 if start else 200)
        self.send_header("ETag", tag)
        self.send_header("Content-Length", str(len(body) - start))
        self.end_headers()
        self.wfile.write(body[start:][: self.server.cuts.pop(0) if self.server.cuts else None])

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDTIDE_CACHE", str(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.files, server.cuts, server.starts = {JMDICT: DICTIONARY}, [], []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def test_fetch_shows_the_licence_prints_the_path_and_caches(server, cli):
    assert data.fetched("jmdict") is None
    for _ in range(2):
        run = cli("data", "fetch", "JMdict", "--mirror", server.url)
        assert "CC BY-SA" in run.err and run.out == f"{data.fetched('jmdict')}\n"
    assert data.fetched("jmdict").read_bytes() == DICTIONARY and server.starts == [0]
    assert [row["name"] for row in data.list() if row["fetched"]] == ["jmdict"]


def test_a_broken_download_resumes(server):
    server.cuts = [1000, 1]
    with pytest.raises(InputError, match="the same command resumes"):
        data.fetch("jmdict", mirror=server.url)
    assert data.fetched("jmdict") is None
    data.fetch("jmdict", mirror=server.url)
    assert data.fetched("jmdict").read_bytes() == DICTIONARY and server.starts == [0, 999, 999]


def test_a_file_that_changed_meanwhile_starts_again(server):
    server.cuts = [1000, 1]
    with pytest.raises(InputError):
        data.fetch("jmdict", mirror=server.url)
    server.files[JMDICT] = newer = gzip.compress(b"<entry>newer")
    data.fetch("jmdict", mirror=server.url)
    assert data.fetched("jmdict").read_bytes() == newer


@pytest.mark.parametrize(
    "body", [b"<html>Log in</html>", gzip.compress(b"<JMdict/>"), DICTIONARY[:-9]], ids=range(3)
)
def test_a_bad_refresh_leaves_the_earlier_file(server, body):
    data.fetch("jmdict", mirror=server.url)
    server.files[JMDICT] = body
    with pytest.raises(InputError):
        data.fetch("jmdict", mirror=server.url, refresh=True)
    assert data.fetched("jmdict").read_bytes() == DICTIONARY


def test_a_dump_is_checked_against_the_published_checksum(server):
    dump = bz2.compress(b"<mediawiki/>")
    server.files["/jawiki/latest/jawiki-latest-sha1sums.txt"] = (
        f"{hashlib.sha1(dump).hexdigest()}  {DUMP_NAME}\n".encode()
    )
    server.files[f"/jawiki/20240601/{DUMP_NAME}"] = dump + b"!"
    with pytest.raises(InputError, match="not the publisher's"):
        data.fetch("jawiki", mirror=server.url)
    server.files[f"/jawiki/20240601/{DUMP_NAME}"] = dump
    data.fetch("jawiki", mirror=server.url)
    assert data.fetched("jawiki").read_bytes() == dump


def test_other_languages_and_unknown_names(server):
    server.files["/exports/per_language/uig/uig_sentences.tsv.bz2"] = bz2.compress(b"1\tuig\tsalam\n")
    data.fetch("tatoeba-uig", mirror=server.url)
    assert data.list()[-1]["name"] == "tatoeba-uig"
    with pytest.raises(InputError, match="404"):
        data.fetch("jmnedict", mirror=server.url)
    with pytest.raises(InputError, match="Choose from jmdict"):
        data.fetch("wordnet", mirror=server.url)
