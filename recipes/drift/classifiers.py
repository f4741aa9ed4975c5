"""Learn from the table of senses whether a source misleads, for the words that the table lacks.

Boosted trees weigh all the evidence, and each source's probability is stored in the model. Logistic
regression on the part that any model has is for users' models, and for pairs that a model does not list.
"""

import json
import zlib
from collections.abc import Callable, Container
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from wordtide.drift import classifier
from wordtide.drift.loanwords import Etymon, Loanwords, counted_form
from wordtide.drift.model import DriftModel
from wordtide.drift.verdicts import assess
from wordtide.files import read_table
from wordtide.languages.english import same_word

MISLEADING = ("false", "shifted", "wasei", "foreign")
FOLDS = 10
_NO_LOANWORD = ("name", "native", "piece")


class Example(NamedTuple):
    word: str
    source: Etymon
    misleads: bool


def examples(model: DriftModel, table: Path, withheld: Container[str]) -> list[Example]:
    """A source has the label of its usual sense; a first source that the table lacks, that of the word's."""
    senses: dict[str, list[dict[str, str]]] = {}
    for row in read_table(table, ["word"], ["source", "status"]):
        senses.setdefault(counted_form(row["word"]), []).append(row)
    found = []
    for word in senses:
        if word in withheld or word not in model.loanwords:
            continue
        for place, source in enumerate(model.loanwords[word].sources):
            matching = [
                row for row in senses[word] if row["source"] and same_word(row["source"], source.word)
            ]
            if place == 0 and (not matching or senses[word][0]["status"] in _NO_LOANWORD):
                matching = senses[word]
            if matching:
                found.append(Example(word, source, matching[0]["status"] in MISLEADING))
    return found


def _fold(word: str) -> int:
    return zlib.crc32(word.encode()) % FOLDS


def _trees() -> HistGradientBoostingClassifier:
    return HistGradientBoostingClassifier(
        learning_rate=0.04, max_iter=200, max_depth=5, min_samples_leaf=15, l2_regularization=5,
        max_features=0.2, early_stopping=False, random_state=0,
    )  # fmt: skip


def store_probabilities(
    model: DriftModel, labelled: list[Example], evidence: Callable[[str, Etymon], dict]
) -> None:
    """Cross-fitted: a word's probability comes from trees that never saw the word."""
    pairs = [(word, source) for word, record in model.loanwords.items() for source in record.sources]
    rows = [evidence(*pair) for pair in pairs]
    names = sorted(set().union(*rows))
    features = np.array([[row.get(name, np.nan) for name in names] for row in rows], np.float32)
    places = {pair: place for place, pair in enumerate(pairs)}
    known = np.array([places[each.word, each.source] for each in labelled])
    labels, folds = (
        np.array([each.misleads for each in labelled]),
        np.array([_fold(word) for word, _ in pairs]),
    )
    is_labelled = np.isin([word for word, _ in pairs], [each.word for each in labelled])
    odds = np.zeros(len(pairs))
    for fold in range(FOLDS):
        taught = folds[known] != fold
        seen = features[:, ~np.isnan(features[known[taught]]).all(axis=0)]
        scores = _trees().fit(seen[known[taught]], labels[taught]).decision_function(seen)
        odds += scores * np.where(is_labelled, folds == fold, 1 / FOLDS)
    platt = LogisticRegression().fit(odds[known, None], labels)
    probabilities = platt.predict_proba(odds[:, None])[:, 1]
    report("stored probabilities", labels, probabilities[known])
    rare = np.array([not each.source.common for each in labelled])
    if len(set(labels[rare])) == 2:
        report("  of words not marked common", labels[rare], probabilities[known[rare]])
    stored = dict(zip(pairs, probabilities.round(2).tolist(), strict=True))
    model.loanwords = Loanwords.packed(
        {
            word: record._replace(
                sources=tuple(each._replace(probability=stored[word, each]) for each in record.sources)
            )
            for word, record in model.loanwords.items()
        }
    )


def write_weights(model: DriftModel, labelled: list[Example], path: Path) -> None:
    """Each example counts with all its evidence, and again with each kind alone."""
    cases = []
    for number, (word, source, misleads) in enumerate(labelled):
        percentile = assess(model, word, source.word)["percentile"]
        cases.append((word, classifier.features(source, None), misleads))
        if percentile is not None:
            bare = Etymon(source.word)
            cases += [(word, classifier.features(each, percentile), misleads) for each in (source, bare)]
        if number % 4 == 0:  # users also ask about chance look-alikes, which the table has few of
            stranger = labelled[(7 * number + 3) % len(labelled)].source.word
            if (percentile := assess(model, word, stranger)["percentile"]) is not None:
                cases.append((word, classifier.features(Etymon(stranger), percentile), True))
    words, rows, labels = zip(*(case for case in cases if case[1]), strict=True)
    names = DictVectorizer(sparse=False)
    features, labels = names.fit_transform(rows), np.array(labels)
    regression = LogisticRegression(C=3, fit_intercept=False, max_iter=1000)
    folds, unseen = np.array(list(map(_fold, words))), np.zeros(len(labels))
    for fold in np.unique(folds):
        regression.fit(features[folds != fold], labels[folds != fold])
        unseen[folds == fold] = regression.predict_proba(features[folds == fold])[:, 1]
    kinds = np.array([next(iter(row)).partition(":")[0] for row in rows])
    for kind in np.unique(kinds):
        bars = classifier.USAGE_AND_DICTIONARY if kind == "both" else classifier.USUAL
        report(f"regression, {kind}", labels[kinds == kind], unseen[kinds == kind], bars)
    weights = regression.fit(features, labels).coef_[0].round(3).tolist()
    path.write_text(json.dumps(dict(zip(names.feature_names_, weights, strict=True)), indent=1) + "\n")


def report(
    name: str, labels: np.ndarray, probabilities: np.ndarray, bars: classifier.Thresholds = classifier.USUAL
) -> None:
    marked = probabilities >= bars.shifted
    bins = np.minimum(10 * probabilities, 9).astype(int)
    error = np.abs(np.bincount(bins, probabilities - labels)).sum() / len(labels)
    print(
        f"{name}: {labels.sum():,} of {len(labels):,} mislead;",
        f"AUC {roc_auc_score(labels, probabilities):.3f},",
        f"precision {labels[marked].sum() / max(marked.sum(), 1):.3f}, recall {marked[labels].mean():.3f},",
        f"{marked[~labels].mean():.1%} of the harmless marked, calibration error {error:.3f}",
    )
