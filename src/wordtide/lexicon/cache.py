"""A large dictionary takes seconds to parse, so what is made of it is kept in the cache folder."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Protocol, TypeVar

from wordtide import __version__
from wordtide.data.catalogue import cache_folder
from wordtide.errors import InputError

_CACHED_FROM_BYTES = 1 << 20

logger = logging.getLogger(__name__)


class _Storable(Protocol):
    def save(self, folder: Path) -> None: ...


Parsed = TypeVar("Parsed", bound=_Storable)


def cached(
    kind: str,
    files: Sequence[Path],
    encoding: str | None,
    parse: Callable[[], Parsed],
    load: Callable[[Path], Parsed],
) -> Parsed:
    """What `parse` makes of the files, for as long as their names and content stay the same."""
    if not all(map(Path.is_file, files)) or sum(file.stat().st_size for file in files) < _CACHED_FROM_BYTES:
        return parse()
    digest = hashlib.sha256(repr([__version__, encoding, [file.name for file in files]]).encode())
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    folder = cache_folder() / kind / digest.hexdigest()[:24]
    with suppress(InputError):
        return load(folder)
    logger.info("Reading %s; later runs will be quicker.", ", ".join(map(str, files)))
    parsed = parse()
    with suppress(OSError, InputError):  # a cache that cannot be written costs only time
        parsed.save(folder)
    return parsed
