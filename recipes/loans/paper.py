"""Tables 3 to 5 of Mi et al. (2018), and their comparison of embeddings, on open data.

pip install '.[neural]' wordfreq && pip install --no-deps gruut-lang-ru
python recipes/loans/paper.py DATA WORK [paper|small] [--joint] [--all-text] [--only METHOD ...]

Finished rows and checkpoints are kept in WORK, so that a run can be resumed. Training labels are projected
from the train lexicon; scores are on test headwords, which lexicographers labelled.
"""

import argparse
import json
import logging
import sqlite3
import sys
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import torch
import wordfreq
from donors import package_file

from wordtide import vectors
from wordtide.arrays import bounds_of
from wordtide.files import read_lines, read_table
from wordtide.languages.uyghur import WORD, normal_form
from wordtide.loans import models
from wordtide.loans.evaluation import score_rows
from wordtide.loans.formats.conll import UNLABELLED
from wordtide.loans.formats.labelled_words import read_examples
from wordtide.loans.formats.word_lists import read_donor_words
from wordtide.loans.paper import baselines
from wordtide.loans.paper.features import FEATURES, WordFeatures
from wordtide.loans.paper.network import PRESETS
from wordtide.loans.paper.projection import Item, example_items, lemma_finder, project
from wordtide.loans.paper.training import train_network

sys.path.append(str(Path(__file__).parents[1]))
from manifest import require

DONORS = ("chinese", "russian", "arabic")
# Stories and read speech stand in for the paper's short messages.
GENRES = {"news": ["news.txt.xz"], "oral": ["literature.txt.xz", "thuyg20-latin.txt"]}
GENRES["hybrid"] = GENRES["news"] + GENRES["oral"]
FULL = "BiLSTM-CNN+all"
HEADWORDS = ("alone", "examples")
TABLES = {
    "Table 3: methods": (["CRFs", "SSIM", "CIBM", "RNN", FULL], HEADWORDS),
    "Table 4: features": ([f"BiLSTM-CNN{each}" for each in ("", "+ps", "+pos", "+hlm", "+all")], HEADWORDS),
    "Table 5: domains": ([FULL], ("oral", "news")),
    "Embeddings: news, then the others": ([FULL, f"{FULL} oral", f"{FULL} hybrid"], HEADWORDS),
}


def pronunciations(data):
    common = set(wordfreq.top_n_list("ru", 50_000))
    with sqlite3.connect(package_file("gruut-lang-ru", "gruut_lang_ru/lexicon.db")) as lexicon:
        rows = lexicon.execute("select word, phonemes from word_phonemes")
        russian = [phonemes.split() for word, phonemes in rows if word in common]
    chinese, arabic = (
        [word.sounds for word in read_donor_words(data / "donors" / name)]
        for name in ("ipadict-cmn.tsv.xz", "wikipron-ara.tsv")
    )
    return {"chinese": chinese, "russian": russian, "arabic": arabic}


def for_donors(sentences, donors):
    kept = {UNLABELLED, *(f"S-{donor}" for donor in donors)}
    return [each._replace(tags=[tag if tag in kept else "O" for tag in each.tags]) for each in sentences]


def with_new_loans(sentences, lemma):
    """The first sentence that has each loan. Later ones mostly repeat the commonest words."""
    seen = set()
    for each in sentences:
        loans = {lemma(word) for word, tag in zip(each.words, each.tags, strict=True) if tag[2:] in DONORS}
        if loans - seen:
            seen |= loans
            yield each


