"""Time and memory on 250 MB and on ten times that, and a rare-word search against grep.

    python benchmarks/scale.py DATA/ja-modern

The text is the given one over and over. In each new copy, one in forty three-character sequences of
katakana or kanji is changed wherever it occurs, so new words keep arriving and keep recurring.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import WORDTIDE, measure

from wordtide.corpus import Corpus, search
from wordtide.files import read_documents

FILES = 10
CHANGED = 40
SCRIPTS = [(ord("ァ"), ord("ン")), (ord("一"), ord("鿿"))]
VECTOR_OPTIONS = ["--dim", "48", "--epochs", "1", "--window", "3"]
RARE_COUNT = 5
QUERIES = 9


def altered(text, copy):
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32).copy()
    before, here, after = codes[:-2], codes[1:-1], codes[2:]
    hashes = (
        before * 0x9E3779B1 ^ here * 0x85EBCA77 ^ after * 0xC2B2AE3D ^ copy * 0x01000193
    ) * 0x27D4EB2F >> 8
    chosen = np.flatnonzero(hashes % CHANGED == 0)
    for low, high in SCRIPTS:
        inside = (codes >= low) & (codes <= high)
        places = chosen[inside[chosen + 1] & inside[chosen + 2]]
        if len(places):
            pool = np.unique(codes[inside])
            codes[places + 1] = pool[hashes[places] // CHANGED % len(pool)]
    return codes.tobytes().decode("utf-32-le")


def growing_text(source):
    blocks = [document.text + "\n" for document in read_documents(source)]
    yield from (block.encode() for block in blocks)
    for copy in range(1, 200):
        yield from (altered(block, copy).encode() for block in blocks)


def write_files(source, folder, size):
    blocks, paths = growing_text(source), [folder / f"{number}.txt" for number in range(FILES)]
    for path in paths:
        with path.open("wb") as file:
            while file.tell() < size:
                file.write(next(blocks))
    return paths


def run_commands(files, corpus):
    commands = {
        "corpus build": ["corpus", "build", *files, "-o", corpus],
        "vectors train": ["vectors", "train", corpus, "-o", f"{corpus}.bin", *VECTOR_OPTIONS],
        "neologisms find": ["neologisms", "find", corpus, "-o", f"{corpus}.tsv"],
    }
    costs = {name: measure([*WORDTIDE, *command]) for name, command in commands.items()}
    opened = Corpus(corpus)
    print(
        f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB: {opened.token_count:,} tokens, ", end=""
    )
    print(f"{len(opened.counts):,} words, {(opened.counts >= 5).sum():,} seen five times or more", flush=True)
    for name, cost in costs.items():
        print(f"  {name:<16}{cost.seconds:7.1f} s {cost.megabytes:6.0f} MB", flush=True)
    return costs


def seconds(function, *arguments, **options):
    started = time.perf_counter()
    function(*arguments, **options)
    return time.perf_counter() - started


def compare_search(files, corpus):
    opened = Corpus(corpus)
    rare = [opened.words[index] for index in np.flatnonzero(opened.counts == RARE_COUNT)]
    rare = [word for word in rare if len(word) > 1 and word.isalpha()]
    two_kanji = [word for word in rare if len(word) == 2 and min(word) >= "一"]  # the index's hardest case
    random = np.random.default_rng(0)
    for label, words in ("any rare word", rare), ("two kanji", two_kanji):
        ours, theirs = [], []
        for word in random.choice(words, QUERIES, replace=False).tolist():
            theirs.append(seconds(subprocess.run, ["grep", "-F", word, *files], capture_output=True))
            ours.append(seconds(search, opened, word))
        ratios = [grep / own for grep, own in zip(theirs, ours, strict=True)]
        print(
            f"search, {label}: median {statistics.median(ours) * 1000:.1f} ms, grep -F "
            f"{statistics.median(theirs):.2f} s; "
            f"ratio median {statistics.median(ratios):.0f}, least {min(ratios):.0f}"
        )


def main(source, megabytes, folder):
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        files = write_files(source, Path(scratch), megabytes * 1e6)
        small = run_commands(files[:1], Path(scratch, "small"))
        large = run_commands(files, Path(scratch, "large"))
        for name in small:
            print(f"{name}: {large[name].seconds / small[name].seconds:.1f} times as long")
        compare_search(files, Path(scratch, "large"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--megabytes", type=float, default=250, help="The smaller size.")
    parser.add_argument("--folder", help="Where to keep 9 GB while it runs.")
    main(**vars(parser.parse_args()))
