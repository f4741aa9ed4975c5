"""Statistics that several studies report."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

_Z_95 = 1.959964


class Correlation(NamedTuple):
    value: float
    p: float


def wilson(successes: float, total: float) -> tuple[float, float]:
    """The 95% Wilson interval of a share."""
    if not total:
        return 0.0, 1.0
    square = _Z_95**2
    centre = (successes + square / 2) / (total + square)
    reach = _Z_95 * math.sqrt(successes * (total - successes) / total + square / 4) / (total + square)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def pearson(x: ArrayLike, y: ArrayLike) -> Correlation:
    """With the two-sided p of a t test. scipy.stats has this, but takes most of a second to import."""
    from scipy.special import betainc

    with np.errstate(invalid="ignore"):  # a constant has no correlation
        r = float(np.corrcoef(np.asarray(x, float), np.asarray(y, float))[0, 1])
    return Correlation(r, float(betainc((np.size(x) - 2) / 2, 0.5, 1 - r * r)))


def spearman(x: ArrayLike, y: ArrayLike) -> Correlation:
    return pearson(_ranks(x), _ranks(y))


def _ranks(values: ArrayLike) -> NDArray[np.float64]:
    """From 1; equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return np.asarray((np.cumsum(counts) - (counts - 1) / 2)[places])


def partial_spearman(x: ArrayLike, y: ArrayLike, controls: list[Any]) -> float:
    """The rank correlation left once the controls' ranks are regressed out of both."""
    ranks = np.column_stack([_ranks(x), _ranks(y)])
    design = np.column_stack([np.ones(len(ranks)), *map(_ranks, controls)])
    residuals = ranks - design @ np.linalg.lstsq(design, ranks, rcond=None)[0]
    return float(np.corrcoef(residuals.T)[0, 1])
