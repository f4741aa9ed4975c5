"""Statistics that several studies report."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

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
    from scipy.stats import pearsonr

    return Correlation(*map(float, pearsonr(x, y)))


def spearman(x: ArrayLike, y: ArrayLike) -> Correlation:
    from scipy.stats import spearmanr

    return Correlation(*map(float, spearmanr(x, y)))


def partial_spearman(x: ArrayLike, y: ArrayLike, controls: list[Any]) -> float:
    """The rank correlation left once the controls' ranks are regressed out of both."""
    from scipy.stats import rankdata

    ranks = np.column_stack([rankdata(x), rankdata(y)])
    design = np.column_stack([np.ones(len(ranks)), *map(rankdata, controls)])
    residuals = ranks - design @ np.linalg.lstsq(design, ranks, rcond=None)[0]
    return float(np.corrcoef(residuals.T)[0, 1])
