"""Open a dictionary file, telling its format from its first line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from wordtide.errors import InputError
from wordtide.files import read_lines
from wordtide.lexicon import edict
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.jmdict import parse_jmdict

_CREATED = re.compile(r"(?:/Created|JM(?:ne)?dict created): (\d{4}-\d\d-\d\d)")
_HEADER_LINES = 2000  # JMdict states its date after a DTD of some 600 lines


def read_entries(path: str | Path, *, encoding: str | None = None) -> Iterator[Entry]:
    """Stream JMdict or JMnedict XML, EDICT, EDICT2, ENAMDICT or a list of words."""
    lines = iter(read_lines(Path(path), encoding=encoding))
    skipped: list[str] = []
    for first in lines:
        if first.strip() and not first.startswith("#"):
            break
        skipped.append("")
    else:
        raise InputError(f"{path}: the dictionary is empty. Give a file with at least one word.")
    if first.lstrip().startswith("<"):
        yield from parse_jmdict(chain([first.lstrip()], lines), str(path))
    elif edict.LINE.match(first) and first.rstrip().endswith("/"):
        yield from edict.parse_edict(chain(skipped, [first], lines), str(path))
    else:
        yield from _parse_words(chain([first], lines))


def release_date(path: str | Path, *, encoding: str | None = None) -> str:
    """The date in a dictionary's header, or "" if it has none."""
    for line in islice(read_lines(Path(path), encoding=encoding), _HEADER_LINES):
        if match := _CREATED.search(line):
            return match[1]
    return ""


def _parse_words(lines: Iterable[str]) -> Iterator[Entry]:
    for line in lines:
        word = line.split("\t")[0].strip()
        if word and not word.startswith("#"):
            yield Entry((word,))
