"""Stored sentences without their text: a fingerprint for each spelling of each word."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np

from wordtide.arrays import Array, Ragged, bounds_from
from wordtide.classical.storage import Stored
from wordtide.models import PackedStrings, pack_strings

OPENING = 6  # sounds by which a sentence is looked up
LEAD = 2  # sounds in the shortest start of a word that has a key
_LENGTH_BITS = 5
LONGEST = (1 << _LENGTH_BITS) - 1
_ANY_VOICING = 2
_TEXT_FIELDS = 4  # of an Entry; the rest are flags


def word_key(spelling: str, salt: int) -> int:
    """The low bits hold the length. The salt is the word's place, so equal words do not show as equal."""
    return (
        crc32(spelling.encode(), salt * 0x9E3779B1 & 0xFFFFFFFF) << _LENGTH_BITS | len(spelling)
    ) & 0xFFFFFFFF


def kanji_key(kanji: str, salt: int) -> int:
    """As `word_key`, with a length of 0."""
    return word_key(kanji, salt) & ~LONGEST


def as_lead(key: int) -> int:
    """A `word_key` with a length of LONGEST marks the start of a reading, which is worth reading on from."""
    return key | LONGEST


def opening_key(sounds: str) -> int:
    return crc32(sounds.encode())


def reading_key(reading: str) -> str:
    return f"{crc32(reading.encode()) & 0xFFFF:04x}"


class Entry(NamedTuple):
    citation: str
    translation: str
    tags: str  # the checked parse without its words, or empty
    clauses: str  # word:offset for each place at which source and translation both start a clause
    is_verse: bool
    stands_alone: bool  # distinctive enough to be cited without its neighbours
    is_voiced: bool  # so often that a copy with no voicing marks must be from an edition without them

    def clause_starts(self) -> list[tuple[int, int]]:
        """(index of the word, offset in the translation)"""
        return [
            (int(word), int(offset)) for word, offset in (each.split(":") for each in self.clauses.split())
        ]


class WordKeys(NamedTuple):
    salt: int
    keys: frozenset[int]
    lengths: tuple[int, ...]  # of its spellings, the longest first
    has_kanji: bool
    voicing: bool | None

    def may_start(self, lead: str) -> bool:
        """Whether sounds that start so can be the word, or begin with it."""
        if len(lead) < LEAD:
            return True
        key = word_key(lead, self.salt)
        if key in self.keys or as_lead(key) in self.keys:
            return True
        return 1 in self.lengths and word_key(lead[0], self.salt) in self.keys


class Fingerprints:
    """Most texts hold no stored sentence, so only the openings are unpacked before they are needed."""

    def __init__(self, arrays: Stored) -> None:
        self.arrays = arrays
        self._opening_keys, self._opened = np.ascontiguousarray(arrays["openings"].T)
        self.opening_keys = frozenset(self._opening_keys.tolist())
        self.stem_keys = frozenset(arrays["stems"].tolist())  # of sounds that lead on to a longer opening
        self.opened_by = cache(self._opened_by)
        self.entry, self._word = cache(self._unpacked_entry), cache(self._unpacked_word)

    @classmethod
    def build(
        cls,
        entries: Sequence[Entry],
        words: Sequence[Sequence[tuple[set[int], bool | None]]],
        openings: Sequence[Iterable[str]],
    ) -> Self:
        flat = [word for each in words for word in each]
        starts = sorted({(sounds, entry) for entry, each in enumerate(openings) for sounds in each})
        stems = {opening_key(sounds[:length]) for sounds, _ in starts for length in range(1, len(sounds))}
        voicings = [_ANY_VOICING if voicing is None else voicing for _, voicing in flat]
        opened = [(opening_key(sounds), entry) for sounds, entry in starts]
        return cls(
            {
                "word_counts": np.array([len(each) for each in words], np.uint32),
                "key_counts": np.array([len(keys) for keys, _ in flat], np.uint16),
                "voicings": np.array(voicings, np.uint8),
                "keys": np.array([key for keys, _ in flat for key in sorted(keys)], np.uint32),
                "stems": np.array(sorted(stems), np.uint32),
                "openings": np.array(opened, np.uint32).reshape(-1, 2),
                "texts": pack_strings("\t".join(map(str, entry[:_TEXT_FIELDS])) for entry in entries),
                "flags": np.array([entry[_TEXT_FIELDS:] for entry in entries], bool),
            }
        )

    @property
    def entries(self) -> list[Entry]:
        return list(map(self.entry, range(len(self._word_bounds) - 1)))

    def _opened_by(self, key: int) -> list[int]:
        """The entries that have this opening."""
        entries: list[int] = self._opened[self._opening_keys == key].tolist()
        return entries

    def words(self, entry: int) -> Iterable[WordKeys]:
        return map(self._word, range(self._word_bounds[entry], self._word_bounds[entry + 1]))

    @cached_property
    def _word_bounds(self) -> Array:
        return bounds_from(self.arrays["word_counts"])

    @cached_property
    def _words(self) -> tuple[Ragged, Array]:
        return Ragged.of_lengths(self.arrays["keys"], self.arrays["key_counts"]), self.arrays["voicings"]

    @cached_property
    def _entries(self) -> tuple[PackedStrings, Array]:
        return PackedStrings(self.arrays["texts"]), self.arrays["flags"]

    def _unpacked_word(self, number: int) -> WordKeys:
        all_keys, voicings = self._words
        keys = frozenset(all_keys.row(number).tolist())
        voicing = None if voicings[number] == _ANY_VOICING else bool(voicings[number])
        lengths = {key & LONGEST for key in keys}
        return WordKeys(number, keys, tuple(sorted(lengths - {0, LONGEST})[::-1]), 0 in lengths, voicing)

    def _unpacked_entry(self, number: int) -> Entry:
        texts, flags = self._entries
        return Entry._make([*texts[number].split("\t"), *flags[number].tolist()])
