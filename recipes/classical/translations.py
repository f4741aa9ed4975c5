"""Join the school-style translations in tables/classical to their sentences."""

import hashlib
import re
from functools import cache
from pathlib import Path

from wordtide.classical.pairs import Pair
from wordtide.files import read_table

TABLES = Path(__file__).parents[2] / "tables" / "classical" / "translations"
SET_PASSAGES = [TABLES.with_name("passages") / name for name in ("school.tsv", "famous.tsv", "recalled.tsv")]
COLUMNS = ["work", "section", "place", "fingerprint", "source", "translation"]
PLACE = re.compile(r"(?P<file>[a-z/-]+):(?P<start>\d+)\+(?P<length>\d+)")


def fingerprint(source):
    return hashlib.sha256(source.encode()).hexdigest()[:10]


@cache
def running_text(data, file):
    """The `source` column of a file of the data folder, run together. A place counts its characters."""
    path = data / f"classical/{file}.tsv.xz"
    return "".join(row["source"] for row in read_table(path, ["source"])) if path.exists() else ""


def rows():
    for path in [*sorted(TABLES.glob("*.tsv")), *SET_PASSAGES]:
        yield from read_table(path, COLUMNS)


def joined(data):
    """A pair for each row whose sentence is in the table itself, or is found at its place."""
    lost = 0
    for row in rows():
        source = row["source"]
        if place := PLACE.fullmatch(row["place"]):
            start = int(place["start"])
            source = running_text(data, place["file"])[start : start + int(place["length"])]
            if fingerprint(source) != row["fingerprint"]:
                lost += 1
                continue
        yield Pair(source, row["translation"], work="school")
    if lost:
        print(f"Left out {lost:,} translations whose sentences are not at their places in {data}.")
