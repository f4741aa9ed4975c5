"""Does `change` find planted changes, and keep quiet on random halves?

python benchmarks/change_quality.py DATA WORK [--seed N]
"""

import argparse
from pathlib import Path

import numpy as np

from wordtide import change, corpus, stats
from wordtide.files import is_corpus, read_table

PLANTED, TOP = 30, 50
LEAST_USES, MOST_USES = (100, 300), 2000
PASSAGE = 50  # lines that go to the same half


def built(texts: list[Path], folder: Path) -> corpus.Corpus:
    if not is_corpus(folder):
        corpus.build(texts, folder, lang="ja")
    return corpus.Corpus(folder)


def write_half(source: corpus.Corpus, lines: np.ndarray, words: list[str], path: Path) -> Path:
    starts, tokens = source.line_starts, source.tokens
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            file.write(
                " ".join([words[token] for token in tokens[starts[line] : starts[line + 1]].tolist()]) + "\n"
            )
    return path


def planted_and_random(source: corpus.Corpus, work: Path, seed: int) -> None:
    random = np.random.default_rng(seed)
    second = (random.random(source.line_count // PASSAGE + 1) < 0.5).repeat(PASSAGE)[: source.line_count]
    first_half = write_half(source, np.flatnonzero(~second), source.words, work / "first.txt")
    second_half = write_half(source, np.flatnonzero(second), source.words, work / "second.txt")
    rows = change.rank(first_half, second_half, lang="pretokenized").rows
    called = sum(row["verdict"] == "changed" for row in rows)
    print(f"random halves: {called} of {len(rows):,} words called changed ({called / len(rows):.2%})")

    by_count = np.argsort(source.counts, kind="stable").tolist()
    for least in LEAST_USES:
        words = [
            at for at in by_count if least <= source.counts[at] <= MOST_USES and source.words[at].isalpha()
        ]
        places = 2 * random.choice(len(words) // 2, PLANTED, replace=False)
        merged = list(source.words)
        for place in places:  # each with the word next to it in frequency
            merged[words[place + 1]] = source.words[words[place]]
        second_half = write_half(source, np.flatnonzero(second), merged, work / "second.txt")
        ranking = [row["word"] for row in change.rank(first_half, second_half, lang="pretokenized").rows]
        found = set(ranking[:TOP]) & {source.words[words[place]] for place in places}
        print(
            f"planted in words with {least} to {MOST_USES} uses: {len(found)} of {PLANTED} in the top {TOP}",
            flush=True,
        )


def jasemchange(data: Path, work: Path) -> None:
    """The judged sentences are not public, so Aozora texts and Wikipedia stand in for their corpora."""
    modern = built(sorted((data / "ja-modern").glob("jawiki-*.txt.xz")), work / "wikipedia")
    judged = list(
        read_table(data / "semantic-change" / "jasemchange-scores.tsv.xz", ["word", "comparison", "compare"])
    )
    for comparison, decades in (("CHJ_BCCWJ", range(188, 192)), ("SHC_BCCWJ", range(193, 197))):
        earlier = built(
            [data / "ja-dated" / f"aozora-{decade}0s.tsv.xz" for decade in decades], work / comparison
        )
        scores = {row["word"]: row["change"] for row in change.rank(earlier, modern, min_count=10).rows}
        pairs = [
            (scores[row["word"]], -float(row["compare"]))
            for row in judged
            if row["comparison"] == comparison and row["word"] in scores
        ]
        rho, p = stats.spearman(*zip(*pairs, strict=True))
        print(f"JaSemChange {comparison}: Spearman {rho:.2f} (p {p:.2f}) over {len(pairs)} words")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--planted-only", action="store_true")
    given = parser.parse_args()
    texts = sorted((given.data / "ja-modern").glob("jawiki-*.txt.xz"))
    planted_and_random(built(texts, given.work / "wikipedia"), given.work, given.seed)
    if not given.planted_only:
        jasemchange(given.data, given.work)


if __name__ == "__main__":
    main()
