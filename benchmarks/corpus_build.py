"""`corpus build` against a plain fugashi loop that reads lemmas.

python benchmarks/corpus_build.py DATA/ja-modern
"""

import argparse
import lzma
import sys
import tempfile
from pathlib import Path

from timing import WORDTIDE, measure


def plain_loop(folder):
    import fugashi

    tagger = fugashi.Tagger()
    for path in sorted(folder.glob("*.txt.xz")):
        with lzma.open(path, "rt", encoding="utf-8") as lines:
            for line in lines:
                [word.feature.lemma for word in tagger(line)]


def main(folder):
    with tempfile.TemporaryDirectory() as scratch:
        ours = measure(
            [*WORDTIDE, "corpus", "build", *sorted(folder.glob("*.txt.xz")), "-o", Path(scratch, "c")]
        )
    print(f"corpus build: {ours.seconds:.1f} s, {ours.megabytes:.0f} MB", flush=True)
    plain = measure([sys.executable, __file__, folder, "--plain"])
    print(f"plain loop:   {plain.seconds:.1f} s; ratio {plain.seconds / ours.seconds:.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--plain", action="store_true", help="Run only the plain loop.")
    arguments = parser.parse_args()
    (plain_loop if arguments.plain else main)(arguments.folder)
