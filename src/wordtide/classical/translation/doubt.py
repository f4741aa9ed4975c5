"""How likely a phrase is to have an error of meaning.

A phrase's hazard is a weighted sum of its warning signs, and it is right with probability exp(-hazard).
Hazards add up, so a sentence is right with the product of its phrases' probabilities.
"""

from collections.abc import Sequence
from math import exp

from wordtide.classical.smt.decoding.readout import Phrase

# Fitted to model-labelled errors by recipes/classical/doubt.py.
HAZARDS = {
    "rare_kana": 0.369,
    "several_senses": 0.02,
    "guessed": 0.145,
    "surprise": 0.027,
    "disagreement": 0.034,
    "added": 0.034,
    "other_sense": 0.2,
    "other_wording": 0.03,
    "unknown": 0.2,
    "scrap": 0.35,
    "guessed_word": 0.15,
    "length": 0.005,
}
UNSURE_BELOW = 0.5  # a sentence's confidence


def hazard(phrase: Phrase) -> float:
    return sum(weight * phrase.signs.get(name, 0) for name, weight in HAZARDS.items())


def confidence(hazards: Sequence[float]) -> float:
    return round(exp(-sum(hazards)), 2)


def doubtful(hazards: Sequence[float]) -> set[int]:
    """The fewest phrases of a sentence without which it would not be unsure."""
    order = sorted(range(len(hazards)), key=hazards.__getitem__)
    found = set()
    while confidence([hazards[at] for at in order]) < UNSURE_BELOW:
        found.add(order.pop())
    return found
