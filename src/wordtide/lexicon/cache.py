"""A large dictionary takes seconds to parse, so its compact form is kept in the cache folder."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from wordtide import __version__
from wordtide.data.catalogue import cache_folder
from wordtide.errors import InputError
from wordtide.lexicon.compact import Lexicon

_CACHED_FROM_BYTES = 1 << 20
_load = lru_cache(maxsize=3)(Lexicon.load)  # the workbench asks again with each text

logger = logging.getLogger(__name__)


def cached(files: Sequence[Path], encoding: str | None, parse: Callable[[], Lexicon]) -> Lexicon:
    """What `parse` makes of the files, for as long as their names and content stay the same."""
    if not all(map(Path.is_file, files)) or sum(file.stat().st_size for file in files) < _CACHED_FROM_BYTES:
        return parse()
    digest = hashlib.sha256(repr([__version__, encoding, [file.name for file in files]]).encode())
    for file in files:
        with file.open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    folder = cache_folder() / "lexicons" / digest.hexdigest()[:24]
    with suppress(InputError):
        return _load(folder)
    logger.info("Reading %s; later runs will be quicker.", ", ".join(map(str, files)))
    parsed = parse()
    with suppress(OSError, InputError):  # a cache that cannot be written costs only time
        parsed.save(folder)
    return parsed
