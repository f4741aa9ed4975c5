"""Each job's files in three folders: one to warm up with, a small and a large.

They are cut from sources that the other speed benchmarks do not use. A sample number picks where in each
source the cutting starts, so that figures need not be taken on the very files that were profiled.
"""

import gzip
import itertools
import random
from functools import cache
from pathlib import Path

import numpy as np

from wordtide import corpus, drift, neologisms, vectors
from wordtide.files import read_lines, read_table

KB, MB = 1_000, 1_000_000
SIZES = ("warm-up", "small", "large")

_KYOTO = "ja-en-parallel/kyoto-wikipedia.tsv.xz"
_TANAKA = "ja-en-parallel/tanaka-tatoeba.tsv.xz"
_SOURCES = {  # file patterns and columns
    "ja": (_KYOTO, ["ja"]),
    "en": (_KYOTO, ["en"]),
    "everyday": (_TANAKA, ["ja"]),
    "parallel": (_TANAKA, ["ja", "en"]),
    "learner": ("learner/*.tsv.xz", ["original"]),
    "dated": ("ja-dated/aozora-19*s.tsv.xz", ["year", "text"]),
    "classical": ("classical/mono/kamakura.tsv.xz", ["source"]),
    "pairs": ("classical/aligned_yosano/train.tsv.xz", ["source", "target"]),
    "ug": ("uyghur/text/ntrex.tsv", ["uyghur"]),
    "forms": ("uyghur/wordforms.tsv.xz", ["form"]),
    "labelled": ("uyghur/lexicon-train.tsv.xz", ["lemma", "label"]),
}
_FILES = {  # the source, and the bytes of the small and the large file
    "ja.txt": ("ja", 3 * KB, 30 * MB),
    "ja-page.txt": ("everyday", 3 * KB, 1 * MB),  # the workbench reads no more at once
    "ja-training.txt": ("ja", 2 * MB, 20 * MB),  # a learner needs about this much
    "en.txt": ("en", 100 * KB, 30 * MB),
    "en-training.txt": ("en", 2 * MB, 20 * MB),
    "learner.txt": ("learner", 3 * KB, 390 * KB),
    "parallel.tsv": ("parallel", 500 * KB, 14 * MB),
    "dated.tsv": ("dated", 2 * MB, 30 * MB),
    "classical.txt": ("classical", 1 * KB, 300 * KB),
    "classical-page.txt": ("classical", 1 * KB, 55 * KB),
    "classical-pairs.tsv": ("pairs", 30 * KB, 500 * KB),
    "ug.txt": ("ug", 3 * KB, 550 * KB),
    "ug-words.txt": ("forms", 200, 500 * KB),
    "ug-labelled.tsv": ("labelled", 20 * KB, 400 * KB),
}
_COUNTS = {"vectors": (1_000, 50_000), "loanwords": (10, 5_000), "decisions": (10, 2_000)}


@cache
def _lines(data: Path, source: str) -> list[str]:
    pattern, columns = _SOURCES[source]
    rows = (row for path in sorted(data.glob(pattern)) for row in read_table(path, columns))
    return ["\t".join(row.values()) + "\n" for row in rows]


def _cut(data: Path, source: str, size: int, chance: random.Random) -> list[str]:
    lines = _lines(data, source)
    if source == "dated":  # from every period
        lines = lines[chance.randrange(2) :: max(2, sum(len(line.encode()) for line in lines) // size)]
    start = chance.randrange(len(lines))
    lines = lines[start:] + lines[:start]
    totals = itertools.accumulate(len(line.encode()) for line in lines)
    return lines[: max(1, sum(1 for _ in itertools.takewhile(lambda total: total <= size, totals)))]


def prepare(data: Path, work: Path, sample: int, edict: Path) -> None:
    """Write the folders, unless an earlier run has."""
    for size in SIZES:
        folder, large = work / size, size == "large"
        if (folder / "complete").exists():
            continue
        folder.mkdir(parents=True, exist_ok=True)
        chance = random.Random(f"{sample} {size}")
        for name, (source, *sizes) in _FILES.items():
            header = ["\t".join(_SOURCES[source][1]) + "\n"] * name.endswith(".tsv")
            (folder / name).write_text("".join(header + _cut(data, source, sizes[large], chance)), "utf-8")
        _derive(folder, {name: counts[large] for name, counts in _COUNTS.items()}, edict, chance)
        (folder / "complete").touch()


def _derive(folder: Path, counts: dict[str, int], edict: Path, chance: random.Random) -> None:
    """The inputs that are another command's output, or another form of a text."""
    corpus.build(folder / "ja.txt", folder / "ja-corpus")
    corpus.build(folder / "dated.tsv", folder / "dated-corpus")
    (folder / "edict").write_bytes(edict.read_bytes())

    pairs = [line.split("\t") for line in read_lines(folder / "classical-pairs.tsv")][1:]
    for name, side in zip(("original.txt", "translation.txt"), zip(*pairs, strict=True), strict=True):
        (folder / name).write_text("\n".join(side) + "\n", "utf-8")

    ranked = chance.sample(drift.rank(flagged=True).rows, counts["loanwords"])
    lines = [f"{row['loanword']}\t{row['source']}\n" for row in ranked]
    (folder / "loanwords.tsv").write_text("".join(["loanword\tsource\n", *lines]), "utf-8")
    (folder / "look-ups.txt").write_text(" ".join(row["loanword"] for row in ranked[::10]), "utf-8")

    words = ["the", *(f"word{number}" for number in range(counts["vectors"]))]
    matrix = np.random.default_rng(0).normal(size=(len(words), 300)).astype(np.float32)
    vectors.save(vectors.Vectors(words, matrix), folder / "words.vec")
    vectors.train(folder / "en-training.txt", folder / "start.bin", pretokenized=True, dim=100, epochs=1)

    found = neologisms.find(folder / "ja-training.txt", top=counts["decisions"])
    accepted = [row["word"] for row in found.rows]
    (folder / "accepted.txt").write_text("\n".join(accepted) + "\n", "utf-8")
    neologisms.review(folder / "reviews.sqlite", accept=accepted)

    served = folder / "mirror" / "pub" / "Nihongo"
    served.mkdir(parents=True, exist_ok=True)
    (served / "JMdict_e.gz").write_bytes(gzip.compress(b"<entry>" + (folder / "ja.txt").read_bytes(), 1))
