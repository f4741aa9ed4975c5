"""Vectors of common Japanese content words, by which a sentence is compared with a sense's cues."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from wordtide.drift.word_index import WordIndex
from wordtide.models import BUNDLED, PackedStrings, load_model
from wordtide.vectors.space import Matrix, unit

FOLDER, KIND, VERSION = BUNDLED / "drift" / "context", "context vectors", 1


def context_vectors(words: Sequence[str]) -> Matrix:
    """A unit row for each of the tokenizer's words; zeros for a grammar word or an unknown one."""
    index, quantised = _stored()
    rows = np.array([index.get(word, -1) for word in words], np.int64)
    return unit(quantised[rows] * (rows >= 0)[:, None])


@cache
def _stored() -> tuple[WordIndex, NDArray[np.int8]]:
    arrays = load_model(FOLDER, KIND, VERSION).arrays
    return WordIndex(PackedStrings(arrays["words"])), arrays["vectors"]
