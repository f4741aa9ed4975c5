"""Words with their vectors."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
Indices = NDArray[np.int64]

_BLOCK_CELLS = 1 << 24


@dataclass(repr=False, eq=False)
class Vectors:
    """Row i of `matrix` is `words[i]`. Counts and output weights are there if wordtide trained them."""

    words: list[str]
    matrix: Matrix
    counts: Indices | None = None
    outputs: Matrix | None = None
    settings: dict[str, Any] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"{len(self):,} words in {self.dim} dimensions"

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.index

    def __getitem__(self, word: str) -> Matrix:
        row: Matrix = self.matrix[self.index[word]]
        return row

    @property
    def dim(self) -> int:
        return int(self.matrix.shape[1])

    @property
    def frequencies(self) -> Indices:
        """The counts. Files list words by frequency but without it, and Zipf's law then stands in."""
        return 10 * len(self) // np.arange(1, len(self) + 1) if self.counts is None else self.counts

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def rows(self, words: Sequence[str]) -> Indices:
        return np.array([self.index[word] for word in words], dtype=np.int64)


def unit(matrix: NDArray[Any]) -> Matrix:
    """Rows scaled to length 1; a row of zeros stays so."""
    scaled: Matrix = matrix.astype(np.float32)
    scaled /= np.maximum(np.sqrt(np.einsum("...i,...i->...", scaled, scaled)), 1e-12)[..., None]
    return scaled


def row_products(left: Matrix, right: Matrix) -> Matrix:
    products: Matrix = np.einsum("...i,...i->...", left, right)
    return products


def best(scores: NDArray[Any], count: int) -> Indices:
    """Where the highest scores are along the last axis, highest first."""
    count = min(count, scores.shape[-1])
    top = np.argpartition(scores, -count, axis=-1)[..., -count:]
    return np.take_along_axis(top, np.argsort(-np.take_along_axis(scores, top, -1), kind="stable"), -1)


def similarity_blocks(queries: Matrix, candidates: Matrix) -> Iterator[Matrix]:
    """The matrix of all dot products, a few query rows at a time."""
    step = max(1, _BLOCK_CELLS // max(1, len(candidates)))
    for start in range(0, len(queries), step):
        yield queries[start : start + step] @ candidates.T


def hubness(words: Matrix, others: Matrix, neighbours: int = 10) -> Matrix:
    """Each word's mean cosine with its nearest `others`: the r of CSLS (Conneau et al. 2018, eq. 6)."""
    count = min(neighbours, len(others))
    means = [
        np.partition(block, -count)[:, -count:].mean(axis=1) for block in similarity_blocks(words, others)
    ]
    return np.concatenate(means) if means else np.zeros(0, np.float32)


def csls(cosines: Matrix, candidate_hubness: Matrix) -> Matrix:
    """Cosines less what each candidate has with anything. The query's own term changes no order."""
    return 2 * cosines - candidate_hubness
