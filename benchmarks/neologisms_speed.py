"""`neologisms find` on a built corpus against fugashi merely tokenising the same text.

python benchmarks/neologisms_speed.py CORPUS
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

import fugashi
from timing import WORDTIDE, measure

from wordtide.corpus import Corpus

KINDS = ["--kind", "two-kanji", "--kind", "four-kanji"]
RUNS = 3


def find(corpus):
    with tempfile.TemporaryDirectory() as scratch:
        command = [*WORDTIDE, "neologisms", "find", corpus, *KINDS, "-o", Path(scratch, "found.tsv")]
        costs = [measure(command) for _ in range(RUNS)]
    seconds = statistics.median(cost.seconds for cost in costs)
    size = Corpus(corpus).store.edges["text"][-1] / 1e6
    print(f"find, {size:.0f} MB: {seconds:.1f} s, {max(cost.megabytes for cost in costs):.0f} MB", flush=True)
    return seconds


def tokenise(corpus):
    tagger, seconds = fugashi.Tagger(), 0.0
    for shard in Corpus(corpus).shards:
        lines = shard.text.tobytes().decode().split("\n")
        started = time.perf_counter()
        for line in lines:
            tagger(line)
        seconds += time.perf_counter() - started
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    corpus = parser.parse_args().corpus
    ours = find(corpus)  # the median leaves out a first run that compiles
    theirs = tokenise(corpus)
    print(f"fugashi: {theirs:.1f} s; ratio {theirs / ours:.1f}")
