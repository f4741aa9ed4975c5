"""Takamura, Nagata and Kawasaki (2017): their settings, and their tables of examples."""

from collections.abc import Callable, Sequence
from itertools import starmap

from wordtide.drift.api import pivot_cosines, show
from wordtide.drift.loanwords import Pair, counted_form
from wordtide.drift.model import DriftModel
from wordtide.files import FilePath, read_table
from wordtide.files.tables import Column
from wordtide.results import Row, Table

METHOD = "least-squares"  # equation 1
WORD2VEC = {"window": 5, "sample": 1e-4, "negative": 5, "epochs": 3}  # note 4
# Table 1's Japanese and English dimensions. The first pair gives Tables 2 to 4.
DIMENSIONS = ((600, 300), (100, 100), (200, 100), (200, 200), (400, 200), (300, 300))
_ENDS = 20


def known_changes(model: DriftModel, path: FilePath, encoding: str | None) -> list[Table]:
    """Tables 2 and 3. Both differences are positive when the model sees the known change."""
    columns: list[Column] = [
        ("loanword", "japanese"),
        ("source", "english"),
        "pivot_english",
        "pivot_japanese",
    ]
    differences, lists = [], list[Row]()
    for row in read_table(path, columns, encoding=encoding):
        word, source = counted_form(row["loanword"]), row["source"]
        leads = {}
        for name, sign in (("english", 1), ("japanese", -1)):
            cosines = pivot_cosines(model, word, source, row[f"pivot_{name}"])
            known = None not in cosines.values()
            leads[f"{name}_lead"] = sign * (cosines["source"] - cosines["loanword"]) if known else None
        differences.append({**row, **leads})
        lists += show(word, source=source, top=5, model=model).rows
    return [
        Table([*differences[0]] if differences else [], differences, title="Pivot words"),
        Table(("source", "source_neighbours", "loanword", "loanword_neighbours"), lists, title="Neighbours"),
    ]


def ranking_ends(ranking: Sequence[Pair], row_of: Callable[[str, str], Row]) -> list[Table]:
    """Table 4, unweeded as in the paper."""
    columns = ("loanword", "source", "cosine", "drift", "flags")
    ends = {"Furthest": ranking[:_ENDS], "Closest": ranking[::-1][:_ENDS]}
    return [
        Table(columns, list(starmap(row_of, pairs)), title=f"{name} pairs")
        for name, pairs in ends.items()
        if pairs
    ]
