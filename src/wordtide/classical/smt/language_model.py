"""An n-gram model of modern words in which a rare word is its class, so that its grammar is still known."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from wordtide import ngram
from wordtide.arrays import Ragged, bounds_of
from wordtide.classical.modern import ModernWord
from wordtide.classical.smt.forbidden_bigrams import ForbiddenBigrams, learn_forbidden_bigrams
from wordtide.classical.smt.keys import numbered
from wordtide.classical.storage import Arrays, Stored
from wordtide.models import pack_strings, unpack_strings

_RESERVED = ["<advance>", "<start>", "<名詞>"]  # the network's two symbols, and the class of last resort


@dataclass(frozen=True)
class LanguageModel:
    symbols: dict[str, int]
    ngrams: ngram.Ngrams
    bigrams: ForbiddenBigrams

    @classmethod
    def train(
        cls, sentences: Sequence[Sequence[ModernWord]], least: int, order: int, min_counts: Sequence[int]
    ) -> Self:
        """Words seen fewer than `least` times are left to their classes."""
        words = Counter(itertools.chain.from_iterable(sentences))
        counts: Counter[str] = Counter()
        for word, count in words.items():
            counts[word.surface] += count
        common = (surface for surface, count in counts.most_common() if count >= least)
        names = dict.fromkeys([*_RESERVED, *(word.word_class for word in words), *common])
        symbols = {name: index for index, name in enumerate(names)}
        ids = {word: symbols.get(word.surface, symbols[word.word_class]) for word in words}
        sequences = [list(map(ids.__getitem__, sentence)) for sentence in sentences]
        bigrams = learn_forbidden_bigrams(
            words, ids, symbols, np.fromiter(itertools.chain.from_iterable(sequences), np.int32)
        )
        return cls(symbols, ngram.train(sequences, len(symbols), order, min_counts=min_counts), bigrams)

    def recounted(
        self, sentences: Sequence[Sequence[ModernWord]], order: int, min_counts: Sequence[int]
    ) -> Self:
        """With the same symbols, and the n-grams of these sentences."""
        sequences = self.encode(sentences).lists()
        return replace(self, ngrams=ngram.train(sequences, len(self.symbols), order, min_counts=min_counts))

    def encode(self, sentences: Sequence[Sequence[ModernWord]]) -> Ragged:
        words, ids = numbered(itertools.chain.from_iterable(sentences))
        symbols = np.array([self.symbol(word.surface, word.word_class) for word in words])
        return Ragged(symbols[ids], bounds_of(sentences))

    def symbol(self, surface: str, word_class: str) -> int:
        return self.symbols.get(surface) or self.symbols.get(word_class, len(_RESERVED) - 1)

    def arrays(self) -> Arrays:
        return {"names": pack_strings(self.symbols), **ngram.to_arrays(self.ngrams), **self.bigrams._asdict()}

    @classmethod
    def from_arrays(cls, arrays: Stored) -> Self:
        bigrams = ForbiddenBigrams(arrays["groups"], arrays["forbidden"])
        symbols = dict(zip(unpack_strings(arrays["names"]), itertools.count()))
        return cls(symbols, ngram.from_arrays(arrays), bigrams)
