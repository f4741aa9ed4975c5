"""Borrowed spans in running text of any language: a CRF over spelling, context and word lists."""

import re
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from wordtide import tagging
from wordtide.arrays import bounds_of
from wordtide.languages.uyghur.script import MARKS
from wordtide.loans.conll import Sentence, Span, spans_of
from wordtide.loans.labels import NONE
from wordtide.loans.marks import Marks
from wordtide.loans.origins import BY_MODEL, Candidate, Etymology, Reading
from wordtide.loans.span_features import Frequencies, span_features
from wordtide.sounds.alphabet import letters
from wordtide.sounds.wordlist import DonorWord

_TOKEN = re.compile(rf"\w[\w{MARKS}]*(?:[-'’]\w[\w{MARKS}]*)*|\S")
_LINE = re.compile(".+")
_SENTENCES_AT_ONCE = 2000  # a token's features take about a kilobyte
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
        numbers: dict[tuple[str, str, float], int] = {}
        marked = array("q")
        for start, end, label, probability in self._stretches(text):
            if label != NONE or text[start].isalpha():
                key = text[start:end], label.lower(), round(probability, 2)
                marked.extend((start, end, numbers.setdefault(key, len(numbers))))
        starts, ends, ids = np.array(marked).reshape(-1, 3).T
        readings = [self._reading(*key) for key in numbers]
        return Marks(starts, ends, ids.astype(np.int32), readings, [word for word, _, _ in numbers])

    def _stretches(self, text: str) -> Iterator[tuple[int, int, str, float]]:
        """Each span, and each token outside one, as offsets with a label and its probability."""
        lines = (list(_TOKEN.finditer(text, *line.span())) for line in _LINE.finditer(text))
        while some := list(islice(lines, _SENTENCES_AT_ONCE)):
            found = self.find([[token[0] for token in tokens] for tokens in some])
            for tokens, spans in zip(some, found, strict=True):
                done = 0
                for (first, last, label), probability in spans:
                    yield from ((*token.span(), NONE, 1.0) for token in tokens[done:first])
                    yield tokens[first].start(), tokens[last - 1].end(), label, probability
                    done = last
                yield from ((*token.span(), NONE, 1.0) for token in tokens[done:])

    def read(self, words: Sequence[str], concepts: Sequence[str] = ()) -> list[Reading]:
        found = self.find([_TOKEN.findall(word) for word in words])
        return [
            self._reading(word, *((spans[0][0].label.lower(), spans[0][1]) if spans else (NONE, 1.0)))
            for word, spans in zip(words, found, strict=True)
        ]

    def _reading(self, word: str, label: str, probability: float) -> Reading:
        stem = letters(word)
        known = self.etymologies.get(stem) or Etymology(label, probability=probability, evidence=BY_MODEL)
        # An unadapted loan is spelled as in its donor.
        unadapted = known.label != NONE and self.in_donor(stem, known.label)
        return Reading(known.origin(stem, [Candidate(stem, 1.0)] if unadapted else []))


@dataclass
class CrfModel(SpanModel):
    tags: list[str]  # O, then B- and I- for each label
    tagger: tagging.Tagger
    lists: dict[str, Frequencies]

    def find(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[Span, float]]]:
        firsts = range(0, len(sentences), _SENTENCES_AT_ONCE)
        return [
            spans for first in firsts for spans in self._find(sentences[first : first + _SENTENCES_AT_ONCE])
        ]

    def _find(self, sentences: Sequence[Sequence[str]]) -> list[list[tuple[Span, float]]]:
        features, bounds = span_features(sentences, self.lists), bounds_of(sentences)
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
    bounds = bounds_of(words)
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
