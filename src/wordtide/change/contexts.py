"""A use as a vector: the sum of the words around it, and the two right beside it.

All periods share one set of word vectors, so no spaces have to be aligned.
"""

import numpy as np
from numpy.typing import NDArray

from wordtide.arrays import Array
from wordtide.change.controls import Cells, Mask
from wordtide.change.vocabulary import Uses, Vocabulary
from wordtide.compiled import inner, kernel
from wordtide.vectors.options import Options
from wordtide.vectors.simd import prefetch
from wordtide.vectors.space import Indices, Matrix, unit
from wordtide.vectors.training import Rows, corpus_rows, learn

WINDOW, _TOPIC_WINDOW = 10, 20
_GRAMMAR_WEIGHT = 0.5  # in a topic, of a word that is not a content word
_DECAY = 0.6  # a context word's weight falls by this power of its distance
_SMOOTHING = 1e-3  # a context word of this relative frequency counts half (Arora et al. 2017)
_DIM, _ADJACENT_DIM = 96, 32
_AHEAD = 8  # uses lie all over the text, so their tokens are fetched this many uses early
_USES_FOR_AXES = 40  # of each word
_DISCRIMINATION = 0.25  # an axis is scaled by this power of how well it tells words apart
_TRAINING = ((5, 30_000_000), (50, 6_000_000))  # so many epochs, or enough to see so many tokens


