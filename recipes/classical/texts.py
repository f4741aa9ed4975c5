"""The texts that the classical models learn from."""

import re
from pathlib import Path

import translations

from wordtide.classical.pairs import read_pairs
from wordtide.files import read_table

NEEDED = [*(f"classical/{name}/*" for name in ("aligned", "aligned_yosano", "mono")), "ja-dated/aozora-*"]
BENCHMARK = Path(__file__).parents[2] / "benchmarks" / "labels" / "classical-school.tsv"
SHARED_RUN = 10  # letters, by which two editions of a sentence are known


def column(path, name):
    return [row[name] for row in read_table(path, [name])]


def modern_prose(data):
    """Literature in today's spelling, and modern tellings of the classics."""
    works = read_table(data / "ja-dated/aozora-works.tsv.xz", ["work", "kana", "kanji"])
    modern = {row["work"] for row in works if row["kana"] == row["kanji"] == "new"}
    for decade in (1930, 1940, 1950, 1960):
        rows = read_table(data / f"ja-dated/aozora-{decade}s.tsv.xz", ["work", "text"])
        yield from (row["text"] for row in rows if row["work"] in modern)
    for name in ("mono/contemporary", "aligned_yosano/train"):
        yield from column(data / f"classical/{name}.tsv.xz", "target")


def aligned(data, part):
    return read_pairs(data / f"classical/aligned/{part}.tsv.xz")


def runs(source):
    letters = re.sub(r"\W", "", source)
    return {letters[at : at + SHARED_RUN] for at in range(len(letters) - SHARED_RUN + 1)} or {letters}


def school_pairs(data):
    """The tables' translations, less those of sentences that the models are scored on."""
    scored = [*aligned(data, "dev"), *aligned(data, "test"), *read_pairs(BENCHMARK)]
    held_out = set().union(*(runs(pair.source) for pair in scored))
    return [pair for pair in translations.joined(data) if held_out.isdisjoint(runs(pair.source))]
