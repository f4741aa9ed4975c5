"""The glossary compiled for look-up. An entry is built when it is first asked for."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, islice, product
from typing import Any

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import bounds_from
from wordtide.classical.parsing.glossary import GAP, PATTERN, Entry, Line, entry_of, grouped
from wordtide.languages.classical_japanese.spelling import modern_kana
from wordtide.models import PackedStrings, pack_strings

# The first character of a key says what the rest is. OPENING: a pattern's words up to its first gap.
SPELLING, SOUND, OPENING, SENSE = "1234"
_SAME_SOUND = str.maketrans("むゃゅょっぢづ", "んやゆよつじず")
_MOST_SPELLINGS = 64  # of one pattern


@lru_cache(maxsize=1 << 15)
def sound_of(kana: str) -> str:
    """One key for a word in historical and in modern kana."""
    return modern_kana(kana).translate(_SAME_SOUND)


@lru_cache(maxsize=1 << 12)
def stretches_of(pattern: Entry) -> list[frozenset[str]]:
    """For each run of words between the gaps, its spellings: any word may be in kana or kanji."""
    length = len(pattern.headword.split())
    parts = [parts for spelling in pattern.spellings if len(parts := spelling.split()) == length]
    stretches: list[list[set[str]]] = [[]]
    for spellings in zip(*parts, strict=True):
        if spellings[0] == GAP:
            stretches.append([])
        else:
            stretches[-1].append(set(spellings))
    found = [
        frozenset(map("".join, islice(product(*map(sorted, each)), _MOST_SPELLINGS)))
        for each in stretches
        if each
    ]
    if len(found) == 1:  # a spelling that is cut otherwise
        return [found[0] | {spelling.replace(" ", "") for spelling in pattern.spellings}]
    return found


def _keys(entry: Entry) -> set[str]:
    keys = {SENSE + sense.text for sense in entry.senses}
    if entry.pos == PATTERN:
        return keys | {OPENING + text for text in stretches_of(entry)[0]}
    return keys | {SOUND + sound_of(entry.headword), *(SPELLING + each for each in entry.spellings)}


def compiled(lines: Iterable[Line]) -> dict[str, NDArray[Any]]:
    """The cells of each entry's lines, a trie of keys, and the numbers of each key's entries."""
    groups = grouped(lines)
    numbers: dict[str, list[int]] = {}
    for number, group in enumerate(groups):
        for key in _keys(entry_of(group)):
            numbers.setdefault(key, []).append(number)
    keys = marisa_trie.Trie(sorted(numbers))
    lists = [numbers[key] for key in sorted(numbers, key=keys.__getitem__)]
    return {
        "records": pack_strings("\t".join(chain.from_iterable(group)) for group in groups),
        "keys": np.frombuffer(keys.tobytes(), np.uint8),
        "sizes": np.array(list(map(len, lists)), np.uint16),
        "numbers": np.fromiter(chain.from_iterable(lists), np.uint32),
    }


class Glossary:
    def __init__(self, arrays: Mapping[str, NDArray[Any]], overrides: "Glossary | None" = None) -> None:
        """`arrays` are those of `compiled`."""
        self._arrays, self._overrides = arrays, overrides
        self._records = PackedStrings(arrays["records"])
        self._keys = marisa_trie.Trie().frombytes(arrays["keys"].tobytes())
        self._starts, self._numbers = bounds_from(arrays["sizes"]), arrays["numbers"]
        self._entry = cache(self._built_entry)
        self.find = lru_cache(maxsize=1 << 16)(self._find)
        self.begins = lru_cache(maxsize=1 << 16)(self._begins)

    def overridden(self, lines: Iterable[Line]) -> "Glossary":
        """An entry of `lines` replaces the one of its headword and class."""
        return Glossary(self._arrays, Glossary(compiled(lines)))

    def _built_entry(self, number: int) -> Entry:
        cells, width = self._records[number].split("\t"), len(Line._fields)
        return entry_of([Line._make(cells[at : at + width]) for at in range(0, len(cells), width)])

    def __iter__(self) -> Iterator[Entry]:
        """Without the overrides."""
        return map(self._entry, range(len(self._records)))

    def _find(self, kind: str, text: str) -> tuple[Entry, ...]:
        """In the order of the table."""
        key = self._keys.get(kind + text)
        numbers = () if key is None else self._numbers[self._starts[key] : self._starts[key + 1]].tolist()
        entries = map(self._entry, numbers)
        if self._overrides is None:
            return tuple(entries)
        replaced = {entry.key for entry in self._overrides}
        return *self._overrides.find(kind, text), *(each for each in entries if each.key not in replaced)

    def _begins(self, kind: str, text: str) -> bool:
        """Whether it is a key of this kind, or the start of one."""
        is_own = next(self._keys.iterkeys(kind + text), None) is not None
        return is_own or (self._overrides is not None and self._overrides.begins(kind, text))