class Contexts:
    dim = _DIM + 2 * _ADJACENT_DIM

    def __init__(self, vocabulary: Vocabulary, min_count: int, seed: int) -> None:
        self.corpora = vocabulary.periods.corpora
        lemmatised = [vocabulary.lemmatised(corpus) for corpus in self.corpora]
        size = max(sum(each.token_count for each in lemmatised), 1)
        epochs = max(min(most, tokens // size) for most, tokens in _TRAINING) or 1
        vectors = learn(
            lemmatised, Options(dim=_DIM, epochs=epochs, min_count=min(5, min_count), threads=1, seed=seed)
        )
        counts = vectors.frequencies
        weights = _SMOOTHING / (_SMOOTHING + counts / counts.sum())
        self.around = _whitened(vectors.matrix, weights * counts) * weights[:, None].astype(np.float32)
        self.beside = unit(_whitened(vectors.matrix, counts)[:, -_ADJACENT_DIM:])
        self.rows = [corpus_rows(corpus, vectors) for corpus in lemmatised]
        is_content = np.zeros(len(counts), np.bool_)
        for corpus, rows in zip(self.corpora, self.rows, strict=True):
            learned = np.flatnonzero(rows >= 0)
            chosen = [at for at in learned.tolist() if vocabulary.is_content(corpus.words[at])]
            is_content[rows[chosen]] = True
        self._topical = self.around * np.where(is_content, 1, _GRAMMAR_WEIGHT).astype(np.float32)[:, None]
        self._axes: Matrix = np.eye(self.dim, dtype=np.float32)

    def fit_axes(self, cells: Cells, judged: Mask) -> None:
        """Linear discriminants: what varies between one word's blocks, such as topic, counts less."""
        steps = np.bincount(cells.words)[cells.words] // _USES_FOR_AXES + 1
        cells = cells.select(judged[cells.words] & (np.arange(len(steps)) % steps == 0))

        def means_and_scatter(part: Cells, _: slice) -> tuple[Array, Array]:
            uses = part.uses[part.bounds[:-1]]
            vectors = self._sums(uses, *_each_alone(uses), self.around, WINDOW)
            _words, firsts, sizes = np.unique(part.words, return_index=True, return_counts=True)
            means = np.add.reduceat(vectors, firsts) / sizes[:, None].astype(np.float32)
            vectors -= means.repeat(sizes, axis=0)
            return means, vectors.T @ vectors

        parts, scatter = [], np.zeros((self.dim, self.dim))
        for part_means, part_scatter in cells.in_parts(means_and_scatter, len(judged), "Fitting axes"):
            parts.append(part_means)
            scatter += part_scatter
        within, axes = np.linalg.eigh(scatter / len(cells.words))
        whitening = axes / np.sqrt(within + 1e-3 * within.mean() + 1e-6)
        between, axes = np.linalg.eigh(np.cov((np.concatenate(parts) @ whitening).T))
        self._axes = (whitening @ axes * np.abs(between) ** _DISCRIMINATION).astype(np.float32)

    def sums(self, uses: Uses, groups: Indices, weights: Matrix, size: int) -> Matrix:
        """(size, dim): the weighted sum of each group's uses."""
        return self._sums(uses, groups, weights, size, self.around, WINDOW) @ self._axes

    def topics(self, uses: Uses) -> Matrix:
        """What each use is about. The words right beside it would group uses by construction."""
        return unit(self._sums(uses, *_each_alone(uses), self._topical, _TOPIC_WINDOW)[:, :_DIM])

    def _sums(
        self, uses: Uses, groups: Indices, weights: Matrix, size: int, around: Matrix, window: int
    ) -> Matrix:
        sums, first = np.zeros((size, self.dim), np.float32), 0
        cells = np.ascontiguousarray(uses).view(np.int32).reshape(-1, 4)
        nearness = np.arange(1, window + 1, dtype=np.float32) ** -_DECAY
        for corpus, rows in zip(self.corpora, self.rows, strict=True):
            text = corpus.tokens, corpus.line_starts, first, rows
            _add_uses(*text, around, self.beside, nearness, cells, groups, weights, sums)
            first += corpus.line_count
        return sums


def _each_alone(uses: Uses) -> tuple[Indices, Matrix, int]:
    return np.arange(len(uses)), np.ones(len(uses), np.float32), len(uses)


def _whitened(matrix: Matrix, weights: NDArray[np.float64] | Indices) -> Matrix:
    """Centred and half whitened, so that no single direction is all the noise. The main axes come last."""
    centred = unit(matrix) - np.average(unit(matrix), axis=0, weights=weights)
    variances, axes = np.linalg.eigh((centred * weights[:, None]).T @ centred)
    return unit(centred @ axes / np.maximum(variances, 1e-6 * variances.max()) ** 0.25)


@inner(inline="always", fastmath=True)
def _add(sums: Matrix, group: int, start: int, vectors: Matrix, row: int, dim: int, weight: float) -> None:
    """With a constant `dim` and unsigned indexes, the loop is unrolled."""
    if row >= 0:
        for d in range(np.uint64(dim)):
            sums[np.uint64(group), np.uint64(start) + d] += weight * vectors[np.uint64(row), d]


@kernel(allocates=False, fastmath=True)
def _add_uses(
    tokens: NDArray[np.int32],
    starts: Indices,
    first_line: int,
    rows: Rows,
    around: Matrix,
    beside: Matrix,
    nearness: Matrix,
    uses: NDArray[np.int32],
    groups: Indices,
    weights: Matrix,
    sums: Matrix,
) -> None:
    for use in range(len(uses)):
        coming = uses[min(use + _AHEAD, len(uses) - 1)]
        place = starts[min(max(coming[1] - first_line, 0), len(starts) - 1)] + coming[2]
        for side in (-WINDOW, WINDOW):
            prefetch(tokens.ctypes.data + tokens.itemsize * (place + side))
        line = uses[use, 1] - first_line
        if not 0 <= line < len(starts) - 1:
            continue
        start = starts[line] + uses[use, 2]
        end, group, weight = start + uses[use, 3], groups[use], weights[use]
        for at in range(max(starts[line], start - len(nearness)), min(starts[line + 1], end + len(nearness))):
            gap, row = max(start - 1 - at, at - end), rows[tokens[at]]
            if gap >= 0:
                _add(sums, group, 0, around, row, _DIM, weight * nearness[gap])
            if gap == 0:
                _add(sums, group, _DIM + _ADJACENT_DIM * (at == end), beside, row, _ADJACENT_DIM, weight)
