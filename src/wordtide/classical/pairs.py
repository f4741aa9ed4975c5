"""Sentences with their translations."""

from typing import NamedTuple

from wordtide.errors import InputError
from wordtide.files import Inputs, as_paths, read_table

_COLUMNS = [("source", "classical", "原文", "古文"), ("target", "modern", "translation", "現代語訳", "訳")]


class Pair(NamedTuple):
    source: str
    target: str
    period: str = ""
    work: str = ""


def read_passages(inputs: Inputs, encoding: str | None = None) -> list[Pair]:
    """From tables with the columns source and target, and perhaps period and work. A side may be empty."""
    passages = [
        Pair(row["source"], row["target"], row["period"].lower(), row["work"])
        for path in as_paths(inputs)
        for row in read_table(path, _COLUMNS, ["period", "work"], encoding=encoding)
    ]
    if not any(each.source and each.target for each in passages):
        names = ", ".join(map(str, as_paths(inputs)))
        raise InputError(
            f"{names}: no row has both a source and a target. "
            "`wordtide classical align TEXT TRANSLATION` makes such rows."
        )
    return passages


def read_pairs(inputs: Inputs, encoding: str | None = None) -> list[Pair]:
    """The rows that have both sides."""
    return [each for each in read_passages(inputs, encoding) if each.source and each.target]
