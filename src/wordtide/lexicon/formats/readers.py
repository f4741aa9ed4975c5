"""Open a dictionary file, telling its format from its first line."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wordtide.errors import InputError
from wordtide.files import FilePath, Row, read_lines, read_table
from wordtide.files.streams import ending_of
from wordtide.files.tables import TABLE_ENDINGS, Columns
from wordtide.languages import normalise
from wordtide.languages.japanese.script import KANA
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.formats import edict
from wordtide.lexicon.formats.jmdict import parse_jmdict

_CREATED = re.compile(r"(?:/Created: |JM(?:ne)?dict\b[^<>]*?\bcreated(?:: |=[\"']))(\d{4}-\d\d-\d\d)")
_WORD = ("word", "headword", "form", "見出し語")
_READING = ("reading", "kana", "読み")
_KANA = re.compile(f"[{KANA}ー]+")
_DELIMITER = re.compile("[\t,;]")
_HEADER_LINES = 2000  # JMdict states its date after a DTD of some 600 lines


def read_entries(path: FilePath, *, encoding: str | None = None) -> Iterator[Entry]:
    """Stream JMdict or JMnedict XML, EDICT, EDICT2, ENAMDICT or a list of words."""
    yield from map(as_entry, read_records(path, encoding))


def as_entry(record: Entry | edict.Line) -> Entry:
    return record if isinstance(record, Entry) else edict.entry_of(*record)


def read_records(path: FilePath, encoding: str | None) -> Iterator[Entry | edict.Line]:
    """As `read_entries`, with the lines of an EDICT left to be parsed."""
    records = _records(path, encoding)
    if (first := next(records, None)) is None:
        raise InputError(
            f"{path}: the dictionary is empty: it has no entries. Download it again, or give another."
        )
    return chain([first], records)


def _records(path: FilePath, encoding: str | None) -> Iterator[Entry | edict.Line]:
    if _is_table(path):
        return _listed_words(read_table(path, [_WORD], [_READING], encoding=encoding), path)
    lines = iter(read_lines(path, encoding=encoding))
    skipped: list[str] = []
    for first in lines:
        if first.strip() and not first.startswith("#"):
            break
        skipped.append("")
    else:
        return iter(())
    if first.lstrip().startswith("<"):
        return parse_jmdict(chain([first.lstrip()], lines), str(path))
    if edict.LINE.match(first) and first.rstrip().endswith("/"):
        return edict.split_lines(chain(skipped, [first], lines), str(path))
    return _listed_words(_list_rows(chain(skipped, [first], lines), first, path), path)


def release_date(path: FilePath, *, encoding: str | None = None) -> str:
    """The date in a dictionary's header, or "" if it has none."""
    for line in () if _is_table(path) else islice(read_lines(path, encoding=encoding), _HEADER_LINES):
        if match := _CREATED.search(line):
            return match[1]
    return ""


def _list_rows(lines: Iterator[str], first: str, path: FilePath) -> Iterator[Row]:
    """From the lines in hand, because a pipe cannot be opened again."""
    head = list(islice(lines, _HEADER_LINES))
    if not any(map(_DELIMITER.search, head)) and first.strip(' "').lower() not in _WORD:
        head.insert(0, _WORD[0])  # or a later word such as "form" would pass for a header, under a title
    return Columns(str(path), [_WORD], [_READING], need_header=False).from_lines(chain(head, lines), "")


def _listed_words(rows: Iterable[Row], path: FilePath) -> Iterator[Entry]:
    """One word a line; or a table's `word` column, or else its first, with any `reading` beside it."""
    words = numbers = 0
    for row in rows:
        word, reading = normalise(row["word"]).text.strip(), normalise(row["reading"]).text
        if "\n" in word:
            raise InputError(
                f"{path}, line {row.line}: the word {word[:20]!r} has a line break. Give one word a row."
            )
        if word and not word.startswith("#"):
            words, numbers = words + 1, numbers + word.isdecimal()
            yield Entry((word,), (reading,) if _KANA.fullmatch(reading) else ())
    if 2 * numbers > words:
        raise InputError(f"{path}: the first column holds numbers. Head the column of words with 'word'.")


def _is_table(path: FilePath) -> bool:
    return ending_of(path) in TABLE_ENDINGS
