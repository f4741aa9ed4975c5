"""The donor-language words around a loanword and around its source."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from wordtide.drift.model import DriftModel, source_row
from wordtide.drift.senses.offensive import is_offensive
from wordtide.drift.verdicts import MISLEADING
from wordtide.languages.english import same_word
from wordtide.vectors.space import Indices, Matrix

NEIGHBOUR_COLUMNS = ("loanword_neighbours", "source_neighbours", "moved_toward", "moved_from")
_POOL = 40
_MOVED = 5


def add_neighbours(model: DriftModel, rows: Sequence[dict[str, Any]], count: int) -> None:
    """Give each row both lists, and the words that are near one side and far from the other."""
    pairs = np.zeros((len(rows), 2, model.donor.quantised.shape[1]), np.float32)
    for pair, row in zip(pairs, rows, strict=True):
        _fill_pair(model, row, pair)
    known = np.asarray(pairs.any(axis=2))
    pools = iter(model.ordinary.nearest(pairs[known], max(_POOL, 3 * count)))
    for row, pair, sides in zip(rows, pairs, known.tolist(), strict=True):
        row |= {column: [] for column in NEIGHBOUR_COLUMNS}
        for side in compress((0, 1), sides):
            pool, skipped = next(pools), [row["source"]] if side else []
            row[NEIGHBOUR_COLUMNS[side]] = _distinct(model, pool, skipped, count)
            if all(sides):
                lead = model.donor.vectors(pool) @ (pair[side] - pair[1 - side])
                moved = pool[np.argsort(-lead)[: min(np.count_nonzero(lead > 0), _POOL)]]
                row[NEIGHBOUR_COLUMNS[2 + side]] = _distinct(model, moved, [row["source"]], _MOVED)
        if row["verdict"] in MISLEADING and not row["say_instead"]:
            others = [word for word in row[NEIGHBOUR_COLUMNS[0]] if not same_word(word, row["source"])]
            row["say_instead"] = others[:3]


def add_missing_equivalents(model: DriftModel, rows: Sequence[dict[str, Any]]) -> None:
    """Where the dictionary has nothing to say instead, the loanword's neighbours do."""
    lacking = [row for row in rows if row["verdict"] in MISLEADING and not row["say_instead"]]
    copies = [dict(row) for row in lacking]
    add_neighbours(model, copies, _MOVED)
    for row, filled in zip(lacking, copies, strict=True):
        row["say_instead"] = filled["say_instead"]


def _fill_pair(model: DriftModel, row: dict[str, Any], pair: Matrix) -> None:
    """With the loanword's vector and the source's, where they have one."""
    compared = row["drift"] is not None or row["formation"] != "other donor"
    if (own := model.borrower.index.get(row["loanword"])) is not None:
        pair[0] = model.borrower.vectors(own)
    if compared and (other := source_row(model.donor.index, row["source"])) is not None:
        pair[1] = model.donor.vectors(other)


def _distinct(model: DriftModel, rows: Indices, skipped: list[str], count: int) -> list[str]:
    """The first words that are not inflections of an earlier or a skipped one, and are fit to show."""
    words: list[str] = []
    by_start = {word[:3].lower(): [word] for word in skipped}
    for word in map(model.donor.words.__getitem__, rows.tolist()):
        if not (any(same_word(word, other) for other in by_start.get(word[:3], ())) or is_offensive(word)):
            words.append(word)
            by_start.setdefault(word[:3].lower(), []).append(word)
            if len(words) == count:
                break
    return words
