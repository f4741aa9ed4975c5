"""What every loan model does. Tagging, evaluation and storage use a model through this class alone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Ints
from wordtide.loans.formats.conll import Span
from wordtide.loans.origins import NONE, Analysis, Etymology
from wordtide.loans.tokens import Tokens, analyse_text
from wordtide.sounds.alphabet import letters
from wordtide.sounds.wordlist import Etymon


@dataclass(kw_only=True)
class LoanModel(ABC):
    """The defaults suit a model that ignores context and knows nothing about its language."""

    etymologies: Mapping[str, Etymology] = field(default_factory=dict)  # by `key`; they override the model
    segments: bool = False  # words are given as spaced segments

    key = staticmethod(letters)

    @abstractmethod
    def analyse(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Analysis]:
        """For the words of a list."""

    @abstractmethod
    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        """Settings, among them the model's "type", and arrays."""

    @classmethod
    @abstractmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self: ...

    def analyse_forms(self, words: Sequence[str]) -> list[Analysis]:
        """For words from running text, which are more often inflected."""
        return self.analyse(words)

    def tag(self, text: str) -> Tokens:
        return analyse_text(text, self.analyse_forms)

    def find_spans(self, sentences: Sequence[Sequence[str]]) -> list[list[Span]]:
        """The borrowed spans of each tokenised sentence."""
        words = list({word for each in sentences for word in each if any(map(str.isalpha, word))})
        found = zip(words, self.analyse_forms(words), strict=True)
        donors = {word: donor for word, analysis in found if (donor := analysis.origin.donor()) != NONE}
        return [
            [Span(at, at + 1, donors[word]) for at, word in enumerate(each) if word in donors]
            for each in sentences
        ]

    def parts_of_speech(self, text: str, tokens: Tokens) -> NDArray[np.object_]:
        return np.full(len(tokens.ids), "", dtype=object)

    def in_documents(self, tokens: Tokens, document_of: Ints) -> Tokens:
        """The tokens, with what the rest of each one's document shows."""
        return tokens

    def list_in_language(self, words: Sequence[str], analyses: Sequence[Analysis]) -> bool:
        return True

    def check_language(
        self, tokens: Tokens, document_of: Ints, count: int
    ) -> tuple[Tokens, NDArray[np.bool_]]:
        """The tokens with foreign words marked, and whether each document is in the model's language."""
        return tokens, np.ones(count, bool)

    def _analysis(self, stem: str, label: str, probability: float, sources: Sequence[Etymon]) -> Analysis:
        """The model's answer for a word that is its own stem, unless `etymologies` has another."""
        predicted = Etymology(label, probability=probability)
        return Analysis(self.etymologies.get(stem, predicted).origin(stem, sources))
