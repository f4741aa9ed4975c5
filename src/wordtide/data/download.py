"""One HTTP download that picks up where it stopped."""

import hashlib
import http.client
import json
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from wordtide import __version__
from wordtide.errors import InputError
from wordtide.files import limits, open_bytes
from wordtide.progress import track

_TIMEOUT_SECONDS = 60
_ATTEMPTS = 5
_CHUNK = 1 << 16
_BROKEN_CONNECTION = (http.client.HTTPException, urllib.error.URLError, ConnectionError, TimeoutError)


class _Interrupted(InputError):
    pass


def read_small(url: str) -> str:
    with _get(url, {}) as response:
        return str(response.read(4 * limits.MB).decode(errors="replace"))


def download(url: str, target: Path, sha1: str | None, sign: bytes) -> None:
    """`target` is replaced only by a whole file that has this checksum or, with none, holds `sign`."""
    part = target.with_name(f".{target.name}.part")
    state = part.with_suffix(".json")
    for attempt in range(1, _ATTEMPTS + 1):
        before = _size(part)
        try:
            _continue(url, part, state)
            break
        except _Interrupted:
            if attempt == _ATTEMPTS or _size(part) == before:
                raise
    try:
        _check(url, part, sha1, sign)
    except InputError:
        part.unlink()
        raise
    part.replace(target)
    state.unlink(missing_ok=True)


def _continue(url: str, part: Path, state: Path) -> None:
    headers = {}
    with suppress(OSError, ValueError):
        saved_url, version = json.loads(state.read_bytes())
        if saved_url == url and version and _size(part):
            # The last byte is asked for again, so that the range is valid even if nothing is missing.
            headers = {"Range": f"bytes={_size(part) - 1}-", "If-Range": version}
    with _get(url, headers) as response:
        start = _size(part) - 1 if response.status == http.HTTPStatus.PARTIAL_CONTENT else 0
        length = response.headers.get("Content-Length")
        with part.open("ab") as file:
            file.truncate(start)
            tag = response.headers.get("ETag", "W/")
            version = response.headers.get("Last-Modified") if tag.startswith("W/") else tag
            state.write_text(json.dumps([url, version]), encoding="utf-8")
            chunks = iter(lambda: response.read(_CHUNK), b"")
            for chunk in track(chunks, "Downloading", length and -(-int(length) // _CHUNK)):
                file.write(chunk)
        if length is not None and _size(part) < start + int(length):
            raise ConnectionError("the server closed the connection")


def _check(url: str, part: Path, sha1: str | None, sign: bytes) -> None:
    if sha1 is not None:
        with part.open("rb") as file:
            found = hashlib.file_digest(file, "sha1").hexdigest()
        if found != sha1:
            raise InputError(f"{url} came with SHA-1 {found}, not the publisher's {sha1}. Fetch it again.")
        return
    # With no published checksum, the one inside the compressed file has to do.
    with open_bytes(part) as stream:
        head = stream.read(limits.MB)
        size = len(head) + sum(map(len, iter(lambda: stream.read(limits.MB), b"")))
    if size == _size(part) or sign not in head:
        raise InputError(
            f"{url} did not give the data: the file is empty or a login page is in the way. Try later."
        )


@contextmanager
def _get(url: str, headers: dict[str, str]) -> Iterator[Any]:
    request = urllib.request.Request(url, headers={"User-Agent": f"wordtide/{__version__}", **headers})
    try:
        with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS) as response:
            yield response
    except urllib.error.HTTPError as error:
        raise InputError(
            f"{url}: the server answered {error.code} {error.reason}. "
            "Check the name, or try later or with --mirror."
        ) from None
    except _BROKEN_CONNECTION as error:
        raise _Interrupted(
            f"{url}: the download stopped ({getattr(error, 'reason', error)}). Check the connection; "
            "the same command resumes it."
        ) from None


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
