"""Listing and fetching."""

import datetime
import logging
import re

from wordtide.data.catalogue import LISTED, Dataset, cache_folder, dataset, fetched
from wordtide.errors import InputError
from wordtide.results import Row, Table

logger = logging.getLogger(__name__)

_COLUMNS = ("name", "description", "licence", "fetched", "bytes", "path", "url")


def list_datasets() -> Table:
    """What `fetch` can get, and what it has got."""
    others = (
        re.match(r"\w+wiki(?=-)|(\w+)(?=_sentences)", path.name) for path in cache_folder().glob("*.bz2")
    )
    names = [*LISTED, *sorted(f"tatoeba-{match[1]}" if match[1] else match[0] for match in others if match)]
    rows = [_row(dataset(name)) for name in dict.fromkeys(names)]
    note = f"Files are kept in {cache_folder()}. Other languages are named alike: ugwiki, tatoeba-uig."
    return Table(_COLUMNS, rows, {"cache": str(cache_folder())}, "Data", [note], _COLUMNS[:4])


def fetch(name: str, *, refresh: bool = False, mirror: str | None = None) -> Table:
    """Download a data set into the cache, unless it is there. The result's one row has its `path`.

    `mirror` is a server with the same layout as the publisher's.
    """
    wanted = dataset(name)
    if mirror is not None and not re.match(r"https?://\w|https?://\[", mirror):
        raise InputError(f"The mirror {mirror!r} is not a web address. Give one that starts with https://.")
    logger.info("%s: %s. Licence: %s.", wanted.name, wanted.description, wanted.licence)
    if refresh or not fetched(name):
        _download(wanted, (mirror or wanted.server).rstrip("/"))
    else:
        logger.info("It is here already; --refresh gets the newest.")
    return Table(_COLUMNS, [_row(wanted)], {"mirror": mirror}, "Data", brief=["path"])


def _download(wanted: Dataset, server: str) -> None:
    from filelock import FileLock

    from wordtide.data.download import download, read_small

    path, sha1 = wanted.path, None
    if wanted.checksums:
        # The list names a dated dump, which unlike "latest" cannot change during the download.
        dated = re.escape(wanted.file.name).replace("latest", r"(\d{8})")
        listed = re.search(
            rf"^([0-9a-f]{{40}})\s+{dated}\s*$", read_small(f"{server}/{wanted.checksums}"), re.M
        )
        if not listed:
            raise InputError(
                f"{server}/{wanted.checksums} lists no finished dump of the articles. Try later."
            )
        path, sha1 = path.replace("latest", listed[2]), listed[1]
    cache_folder().mkdir(parents=True, exist_ok=True)
    with FileLock(cache_folder() / f".{wanted.name}.lock"):
        download(f"{server}/{path}", wanted.file, sha1, wanted.sign)


def _row(wanted: Dataset) -> Row:
    status = wanted.file.stat() if wanted.file.is_file() else None
    cells = (
        wanted.name,
        wanted.description,
        wanted.licence,
        status and datetime.date.fromtimestamp(status.st_mtime).isoformat(),
        status and status.st_size,
        status and str(wanted.file),
        f"{wanted.server}/{wanted.path}",
    )
    return dict(zip(_COLUMNS, cells, strict=True))
