"""Which language a word comes from, judged by its sounds and its matches in donor lists. Knows no language.

A logistic regression weighs the evidence. It learns from spelling models and sound correspondences
that have not seen the word in hand, so its probabilities hold for new words.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from wordtide.errors import InputError
from wordtide.loans.donors import DonorList, match_evidence
from wordtide.loans.examples import NONE, Example
from wordtide.loans.spelling import SpellingModel, spelling_features, train_spelling
from wordtide.sounds.alphabet import Encoded, Sounds, alphabet_of, encode
from wordtide.sounds.correspondences import Matcher, Matches, Source, learn_matcher

FOLDS = 5
LEARNED = 0.95  # the probability given to a training word's own label
Floats = NDArray[np.float64]


class Verdicts(NamedTuple):
    probabilities: Floats  # [words, labels]
    matches: dict[str, Matches]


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
        self, words: Sequence[Sounds], concepts: Sequence[str] = (), extra: Floats | None = None
    ) -> Verdicts:
        """`extra` holds the same further columns of evidence as in training. Sorted words are fastest."""
        encoded = encode(words, self.alphabet)
        fixed, matches = _list_evidence(self.lists, self.matchers, encoded, concepts, extra)
        spelling = self.spelling.evidence(encoded, spelling_features(encoded, self.alphabet))
        probabilities = _softmax(np.hstack([spelling, fixed]) @ self.weights[:-1] + self.weights[-1])
        for number, key in enumerate(word_keys(words).tolist()):
            if (label := self.exceptions.get(key)) is not None:
                probabilities[number] *= 1 - LEARNED
                probabilities[number, label] += LEARNED
        return Verdicts(probabilities, matches)

    def choose(self, probabilities: Floats) -> NDArray[np.int64]:
        return np.asarray((probabilities * self.leanings).argmax(axis=-1))

    def sources(self, verdicts: Verdicts, number: int, label: str) -> list[Source]:
        if label not in self.matchers:
            return []
        matches = verdicts.matches[label]
        return self.matchers[label].sources(matches.nodes[number], matches.costs[number])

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


def train_classifier(
    examples: Sequence[Example], lists: Mapping[str, DonorList], extra: Floats | None = None
) -> WordClassifier:
    names = [NONE, *sorted({example.label for example in examples} - {NONE})]
    labels = np.array([names.index(example.label) for example in examples])
    if len(names) < 2 or not (labels == 0).any():
        raise InputError(
            "Training needs both loans and other words. Label the others none, or leave their label empty."
        )
    words, concepts = [example.sounds for example in examples], [example.concept for example in examples]
    alphabet = alphabet_of(words)
    encoded = encode(words, alphabet)
    chance = np.bincount(encoded.symbols, minlength=len(alphabet) + 1) + 1.0
    features, keys = spelling_features(encoded, alphabet), word_keys(words)

    def learn(
        rows: NDArray[np.int64], start: Mapping[str, Matcher]
    ) -> tuple[SpellingModel, dict[str, Matcher]]:
        chosen = [examples[number] for number in rows]
        matchers = {
            name: _train_matcher(name, each, chosen, alphabet, chance / chance.sum(), start.get(name))
            for name, each in lists.items()
        }
        return train_spelling(
            encoded.take(rows), features[rows], labels[rows], len(names), len(alphabet)
        ), matchers

    def evidence_for(
        rows: NDArray[np.int64], spelling: SpellingModel, matchers: Mapping[str, Matcher]
    ) -> Floats:
        part, more = encoded.take(rows), None if extra is None else extra[rows]
        fixed, _ = _list_evidence(lists, matchers, part, [concepts[number] for number in rows], more)
        return np.hstack([spelling.evidence(part, features[rows]), fixed])

    everything = np.arange(len(words))
    spelling, matchers = learn(everything, {})
    folds = [rows for fold in range(FOLDS) if len(rows := np.flatnonzero(keys % FOLDS == fold))]
    unseen = [evidence_for(rows, *learn(np.delete(everything, rows), matchers)) for rows in folds]
    evidence = np.vstack(unseen)[np.argsort(np.concatenate(folds))]
    weights = _regression(evidence, labels)
    leanings = _leanings(_softmax(evidence @ weights[:-1] + weights[-1]))
    own = _softmax(evidence_for(everything, spelling, matchers) @ weights[:-1] + weights[-1])
    return WordClassifier(
        names, alphabet, dict(lists), matchers, spelling, weights, leanings, _exceptions(own, labels, keys)
    )


def _train_matcher(
    name: str,
    donor: DonorList,
    examples: Sequence[Example],
    alphabet: list[str],
    chance: Floats,
    start: Matcher | None,
) -> Matcher:
    loans = [example for example in examples if example.label in (donor.witness_for or [name])]
    if not loans and start is None:
        known = ", ".join(sorted({example.label for example in examples} - {NONE})[:20])
        raise InputError(
            f"No training word is labelled {name!r}, so its list cannot be used. The labels are: {known}."
        )
    candidates = [
        (donor.nodes_by_word.get(loan.source) if loan.source else None)
        or donor.concepts.get(loan.concept, [])
        for loan in loans
    ]
    return learn_matcher(
        donor.words,
        encode([loan.sounds for loan in loans], alphabet),
        alphabet,
        chance,
        candidates,
        1 if start else 4,
        start,
    )


def _list_evidence(
    lists: Mapping[str, DonorList],
    matchers: Mapping[str, Matcher],
    words: Encoded,
    concepts: Sequence[str],
    extra: Floats | None,
) -> tuple[Floats, dict[str, Matches]]:
    found = {name: match_evidence(each, matchers[name], words, concepts) for name, each in lists.items()}
    lengths = np.minimum(np.diff(words.bounds), 30)[:, None]
    columns = [lengths, np.log(lengths), *(evidence for evidence, _ in found.values())]
    return np.hstack(columns if extra is None else [*columns, extra]), {
        name: found[name][1] for name in found
    }


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _regression(evidence: Floats, labels: NDArray[Any]) -> Floats:
    from sklearn.linear_model import LogisticRegression

    mean, spread = evidence.mean(axis=0), evidence.std(axis=0) + 1e-3
    fitted = LogisticRegression(C=0.1, max_iter=500).fit((evidence - mean) / spread, labels)
    weights = fitted.coef_.T / spread[:, None]
    weights = np.vstack([weights, fitted.intercept_ - mean @ weights])
    return weights if weights.shape[1] > 1 else np.hstack([np.zeros_like(weights), weights])


def _leanings(probabilities: Floats) -> Floats:
    """The multipliers that give each label its best expected F1, which is steadier than counting errors."""
    leanings = np.ones(probabilities.shape[1])
    for label in range(1, len(leanings)):
        shares = np.sort(probabilities[:, label])[::-1]
        expected = 2 * np.cumsum(shares) / (np.arange(1, len(shares) + 1) + shares.sum())
        threshold = np.clip(shares[expected.argmax()], 0.15, 0.5)
        leanings[label] = (1 - threshold) / threshold
    return leanings


def _exceptions(probabilities: Floats, labels: NDArray[Any], keys: NDArray[np.uint32]) -> dict[int, int]:
    """Of a spelling with several labels, the likeliest is kept."""
    own = probabilities[np.arange(len(labels)), labels]
    best = {int(keys[number]): number for number in np.argsort(own, kind="stable")}
    return {key: int(labels[number]) for key, number in best.items() if own[number] < 0.8}
