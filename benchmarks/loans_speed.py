"""Tagging the news with the bundled model, against the paper's network with its features, on one thread.

python benchmarks/loans_speed.py DATA [SENTENCES]

The network has the paper's size and one output for all three donors (the paper would run three networks).
Its weights do not affect its speed, so it is not trained. Its set-up is not timed; ours is.
It needs the packages that recipes/loans/paper.py names.
"""

import lzma
import os
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import torch
from timing import WORDTIDE, measure

from wordtide.languages.uyghur import WORD
from wordtide.loans import models
from wordtide.loans.paper.features import FEATURES, WordFeatures
from wordtide.loans.paper.model import PaperModel
from wordtide.loans.paper.network import PRESETS
from wordtide.sounds.alphabet import alphabet_of

sys.path.insert(0, str(Path(__file__).parents[1] / "recipes" / "loans"))


def paper_seconds(data, sentences):
    from paper import DONORS, pronunciations

    words = {word for sentence in sentences[:2000] for word in sentence}
    features = WordFeatures.learn(words, pronunciations(data), models.bundled().pos)
    forms = sorted(set(map(features.form, words)))
    model = PaperModel(PRESETS["paper"], FEATURES, list(DONORS), alphabet_of(forms), forms, features)
    torch.set_num_threads(1)
    model.find_spans(sentences[:2])
    started = time.perf_counter()
    features.similarity([features.form(word) for word in {word for each in sentences for word in each}])
    searching = time.perf_counter() - started
    model.find_spans(sentences)
    return time.perf_counter() - started, searching


def main(data, limit=None):
    with lzma.open(Path(data, "uyghur", "text", "news.txt.xz"), "rt", encoding="utf-8") as news:
        lines = list(islice(news, limit and int(limit)))
    sentences = [WORD.findall(line) for line in lines]
    count = sum(map(len, sentences))
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with tempfile.TemporaryDirectory() as scratch:
        text, word = Path(scratch, "news.txt"), Path(scratch, "word.txt")
        text.write_text("".join(lines), encoding="utf-8")
        word.write_text("téléfonlirimiz\n", encoding="utf-8")
        measure([*WORDTIDE, "loans", "tag", word])  # Numba compiles once for each installation
        print(f"one word: {measure([*WORDTIDE, 'loans', 'classify', word]).seconds:.2f} s", flush=True)
        runs = {"tokens": [], "stems": ["--by", "stem"], "tokens as TSV": ["--format", "tsv"]}
        costs = {
            name: measure([*WORDTIDE, "loans", "tag", text, *more], env=one_thread)
            for name, more in runs.items()
        }
    seconds, searching = paper_seconds(Path(data), sentences)
    print(
        f"paper: {count:,} words, {seconds:.1f} s ({searching:.1f} s for ps), {count / seconds:,.0f} a second"
    )
    for name, cost in costs.items():
        rate = f"{count / cost.seconds:,.0f} a second, {seconds / cost.seconds:.1f} times the paper's"
        print(f"{name}: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB, {rate}")


if __name__ == "__main__":
    main(*sys.argv[1:])
