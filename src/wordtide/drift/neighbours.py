"""The donor-language words around a loanword and around its source."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from wordtide.drift.model import DriftModel, source_row
from wordtide.drift.senses.offensive import is_offensive
from wordtide.drift.verdicts import MISLEADING
from wordtide.languages.english import same_word
from wordtide.vectors.space import Matrix, best, csls

NEIGHBOUR_COLUMNS = ("loanword_neighbours", "source_neighbours", "moved_toward", "moved_from")
_POOL = 40
_MOVED = 5
_BLOCK = 32  # loanwords at a time, so that their cosines stay in the processor's cache


def add_neighbours(model: DriftModel, rows: Sequence[dict[str, Any]], count: int) -> None:
    """Give each row both lists, and the words that are near one side and far from the other."""
    hubs = model.donor.hubness[: len(model.candidates)]
    for start in range(0, len(rows), _BLOCK):
        block = rows[start : start + _BLOCK]
        cosines = np.array([vector for row in block for vector in _pair(model, row)]) @ model.candidates.T
        pools = best(csls(cosines, hubs), max(_POOL, 3 * count)).reshape(len(block), 2, -1)
        for row, both, pool in zip(block, cosines.reshape(len(block), 2, -1), pools, strict=True):
            row |= {column: [] for column in NEIGHBOUR_COLUMNS}
            known = both.any(axis=1)
            for side in np.flatnonzero(known):
                skipped = [row["source"]] if side else []
                row[NEIGHBOUR_COLUMNS[side]] = _distinct(model, pool[side], skipped, count)
                if known.all():
                    lead = both[side, pool[side]] - both[1 - side, pool[side]]
                    moved = pool[side][best(lead, _POOL)[: np.count_nonzero(lead > 0)]]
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


def _pair(model: DriftModel, row: dict[str, Any]) -> list[Matrix]:
    """The two vectors; zeros where there is none."""
    compared = row["drift"] is not None or row["formation"] != "other donor"
    other = source_row(model.donor.index, row["source"]) if compared else None
    places = (model.borrower, model.borrower.index.get(row["loanword"])), (model.donor, other)
    nothing = np.zeros(model.candidates.shape[1], np.float32)
    return [nothing if place is None else side.vectors(place) for side, place in places]


def _distinct(model: DriftModel, rows: Iterable[int], skipped: list[str], count: int) -> list[str]:
    """The first words that are not inflections of an earlier or a skipped one, and are fit to show."""
    words: list[str] = []
    for row in rows:
        word = model.donor.words[row]
        repeats = any(
            word[:3] == other[:3].lower() and same_word(word, other) for other in (*skipped, *words)
        )
        if not (repeats or is_offensive(word)):
            words.append(word)
            if len(words) == count:
                break
    return words
