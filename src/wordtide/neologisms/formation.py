"""Features of how a candidate is formed: what else the dictionary and the corpus build from its parts.

Every count of other words leaves out the candidate's own fold. So its features are the same whether or
not it is recorded, and recorded words can stand in for new ones in training.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numba import njit

from wordtide.lexicon import traits
from wordtide.neologisms import tally
from wordtide.neologisms.hashing import (
    Array,
    Key,
    Packed,
    index_of,
    key_of,
    pack,
    rows_of,
    slice_keys,
    slot_of,
    word_keys,
)
from wordtide.neologisms.script import LAST
from wordtide.neologisms.survey import Survey

FOLDS = 8
_HEAD, _TAIL = range(2)
_RESTS = 3  # one, two, or more characters besides the part
_GRAM_SLOTS = 1 << 16


def folds_of(keys: Array) -> Array:
    return (keys % Key(FOLDS)).astype(np.int64)


class Families(NamedTuple):
    """The sets of words in which a candidate's parts are counted."""

    headwords: Packed
    names: Packed
    recorded: Packed  # frequent in the text, and recorded
    frequent: Packed

    @classmethod
    def of(cls, found: Survey) -> "Families":
        grammar = found.grammar
        recorded = list(filter(grammar.words.__contains__, found.frequent))
        return cls(pack(grammar.headwords), pack(grammar.names.keys()), pack(recorded), pack(found.frequent))


def formation_features(found: Survey, families: Families) -> Iterator[Array]:
    packed = pack(found.words)
    starts, ends = packed.starts[:-1], packed.starts[1:] - 1
    cuts = starts + np.array(found.splits, np.int64)
    keys = word_keys(packed)
    # Each part with the side it stands on. The whole word comes last.
    spans = [(starts, cuts), (cuts, ends), (starts, starts + 1), (ends - 1, ends), (starts, ends)]
    part_keys = [slice_keys(packed.chars, first, last) for first, last in spans]
    unique = np.unique(np.concatenate(part_keys))
    index = index_of(unique)
    rows, folds = [rows_of(index, each) for each in part_keys], folds_of(keys)
    rests = [np.clip(ends - starts - (last - first), 1, _RESTS) - 1 for first, last in spans]

    every = np.arange(len(keys))
    for family in families:
        counts = _count_parts(family.chars, family.starts, (index.keys, index.rows), len(unique))
        totals = counts.sum(axis=1, dtype=np.int32)
        for part, side in enumerate((_HEAD, _TAIL, _HEAD, _TAIL)):
            others = totals[rows[part]] - counts[rows[part], folds]
            yield np.log1p(others[every, side, rests[part]])
            yield np.log1p(others.sum(axis=2))
        # Longer entries that hold the word would find old words, and bound stems such as 健常(者).
        if family is families.names or family is families.frequent:
            yield np.log1p(totals[rows[-1]].reshape(len(keys), -1))

    yield np.log1p(np.stack([found.tally.counts(each) for each in part_keys[:2]], axis=1)) - _scale(found)
    for at in (starts, cuts - 1, np.minimum(cuts, ends - 1), ends - 1):
        places = found.tally.kanji[np.minimum(packed.chars[at], LAST)]
        yield np.log((places[:, : tally.ANYWHERE] + 0.5) / (places[:, tally.ANYWHERE :] + 5))
        yield np.log1p(places[:, tally.ANYWHERE]) - _scale(found)
    yield from _lexical(found)
    yield _katakana_name_odds(packed, folds, families.headwords, families.names)


def _scale(found: Survey) -> float:
    return float(np.log(max(found.tally.letters, 1) / 1e8))


def _lexical(found: Survey) -> Iterator[Array]:
    grammar = found.grammar
    heads = [word[:cut] for word, cut in zip(found.words, found.splits, strict=True)]
    tails = [word[cut:] for word, cut in zip(found.words, found.splits, strict=True)]
    known = {
        part: grammar.traits(part) | (part in grammar.names) << traits.TRAIT_BITS for part in {*heads, *tails}
    }
    for parts in (heads, tails):
        yield (
            np.array([known[part] for part in parts], np.int32)[:, None]
            >> np.arange(traits.TRAIT_BITS + 1, dtype=np.int32)
            & 1
        )
    yield np.array(
        [head != tail and tail + head in grammar.words for head, tail in zip(heads, tails, strict=True)]
    )
    yield np.array([head == tail or tail == "々" for head, tail in zip(heads, tails, strict=True)])
    yield np.array([word in found.entries for word in found.words])
    yield found.okurigana_share


def _katakana_name_odds(packed: Packed, folds: Array, headwords: Packed, names: Packed) -> Array:
    """How common the word's kana trigrams are among words, and among names."""
    return np.stack(
        [
            _gram_scores(packed.chars, packed.starts, folds, _count_grams(*family))
            for family in (headwords, names)
        ],
        1,
    )


@njit(cache=True, nogil=True)
def _count_parts(chars: Array, starts: Array, index: tuple[Array, Array], parts: int) -> Array:
    """For each part, fold, side and length of the rest: how many of these words hold it."""
    table, rows = index
    counts = np.zeros((parts, FOLDS, 2, _RESTS), np.int16)
    for word in range(len(starts) - 1):
        start, end = starts[word], starts[word + 1] - 1
        fold = np.int64(key_of(chars, start, end) % Key(FOLDS))
        for length in range(1, min(end - start, tally.LONGEST_WORD + 1)):
            rest = min(end - start - length, _RESTS) - 1
            for side, first in ((_HEAD, start), (_TAIL, end - length)):
                row = rows[slot_of(table, key_of(chars, first, first + length))]
                if row >= 0 and counts[row, fold, side, rest] < 30000:
                    counts[row, fold, side, rest] += 1
    return counts


@njit(cache=True, inline="always")
def _gram(chars: Array, at: int) -> int:
    return np.int64(key_of(chars, at - 1, at + 2) % Key(_GRAM_SLOTS))  # type: ignore[return-value]


@njit(cache=True, inline="always")
def _is_katakana(char: int) -> bool:
    return 0x30A1 <= char <= 0x30FC


@njit(cache=True, nogil=True)
def _count_grams(chars: Array, starts: Array) -> Array:
    counts = np.zeros((_GRAM_SLOTS, FOLDS), np.int32)
    for word in range(len(starts) - 1):
        start, end = starts[word], starts[word + 1] - 1
        if _is_katakana(chars[start]) and _is_katakana(chars[end - 1]):
            fold = np.int64(key_of(chars, start, end) % Key(FOLDS))
            for at in range(start, end):
                counts[_gram(chars, at), fold] += 1
    return counts


@njit(cache=True, nogil=True)
def _gram_scores(chars: Array, starts: Array, folds: Array, counts: Array) -> Array:
    scores = np.zeros(len(folds), np.float32)
    for word in range(len(folds)):
        start, end = starts[word], starts[word + 1] - 1
        for at in range(start, end):
            if _is_katakana(chars[at]):
                gram = counts[_gram(chars, at)]
                scores[word] += np.log1p(gram.sum() - gram[folds[word]]) / (end - start)
    return scores
