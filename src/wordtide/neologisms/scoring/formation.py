"""Features of how a candidate is formed: what else the dictionary and the corpus build from its parts.

Every count of other words leaves out the candidate's own fold. So its features are the same whether or
not it is recorded, and recorded words can stand in for new ones in training.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordtide.arrays import Array
from wordtide.compiled import kernel
from wordtide.hashing import Index, Key, Packed, distinct, key_of, pack, slice_keys, slot_of
from wordtide.lexicon import Lexicon, traits
from wordtide.neologisms.candidates.extraction import Candidates
from wordtide.neologisms.candidates.patterns import LONGEST_WORD
from wordtide.neologisms.counting.script import LAST
from wordtide.neologisms.counting.spans import ANYWHERE

FOLDS = 8
_HEAD, _TAIL = range(2)
_RESTS = 3  # one, two, or more characters besides the part
_MOST_COUNTED = 30_000
_BATCH = 20_000
_GRAM_SLOTS = 1 << 16


def folds_of(keys: Array) -> Array:
    return (keys % Key(FOLDS)).astype(np.int64)


class Family:
    """A set of words in which a candidate's parts are counted."""

    def __init__(self, words: Packed) -> None:
        self.words = words
        self.folds = folds_of(words.keys())

    def part_counts(self, index: Index, parts: int) -> Array:
        """(FOLDS, parts, sides, _RESTS): how many words hold each part, by the length of their rest."""
        counts = np.zeros((FOLDS, parts, 2, _RESTS), np.int16)
        _count_parts(*self.words, self.folds, *index, counts)
        return counts

    def trigram_score(self, words: Packed, folds: Array) -> Array:
        """How common each word's trigrams are among the family's katakana words."""
        rows, places = words.places()
        is_katakana = _is_katakana(words.chars[places])
        rows, grams = rows[is_katakana], _grams(words.chars, places[is_katakana])
        others = self._gram_counts.sum(axis=0)[grams] - self._gram_counts[folds[rows], grams]
        score: Array = np.bincount(rows, np.log1p(others), len(folds)) / (words.ends - words.starts)
        return score

    @cached_property
    def _gram_counts(self) -> Array:
        chars, starts, ends = self.words
        chosen = _is_katakana(chars[starts]) & _is_katakana(chars[ends - 1])
        rows, places = Packed(chars, starts[chosen], ends[chosen]).places()
        cells = self.folds[chosen][rows] * _GRAM_SLOTS + _grams(chars, places)
        return np.bincount(cells, minlength=FOLDS * _GRAM_SLOTS).reshape(FOLDS, -1)


class Families(NamedTuple):
    headwords: Family
    names: Family
    recorded: Family  # frequent in the text, and recorded
    frequent: Family

    @classmethod
    def of(cls, found: Candidates) -> "Families":
        recorded = list(filter(found.morphology.words.__contains__, found.frequent))
        return cls(*_in_dictionary(found.morphology), Family(pack(recorded)), Family(pack(found.frequent)))


@lru_cache(maxsize=1)
def _in_dictionary(morphology: Lexicon) -> tuple[Family, Family]:
    headwords, names = morphology.with_traits(traits.HEADWORD), morphology.names.iterkeys()
    return Family(_packed_in_batches(headwords)), Family(_packed_in_batches(names))


def _packed_in_batches(words: Iterator[str]) -> Packed:
    """As strings, a dictionary's words would take ten times the room."""
    return pack(list(iter(lambda: "\n".join(islice(words, _BATCH)), "")))


