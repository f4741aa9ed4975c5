"""What a word's own sounds say about its origin: an n-gram classifier, and each label's language model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from wordtide import ngram, tagging
from wordtide.arrays import Array, Doubles, Ints, Ragged, bounds_from
from wordtide.sounds.classes import VOWEL, sound_class

ORDERS = (2, 3, 5)
_EDGE = 32  # sounds beyond this many give no features


def _ngrams(column: int, longest: int, shortest: int = 1) -> list[list[tuple[int, int]]]:
    return [[(column, -back) for back in range(length)] for length in range(shortest, longest + 1)]


def ngram_keys(words: Ragged, alphabet: Sequence[str]) -> NDArray[np.uint32]:
    """A row for each word: n-grams of sounds, of sound classes, of its vowels and of its consonants."""
    classes = [sound_class(sound) for sound in alphabet]
    end = len(alphabet) + 1
    kind_of = np.array([*(ord(name[:1] or "?") for name in classes), 0, 1])
    symbols = np.insert(words.values, words.bounds[1:], end)
    bounds = words.bounds + np.arange(len(words.bounds))
    kinds = kind_of[symbols]
    is_vowel = kinds == ord(VOWEL)
    shapes = np.where(symbols == end, 2, is_vowel)
    templates = [
        *_ngrams(0, 5),
        *_ngrams(1, 3, 2),
        [(2, -back) for back in range(4)],
        [(0, 0), (2, -1), (2, -2)],
    ]
    every = tagging.window_features([symbols, kinds, shapes], bounds, templates)
    parts = [_by_word(every, bounds)]
    for salt, tier in enumerate((is_vowel, ~is_vowel), 1):
        kept = tier | (symbols == end)
        tier_bounds = bounds_from(kept)[bounds]
        runs = tagging.window_features([symbols[kept] + (salt << 20)], tier_bounds, _ngrams(0, 3, 2))
        parts.append(_by_word(runs, tier_bounds))
    # The whole word's pattern of vowels and consonants: alone, and with its first or last two sounds.
    places = np.arange(len(symbols)) - np.repeat(bounds[:-1], np.diff(bounds))
    pattern = np.add.reduceat((shapes + 1) << np.minimum(places, 50), bounds[:-1])
    padded = np.append(symbols, end)
    first, last = (
        padded[at] * (end + 1) + padded[at + 1]
        for at in (bounds[:-1], np.maximum(bounds[1:] - 3, bounds[:-1]))
    )
    whole = [[], [(0, 0)], [(0, 0), (1, 0)], [(0, 0), (2, 0)]]
    parts.append(tagging.window_features([pattern << 8, first, last], np.arange(len(bounds)), whole))
    return np.hstack(parts)


def _by_word(keys: NDArray[np.uint32], bounds: Ints) -> NDArray[np.uint32]:
    lengths = np.diff(bounds)
    width = min(lengths.max(), _EDGE)
    filled = np.arange(width) < lengths[:, None]
    rows = np.zeros((len(lengths), width, keys.shape[1]), dtype=np.uint32)
    rows[filled] = keys[(bounds[1:, None] - 1 - np.arange(width))[filled]]
    return rows.reshape(len(lengths), -1)


@dataclass(frozen=True)
class SpellingModel:
    classifier: tagging.Tagger
    languages: list[ngram.Ngrams]  # by order, then by label

    def features(self, words: Ragged, alphabet: Sequence[str]) -> Doubles:
        shares = self.classifier.probabilities_alone(ngram_keys(words, alphabet))
        scores = np.array([ngram.score_flat(model, *words) for model in self.languages])
        columns = [np.log(shares + 1e-5).T]
        lengths = np.diff(words.bounds) + 1
        for by_label in np.split(scores, len(ORDERS)):
            columns += [by_label[1:] - by_label[0], by_label.max(axis=0, keepdims=True) / lengths]
        return np.vstack(columns).T

    def arrays(self) -> dict[str, Array]:
        arrays = self.classifier.arrays("spelling.")
        for number, model in enumerate(self.languages):
            arrays |= ngram.to_arrays(model, f"language{number}.")
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        classifier = tagging.Tagger.from_arrays(arrays, "spelling.")
        count = len(ORDERS) * classifier.label_count
        return cls(classifier, [ngram.from_arrays(arrays, f"language{number}.") for number in range(count)])


def train_spelling(
    words: Ragged,
    keys: NDArray[np.uint32],
    labels: Array,
    label_count: int,
    alphabet_size: int,
    smallest: float,
) -> SpellingModel:
    """`keys` are the words' `ngram_keys`. Weights under `smallest` are dropped."""
    bounds = np.arange(len(labels) + 1)  # each word is a sequence of one, so the CRF is a classifier
    classifier = tagging.train(
        keys, labels, bounds, label_count=label_count, epochs=8, rate=0.08, dropout=0.45
    )
    by_label = [words.take(np.flatnonzero(labels == label)).lists() for label in range(label_count)]
    languages = [ngram.train(part, alphabet_size, order) for order in ORDERS for part in by_label]
    return SpellingModel(classifier.pruned(smallest), languages)
