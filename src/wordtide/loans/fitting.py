"""Train the word classifier.

Its regression learns from spelling models and sound correspondences that have not seen the word
in hand, so its probabilities hold for new words.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.errors import InputError
from wordtide.loans.classifier import Floats, WordClassifier, list_evidence, predict, word_keys
from wordtide.loans.donors import DonorList
from wordtide.loans.examples import Example
from wordtide.loans.labels import NONE
from wordtide.loans.spelling import SpellingModel, spelling_features, train_spelling
from wordtide.sounds.alphabet import alphabet_of, encode
from wordtide.sounds.correspondences import Matcher, learn_matcher

FOLDS = 5
_DOUBTFUL = 0.8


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
    chance = np.bincount(encoded.values, minlength=len(alphabet) + 1) + 1.0
    features, keys = spelling_features(encoded, alphabet), word_keys(words)

    def learn(
        rows: NDArray[np.int64], start: Mapping[str, Matcher]
    ) -> tuple[SpellingModel, dict[str, Matcher]]:
        chosen = [examples[number] for number in rows]
        matchers = {
            name: _train_matcher(name, each, chosen, alphabet, chance / chance.sum(), start.get(name))
            for name, each in lists.items()
        }
        spelling = train_spelling(encoded.take(rows), features[rows], labels[rows], len(names), len(alphabet))
        return spelling, matchers

    def evidence_for(
        rows: NDArray[np.int64], spelling: SpellingModel, matchers: Mapping[str, Matcher]
    ) -> Floats:
        part, more = encoded.take(rows), None if extra is None else extra[rows]
        from_lists, _ = list_evidence(lists, matchers, part, [concepts[number] for number in rows], more)
        return np.hstack([spelling.evidence(part, features[rows]), from_lists])

    everything = np.arange(len(words))
    spelling, matchers = learn(everything, {})
    folds = [rows for fold in range(FOLDS) if len(rows := np.flatnonzero(keys % FOLDS == fold))]
    unseen = [evidence_for(rows, *learn(np.delete(everything, rows), matchers)) for rows in folds]
    evidence = np.vstack(unseen)[np.argsort(np.concatenate(folds))]
    weights = _regression(evidence, labels)
    leanings = _leanings(predict(evidence, weights))
    own = predict(evidence_for(everything, spelling, matchers), weights)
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
    # A witness's words are not spelled out, and indexing a list is slow.
    by_word = (
        donor.words.nodes_by_word if not donor.witness_for and any(loan.source for loan in loans) else {}
    )
    candidates = [by_word.get(loan.source) or donor.concepts.get(loan.concept, []) for loan in loans]
    sounds = encode([loan.sounds for loan in loans], alphabet)
    return learn_matcher(
        donor.words, sounds, alphabet, chance, candidates, rounds=1 if start else 4, start=start
    )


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
    return {key: int(labels[number]) for key, number in best.items() if own[number] < _DOUBTFUL}
