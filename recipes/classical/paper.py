"""Tables 7 and 8 of Takaku et al. on the open data. Run it again to resume.

python recipes/classical/paper.py DATA WORK [--preset paper|small|tiny] [--seeds 3] [--steps N]
    [--validate-every N] [--patience N]
"""

import argparse
import logging
import sys
from collections import defaultdict
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from statistics import mean

import sacrebleu
from sacrebleu.significance import PairedTest

from wordtide import vectors
from wordtide.classical.evaluation import bleu
from wordtide.classical.modern import full_width
from wordtide.classical.pairs import read_pairs
from wordtide.classical.paper import embeddings
from wordtide.classical.paper.beam import translate_words
from wordtide.classical.paper.embeddings import classical_words, contemporary_words
from wordtide.classical.paper.presets import PRESETS, scheduled
from wordtide.classical.paper.training import MODELS_KEPT, model_from, train_lstm, within_limit
from wordtide.classical.training import word_pairs
from wordtide.files import read_documents, read_table
from wordtide.results import Table

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

PERIODS = ("meiji", "edo", "kamakura", "heian")  # Edo stands in for the paper's Muromachi
STAGES = {"meiji": "(1) Meiji", "kamakura": "(3) to Kamakura", "heian": "(4) to Heian"}
BASELINE, AT_ONCE = "No pretraining", "All periods at once"


def spaced_text(path, texts, cut, limit):
    """Write at most about `limit` characters, spread evenly over the texts, as spaced words."""
    if not path.exists():
        texts = list(texts)
        every = max(1, round(sum(map(len, texts)) / limit)) if limit else 1
        embeddings.write_spaced(path, cut(texts[::every]))
    return path


def starting_vectors(data, work, train, dim, limit):
    """The embeddings of each condition. No dev or test text is among what they read."""
    folders = {name: work / f"vectors-{name}" for name in ("contemporary", "at-once", *STAGES)}
    if not all(folder.exists() for folder in folders.values()):

        def column(period, name):
            return (row[name] for row in read_table(data / f"classical/mono/{period}.tsv.xz", [name]))

        modern = (
            line for each in read_documents(data / "ja-modern/jawiki-2019.txt.xz") for line in each.lines
        )
        today = chain(column("contemporary", "target"), (pair.target for pair in train), modern)
        start = embeddings.pretrain(
            spaced_text(work / "today.txt", today, contemporary_words, 8 * limit), dim
        )
        bible = [pair.source for pair in train if pair.period == "meiji"]  # mono/ repeats the other sources
        texts = {
            period: spaced_text(
                work / f"{period}.txt",
                chain(column(period, "source"), bible * (period == "meiji")),
                classical_words,
                limit,
            )
            for period in PERIODS
        }
        made = {"contemporary": start, "at-once": embeddings.fine_tune(start, list(texts.values()))}
        for period, text in texts.items():
            start = made[period] = embeddings.fine_tune(start, [text])
        for name, folder in folders.items():
            vectors.save(made[name], folder)
    names = {"contemporary": "Contemporary", "at-once": AT_ONCE, **STAGES}
    return {BASELINE: None} | {names[name]: vectors.load(folder) for name, folder in folders.items()}


def paired_p_value(baseline, other, references):
    """For the difference in BLEU, by the paired bootstrap (Koehn 2004) with 1,000 samples."""
    metric = sacrebleu.BLEU(tokenize="ja-mecab", references=[references])
    test = PairedTest([("baseline", baseline), ("other", other)], {"BLEU": metric}, None, "bs")
    return float(test()[1]["BLEU"][1].p_value)


def results_table(outputs, test, settings):
    """Mean BLEU over seeds. The significance tests pair the seeds' translations sentence by sentence."""
    references = [pair.target for pair in test]
    subsets = {"all": range(len(test))} | {
        period: [row for row, pair in enumerate(test) if pair.period == period]
        for period in dict.fromkeys(pair.period for pair in test)
    }
    seeds = len(outputs[BASELINE])
    rows = []
    for name, runs in outputs.items():
        row = {"condition": name}
        for subset, kept in subsets.items():
            scores = [bleu([run[at] for at in kept], [references[at] for at in kept]) for run in runs]
            row[subset] = round(mean(scores), 2)
        rival = "Ensemble at one time" if name == "Ensemble in order of time" else AT_ONCE
        for label, other in (("p_vs_no_pretraining", BASELINE), ("p_vs_at_once", rival)):
            pooled = [list(chain(*(each * seeds)[:seeds])) for each in (outputs[other], runs)]
            row[label] = None if name == other else round(paired_p_value(*pooled, references * seeds), 3)
        rows.append(row)
    settings = settings | {f"{subset} test pairs": len(kept) for subset, kept in subsets.items()}
    return Table(list(rows[0]), rows, settings, "Takaku et al., Tables 7 and 8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds classical/ and ja-modern/")
    parser.add_argument("work", type=Path, help="a folder for vectors, checkpoints and results.json")
    parser.add_argument("--preset", choices=PRESETS, default="paper")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--steps", type=int, help="the most updates of a run, instead of the preset's")
    parser.add_argument("--validate-every", type=int, help="steps from one dev BLEU to the next")
    parser.add_argument("--patience", type=int, help="stop after this many that are no better; 0 for never")
    parser.add_argument(
        "--characters", type=int, default=0, help="of each period's text, for the vectors; 0 is all"
    )
    options = parser.parse_args()
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wordtide").setLevel(logging.INFO)
    preset = scheduled(options.preset, options.steps, options.validate_every, options.patience)
    work = options.work
    require(options.data, "classical/aligned/*", "classical/mono/*", "ja-modern/jawiki-2019.*")
    work.mkdir(parents=True, exist_ok=True)

    train, dev, test = (
        read_pairs(options.data / f"classical/aligned/{part}.tsv.xz") for part in ("train", "dev", "test")
    )
    conditions = starting_vectors(options.data, work, train, preset.embedding, options.characters)
    train_words = word_pairs([pair for pair in train if len(pair.target) <= 4 * preset.longest])
    dev_words = word_pairs(dev)
    kept = [
        (pair, words)
        for pair, words in zip(test, word_pairs(test), strict=True)
        if within_limit(words, preset)
    ]

    def translated(selected):
        models = [model_from(preset, each.weights) for each in selected]
        found = translate_words(models, [words[0] for _, words in kept])
        return ["".join(map(full_width, words)) for words in found]

    outputs, at_once = defaultdict(list, {"Copy the source": [[pair.source for pair, _ in kept]]}), []
    for seed in range(1, options.seeds + 1):
        best = {}
        for number, (name, start) in enumerate(conditions.items()):
            print(f"{name}, seed {seed}", flush=True)
            selected = train_lstm(
                train_words, dev_words, preset, work / f"run-{number}-{seed}", vectors=start, seed=seed
            )
            best[name] = selected[0]
            outputs[name].append(translated(selected[:1]))
            at_once += selected * (name == AT_ONCE)
        outputs["Ensemble in order of time"].append(translated([best[name] for name in STAGES.values()]))
    outputs["Ensemble at one time"].append(
        translated(sorted(at_once, key=lambda each: -each.dev_bleu)[:MODELS_KEPT])
    )
    settings = {"preset": options.preset, "seeds": options.seeds, **asdict(preset)}
    table = results_table(outputs, [pair for pair, _ in kept], settings)
    table.write(work / "results.json")
    print(table, table.settings, sep="\n")


if __name__ == "__main__":
    main()