def formation_features(found: Candidates, families: Families) -> Iterator[Array]:
    packed = chars, starts, ends = pack(found.words)
    cuts, folds = starts + found.splits, folds_of(packed.keys())
    sizes, in_longer_entries = _family_sizes(packed, cuts, folds, families)
    yield from sizes
    scale = np.log(max(found.frequencies.characters, 1) / 1e8)
    for first, last in ((starts, cuts), (cuts, ends)):
        yield np.log1p(found.frequencies.counts(slice_keys(chars, first, last))) - scale
    for at in (starts, cuts - 1, np.minimum(cuts, ends - 1), ends - 1):
        places = found.frequencies.kanji[np.minimum(chars[at], LAST)]
        yield np.log((places[:, :ANYWHERE] + 0.5) / (places[:, ANYWHERE:] + 5))
        yield np.log1p(places[:, ANYWHERE]) - scale
    yield from _lexical(found)
    yield families.headwords.trigram_score(packed, folds)
    yield families.names.trigram_score(packed, folds)
    yield in_longer_entries  # stored models know features by position, so new ones go last


def _family_sizes(words: Packed, cuts: Array, folds: Array, families: Families) -> tuple[list[Array], Array]:
    """How many words of each family share the two halves, the first and last characters, and the whole.

    The headwords that hold the whole are given apart.
    """
    chars, starts, ends = words
    parts = [(starts, cuts, _HEAD), (cuts, ends, _TAIL), (starts, starts + 1, _HEAD), (ends - 1, ends, _TAIL)]
    keys = [slice_keys(chars, first, last) for first, last, _ in parts] + [words.keys()]
    different = distinct(np.concatenate(keys))
    index = Index.of(different)
    *part_rows, whole_rows = map(index.rows_of, keys)
    sizes: list[Array] = []
    for family in families:
        counts = family.part_counts(index, len(different))
        totals = counts.sum(axis=0, dtype=np.int32)
        for rows, (first, last, side) in zip(part_rows, parts, strict=True):
            others = totals.take(rows, axis=0) - counts[folds, rows]
            rests = np.clip(ends - starts - (last - first), 1, _RESTS) - 1
            sizes += (
                np.log1p(others[np.arange(len(rows)), side, rests]),
                np.log1p(others @ np.ones(_RESTS, np.int32)),
            )
        holding = np.log1p(totals[whole_rows].reshape(len(folds), -1))
        if family is families.headwords:
            in_longer_entries = holding
        elif family is not families.recorded:
            sizes.append(holding)
    return sizes, in_longer_entries


def _lexical(found: Candidates) -> Iterator[Array]:
    morphology, cuts = found.morphology, found.splits.tolist()
    heads = [word[:cut] for word, cut in zip(found.words, cuts, strict=True)]
    tails = [word[cut:] for word, cut in zip(found.words, cuts, strict=True)]
    known = {
        part: morphology.traits(part) | (part in morphology.names) << traits.TRAIT_BITS
        for part in {*heads, *tails}
    }
    for parts in (heads, tails):
        bits = np.array([known[part] for part in parts], np.int32)
        yield bits[:, None] >> np.arange(traits.TRAIT_BITS + 1, dtype=np.int32) & 1
    halves = list(zip(heads, tails, strict=True))
    yield np.array([head != tail and tail + head in morphology.words for head, tail in halves])
    yield np.array([head == tail or tail == "々" for head, tail in halves])
    yield np.array([word in found.variants for word in found.words])
    yield found.okurigana_share


def _is_katakana(chars: Array) -> Array:
    return (chars >= ord("ァ")) & (chars <= ord("ー"))


def _grams(chars: Array, places: Array) -> Array:
    return (slice_keys(chars, places - 1, places + 2) % Key(_GRAM_SLOTS)).astype(np.int64)


@kernel(allocates=False)
def _count_parts(
    chars: Array, starts: Array, ends: Array, folds: Array, table: Array, rows: Array, counts: Array
) -> None:
    for word in range(len(starts)):
        start, end, fold = starts[word], ends[word], folds[word]
        for length in range(1, min(end - start, LONGEST_WORD + 1)):
            rest = min(end - start - length, _RESTS) - 1
            for side in range(2):
                first = start if side == _HEAD else end - length
                row = rows[slot_of(table, key_of(chars, first, first + length))]
                if row >= 0 and counts[fold, row, side, rest] < _MOST_COUNTED:
                    counts[fold, row, side, rest] += 1
