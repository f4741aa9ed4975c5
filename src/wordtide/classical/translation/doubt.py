"""How likely a phrase is to have an error of meaning.

A phrase's hazard is a weighted sum of its warning signs, and it is right with probability exp(-hazard).
Hazards add up, so a sentence is right with the product of its phrases' probabilities.
"""

from collections.abc import Sequence
from math import exp

from wordtide.classical.phrase import Phrase

# Fitted to model-labelled errors in school sentences: those of the plain style by recipes/classical/doubt.py.
PLAIN_HAZARDS = {
    "other_sense": 0.924,
    "other_wording": 0.381,
    "other_meaning": 0.368,
    "unknown": 0.301,
    "unseen": 0.008,
    "scrap": 0.291,
    "recut": 0.023,
    "verse": 0.017,
    "slots": 0.008,
}
PHRASE_BASED_HAZARDS = {
    "rare_kana": 0.369,
    "several_senses": 0.02,
    "guessed": 0.145,
    "surprise": 0.027,
    "disagreement": 0.034,
    "added": 0.034,
}
_HAZARDS = PLAIN_HAZARDS | PHRASE_BASED_HAZARDS
UNSURE_BELOW = 0.4  # a sentence's confidence


def hazard(phrase: Phrase) -> float:
    return sum(_HAZARDS[name] * value for name, value in phrase.signs.items())


def confidence(hazards: Sequence[float]) -> float:
    return round(exp(-sum(hazards)), 2)


def doubtful(hazards: Sequence[float]) -> set[int]:
    """The fewest phrases of a sentence without which it would not be unsure."""
    order = sorted(range(len(hazards)), key=hazards.__getitem__)
    found = set()
    while confidence([hazards[at] for at in order]) < UNSURE_BELOW:
        found.add(order.pop())
    return found
