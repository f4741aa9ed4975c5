"""Every known spelling of a classical word, with its possible analyses."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, Self

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import bounds_from, ranges
from wordtide.languages.classical_japanese.words import Word
from wordtide.models import PackedStrings, pack_strings, unpack_strings

WORD_CLASSES = ("名詞", "動詞", "形容詞", "助動詞", "助詞", "")
LONGEST_WORD = 12
_LENGTHS_TOLD_APART = 5


def word_class(pos: str) -> int:
    """An index into WORD_CLASSES, whose last is every other word."""
    return next(index for index, name in enumerate(WORD_CLASSES) if pos.startswith(name))


@dataclass(frozen=True)
class Lexicon:
    spellings: Any  # a marisa trie, whose ids index `starts`
    starts: NDArray[np.int64]  # the entries of a spelling, the most frequent first
    entry_tags: NDArray[Any]
    entry_lexemes: NDArray[Any]
    tags: list[str]
    lexemes: Sequence[str]  # lemma, reading and conjugation class

    @classmethod
    def build(cls, words: Iterable[Word]) -> Self:
        """Among words that are as frequent, the earlier is preferred."""
        counts = Counter(words)
        spellings = marisa_trie.Trie({word.surface for word in counts})
        entries = sorted(counts, key=lambda word: (spellings[word.surface], -counts[word]))
        first: dict[tuple[str, str], Word] = {}
        for word in entries:
            first.setdefault((word.surface, word.tag), word)
        entries = list(first.values())
        tags, entry_tags = np.unique([word.tag for word in entries], return_inverse=True)
        names = [f"{word.lemma}\t{word.reading}\t{word.conjugation}" for word in entries]
        lexemes, entry_lexemes = np.unique(names, return_inverse=True)
        starts = np.cumsum(np.bincount([spellings[word.surface] + 1 for word in entries]))
        return cls(spellings, starts, entry_tags, entry_lexemes, tags.tolist(), lexemes.tolist())

    def __contains__(self, surface: str) -> bool:
        return surface in self.spellings

    @cached_property
    def _tag_fields(self) -> list[list[str]]:
        return [tag.split(" ") for tag in self.tags]

    def _entries(self, surface: str) -> list[tuple[int, int]]:
        """The tag and lexeme of each."""
        if (index := self.spellings.get(surface)) is None:
            return []
        entries = range(self.starts.item(index), self.starts.item(index + 1))
        return [(self.entry_tags.item(at), self.entry_lexemes.item(at)) for at in entries]

    def tags_of(self, surface: str) -> list[int]:
        return [tag for tag, _ in self._entries(surface)]

    def prefixes(self, text: str) -> list[str]:
        """The known spellings that `text` starts with."""
        found: list[str] = self.spellings.prefixes(text[:LONGEST_WORD])
        return found

    def words(self, surface: str) -> list[Word]:
        """Every analysis of a spelling, the most frequent first."""
        return [self._word(surface, tag, lexeme) for tag, lexeme in self._entries(surface)]

    def _word(self, surface: str, tag: int, lexeme: int) -> Word:
        pos, _, form = self._tag_fields[tag]
        lemma, reading, conjugation = self.lexemes[lexeme].split("\t")
        return Word(surface, lemma, pos, reading, conjugation, form)

    def word(self, surface: str, tag: int) -> Word | None:
        """The usual word of this spelling and tag or, failing that, of this spelling and part of speech."""
        entries, fields = self._entries(surface), self._tag_fields
        alike = [lexeme for each, lexeme in entries if each == tag] or [
            lexeme for each, lexeme in entries if fields[each][0] == fields[tag][0]
        ]
        return self._word(surface, tag, alike[0]) if alike else None

    def class_masks(self) -> NDArray[np.uint8]:
        """For each spelling, a bit for each class of word that it can be."""
        bits = np.array([1 << word_class(tag) for tag in self.tags], np.uint8)[self.entry_tags]
        return np.bitwise_or.reduceat(bits, self.starts[:-1])

    def matches(self, texts: Sequence[str], masks: NDArray[np.uint8]) -> NDArray[np.int64]:
        """Columns that describe the known words at each character: BEGINS to CLOSING of `features`."""
        prefixes, offsets = self.spellings.iter_prefixes_with_ids, [0, *accumulate(map(len, texts))]
        found: list[int] = []
        for text, offset in zip(texts, offsets, strict=False):
            for start in range(len(text)):
                for surface, index in prefixes(text[start : start + LONGEST_WORD]):
                    found += offset + start, len(surface), index
        rows = np.array(found, np.int64).reshape(-1, 3)
        firsts, lengths, indices = rows[masks[rows[:, 2]] > 0].T
        lasts, capped = firsts + lengths - 1, lengths.clip(max=_LENGTHS_TOLD_APART)
        described = capped << 8 | masks[indices]
        begins, ends, covers, opening, closing = columns = np.zeros((5, offsets[-1]), np.int64)
        np.bitwise_or.at(begins, firsts, 1 << capped)
        np.bitwise_or.at(ends, lasts, 1 << capped)
        np.maximum.at(covers, ranges(firsts + 1, lengths - 1), np.repeat(described, lengths - 1))
        is_longest = np.diff(firsts, append=-1) != 0
        opening[firsts[is_longest]] = described[is_longest]
        np.maximum.at(closing, lasts, described)
        return columns

    def arrays(self) -> dict[str, NDArray[Any]]:
        return {
            "lexicon.spellings": np.frombuffer(self.spellings.tobytes(), np.uint8),
            "lexicon.sizes": np.diff(self.starts).astype(np.uint8),
            "lexicon.entry_tags": self.entry_tags.astype(np.uint16),
            "lexicon.entry_lexemes": self.entry_lexemes.astype(np.uint32),
            "lexicon.tags": pack_strings(self.tags),
            "lexicon.lexemes": pack_strings(self.lexemes),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        return cls(
            marisa_trie.Trie().frombytes(arrays["lexicon.spellings"].tobytes()),
            bounds_from(arrays["lexicon.sizes"]),
            arrays["lexicon.entry_tags"],
            arrays["lexicon.entry_lexemes"],
            unpack_strings(arrays["lexicon.tags"]),
            PackedStrings(arrays["lexicon.lexemes"]),
        )
