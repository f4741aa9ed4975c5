"""Sentence pairs cut into words and aligned, which every part of a system learns from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TypeVar
from zlib import crc32

import numpy as np

from wordtide.arrays import Ints, bounds_of
from wordtide.classical.modern import ModernWord, modernised
from wordtide.classical.smt import keys
from wordtide.classical.smt.alignment.hmm import Side, WordAlignment, align_words
from wordtide.classical.smt.sentence import Sentence, is_content
from wordtide.languages.classical_japanese.spelling import has_kanji
from wordtide.languages.classical_japanese.words import Word

AnyWord = TypeVar("AnyWord", Word, ModernWord)


@dataclass(frozen=True)
class Bitext:
    sentences: Sequence[Sentence]
    targets: Sequence[Sequence[ModernWord]]
    styles: Ints  # of each pair
    spellings: frozenset[str]
    alignment: WordAlignment

    def head(self, count: int) -> "Bitext":
        """The first pairs."""
        sentences, targets = self.sentences[:count], self.targets[:count]
        old, new = sum(len(sentence.words) for sentence in sentences), sum(map(len, targets))
        aligned_source, no_boundary, forward, backward = self.alignment
        alignment = WordAlignment(aligned_source[:new], no_boundary[:old], forward[:new], backward[:old])
        return Bitext(sentences, targets, self.styles[:count], self.spellings, alignment)

    @property
    def sources(self) -> list[list[Word]]:
        return [sentence.words for sentence in self.sentences]

    def source_words(self) -> list[Word]:
        return list(chain.from_iterable(self.sources))

    def written(self) -> list[tuple[ModernWord, ...]]:
        """For each source word, its target words."""
        words = tuple(chain.from_iterable(self.targets))
        cuts = np.searchsorted(self.alignment.aligned_source, np.arange(len(self.alignment.no_boundary) + 1))
        return [words[start:end] for start, end in pairwise(cuts.tolist())]


def _cognate_keys(word: Word | ModernWord) -> list[int]:
    spelling = modernised(word)[0] if isinstance(word, Word) else word.base
    kanji = [*filter(has_kanji, word.surface if has_kanji(word.surface) else word.lemma), "", ""]
    reading = word.reading if len(word.reading) > 1 else ""
    return [crc32(text.encode()) for text in (word.lemma, spelling, reading, *kanji[:2])]


def _side(
    sentences: Sequence[Sequence[AnyWord]], name: Callable[[AnyWord], str]
) -> tuple[Side, list[AnyWord]]:
    """Also returns one word for each name."""
    distinct, ids = keys.numbered(chain.from_iterable(sentences))
    _, first, renumbered = np.unique(list(map(name, distinct)), return_index=True, return_inverse=True)
    examples = [distinct[index] for index in first]
    cognate_keys = np.array([_cognate_keys(word) for word in examples])
    return Side(renumbered[ids], bounds_of(sentences), cognate_keys), examples


def align_bitext(
    sentences: Sequence[Sentence], targets: Sequence[Sequence[ModernWord]], styles: Sequence[int]
) -> Bitext:
    sources = [sentence.words for sentence in sentences]
    spellings = frozenset(keys.common_spellings(chain.from_iterable(sources)))
    source, source_words = _side(sources, lambda word: keys.lexeme(word, spellings))
    target, target_words = _side(targets, lambda word: word.base + word.pos[:2])
    attaches_right = [
        word.pos in ("接頭辞", "副詞", "連体詞", "接続詞", "代名詞") or word.surface in "「『("
        for word in target_words
    ]
    alignment = align_words(source, target, list(map(is_content, source_words)), attaches_right)
    # The お of お書きになる belongs with its verb, unless it translates 御.
    at = alignment.aligned_source
    is_prefix = np.array([word.pos == "接頭辞" for word in target_words])[target.words]
    is_prefix[target.bounds[1:] - 1] = False
    is_prefix &= np.array([word.pos != "接頭辞" for word in source_words])[source.words[at]]
    at[is_prefix] = at[1:][is_prefix[:-1]]
    return Bitext(sentences, targets, np.array(styles), spellings, alignment)
