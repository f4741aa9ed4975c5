"""A dictionary whose entries are picked by spelling. Of an EDICT, only the picked ones are parsed."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress

from wordtide.files import FilePath
from wordtide.languages.japanese.script import KATAKANA_WORD, katakana
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.formats import edict
from wordtide.lexicon.formats.readers import as_entry, read_records

_KATAKANA_SPELLING = re.compile(f";{KATAKANA_WORD};")
_ENTRIES_IN_A_TEXT = 500


class EntryIndex:
    def __init__(self, records: Iterable[Entry | edict.Line]) -> None:
        self._records = list(records)

    @classmethod
    def read(cls, path: FilePath, encoding: str | None = None) -> "EntryIndex":
        return cls(read_records(path, encoding))

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[Entry]:
        return map(as_entry, self._records)

    def split(self, size: int) -> list["EntryIndex"]:
        return [EntryIndex(self._records[start : start + size]) for start in range(0, len(self), size)]

    def in_katakana(self) -> "EntryIndex":
        """The entries that have a spelling in katakana alone."""
        lines = self._spellings.replace("・", "").split("\n")
        return EntryIndex(compress(self._records, map(_KATAKANA_SPELLING.search, lines)))

    def spelt_like(self, words: Iterable[str]) -> "EntryIndex":
        """Those that have one of these spellings, in either case and either kana."""
        wanted = set(_folded("\n".join(words)).split("\n")) - {""}
        lines = _folded(self._spellings).split("\n")
        return EntryIndex(compress(self._records, [not wanted.isdisjoint(line.split(";")) for line in lines]))

    def glosses(self) -> Iterator[str]:
        """All of them, in texts that have one a line. They may have their tags in brackets."""
        texts = (_glosses(each) if isinstance(each, Entry) else each[2] for each in self._records)
        distinct = list(dict.fromkeys(texts))
        for start in range(0, len(distinct), _ENTRIES_IN_A_TEXT):
            yield "/".join(distinct[start : start + _ENTRIES_IN_A_TEXT]).replace("/", "\n")

    @cached_property
    def _spellings(self) -> str:
        """A line for each entry, with a semicolon on both sides of each spelling."""
        fields = (each.spellings if isinstance(each, Entry) else each[:2] for each in self._records)
        text = ";\n;".join([";".join(each).replace("\n", " ") for each in fields])
        return edict.without_form_notes(f";{text};")


def _glosses(entry: Entry) -> str:
    """Parted as EDICT parts them."""
    return "/".join([gloss.replace("/", " ") for sense in entry.senses for gloss in sense.glosses])


def _folded(text: str) -> str:
    return katakana(text.lower())
