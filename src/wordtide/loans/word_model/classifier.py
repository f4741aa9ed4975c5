"""A stacked classifier: logistic regression over a word's spelling scores and its matches in donor lists."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from operator import call
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Doubles, softmax
from wordtide.loans.origins import LISTED_PROBABILITY, Etymology
from wordtide.loans.word_model.donors import DonorList, match_features
from wordtide.loans.word_model.spelling import SpellingModel
from wordtide.shards import map_shards
from wordtide.sounds.alphabet import Sounds, encode
from wordtide.sounds.correspondences import Matcher
from wordtide.sounds.search import Matches
from wordtide.sounds.wordlist import Etymon

_WORDS_AT_ONCE = 4000  # a word's features take several kilobytes
_LONGEST_COUNTED = 30


class Prediction(NamedTuple):
    label: str
    probability: float
    native: float  # the probability of NONE
    sources: Sequence[Etymon]


class FeatureExtractor(NamedTuple):
    """The first level of the stack."""

    alphabet: list[str]
    lists: dict[str, DonorList]
    matchers: dict[str, Matcher]  # one for each list
    spelling: SpellingModel

    def features(
        self, words: Sequence[Sounds], concepts: Sequence[str], extra: Doubles
    ) -> tuple[Doubles, dict[str, Matches]]:
        """[words, features], ending with the `extra` columns; and each list's matches."""
        encoded = encode(words, self.alphabet)
        work: list[Callable[[], Any]] = [partial(self.spelling.features, encoded, self.alphabet)]
        work += [partial(matcher.match, encoded) for matcher in self.matchers.values()]
        spelling, *found = map_shards(call, work, threads=True)
        matches = dict(zip(self.matchers, found, strict=True))
        lengths = np.minimum(np.diff(encoded.bounds), _LONGEST_COUNTED)[:, None]
        columns = [spelling, lengths, np.log(lengths)]
        for name, donor in self.lists.items():
            columns.append(match_features(donor, self.matchers[name], encoded, matches[name], concepts))
        return np.hstack([*columns, extra]), matches


@dataclass(frozen=True)
class WordClassifier:
    labels: list[str]  # the first is NONE
    extractor: FeatureExtractor
    weights: Doubles  # [features + 1, labels]
    class_weights: Doubles  # multiply the probabilities before choosing, to balance precision and recall
    memorised: dict[int, int]  # by hash, the labels of training words that the regression is unsure of

    def predict(
        self,
        words: Sequence[Sounds],
        known: Sequence[Etymology | None],
        concepts: Sequence[str] = (),
        extra: Doubles | None = None,
        ruled_out: str | None = None,
    ) -> list[Prediction]:
        """A word's sources are sought in its `known` donor, if any, and otherwise in the predicted one.

        `extra` holds the same further features as in training. No word gets the label `ruled_out`.
        """
        extra = np.zeros((len(words), 0)) if extra is None else extra
        # The search shares work between neighbours.
        order = sorted(range(len(words)), key=lambda row: "".join(words[row]))
        predictions: dict[int, Prediction] = {}
        for first in range(0, len(order), _WORDS_AT_ONCE):
            rows = order[first : first + _WORDS_AT_ONCE]
            batch, meanings = (
                [words[row] for row in rows],
                [concepts[row] if concepts else "" for row in rows],
            )
            features, matches = self.extractor.features(batch, meanings, extra[rows])
            probabilities = self._probabilities(batch, features)
            if ruled_out:
                probabilities[:, self.labels.index(ruled_out)] = 0
                probabilities /= probabilities.sum(axis=1, keepdims=True)
            decided = self._decide(probabilities, matches, [known[row] for row in rows])
            predictions.update(zip(rows, decided, strict=True))
        return [predictions[row] for row in range(len(words))]

    def _probabilities(self, words: Sequence[Sounds], features: Doubles) -> Doubles:
        probabilities = regress(features, self.weights)
        for row, key in enumerate(word_keys(words).tolist()):
            if (label := self.memorised.get(key)) is not None:
                probabilities[row] *= 1 - LISTED_PROBABILITY
                probabilities[row, label] += LISTED_PROBABILITY
        return probabilities

    def _decide(
        self, probabilities: Doubles, matches: Mapping[str, Matches], known: Sequence[Etymology | None]
    ) -> list[Prediction]:
        choices = (probabilities * self.class_weights).argmax(axis=1)
        labels = [self.labels[choice] for choice in choices.tolist()]
        donors = np.array([each.label if each else label for each, label in zip(known, labels, strict=True)])
        sources: list[Sequence[Etymon]] = [()] * len(labels)
        for name, found in matches.items():
            rows = np.flatnonzero(donors == name)
            if len(rows) and not self.extractor.lists[name].proxy_for:
                each = self.extractor.matchers[name].sources(found.nodes[rows], found.costs[rows])
                for row, of_row in zip(rows.tolist(), each, strict=True):
                    sources[row] = of_row
        chosen = probabilities[np.arange(len(choices)), choices]
        return list(map(Prediction, labels, chosen.tolist(), probabilities[:, 0].tolist(), sources))

    def stored(self) -> tuple[dict[str, Any], dict[str, Array]]:
        alphabet, lists, matchers, spelling = self.extractor
        arrays = spelling.arrays() | {"weights": self.weights, "leanings": self.class_weights}
        arrays["exceptions"] = np.array(sorted(self.memorised.items()), dtype=np.uint32).reshape(-1, 2)
        for number, matcher in enumerate(matchers.values()):
            arrays |= matcher.arrays(f"list{number}.")
        described = {name: [each.proxy_for, each.concepts] for name, each in lists.items()}
        return {"labels": self.labels, "alphabet": alphabet, "lists": described}, arrays

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, Array]) -> Self:
        matchers = {name: Matcher.from_arrays(arrays, f"list{n}.") for n, name in enumerate(meta["lists"])}
        lists = {name: DonorList(matchers[name].words, *parts) for name, parts in meta["lists"].items()}
        extractor = FeatureExtractor(meta["alphabet"], lists, matchers, SpellingModel.from_arrays(arrays))
        memorised = dict(arrays["exceptions"].tolist())
        return cls(meta["labels"], extractor, arrays["weights"], arrays["leanings"], memorised)


def word_keys(words: Sequence[Sounds]) -> NDArray[np.uint32]:
    return np.fromiter((crc32("".join(word).encode()) for word in words), np.uint32, len(words))


def regress(features: Doubles, weights: Doubles) -> Doubles:
    """[words, labels] probabilities. The last row of `weights` is the intercept."""
    return softmax(features @ weights[:-1] + weights[-1])
