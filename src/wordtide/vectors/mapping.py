"""Linear maps from one space of vectors into another, learned from pairs of rows."""

import numpy as np

from wordtide.vectors.space import Matrix, unit

_RIDGE = 3.0  # times the mean variance
_AGREEMENT_POWER = 0.65


def least_squares(source: Matrix, target: Matrix) -> Matrix:
    """The W that minimises |source W - target|² (Mikolov et al. 2013; Takamura et al. 2017, eq. 1)."""
    source64 = source.astype(np.float64)
    return np.linalg.lstsq(source64.T @ source64, source64.T @ target, rcond=None)[0].astype(np.float32)


def orthogonal(source: Matrix, target: Matrix) -> Matrix:
    """The same among rotations (Procrustes). With unequal dimensions, a rotation and a projection."""
    left, _, right = np.linalg.svd(source.T.astype(np.float64) @ target, full_matrices=False)
    rotation: Matrix = (left @ right).astype(np.float32)
    return rotation


def normalise(matrix: Matrix, rounds: int = 3) -> Matrix:
    """Rows of length 1 with a mean near zero, by scaling and centring in turn."""
    matrix = unit(matrix)
    for _ in range(rounds):
        matrix = unit(matrix - matrix.mean(axis=0))
    return matrix


def canonical(source: Matrix, target: Matrix, dim: int) -> tuple[Matrix, Matrix]:
    """Maps of both sides into the directions that they share: ridge CCA.

    Each direction is weighted by how well the two sides agree on it (Artetxe et al. 2018).
    """

    def whitening(rows: Matrix) -> Matrix:
        spreads, axes = np.linalg.eigh((rows.T @ rows).astype(np.float64))
        scaled: Matrix = (axes / np.sqrt(spreads + _RIDGE * spreads.mean())).astype(np.float32)
        return scaled

    left_white, right_white = whitening(source), whitening(target)
    left, agreement, right = np.linalg.svd(
        left_white.T @ (source.T @ target) @ right_white, full_matrices=False
    )
    weights = agreement[:dim] ** _AGREEMENT_POWER
    return left_white @ left[:, :dim] * weights, right_white @ right.T[:, :dim] * weights
