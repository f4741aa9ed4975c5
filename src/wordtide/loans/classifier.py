"""Which language a word comes from, judged by its sounds and its matches in donor lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Ragged, softmax
from wordtide.loans.donors import DonorList, match_evidence
from wordtide.loans.spelling import SpellingModel, spelling_features
from wordtide.sounds.alphabet import Sounds, encode
from wordtide.sounds.correspondences import Matcher, Source
from wordtide.sounds.search import Matches

LEARNED = 0.95  # the probability given to a training word's own label
_WORDS_AT_ONCE = 4000  # a word's features take several kilobytes
_LONGEST_COUNTED = 30
Floats = NDArray[np.float64]


class Verdict(NamedTuple):
    label: str
    probability: float
    native: float  # the probability of NONE
    sources: Sequence[Source]


def word_keys(words: Sequence[Sounds]) -> NDArray[np.uint32]:
    return np.fromiter((crc32("".join(word).encode()) for word in words), np.uint32, len(words))


@dataclass(frozen=True)
class WordClassifier:
    labels: list[str]  # the first is NONE
    alphabet: list[str]
    lists: dict[str, DonorList]
    matchers: dict[str, Matcher]
    spelling: SpellingModel
    weights: Floats  # [evidence + 1, labels]
    leanings: Floats  # probabilities are multiplied by these before choosing, which balances P and R
    exceptions: dict[int, int]  # by hash, the labels of the training words that all the rest leaves in doubt

    def judge(
        self,
        words: Sequence[Sounds],
        donors: Sequence[str | None],
        concepts: Sequence[str] = (),
        extra: Floats | None = None,
    ) -> list[Verdict]:
        """A word's sources are sought in its donor, if that is known, and otherwise in the likeliest one.

        `extra` holds the same further columns of evidence as in training.
        """
        # The search shares work between neighbours.
        order = sorted(range(len(words)), key=lambda row: "".join(words[row]))
        verdicts: dict[int, Verdict] = {}
        for first in range(0, len(order), _WORDS_AT_ONCE):
            rows = order[first : first + _WORDS_AT_ONCE]
            probabilities, matches = self._weigh(
                [words[row] for row in rows],
                [concepts[row] if concepts else "" for row in rows],
                None if extra is None else extra[rows],
            )
            verdicts.update(
                zip(rows, self._choose(probabilities, matches, [donors[row] for row in rows]), strict=True)
            )
        return [verdicts[row] for row in range(len(words))]

    def _weigh(
        self, words: Sequence[Sounds], concepts: Sequence[str], extra: Floats | None
    ) -> tuple[Floats, dict[str, Matches]]:
        encoded = encode(words, self.alphabet)
        from_lists, matches = list_evidence(self.lists, self.matchers, encoded, concepts, extra)
        spelling = self.spelling.evidence(encoded, spelling_features(encoded, self.alphabet))
        probabilities = predict(np.hstack([spelling, from_lists]), self.weights)
        for number, key in enumerate(word_keys(words).tolist()):
            if (label := self.exceptions.get(key)) is not None:
                probabilities[number] *= 1 - LEARNED
                probabilities[number, label] += LEARNED
        return probabilities, matches

    def _choose(
        self, probabilities: Floats, matches: Mapping[str, Matches], donors: Sequence[str | None]
    ) -> list[Verdict]:
        choices = (probabilities * self.leanings).argmax(axis=1)
        labels = [self.labels[choice] for choice in choices.tolist()]
        sought = np.array([donor or label for donor, label in zip(donors, labels, strict=True)])
        sources: list[Sequence[Source]] = [()] * len(labels)
        for name, found in matches.items():
            rows = np.flatnonzero(sought == name)
            if len(rows) and not self.lists[name].witness_for:
                each = self.matchers[name].sources(found.nodes[rows], found.costs[rows])
                for row, of_row in zip(rows.tolist(), each, strict=True):
                    sources[row] = of_row
        chosen = probabilities[np.arange(len(choices)), choices]
        return list(map(Verdict, labels, chosen.tolist(), probabilities[:, 0].tolist(), sources))

    def stored(self) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
        lists = {name: [each.witness_for, each.concepts] for name, each in self.lists.items()}
        arrays = self.spelling.arrays() | {"weights": self.weights, "leanings": self.leanings}
        arrays["exceptions"] = np.array(sorted(self.exceptions.items()), dtype=np.uint32).reshape(-1, 2)
        for number, matcher in enumerate(self.matchers.values()):
            arrays |= matcher.arrays(f"list{number}.")
        return {"labels": self.labels, "alphabet": self.alphabet, "lists": lists}, arrays

    @classmethod
    def from_stored(cls, meta: Mapping[str, Any], arrays: Mapping[str, NDArray[Any]]) -> Self:
        matchers = {name: Matcher.from_arrays(arrays, f"list{n}.") for n, name in enumerate(meta["lists"])}
        return cls(
            meta["labels"],
            meta["alphabet"],
            {name: DonorList(matchers[name].words, *parts) for name, parts in meta["lists"].items()},
            matchers,
            SpellingModel.from_arrays(arrays),
            arrays["weights"],
            arrays["leanings"],
            dict(arrays["exceptions"].tolist()),
        )


def predict(evidence: Floats, weights: Floats) -> Floats:
    """[words, labels] probabilities, by logistic regression."""
    return softmax(evidence @ weights[:-1] + weights[-1])


def list_evidence(
    lists: Mapping[str, DonorList],
    matchers: Mapping[str, Matcher],
    words: Ragged,
    concepts: Sequence[str],
    extra: Floats | None,
) -> tuple[Floats, dict[str, Matches]]:
    """The columns of evidence other than the spelling model's, and the matches that they come from."""
    matches = {name: matcher.match(words) for name, matcher in matchers.items()}
    lengths = np.minimum(np.diff(words.bounds), _LONGEST_COUNTED)[:, None]
    columns = [lengths, np.log(lengths)]
    columns += [match_evidence(lists[name], matchers[name], words, matches[name], concepts) for name in lists]
    return np.hstack(columns if extra is None else [*columns, extra]), matches
