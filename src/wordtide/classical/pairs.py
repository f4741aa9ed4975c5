"""Sentences with their translations."""

from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import Inputs, as_paths, read_table


class Pair(NamedTuple):
    source: str
    target: str
    period: str = ""
    work: str = ""


def read_pairs(inputs: Inputs, encoding: str | None = None) -> list[Pair]:
    """From tables with the columns source and target, and perhaps period and work."""
    columns = [("source", "classical", "原文", "古文"), ("target", "modern", "translation", "現代語訳", "訳")]
    pairs = [
        Pair(row["source"], row["target"], row["period"].lower(), row["work"])
        for path in as_paths(inputs)
        for row in read_table(path, columns, ["period", "work"], encoding=encoding)
        if row["source"] and row["target"]
    ]
    if not pairs:
        names = ", ".join(map(str, as_paths(inputs)))
        raise InputError(
            f"{names}: no row has both a source and a target. `classical align` makes such rows."
        )
    return pairs
