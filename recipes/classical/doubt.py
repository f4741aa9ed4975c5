"""Fit the weights of classical/translation/doubt.py, and score them: python recipes/classical/doubt.py

The labels mark the phrases that the bundled model gets wrong, so a new model needs new labels.
"""

import re
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from wordtide import classical
from wordtide.classical.model import load
from wordtide.classical.parsing import load_parser
from wordtide.classical.transfer.signs import SIGNS
from wordtide.classical.transfer.translator import load_transfer
from wordtide.files import read_table

LABELS = Path(__file__).parents[2] / "benchmarks" / "labels" / "classical-errors.tsv"


def unmarked(marked):
    return re.sub("[〔〕]", "", marked)


def is_wrong(marked, start, end):
    return any(start <= found.start() - 2 * n < end for n, found in enumerate(re.finditer("〔", marked)))


def fit(sentences):
    """By maximum likelihood, with P(error) = 1 - exp(-signs @ weights) and no weight under 0."""
    analyser = load().analyser
    parses = (
        load_parser().parse(each, analyser.lexicon) for each in analyser.analyse_all(map(unmarked, sentences))
    )
    found = load_transfer().phrases(list(parses), False)
    phrases = [(each, phrase) for each, row in zip(sentences, found, strict=True) for phrase in row]
    signs = np.array([[phrase.signs[name] for name in SIGNS] for _, phrase in phrases])
    wrong = np.array([is_wrong(each, phrase.start, phrase.end) for each, phrase in phrases])

    def loss(weights):
        hazards = signs @ weights + 1e-4
        return hazards[~wrong].sum() - np.log(-np.expm1(-hazards[wrong])).sum()

    weights = minimize(loss, np.full(len(SIGNS), 0.05), bounds=[(0, None)] * len(SIGNS)).x
    return dict(zip(SIGNS, weights.round(3).tolist(), strict=True))


def report(sentences):
    rows = classical.translate_text("\n".join(map(unmarked, sentences)), set_passages=False).rows
    wrong, unsure = np.array(["〔" in each for each in sentences]), np.array([row["unsure"] for row in rows])
    print(f"{wrong.sum()} of {len(rows)} sentences have an error;", end=" ")
    print(f"confidence expects {sum(1 - row['confidence'] for row in rows):.0f}.")
    print(f"Unsure: {unsure[wrong].sum()} of those, and {unsure[~wrong].sum()} of the others.")
    phrases = np.array([
        (phrase["unsure"], is_wrong(each, phrase["start"], phrase["end"]))
        for each, row in zip(sentences, rows, strict=True)
        for sentence in row["sentences"]
        for phrase in sentence["phrases"]
    ])  # fmt: skip
    marked, errors = phrases.T
    print(f"Wrong: {errors[marked].sum()} of {marked.sum()} marked phrases,", end=" ")
    print(f"and {errors[~marked].sum()} of {(~marked).sum()} others.")


if __name__ == "__main__":
    labels = list(read_table(LABELS, ["part", "marked"]))
    print("PLAIN_HAZARDS =", fit([row["marked"] for row in labels if row["part"] == "dev"]))
    report([row["marked"] for row in labels if row["part"] == "test"])
