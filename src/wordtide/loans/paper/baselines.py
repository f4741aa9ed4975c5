"""Table 3's other methods, as far as the paper describes them. The RNN is in network.py.

Each is trained for one donor, and returns a function from sentences to "is it a loan?" for each word.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel, JaroWinkler, Postfix, Prefix

from wordtide import tagging
from wordtide.arrays import bounds_of
from wordtide.loans.conll import Sentence, bieso
from wordtide.loans.paper.features import WordFeatures, nearest

Words = Sequence[Sequence[str]]
Detector = Callable[[Words], NDArray[np.bool_]]


def _labelled_words(sentences: Sequence[Sentence]) -> tuple[list[list[str]], NDArray[np.bool_]]:
    parts = [sentence.labelled_part() for sentence in sentences]
    return [part.words for part in parts], np.array(
        [tag != "O" for part in parts for tag in bieso(len(part.words), part.spans)]
    )


def crf(train: Sequence[Sentence], features: WordFeatures) -> Detector:
    """Words, their first and last letters, and their neighbours."""

    def keys(sentences: Words) -> tuple[NDArray[np.uint32], NDArray[np.int64]]:
        forms, bounds = (
            [features.form(word) for each in sentences for word in each],
            bounds_of(sentences),
        )
        parts = [slice(None), *(slice(n) for n in range(1, 6)), *(slice(-n, None) for n in range(1, 5))]
        columns = [tagging.string_keys(form[part] for form in forms) for part in parts]
        templates = [[], [(0, -1)], [(0, 1)], *([(column, 0)] for column in range(len(parts)))]
        return tagging.window_features(columns, bounds, templates), bounds

    words, gold = _labelled_words(train)
    inputs, bounds = keys(words)
    tagger = tagging.train(inputs, gold, bounds, label_count=2)
    return lambda sentences: tagger.tag(*keys(sentences)) > 0


class Similarities:
    """How a word's stem compares with its nearest donor word."""

    def __init__(self, features: WordFeatures, donor: str, stem: Callable[[str], str]) -> None:
        self._features, self._donor, self._stem = features, features.donors[donor], stem
        self._rows: dict[str, list[float]] = {}

    def __call__(self, sentences: Words) -> NDArray[np.float64]:
        """[words, measures], the edit similarity first."""
        stems = [self._stem(word) for each in sentences for word in each]
        new = sorted(set(stems) - self._rows.keys(), key=len)
        spoken = [self._features.pronounce(stem) for stem in new]
        for stem, sounds, score, place in zip(new, spoken, *nearest(spoken, self._donor), strict=True):
            others = [
                each.normalized_similarity(sounds, self._donor[place])
                for each in (Indel, JaroWinkler, Prefix, Postfix)
            ]
            self._rows[stem] = [score, *others, len(sounds) / 10, score * len(sounds) / 10]
        return np.array([self._rows[stem] for stem in stems])


def _with_threshold(score: Callable[[Words], NDArray[Any]], dev: Sequence[Sentence]) -> Detector:
    words, gold = _labelled_words(dev)
    scores = score(words)
    threshold = max(
        np.unique(scores),
        key=lambda cut: (gold & (scores >= cut)).sum() / (gold.sum() + (scores >= cut).sum()),
    )
    return lambda sentences: score(sentences) >= threshold


def string_similarity(dev: Sequence[Sentence], similarities: Similarities) -> Detector:
    """SSIM (Mi et al. 2013): a stem is a loan if a donor word is near enough."""
    return _with_threshold(lambda sentences: similarities(sentences)[:, 0], dev)


def classifier(train: Sequence[Sentence], dev: Sequence[Sentence], similarities: Similarities) -> Detector:
    """CIBM (Mi et al. 2014): an averaged perceptron over several string similarities."""
    from sklearn.linear_model import SGDClassifier

    words, gold = _labelled_words(train)
    perceptron = SGDClassifier("perceptron", average=True, class_weight="balanced", random_state=0)
    perceptron.fit(similarities(words), gold)
    return _with_threshold(lambda sentences: perceptron.decision_function(similarities(sentences)), dev)
