"""Particle frames such as はXを, and the paper's two classifiers: a count and an SVM (§5, §8.1)."""

from collections.abc import Callable, Sequence

import numpy as np

from wordtide.arrays import Array
from wordtide.errors import InputError
from wordtide.hashing import word_keys
from wordtide.neologisms.counting import cues
from wordtide.shards import map_shards

FRAMES = {before + after: column for (before, after), column in cues.FRAME_COLUMNS.items() if before != after}
# The paper dropped seven and names the first two; the rest are the rarest around nouns in modern text.
_DROPPED = ("てな", "やな", "がや", "てや", "にや", "なや", "はや")
POSTPOSITIONS = "はをがにのな"
FRAME_SETS = ("all", "basic", "extended")
ENOUGH_FRAMES = 5  # with fewer, the paper found a compound was seldom a noun
PAPER_MIN_COUNT = 100
_LARGEST_SVM_SAMPLE, _SMALLEST_CLASS = 4000, 5


def frame_counts(counters: Array, frame_set: str = "all") -> Array:
    """The 37 frames; the basic 30; or those and the six particles after the word (the extended model)."""
    columns = [column for frame, column in FRAMES.items() if frame_set == "all" or frame not in _DROPPED]
    if frame_set == "extended":
        columns += map(cues.right_column, POSTPOSITIONS)
    return counters[:, columns]


def frames_seen(counters: Array, frame_set: str = "all") -> Array:
    seen: Array = np.count_nonzero(frame_counts(counters, frame_set), axis=1)
    return seen


def enough_frames(min_count: int) -> int:
    """The paper's five frames at its count of 100, and fewer in a corpus that allows only lower counts."""
    return int(np.clip(round(ENOUGH_FRAMES * np.log(min_count) / np.log(PAPER_MIN_COUNT)), 2, ENOUGH_FRAMES))


def fit_svm(counts: Array, recorded: Array) -> Callable[[Array], Array]:
    """LIBSVM with its default kernel, on log frame counts. The decision value is positive for a word."""
    from sklearn.svm import SVC

    sample = np.random.default_rng(0).permutation(len(recorded))[:_LARGEST_SVM_SAMPLE]
    words = int(recorded[sample].sum())
    if min(words, len(sample) - words) < _SMALLEST_CLASS:
        raise InputError(
            f"The SVM learns from the text's own compounds, and needs {_SMALLEST_CLASS} recorded and "
            f"{_SMALLEST_CLASS} unrecorded ones in each part; it found {words} and {len(sample) - words}. "
            "Give more text, or use --method frames."
        )
    machine = SVC(class_weight="balanced").fit(np.log1p(counts[sample]), recorded[sample])

    def decision(unseen: Array) -> Array:
        different, which = np.unique(unseen, axis=0, return_inverse=True)  # rare words' counts repeat
        values: Array = machine.decision_function(np.log1p(different))[which]
        return values

    return decision


def svm_scores(words: Sequence[str], counts: Array, recorded: Array, wanted: Array) -> Array:
    """Scores for the `wanted` rows, each from a machine that was trained on the other half."""
    halves = word_keys(words) % 2 == 0
    scores = np.zeros(len(words))

    def score_half(half: Array) -> None:
        if (half & wanted).any():
            scores[half & wanted] = fit_svm(counts[~half], recorded[~half])(counts[half & wanted])

    list(map_shards(score_half, (halves, ~halves), threads=True))
    return scores
