"""Train the word classifier.

The regression learns from out-of-fold features: from spelling models and sound correspondences that
have not seen the word, so its probabilities hold for new words.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array, Doubles, Ints, Ragged
from wordtide.errors import InputError
from wordtide.loans.formats.labelled_words import Example
from wordtide.loans.origins import NONE
from wordtide.loans.word_model.classifier import FeatureExtractor, WordClassifier, regress, word_keys
from wordtide.loans.word_model.donors import DonorList
from wordtide.loans.word_model.spelling import ngram_keys, train_spelling
from wordtide.sounds.alphabet import alphabet_of, encode
from wordtide.sounds.correspondences import Matcher, learn_matcher

FOLDS = 5
_MEMORISE_BELOW = 0.8


def train_classifier(
    examples: Sequence[Example],
    lists: Mapping[str, DonorList],
    extra: Doubles | None = None,
    smallest: float = 0.01,
) -> WordClassifier:
    """`extra` has further features. N-grams that weigh under `smallest` are dropped, to save room."""
    names = [NONE, *sorted({example.label for example in examples} - {NONE})]
    labels = np.array([names.index(example.label) for example in examples])
    if len(names) < 2 or not (labels == 0).any():
        raise InputError(
            "Training needs both loans and other words. Label the others none, or leave their label empty."
        )
    words, concepts = [example.sounds for example in examples], [example.concept for example in examples]
    alphabet = alphabet_of(words)
    encoded = encode(words, alphabet)
    chance = sound_shares(encoded, alphabet)
    ngrams, keys = ngram_keys(encoded, alphabet), word_keys(words)
    extra = np.zeros((len(words), 0)) if extra is None else extra

    def fit(rows: Ints, start: Mapping[str, Matcher]) -> FeatureExtractor:
        chosen = [examples[row] for row in rows]
        matchers = {
            name: train_matcher(name, each, chosen, alphabet, chance, start.get(name))
            for name, each in lists.items()
        }
        spelling = train_spelling(
            encoded.take(rows), ngrams[rows], labels[rows], len(names), len(alphabet), smallest
        )
        return FeatureExtractor(alphabet, dict(lists), matchers, spelling)

    def out_of_fold(rows: Ints) -> Doubles:
        others = fit(np.delete(everything, rows), extractor.matchers)
        return others.features([words[row] for row in rows], [concepts[row] for row in rows], extra[rows])[0]

    everything = np.arange(len(words))
    extractor = fit(everything, {})
    folds = [rows for fold in range(FOLDS) if len(rows := np.flatnonzero(keys % FOLDS == fold))]
    features = np.vstack(list(map(out_of_fold, folds)))[np.argsort(np.concatenate(folds))]
    weights = _regression(features, labels)
    memorised = _memorised(regress(extractor.features(words, concepts, extra)[0], weights), labels, keys)
    return WordClassifier(names, extractor, weights, _class_weights(regress(features, weights)), memorised)


def sound_shares(words: Ragged, alphabet: Sequence[str]) -> Doubles:
    """With one more for unknown sounds."""
    counts = np.bincount(words.values, minlength=len(alphabet) + 1) + 1.0
    return np.asarray(counts / counts.sum())


def train_matcher(
    name: str,
    donor: DonorList,
    examples: Sequence[Example],
    alphabet: list[str],
    chance: Doubles,
    start: Matcher | None = None,
) -> Matcher:
    loans = [example for example in examples if example.label in (donor.proxy_for or [name])]
    if not loans and start is None:
        known = ", ".join(sorted({example.label for example in examples} - {NONE})[:20])
        raise InputError(
            f"No training word is labelled {name!r}, so its list cannot be used. The labels are: {known}."
        )
    # A proxy's words are not spelled out, and indexing a list is slow.
    has_sources = not donor.proxy_for and any(loan.source for loan in loans)
    by_word = donor.words.nodes_by_word if has_sources else {}
    candidates = [by_word.get(loan.source) or donor.concepts.get(loan.concept, []) for loan in loans]
    sounds = encode([loan.sounds for loan in loans], alphabet)
    return learn_matcher(
        donor.words, sounds, alphabet, chance, candidates, rounds=1 if start else 4, start=start
    )


def _regression(features: Doubles, labels: Array) -> Doubles:
    from sklearn.linear_model import LogisticRegression

    mean, spread = features.mean(axis=0), features.std(axis=0) + 1e-3
    fitted = LogisticRegression(C=0.1, max_iter=500).fit((features - mean) / spread, labels)
    weights = fitted.coef_.T / spread[:, None]
    weights = np.vstack([weights, fitted.intercept_ - mean @ weights])
    return weights if weights.shape[1] > 1 else np.hstack([np.zeros_like(weights), weights])


def _class_weights(probabilities: Doubles) -> Doubles:
    """The multipliers that give each label its best expected F1, which is steadier than counting errors."""
    class_weights = np.ones(probabilities.shape[1])
    for label in range(1, len(class_weights)):
        shares = np.sort(probabilities[:, label])[::-1]
        expected = 2 * np.cumsum(shares) / (np.arange(1, len(shares) + 1) + shares.sum())
        threshold = np.clip(shares[expected.argmax()], 0.15, 0.5)
        class_weights[label] = (1 - threshold) / threshold
    return class_weights


def _memorised(probabilities: Doubles, labels: Array, keys: NDArray[np.uint32]) -> dict[int, int]:
    """Of a spelling with several labels, the likeliest is kept."""
    own = probabilities[np.arange(len(labels)), labels]
    best = {int(keys[number]): number for number in np.argsort(own, kind="stable")}
    return {key: int(labels[number]) for key, number in best.items() if own[number] < _MEMORISE_BELOW}
