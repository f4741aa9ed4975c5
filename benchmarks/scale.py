"""Time and memory on 250 MB and on ten times that, and a rare-word search against grep.

    python benchmarks/scale.py DATA/ja-modern

The text is the given one over and over. In each new copy, one in sixteen three-character sequences of
katakana or kanji is changed wherever it occurs, so new words keep arriving and keep recurring.
Needs Linux or macOS.
"""

import argparse
import itertools
import resource
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from timing import WORDTIDE, measure

from wordtide.corpus import Corpus, search
from wordtide.files import read_documents

FILES = 10
CHANGED = 16
SCRIPTS = [(ord("ァ"), ord("ン")), (ord("一"), ord("鿿"))]
VECTOR_OPTIONS = ["--dim", "48", "--epochs", "1", "--window", "3"]
RARE_COUNT = 5
RARE_HITS = 50
QUERIES = 5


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


def processor_seconds():
    """Of this process and its finished children: unlike wall time, it holds up on a busy machine."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(function, *arguments, **options):
    """Wall seconds, processor seconds, and the function's result."""
    wall, processor = time.perf_counter(), processor_seconds()
    result = function(*arguments, **options)
    return time.perf_counter() - wall, processor_seconds() - processor, result


def commands(files, corpus):
    return {
        "corpus build": ["corpus", "build", *files, "-o", corpus],
        "vectors train": ["vectors", "train", corpus, "-o", f"{corpus}.bin", *VECTOR_OPTIONS],
        "neologisms find": ["neologisms", "find", corpus, "-o", f"{corpus}.tsv"],
    }


def run_commands(files, corpus):
    print(f"{sum(path.stat().st_size for path in files) / 1e6:.0f} MB")
    times = {}
    for name, command in commands(files, corpus).items():
        watching = time.process_time()
        wall, processor, cost = timed(measure, [*WORDTIDE, *command])
        processor -= time.process_time() - watching
        times[name] = np.array([wall, processor])
        print(
            f"  {name:<16}{wall:7.1f} s, processor {processor:7.1f} s, {cost.megabytes:5.0f} MB", flush=True
        )
    counts = Corpus(corpus).counts
    print(f"  {counts.sum():,} tokens, {len(counts):,} words, {(counts >= 5).sum():,} five times or more")
    return times


def compare_search(files, corpus):
    opened = Corpus(corpus)
    rare = [opened.words[index] for index in np.flatnonzero(opened.counts == RARE_COUNT)]
    rare = [word for word in rare if len(word) > 1 and word.isalpha()]
    two_kanji = [word for word in rare if len(word) == 2 and min(word) >= "一"]  # the index's hardest case
    for label, words in ("any rare word", rare), ("two kanji", two_kanji):
        for word, ours, theirs in itertools.islice(search_times(files, corpus, words), QUERIES):
            print(
                f"search, {label}, {word}: {ours[0] * 1000:.1f} ms, grep -F {theirs[0]:.2f} s; "
                f"ratio {theirs[0] / ours[0]:.0f}, by processor time {theirs[1] / ours[1]:.0f}"
            )


def search_times(files, corpus, words):
    subprocess.run(["grep", "-F", words[0], *files], capture_output=True)
    for word in np.random.default_rng(0).permutation(words).tolist():
        # This first search also brings the pages into the file cache, as the first grep does for all.
        if len(search(corpus, word, top=RARE_HITS + 1)) <= RARE_HITS:  # a rare token may be a common string
            ours = timed(search, Corpus(corpus), word)
            yield word, ours, timed(subprocess.run, ["grep", "-F", word, *files], capture_output=True)


def main(source, megabytes, folder):
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        files = write_files(source, Path(scratch), megabytes * 1e6)
        sample = Path(scratch, "sample.txt")
        sample.write_bytes(next(growing_text(files[0])))
        for command in commands([sample], Path(scratch, "sample")).values():  # compiles the hot loops
            measure([*WORDTIDE, *command])
        small = run_commands(files[:1], Path(scratch, "small"))
        large = run_commands(files, Path(scratch, "large"))
        for name in small:
            wall, processor = large[name] / small[name]
            print(f"{name}: {wall:.1f} times as long; by processor time {processor:.1f}")
        compare_search(files, Path(scratch, "large"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("--megabytes", type=float, default=250, help="The smaller size.")
    parser.add_argument("--folder", help="Where to keep 9 GB while it runs.")
    main(**vars(parser.parse_args()))
