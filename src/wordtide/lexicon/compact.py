"""A dictionary cut down to what look-ups need: spellings, traits, readings and names."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import filterfalse
from typing import Any

import numpy as np
from marisa_trie import Trie
from numpy.typing import NDArray

from wordtide.languages.japanese.script import hiragana
from wordtide.lexicon import traits
from wordtide.lexicon.entries import Entry
from wordtide.lexicon.supplement import Supplement
from wordtide.lexicon.variants import search_keys, variant_key
from wordtide.models import Folder, load_model, save_model

KIND, FORMAT = "lexicon", 1
_TRIES = ("words", "names", "variants")
_SHORTEST_KANA_VARIANT = 5
_normal = partial(unicodedata.normalize, "NFKC")


class _MappedTrie(Trie):  # type: ignore[misc]
    """A trie that reads an array in place does not itself keep the array alive."""

    array: NDArray[np.uint8]


def stored_trie(array: NDArray[np.uint8]) -> Trie:
    trie = _MappedTrie()
    trie.array = array
    return trie.map(array)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`word in lexicon` asks whether a spelling is recorded at all: as a word, a name or known."""

    title: str  # the sources and their dates, for a result's settings
    words: Trie
    names: Trie
    variants: Trie  # "key<TAB>headword", by variant key and, for words often written in kana, by reading
    word_traits: NDArray[np.uint16]  # by id in `words`
    reading_ids: NDArray[np.uint32]  # by id in `words`: the id of its main reading, or its own
    known: tuple["Lexicon", ...] = field(default=())
    supplement: Supplement = field(default_factory=Supplement)

    def __contains__(self, word: str) -> bool:
        if word in self.words or word in self.names or word in self.supplement:
            return True
        return bool(self.known) and any(word in extra for extra in self.known)

    def __repr__(self) -> str:
        return f"<Lexicon {self.title}: {len(self.words):,} spellings, {len(self.names):,} names>"

    def has_word(self, word: str) -> bool:
        """Recorded, and not only as a name."""
        if word in self.words or word in self.supplement.words:
            return True
        return bool(self.known) and any(word in extra.words for extra in self.known)

    def traits(self, word: str) -> int:
        """The bits of `lexicon.traits`; 0 for what is not a word."""
        index = self.words.get(word)
        return 0 if index is None else self.word_traits.item(index)

    def reading(self, word: str) -> str:
        """In hiragana; empty if the dictionary gives none."""
        index = self.words.get(word)
        kana = "" if index is None else hiragana(self.words.restore_key(self.reading_ids.item(index)))
        return kana if all("ぁ" <= char <= "ー" for char in kana) else ""

    @cached_property
    def headwords(self) -> list[str]:
        return list(self.with_traits(traits.HEADWORD))

    def with_traits(self, wanted: int) -> Iterator[str]:
        """The words that have all of these."""
        return map(self.words.restore_key, np.flatnonzero(self.word_traits & wanted == wanted).tolist())

    def other_spellings(self, word: str) -> list[str]:
        """Recorded words that `word` may be another spelling of, the common ones first."""
        found, kana = set(), hiragana(word)
        for key in search_keys(word):
            found.update(self._spelled(key))
            if self.traits(key) & traits.HEADWORD or (key != word and key in self.supplement.words):
                found.add(key)
        if kana != word and kana in self.words:
            # A short reading may be any homophone's, unless the word is often written in kana.
            usual = self.traits(kana) & (traits.HEADWORD | traits.USUALLY_KANA | traits.COMMON)
            if usual or len(kana) >= _SHORTEST_KANA_VARIANT:
                found.update([kana, *self._spelled(kana)])
        found.discard(word)
        return sorted(found, key=lambda other: (not self.traits(other) & traits.COMMON, other))

    def _spelled(self, key: str) -> list[str]:
        return [line[len(key) + 1 :] for line in self.variants.keys(key + "\t")]

    def without(self, hidden: Set[str]) -> "Lexicon":
        """As if these spellings had never been recorded, as words or as names. Readings are not kept."""
        kept = {word: index for word, index in self.words.iteritems() if word not in hidden}
        words, word_traits = Trie(kept), np.zeros(len(kept), np.uint16)
        word_traits[list(map(words.key_id, kept))] = self.word_traits[list(kept.values())]
        names = Trie(filterfalse(hidden.__contains__, self.names.iterkeys()))
        variants = Trie(line for line in self.variants if line.partition("\t")[2] not in hidden)
        title = f"{self.title}, less {len(hidden):,} words"
        own_ids = np.arange(len(words), dtype=np.uint32)
        return Lexicon(title, words, names, variants, word_traits, own_ids, supplement=self.supplement)

    def save(self, folder: Folder) -> None:
        arrays: dict[str, NDArray[Any]] = {
            name: np.frombuffer(getattr(self, name).tobytes(), np.uint8) for name in _TRIES
        }
        columns: dict[str, NDArray[Any]] = {"word_traits": self.word_traits, "reading_ids": self.reading_ids}
        save_model(folder, KIND, FORMAT, {"title": self.title}, arrays | columns, compress=columns)

    @classmethod
    def load(cls, folder: Folder | None = None) -> "Lexicon":
        stored = load_model(folder, KIND, FORMAT)
        words, names, variants = (stored_trie(stored.arrays[name]) for name in _TRIES)
        word_traits, reading_ids = stored.arrays["word_traits"], stored.arrays["reading_ids"]
        return cls(stored.meta["title"], words, names, variants, word_traits, reading_ids)

    @classmethod
    def from_entries(cls, entries: Iterable[Entry], title: str = "") -> "Lexicon":
        names: set[str] = set()
        bits: defaultdict[str, int] = defaultdict(int)
        common_nouns: set[str] = set()
        variant_pairs: set[tuple[str, str]] = set()
        readings: dict[str, tuple[tuple[bool, bool], str]] = {}
        for entry in entries:
            if entry.is_name:
                names.update(map(_normal, entry.forms))
                continue
            found = traits.traits_of(entry)
            kana = list(map(_normal, entry.readings))
            for reading in kana:
                bits[reading] |= found
            rank = entry.common, not traits.is_irregular(entry)
            for form in map(_normal, entry.forms):
                bits[form] |= found | traits.HEADWORD
                if kana and (form not in readings or rank > readings[form][0]):
                    readings[form] = rank, kana[0]
                if not found & traits.PROPER:
                    common_nouns.add(form)
                if _has_variants(found):
                    variant_pairs.add((variant_key(form), form))
                if kana and found & (traits.COMMON | traits.USUALLY_KANA):
                    variant_pairs.add((kana[0], form))
        words = Trie(bits)
        word_traits = np.zeros(len(words), np.uint16)
        reading_ids = np.arange(len(words), dtype=np.uint32)
        for word, found in bits.items():
            word_traits[words[word]] = found & ~traits.PROPER if word in common_nouns else found
        for word, (_, reading) in readings.items():
            reading_ids[words[word]] = words[reading]
        variants = Trie(f"{key}\t{word}" for key, word in variant_pairs if key != word)
        return cls(title, words, Trie(names), variants, word_traits, reading_ids)


def _has_variants(found: int) -> bool:
    """An adjective's い is not okurigana that a writer may drop."""
    return bool(found & traits.NOUN or not found & traits.I_ADJECTIVE)
