"""The default translator against the paper's LSTM with beam 5, both on one core.

python benchmarks/classical_speed.py DATA

The LSTM has the paper's size and random weights, and writes as many words as each reference has: its
speed does not depend on what it has learnt. It is batched and is given its words ready cut, while wordtide
starts from raw text.
"""

import argparse
import re
import tempfile
import time
from pathlib import Path

import torch
from threadpoolctl import threadpool_limits
from timing import WORDTIDE, measure

from wordtide import classical
from wordtide.classical.model import load
from wordtide.classical.pairs import read_pairs
from wordtide.classical.paper.beam import translate_words
from wordtide.classical.paper.lstm import END, EncoderDecoder
from wordtide.classical.paper.presets import PRESETS
from wordtide.classical.training import cut_pairs
from wordtide.files import read_table

LSTM_SENTENCES = 128


def seconds(function, *arguments, **options):
    started = time.process_time()
    function(*arguments, **options)
    return time.process_time() - started


def lstm_rate(pairs):
    preset = PRESETS["paper"]
    words = list(map(str, range(preset.vocabulary)))
    model = EncoderDecoder(preset, words, words)
    model.generate.bias.data[END] = -1e4
    sources, targets = cut_pairs(pairs, load().analyser, parsed=False)
    sentences = [[word.surface for word in source.words] for source in sources]
    translate_words([model], sentences[:1], limits=[3])
    return len(pairs) / seconds(translate_words, [model], sentences, limits=list(map(len, targets)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    pairs = read_pairs(data / "classical/aligned/test.tsv.xz")
    sample = pairs[:: len(pairs) // LSTM_SENTENCES][:LSTM_SENTENCES]
    torch.set_num_threads(1)
    with threadpool_limits(1):
        for period in (None, "plain", "court", "old-testament"):  # load every part of the model
            classical.translate_text("昔、男ありけり。", period=period)
        ours = len(sample) / seconds(
            classical.translate_text, "\n".join(p.source for p in sample), links=False
        )
        theirs = lstm_rate(sample)
        print(f"Sentences a second: wordtide {ours:.0f}, LSTM {theirs:.1f}, ratio {ours / theirs:.1f}")
        whole = "\n".join(pair.source for pair in pairs)
        ours = len(pairs) / seconds(classical.translate_text, whole, links=False)
        print(f"On all {len(pairs):,}, where words recur: wordtide {ours:.0f}, ratio {ours / theirs:.1f}")
        school = [row["source"] for row in read_table(data / "classical/school/originals.tsv.xz", ["source"])]
        took = seconds(classical.translate_text, "\n".join(school), links=False, set_passages=False)
        print(f"On {len(school):,} school sentences, without set passages: {len(school) / took:.0f}")
        unbroken = re.sub(r"\W", "", "".join(pair.source for pair in pairs if pair.work == "genji"))
        for size in (2_000, 8_000, 32_000):
            took = seconds(classical.translate_text, unbroken[:size], links=False)
            print(f"An unpunctuated paragraph of {size:,} characters: {took:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for name, lines in (
            ("One line", ["春はあけぼの"]),
            ("The test set", [pair.source for pair in pairs]),
        ):
            path = Path(folder) / "text.txt"
            path.write_text("\n".join(lines), encoding="utf-8")
            cost = measure([*WORDTIDE, "classical", "translate", path, "--workers", 1])
            print(f"{name} by the command, start-up included: {cost.seconds:.1f} s, {cost.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
