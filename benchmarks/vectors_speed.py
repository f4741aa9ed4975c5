"""wordtide's trainer against gensim's `corpus_file`, with the same text, options and threads.

    python benchmarks/vectors_speed.py DATA WORK [--only skip-gram-300]

Training is timed alone, and then from text file to vector file. To see it without AVX-512, set
NUMBA_CPU_NAME=haswell NUMBA_CPU_FEATURES=+avx2,+fma.
"""

import argparse
import re
import time
from pathlib import Path

from gensim.models import KeyedVectors, Word2Vec
from gensim.test.utils import datapath
from timing import WORDTIDE, measure

from wordtide import vectors
from wordtide.corpus import open_corpus
from wordtide.files import read_lines
from wordtide.vectors.options import Options
from wordtide.vectors.training import learn

SHARED = {"window": 5, "negative": 5, "sample": 1e-4, "epochs": 3, "min_count": 5}
RUNS = {"skip-gram-100": (False, 100), "skip-gram-300": (False, 300), "cbow-300": (True, 300)}


def tokenised(data: Path, work: Path) -> Path:
    work.mkdir(parents=True, exist_ok=True)
    lines = read_lines(data / "en-modern" / "enwiki-2015.txt.xz")
    with (work / "en.txt").open("w", encoding="utf-8") as file:
        file.writelines(
            " ".join(re.findall(r"[a-z]+(?:'[a-z]+)?|\d+", line.lower())) + "\n" for line in lines
        )
    return work / "en.txt"


def quality(words: list[str], matrix) -> str:
    space = KeyedVectors(matrix.shape[1])
    space.add_vectors(words, matrix)
    wordsim, simlex = (
        space.evaluate_word_pairs(datapath(name))[1][0] for name in ("wordsim353.tsv", "simlex999.txt")
    )
    analogies = space.evaluate_word_analogies(datapath("questions-words.txt"), restrict_vocab=20_000)[0]
    return f"WordSim {wordsim:.3f}, SimLex {simlex:.3f}, analogies {analogies:.3f}"


def compare(name: str, text: Path, threads: int) -> None:
    cbow, dim = RUNS[name]
    alpha = 0.05 if cbow else 0.025
    started = time.perf_counter()
    peer = Word2Vec(vector_size=dim, sg=int(not cbow), alpha=alpha, workers=threads, **SHARED)
    peer.build_vocab(corpus_file=str(text))
    counted = time.perf_counter()
    peer.train(corpus_file=str(text), total_words=peer.corpus_total_words, epochs=peer.epochs)
    theirs = time.perf_counter() - counted
    peer.wv.save_word2vec_format(str(text.with_name("gensim.bin")), binary=True)
    theirs_whole = time.perf_counter() - started

    with open_corpus(text, "pretokenized") as corpus:
        started = time.perf_counter()
        trained = learn([corpus], Options(dim=dim, cbow=cbow, threads=threads, **SHARED))
        ours = time.perf_counter() - started
    flags = [
        f"--{option.replace('_', '-')}={value}"
        for option, value in (SHARED | {"dim": dim, "threads": threads}).items()
    ]
    command = [*WORDTIDE, "vectors", "train", text, "--pretokenized", "-o", text.with_name("ours.bin")]
    ours_whole = measure([*command, *flags, *["--cbow"] * cbow]).seconds
    print(f"{name}: training {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f}x")
    print(f"  whole run {ours_whole:.1f} s against {theirs_whole:.1f} s, {theirs_whole / ours_whole:.1f}x")
    print(f"  wordtide: {quality(trained.words, trained.matrix)}")
    print(f"  gensim:   {quality(peer.wv.index_to_key, peer.wv.vectors)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--only", action="append", choices=RUNS)
    given = parser.parse_args()
    text = tokenised(given.data, given.work)
    vectors.train(text, pretokenized=True, dim=8, epochs=1, sample=1e-7)  # compile before timing
    for name in given.only or RUNS:
        compare(name, text, given.threads)


if __name__ == "__main__":
    main()
