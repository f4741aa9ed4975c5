"""Score candidates, by our model or by one of the paper's methods."""

from typing import NamedTuple, TypeVar

import numpy as np

from wordtide.arrays import Array
from wordtide.hashing import word_keys
from wordtide.neologisms.candidates.extraction import Candidates, Counted
from wordtide.neologisms.counting import cues
from wordtide.neologisms.options import Options
from wordtide.neologisms.paper import frames
from wordtide.neologisms.scoring.acceptance import ADDED, ENTRY, NAME, PLAUSIBLE
from wordtide.neologisms.scoring.classifier import Classifier
from wordtide.neologisms.scoring.features import feature_batches
from wordtide.neologisms.scoring.formation import folds_of

Found = TypeVar("Found", bound=Counted)

# Chances of being a word, by the networks. A compound of four kanji or an affixed word needs the highest.
_WEAK, _LIKELY, _SURE = 0.3, 0.6, 0.8
_USUAL_DOCUMENTS, _MANY_DOCUMENTS = 2, 15  # without the trees, a word's odds grow with its documents
# In log odds. Set on half of JMdict's additions since 2021, and on the model-labelled training words.
_WEIGHTS, _BIAS, _AGAINST_NAMES = {ADDED: 0.6, ENTRY: 0.5}, 1.0, 2
_NO_ENTRY, _PLAIN, _NAMED = -1.2, -0.9, -1.2
_SECONDED = 1.5  # for a name, where the networks take it for one too
_TINY = 1e-9


class Scores(NamedTuple):
    values: Array
    weak: Array  # the method's own verdicts: that this is not a word;
    names: Array  # that it is a name;
    plain: Array  # that, if it is made of recorded words, nothing shows that they have grown into one;
    sure: Array  # and that it is used as a word beyond doubt


def score(found: Candidates, options: Options) -> tuple[Candidates, Scores]:
    """The candidates to list, and their scores."""
    if (classifier := options.classifier) is None:
        return paper_scores(found, options)
    if not found.words:
        return found, _verdicts_only(np.empty(0), np.empty(0, np.bool_))
    batches = [_model_scores(part, features, classifier) for part, features in feature_batches(found)]
    return found, Scores(*map(np.concatenate, zip(*batches, strict=True)))


def word_chance(found: Candidates, classes: Array) -> Array:
    """Almost any pair of kanji is someone's name, so there that share says little against a word."""
    neither, old, name, added = classes.T
    against = neither + name * ~np.isin(found.shapes, "two-kanji")
    chance: Array = (old + added + _TINY) / (old + added + against + 2 * _TINY)
    return chance


def _model_scores(found: Candidates, features: Array, classifier: Classifier) -> Scores:
    folds = folds_of(word_keys(found.words))
    classes = classifier.probabilities(features, folds)
    chance, (_, old, name, added) = word_chance(found, classes), classes.T
    names = (name > 0.2) & (name > (old + added) * np.where(np.isin(found.shapes, "katakana"), 0.5, 1))
    needs_more = np.isin(found.shapes, "four-kanji") | [each.is_plain for each in found.affixations]
    plain = chance < np.where(needs_more, _SURE, _LIKELY)
    if classifier.acceptance is None:
        documents = np.minimum(found.counters[:, cues.DOCUMENTS], _MANY_DOCUMENTS)
        favoured = chance * (1 + documents) / (1 + _USUAL_DOCUMENTS)
        return Scores(favoured / (favoured + 1 - chance), chance < _WEAK, names, plain, chance >= _SURE)
    values, weak = PLAUSIBLE * chance, chance < PLAUSIBLE
    if len(rows := np.flatnonzero(~weak)):
        log_odds = classifier.acceptance.log_odds(
            found.select(rows), features[rows], classes[rows], folds[rows]
        )
        together = _BIAS + sum(weight * log_odds[:, question] for question, weight in _WEIGHTS.items())
        values[rows] = 1 / (1 + np.exp(-together) * (1 + np.exp(log_odds[:, NAME])) ** _AGAINST_NAMES)
        weak[rows], plain[rows] = log_odds[:, ENTRY] < _NO_ENTRY, log_odds[:, ENTRY] < _PLAIN
        names[rows] = log_odds[:, NAME] + _SECONDED * names[rows] > _NAMED
    return Scores(values, weak, names, plain, chance >= _SURE)


def paper_scores(found: Found, options: Options) -> tuple[Found, Scores]:
    """By the frame rule, the SVM or the count. Recorded words only train the SVM, unless they are listed."""
    wanted = ~found.recorded | found.listed
    if options.method == "svm":
        counts = frames.frame_counts(found.counters, options.frame_set)
        values = frames.svm_scores(found.words, counts, found.recorded, wanted)
        weak = values <= 0
    elif options.method == "frames":
        values = frames.frames_seen(found.counters, options.frame_set)
        weak = values < frames.enough_frames(found.min_count)
    else:
        values, weak = found.counts, found.counts < found.min_count
    rows = np.flatnonzero(wanted)
    return found.select(rows), _verdicts_only(values[rows], weak[rows])


def _verdicts_only(values: Array, weak: Array) -> Scores:
    return Scores(values, weak, np.zeros_like(weak), weak, ~weak)


def weighted_by_growth(values: Array, growth: Array) -> Array:
    rise = np.log(np.maximum(growth, 1))
    return np.where(rise > 0, np.maximum(values, 0) * rise / (1 + rise), demoted(values, rise == 0))


def demoted(values: Array, rows: Array) -> Array:
    """Scores that put the rows of this mask below all others, and keep the order within each group."""
    if not rows.any():
        return values
    lowered: Array = values - rows * (1 if values.min() >= 0 and values.max() <= 1 else np.ptp(values) + 1)
    return lowered
