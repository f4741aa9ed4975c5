"""Two languages' vectors in one space, by each of the three methods."""

from collections.abc import Iterable, Sequence
from itertools import permutations

import numpy as np

from wordtide.vectors.mapping import canonical, least_squares, normalise, orthogonal
from wordtide.vectors.space import Indices, Matrix, Vectors, row_products, unit

METHODS = ("cca", "orthogonal", "least-squares")
HUBNESS_WEIGHTS = {"cca": [0.3, 0.45], "orthogonal": [0.0, 0.0], "least-squares": [0.0, 0.0]}
_SHARED_DIM = 160


class Language:
    """A vocabulary, with one row a word: the mean of its training runs, and beside it each background's.

    It has the words that every run saw `min_count` times, and those `wanted` ones that a background has.
    """

    def __init__(
        self,
        runs: Sequence[Vectors],
        method: str,
        min_count: int,
        backgrounds: Sequence[Vectors] = (),
        background_weight: float = 1.0,
        wanted: Iterable[str] = (),
    ) -> None:
        self.runs, self.method = runs, method
        self.backgrounds = () if method == "least-squares" else backgrounds  # the paper has none
        seen = dict(zip(runs[0].words, runs[0].frequencies.tolist(), strict=True))
        words = [word for word, n in seen.items() if n >= min_count and all(word in run for run in runs[1:])]
        words.sort(key=seen.__getitem__, reverse=True)
        self.trained = len(words)  # the words from here on have background vectors only
        covered = {word for each in self.backgrounds for word in each.words}
        words += filter(covered.__contains__, wanted)
        self.words = list(dict.fromkeys(words))
        self.index = {word: row for row, word in enumerate(self.words)}
        self.counts = np.array([seen.get(word, 0) for word in self.words], np.int64)

        first, *others = (self._rows(run, self.words[: self.trained]) for run in runs)
        rotated = [first, *(other @ orthogonal(other, first) for other in others)]
        mean = np.mean(rotated, axis=0)
        lengths = 1 if method == "least-squares" else np.linalg.norm(mean, axis=1, keepdims=True) + 1e-12
        self.residuals: list[Matrix] = [(run - mean) / lengths for run in rotated] if others else []
        views = _completed([mean / lengths, *(self._rows(each, self.words) for each in self.backgrounds)])
        for view in views[1:]:  # by its dimensions, so that each dimension weighs alike
            view *= background_weight * (view.shape[1] / runs[0].dim) ** 0.5
        self.matrix: Matrix = np.hstack(views)

    def _rows(self, vectors: Vectors, words: list[str]) -> Matrix:
        """Zeros for a word without a vector."""
        present = np.flatnonzero([word in vectors for word in words])
        chosen = vectors.rows([words[row] for row in present])
        found = vectors.matrix[chosen]
        if self.method == "cca" and vectors.outputs is not None:
            # Output vectors are a second estimate of the same words (Levy et al. 2015).
            found = unit(found) + unit(vectors.outputs[chosen] - vectors.outputs.mean(axis=0))
        rows = np.zeros((len(self.words), vectors.dim), np.float32)
        rows[present] = found if self.method == "least-squares" else normalise(found)
        return rows

    def errors(self, mapping: Matrix, rows: Indices) -> Matrix:
        """(runs, rows, dim): how each run moves the mapped unit vectors. Squares sum to the variance."""
        count = len(self.residuals)
        moves = np.zeros((count, len(rows), mapping.shape[1]), np.float32)
        for run, residual in enumerate(self.residuals):
            moves[run] = residual[rows] @ mapping[: self.runs[0].dim] / (count * (count - 1)) ** 0.5
        moves /= np.linalg.norm(self.matrix[rows] @ mapping, axis=1, keepdims=True) + 1e-12
        return moves


def _completed(views: list[Matrix]) -> list[Matrix]:
    """A word that one view lacks is predicted, by least squares, from each view that has it."""
    present = [view.any(axis=1) for view in views]
    predictors = np.maximum(np.sum(present, axis=0, dtype=np.float32), 1)[:, None]
    for own, other in permutations(range(len(views)), 2):
        both, missing = present[own] & present[other], ~present[own] & present[other]
        predicted = views[other][missing] @ least_squares(views[other][both], views[own][both])
        views[own][missing] += predicted / predictors[missing]
    return views


def align(own: Matrix, other: Matrix, seeds: Indices, method: str) -> tuple[Matrix, Matrix]:
    """Each side's map into one space. `seeds` holds pairs of rows that translate each other."""
    left, right = own[seeds[:, 0]], other[seeds[:, 1]]
    if method != "cca":
        learn = least_squares if method == "least-squares" else orthogonal
        return learn(left, right), np.eye(other.shape[1], dtype=np.float32)
    # A word with many translations should not count many times.
    repeats = np.bincount(seeds[:, 0])[seeds[:, 0]] * np.bincount(seeds[:, 1])[seeds[:, 1]]
    weights = (repeats**-0.4).astype(np.float32)[:, None]
    own_map, other_map = canonical(left * weights, right * weights, _SHARED_DIM)
    # Many glosses are of senses that the texts do not use, so a second fit trusts the pairs that agree.
    weights *= np.maximum(row_products(unit(left @ own_map), unit(right @ other_map)), 0)[:, None]
    return canonical(left * weights, right * weights, _SHARED_DIM)
