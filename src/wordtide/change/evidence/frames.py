"""Change of construction: the words right beside a word that rose or fell."""

from collections import Counter, defaultdict

import numpy as np

from wordtide.change.controls import LEAST_RANGE, Cells
from wordtide.change.vocabulary import Vocabulary

_MOST_FRAMES = 4
_DEVIATIONS = 3  # of the chi-square statistic, above what chance gives
_LEAST_SHARE = 0.08  # of some period


def shifted_frames(vocabulary: Vocabulary, cells: Cells) -> list[list[str]]:
    """For each period the same frames, as "of ~ 25%", the clearest shift first. `cells` are one word's."""
    count, blocks = len(vocabulary.periods.names), cells.blocks.repeat(cells.sizes)
    periods, weights = cells.periods.repeat(cells.sizes), cells.use_weights
    totals = np.bincount(periods, weights, count)
    present, found = totals > 0, []
    freedom = np.count_nonzero(present) - 1
    for frame, own in _frames(vocabulary, cells).items():
        # Some period must have it from several blocks, or a thin period's two uses would pass the test.
        places = set(zip(periods[own].tolist(), blocks[own].tolist(), strict=True))
        if len(own) == len(weights) or max(Counter(period for period, _ in places).values()) < LEAST_RANGE:
            continue
        shares = np.bincount(periods[own], weights[own], count) / np.where(present, totals, 1)
        usual = weights[own].sum() / totals.sum()
        chi_square = totals @ (shares - usual) ** 2 / (usual * (1 - usual))
        if chi_square > 1 + freedom + _DEVIATIONS * np.sqrt(2 * freedom) and shares.max() >= _LEAST_SHARE:
            found.append((-chi_square, frame, shares.tolist()))
    chosen = sorted(found)[:_MOST_FRAMES]
    return [
        [f"{frame} {shares[at]:.0%}" for _, frame, shares in chosen if present[at]] for at in range(count)
    ]


def _frames(vocabulary: Vocabulary, cells: Cells) -> dict[str, list[int]]:
    """The uses of each."""
    space = "" if vocabulary.periods.corpora[0].lang.startswith("ja") else " "
    found = defaultdict(list)
    for at, use in enumerate(cells.uses):
        left, right = vocabulary.near(use, 1)
        for frame in [f"{form}{space}~" for form in left] + [f"~{space}{form}" for form in right]:
            found[frame].append(at)
    return found
