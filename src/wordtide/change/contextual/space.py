"""An encoder's states as unit vectors whose distances compare from word to word."""

from typing import NamedTuple

import numpy as np

from wordtide.change.contextual.encoder import Encoder
from wordtide.change.controls import Cells
from wordtide.change.evidence.quotes import quotes
from wordtide.change.vocabulary import Uses, Vocabulary
from wordtide.vectors.space import Matrix, unit

_BACKGROUND, _LEAST_BACKGROUND = 160, 16  # uses in all, and in a period
_WINDOW_WEIGHT = 0.7  # beside the word's own subwords


class UseVectors(NamedTuple):
    vectors: Matrix
    background: Cells  # random content words, as if they were one word
    background_vectors: Matrix


def use_vectors(encoder: Encoder, vocabulary: Vocabulary, uses: Uses, seed: int) -> UseVectors:
    """A few dimensions dwarf the rest, so each is standardised.

    That is done on random words, so that a word's score does not depend on which others are judged.
    """
    periods = vocabulary.periods
    count = max(_BACKGROUND // len(periods.names), _LEAST_BACKGROUND)
    background = Cells.of(vocabulary.random_uses(count, seed), periods)
    states = encoder.states(quotes(vocabulary, np.concatenate([uses, background.uses])))
    usual = states[len(uses) :]
    states = (states - usual.mean(axis=0)) / (usual.std(axis=0) + 1e-6)
    vectors = unit(unit(states[:, 0]) + _WINDOW_WEIGHT * unit(states[:, 1]))
    return UseVectors(vectors[: len(uses)], background, vectors[len(uses) :])
