"""Open a dictionary file, telling its format from its first line."""

import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wordtide.errors import InputError
from wordtide.files import FilePath, Row, read_lines, read_table
from wordtide.files.streams import buffered, ending_of
from wordtide.files.tables import TABLE_ENDINGS, Columns
from wordtide.languages import normalise
from wordtide.lexicon import edict
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.jmdict import parse_jmdict

_CREATED = re.compile(r"(?:/Created|JM(?:ne)?dict created): (\d{4}-\d\d-\d\d)")
_WORD, _READING = ("word", "headword", "form"), ("reading", "kana")
_KANA = re.compile("[ぁ-ゖァ-ヺー]+")
_HEADER_LINES = 2000  # JMdict states its date after a DTD of some 600 lines


def read_entries(path: FilePath, *, encoding: str | None = None) -> Iterator[Entry]:
    """Stream JMdict or JMnedict XML, EDICT, EDICT2, ENAMDICT or a list of words."""
    if _is_table(path):
        yield from _listed_words(read_table(path, [_WORD], [_READING], encoding=encoding), path)
        return
    lines = iter(read_lines(path, encoding=encoding))
    skipped: list[str] = []
    for first in lines:
        if first.strip() and not first.startswith("#"):
            break
        skipped.append("")
    else:
        raise _empty(path)
    if first.lstrip().startswith("<"):
        yield from parse_jmdict(chain([first.lstrip()], lines), str(path))
    elif edict.LINE.match(first) and first.rstrip().endswith("/"):
        yield from edict.parse_edict(chain(skipped, [first], lines), str(path))
    else:
        # From the lines in hand, because a pipe cannot be opened again.
        text = buffered(io.BytesIO("\n".join(chain(skipped, [first], lines)).encode()))
        table = Columns(str(path), [_WORD], [_READING], need_header=False)
        yield from _listed_words(table.read(text, "", "utf-8"), path)


def release_date(path: FilePath, *, encoding: str | None = None) -> str:
    """The date in a dictionary's header, or "" if it has none."""
    for line in () if _is_table(path) else islice(read_lines(path, encoding=encoding), _HEADER_LINES):
        if match := _CREATED.search(line):
            return match[1]
    return ""


def _listed_words(rows: Iterable[Row], path: FilePath) -> Iterator[Entry]:
    """One word a line; or a table's `word` column, or else its first, with any `reading` beside it."""
    any_word = False
    for row in rows:
        word, reading = normalise(row["word"]).text.strip(), normalise(row["reading"]).text
        if word and not word.startswith("#"):
            any_word = True
            yield Entry((word,), (reading,) if _KANA.fullmatch(reading) else ())
    if not any_word:
        raise _empty(path)


def _empty(path: FilePath) -> InputError:
    return InputError(f"{path}: the dictionary is empty. Give a file with at least one word.")


def _is_table(path: FilePath) -> bool:
    return ending_of(path) in TABLE_ENDINGS