class Experiment:
    def __init__(self, data, work, preset, joint, all_text):
        self.uyghur, self.work, self.preset, self.joint = data / "uyghur", work, PRESETS[preset], joint
        bundled = models.bundled()
        self.lemma = lemma_finder(bundled.stemmer)
        heads = {split: self.headwords(split) for split in ("train", "dev", "test")}
        held_out = {item.lemma for item in heads["dev"] + heads["test"]}
        labels = {item.lemma: item.label for item in heads["train"]}
        examples = [
            WORD.findall(row["text"]) for row in read_table(self.uyghur / "examples-train.tsv.xz", ["text"])
        ]
        text = [project(words, labels, held_out, self.lemma) for words in examples + self.sentences("news")]
        self.train = [item.sentence() for item in heads["train"]]
        self.train += text if all_text else with_new_loans(text, self.lemma)
        print(f"Training on {sum(len(each.words) for each in self.train):,} words, headwords included.")
        self.dev = [item.sentence() for item in heads["dev"]]
        self.tests = {
            "alone": heads["test"],
            "examples": list(example_items(self.uyghur / "examples-test.tsv")),
        }
        self.domains = {genre: self.in_genre(heads["test"], genre) for genre in ("oral", "news")}
        self.features = WordFeatures.learn(
            (w for each in self.train for w in each.words), pronunciations(data), bundled.pos
        )
        self.similarities = {
            donor: baselines.similarities(self.features, donor, self.stem) for donor in DONORS
        }
        self.embeddings, self.network = cache(self.train_embeddings), lru_cache(1)(self.train_network)

    def stem(self, word):
        return self.lemma(word).rstrip("-")

    def headwords(self, split):
        words = read_examples(next(self.uyghur.glob(f"lexicon-{split}.tsv*")))
        return [Item([each.word], 0, each.label, normal_form(each.word)) for each in words]

    def sentences(self, genre):
        return [
            WORD.findall(line) for name in GENRES[genre] for line in read_lines(self.uyghur / "text" / name)
        ]

    def in_genre(self, headwords, genre):
        """Each test headword in the first sentence of the genre that has it."""
        wanted, items = {item.lemma: item.label for item in headwords}, []
        for words in self.sentences(genre):
            for at, word in enumerate(words):
                if (lemma := self.lemma(word)) in wanted:
                    items.append(Item(words, at, wanted.pop(lemma), lemma))
        return items

    def train_embeddings(self, genre):
        path = self.work / f"{genre}.txt"
        form = cache(self.features.form)
        path.write_text(
            "".join(" ".join(map(form, words)) + "\n" for words in self.sentences(genre)), encoding="utf-8"
        )
        return vectors.train(path, pretokenized=True, dim=self.preset.word_dim, min_count=3, threads=1)

    def train_network(self, method, donors):
        name, _, genre = method.partition(" ")
        return train_network(
            for_donors(self.train, donors),
            for_donors(self.dev, donors),
            self.features,
            self.preset,
            feature_names=FEATURES if name.endswith("+all") else name.split("+")[1:],
            embeddings=self.embeddings(genre or "news"),
            plain=name == "RNN",
            checkpoint=self.work / f"{method} {' '.join(donors)}.checkpoint",
        )

    def detector(self, method, donor):
        train, dev = for_donors(self.train, [donor]), for_donors(self.dev, [donor])
        if method == "CRFs":
            return baselines.crf(train, self.features)
        if method == "SSIM":
            return baselines.string_similarity(dev, self.similarities[donor])
        if method == "CIBM":
            return baselines.classifier(train, dev, self.similarities[donor])
        model = self.network(method, DONORS if self.joint else (donor,))
        return lambda sentences: np.array(
            [
                any(span.start <= at < span.end and span.label == donor for span in spans)
                for words, spans in zip(sentences, model.find_spans(sentences), strict=True)
                for at in range(len(words))
            ]
        )

    def scores(self, method, donor):
        """Precision, recall and F1 on each test set."""
        path = self.work / f"{method} {donor}.json"
        if not path.exists():
            detect, found = self.detector(method, donor), {}
            for name, items in (self.tests | (self.domains if method == FULL else {})).items():
                sentences = [item.words for item in items]
                guesses = detect(sentences)[bounds_of(sentences)[:-1] + [item.place for item in items]]
                gold = {(number, donor) for number, item in enumerate(items) if item.label == donor}
                row = score_rows(gold, {(number, donor) for number in np.flatnonzero(guesses)})[-1]
                found[name] = [100 * row[measure] for measure in ("precision", "recall", "f1")]
            path.write_text(json.dumps(found))
        return json.loads(path.read_text())

    def table(self, title, methods, tests):
        print(f"\n{title}\n\n| | test | " + " | ".join(f"{donor} P / R / F1" for donor in DONORS) + " |")
        print("|---|---|" + "--:|" * len(DONORS))
        for method in methods:
            for test in tests:
                cells = (
                    " / ".join(f"{value:.1f}" for value in self.scores(method, donor)[test])
                    for donor in DONORS
                )
                print(f"| {method} | {test} | {' | '.join(cells)} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds uyghur/ and donors/")
    parser.add_argument("work", type=Path, help="a folder for checkpoints and finished rows")
    parser.add_argument("preset", nargs="?", choices=PRESETS, default="paper")
    parser.add_argument("--joint", action="store_true", help="one network for all donors, not one for each")
    parser.add_argument(
        "--all-text", action="store_true", help="every sentence, not the first with each loan"
    )
    every = list(dict.fromkeys(method for methods, _ in TABLES.values() for method in methods))
    parser.add_argument(
        "--only", nargs="+", choices=every, default=every, metavar="METHOD", help="these rows"
    )
    options = parser.parse_args()
    torch.set_flush_denormal(True)  # saturated gates make tiny gradients, which are slow on a CPU
    logging.basicConfig(format="%(message)s")
    logging.getLogger("wordtide").setLevel(logging.INFO)
    uyghur = (f"uyghur/{name}*" for name in ("lexicon-", "examples-", "text/*.txt"))
    require(options.data, *uyghur, "donors/ipadict-cmn.*", "donors/wikipron-ara.*")
    work = options.work / (options.preset + "-joint" * options.joint + "-all-text" * options.all_text)
    work.mkdir(parents=True, exist_ok=True)
    run = Experiment(options.data, work, options.preset, options.joint, options.all_text)
    for title, (methods, tests) in TABLES.items():
        if chosen := [method for method in methods if method in options.only]:
            run.table(title, chosen, tests)


if __name__ == "__main__":
    main()
