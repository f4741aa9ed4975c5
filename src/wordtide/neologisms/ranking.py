"""Score and label the candidates of a survey, by our model or by one of the paper's methods."""

from dataclasses import dataclass

import numpy as np

from wordtide.errors import InputError
from wordtide.neologisms import classifier, cues, frames
from wordtide.neologisms.classifier import Classifier
from wordtide.neologisms.features import feature_batches
from wordtide.neologisms.formation import folds_of
from wordtide.neologisms.hashing import Array, pack, word_keys
from wordtide.neologisms.survey import Survey

METHODS = ("model", "frames", "svm", "frequency")
_WEAK = 0.3
_WITHOUT_FRAMES = 0.1  # the share of its score that a word loses for never being seen in a frame


@dataclass(frozen=True)
class Scores:
    values: Array
    weak: Array  # the method's own verdict that this is not a word
    names: Array


def check_method(method: str, frame_set: str) -> None:
    for option, value, choices in (("method", method, METHODS), ("frame set", frame_set, frames.FRAME_SETS)):
        if value not in choices:
            raise InputError(f"There is no {option} {value!r}. Choose from {', '.join(choices)}.")


def model_scores(found: Survey, model: Classifier) -> Scores:
    folds, shares, done = folds_of(word_keys(pack(found.words))), np.zeros((len(found.words), 3)), 0
    for batch in feature_batches(found):
        rows = slice(done, done + len(batch))
        shares[rows], done = model.probabilities(batch, folds[rows]), rows.stop
    neither, word, name = (shares[:, each] for each in (classifier.NEITHER, classifier.WORD, classifier.NAME))
    # Almost any pair of kanji is someone's name, so there that share says little against a word.
    values = np.where(np.array(found.shapes) == "two-kanji", word / np.maximum(word + neither, 1e-12), word)
    # Among near certainties, the paper's frames decide: they show that the word stands on its own.
    values *= 1 - _WITHOUT_FRAMES / (1 + frames.frames_seen(found.counters))
    return Scores(values, values < _WEAK, (name > word) & (name > 0.2))


def paper_scores(
    words: list[str],
    counters: Array,
    recorded: Array,
    wanted: Array,
    method: str,
    frame_set: str,
    min_count: int,
) -> Scores:
    """The frame rule, the SVM or the bare count. Recorded rows that are not `wanted` only teach the SVM."""
    if method == "svm":
        values = frames.svm_scores(words, frames.frame_counts(counters, frame_set), recorded, wanted)
        weak = values <= 0
    elif method == "frames":
        values = frames.frames_seen(counters, frame_set)
        weak = values < frames.enough_frames(min_count)
    else:
        values = counters[:, cues.COUNT].astype(np.int64)
        weak = values < min_count
    return Scores(values[wanted], weak[wanted], np.zeros(np.count_nonzero(wanted), np.bool_))


def behind(values: Array, demoted: Array) -> Array:
    """Scores that put the demoted rows below all others, and keep the order within each group."""
    if not demoted.any():
        return values
    lowered: Array = values - demoted * (1 if values.min() >= 0 and values.max() <= 1 else np.ptp(values) + 1)
    return lowered
