"""Fit the trees of `scoring/acceptance.py`.

The verdicts in neologisms_labels.tsv are model-labelled: entry (clearly worth one), term (arguably),
compound, name or fragment. The words are the likeliest candidates of the training text.
"""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import lightgbm
import numpy as np

from wordtide.files import read_table
from wordtide.hashing import word_keys
from wordtide.neologisms.scoring.acceptance import PLAUSIBLE, VERDICTS, Acceptance, features_of
from wordtide.neologisms.scoring.classifier import NETWORKS
from wordtide.neologisms.scoring.currency import Figures
from wordtide.neologisms.scoring.features import feature_batches
from wordtide.neologisms.scoring.formation import folds_of
from wordtide.neologisms.scoring.labels import text_labels
from wordtide.neologisms.scoring.methods import Scores, word_chance
from wordtide.neologisms.scoring.trees import DEPTH, SPLITS, Trees

LABELS = Path(__file__).with_name("neologisms_labels.tsv")
WORTH = {"entry": 1.0, "term": 0.6}
RANKED = ["word", "affixation", "name", "one-document"]  # the rest are told by rule
TREES = 200
SETTINGS = {
    "objective": "cross_entropy", "max_depth": DEPTH, "num_leaves": SPLITS + 1, "learning_rate": 0.08,
    "min_data_in_leaf": 25, "lambda_l2": 10, "feature_fraction": 0.25, "max_bin": 31,
    "num_threads": 1, "deterministic": True, "verbose": -1,
}  # fmt: skip


class Examples(NamedTuple):
    words: np.ndarray
    features: np.ndarray
    is_ranked: np.ndarray


def read_verdicts():
    return {row["word"]: row["verdict"] for row in read_table(LABELS, ["word", "verdict"])}


def examples(texts, networks, words, parts, added):
    """The plausible candidates of these texts, as a dictionary without the `added` words would see them."""
    verdicts, batches = read_verdicts(), []
    for found in texts:
        found = replace(found, recorded=found.recorded & [word not in added for word in found.words])
        is_wanted = ~found.recorded | [word in verdicts for word in found.words]
        for batch, usage in feature_batches(found.select(np.flatnonzero(is_wanted))):
            classes = networks.probabilities(usage, folds_of(word_keys(batch.words)))
            rows = np.flatnonzero(word_chance(batch, classes) >= PLAUSIBLE)
            plausible = batch.select(rows)
            labels = text_labels(plausible, Scores(*np.zeros((5, len(rows)), bool)), {}, {})
            features = features_of(plausible, usage[rows], classes[rows], words, parts)
            batches.append((plausible.words, features, np.isin(labels, RANKED)))
    return Examples(*map(np.concatenate, zip(*batches, strict=True)))


def fit(examples, words, parts, added):
    verdicts, listed = read_verdicts(), examples.words.tolist()
    labels = np.array([verdicts.get(word, "") for word in listed])
    questions = [
        (examples.is_ranked, np.array([word in added for word in listed])),
        (labels != "", np.array([WORTH.get(label, 0) for label in labels])),
        (labels != "", labels == "name"),
    ]
    folds, shape = folds_of(word_keys(listed)) % NETWORKS, (NETWORKS, len(questions), TREES)
    trees = Trees(
        np.zeros((*shape, SPLITS), np.uint16),
        np.zeros((*shape, SPLITS), np.float32),
        np.zeros((*shape, SPLITS + 1), np.float16),
    )
    for fold, question in np.ndindex(shape[:2]):
        rows, truth = questions[question]
        rows = rows & (folds != fold)
        booster = lightgbm.train(SETTINGS, lightgbm.Dataset(examples.features[rows], truth[rows]), TREES)
        for number, tree in enumerate(booster.dump_model()["tree_info"]):
            lay_out(tree["tree_structure"], 0, *(array[fold, question, number] for array in trees))
    numbers = {verdict: number for number, verdict in enumerate(VERDICTS, 1)}
    return Acceptance(words, parts, trees, Figures.of({word: [numbers[v]] for word, v in verdicts.items()}))


def lay_out(node, at, features, thresholds, leaves):
    """A leaf above the last level stands for all the leaves under it."""
    if at >= SPLITS:
        leaves[at - SPLITS] = node["leaf_value"]
        return
    features[at], thresholds[at] = node.get("split_feature", 0), node.get("threshold", 0)
    for child, side in enumerate(("left_child", "right_child"), 2 * at + 1):
        lay_out(node.get(side, node), child, features, thresholds, leaves)
