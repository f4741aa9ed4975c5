"""Borrowed spans in running text of any language: a CRF over spelling, context and word lists."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide import tagging
from wordtide.loans.conll import Sentence, Span, spans_of
from wordtide.loans.examples import NONE, Etymology, letters
from wordtide.loans.marks import LOAN, Candidate, Marks, Origin, Reading
from wordtide.loans.span_features import Frequencies, span_features
from wordtide.sounds.wordlist import DonorWord

_TOKEN = re.compile(r"\w+(?:[-'’]\w+)*|\S")
_LINE = re.compile(".+")
RECALL = 0.5  # added to the score of each loan tag: new text has more unseen loans than training text


@dataclass
class SpanModel(ABC):
    """A model that reads words in their sentence."""

    etymologies: Mapping[str, Etymology] = field(default_factory=dict, kw_only=True)

    key = staticmethod(letters)

    @abstractmethod
    def find(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[Span, float]]]:
        """Each sentence's spans, with their probabilities."""

    @abstractmethod
    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]: ...

    def in_donor(self, phrase: str, label: str) -> bool:
        return False

    def mark(self, text: str) -> Marks:
        """A span counts as one word."""
        lines = [list(_TOKEN.finditer(text, *line.span())) for line in _LINE.finditer(text)]
        numbers: dict[tuple[str, str, float], int] = {}
        marked = []
        for tokens, found in zip(
            lines, self.find([[token[0] for token in line] for line in lines]), strict=True
        ):
            starting = {span.start: (span, probability) for span, probability in found}
            at = 0
            while at < len(tokens):
                span, probability = starting.get(at, (Span(at, at + 1, NONE), 1.0))
                start, end, at = tokens[at].start(), tokens[span.end - 1].end(), span.end
                if span.label != NONE or text[start].isalpha():
                    key = text[start:end], span.label.lower(), round(probability, 2)
                    marked.append((start, end, numbers.setdefault(key, len(numbers))))
        starts, ends, ids = np.array(marked, dtype=np.int64).reshape(-1, 3).T
        return Marks(starts, ends, ids, [self._reading(*key) for key in numbers], [key[0] for key in numbers])

    def read(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Reading]:
        found = self.find([_TOKEN.findall(word) for word in words])
        return [
            self._reading(word, *((spans[0][0].label.lower(), spans[0][1]) if spans else (NONE, 1.0)))
            for word, spans in zip(words, found, strict=True)
        ]

    def _reading(self, word: str, label: str, probability: float) -> Reading:
        stem, sources = letters(word), []
        known = self.etymologies.get(stem) or Etymology(label, "", False, probability, "model")
        if known.source:
            sources = [Candidate(known.source, 1.0)]
        elif known.label != NONE and self.in_donor(stem, known.label):
            sources = [Candidate(stem, 1.0)]  # an unadapted loan is spelled as in its donor
        kind = NONE if known.label == NONE else LOAN
        return Reading(
            Origin(stem, kind, known.label, known.probability, tuple(sources), evidence=known.evidence)
        )


@dataclass
class CrfModel(SpanModel):
    tags: list[str]  # O, then B- and I- for each label
    tagger: tagging.Tagger
    lists: dict[str, Frequencies]

    def find(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[Span, float]]]:
        features, bounds = span_features(sentences, self.lists), tagging.bounds_of(sentences)
        path = self.tagger.tag(features, bounds, [0] + [RECALL] * (len(self.tags) - 1))
        in_loan = 1 - self.tagger.probabilities(features, bounds)[:, 0]
        names = [self.tags[tag] for tag in path.tolist()]
        return [
            [
                (span, float(in_loan[first + span.start : first + span.end].mean()))
                for span in spans_of(names[first:last])
            ]
            for first, last in pairwise(bounds)
        ]

    def in_donor(self, phrase: str, label: str) -> bool:
        return label in self.lists and bool(self.lists[label].levels(phrase.split()).all())

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        arrays = self.tagger.arrays("spans.")
        for number, each in enumerate(self.lists.values()):
            arrays |= each.arrays(f"list{number}.")
        return {"type": "spans", "tags": self.tags, "lists": list(self.lists)}, arrays

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> Self:
        lists = {name: Frequencies.from_arrays(arrays, f"list{n}.") for n, name in enumerate(meta["lists"])}
        return cls(meta["tags"], tagging.Tagger.from_arrays(arrays, "spans."), lists)


def train_spans(sentences: Sequence[Sentence], lists: Mapping[str, Sequence[DonorWord]]) -> CrfModel:
    """`lists` holds donors' words by label, and the language's own under "none"."""
    sentences = [sentence.labelled_part() for sentence in sentences]
    labels = sorted({span.label for sentence in sentences for span in sentence.spans})
    tags = ["O", *(f"{place}-{label}" for label in labels for place in "BI")]
    words = [sentence.words for sentence in sentences]
    bounds = tagging.bounds_of(words)
    gold = np.zeros(bounds[-1], dtype=np.int32)
    for first, sentence in zip(bounds, sentences, strict=False):
        for span in sentence.spans:
            gold[first + span.start : first + span.end] = tags.index(f"I-{span.label}")
            gold[first + span.start] -= 1
    frequencies = {name: Frequencies.learn(each) for name, each in lists.items()}
    features = span_features(words, frequencies)
    tagger = tagging.train(
        features, gold, bounds, label_count=len(tags), epochs=8, rate=0.05, dropout=0.2, decay=0.05
    )
    return CrfModel(tags, tagger, frequencies)
